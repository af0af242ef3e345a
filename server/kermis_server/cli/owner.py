"""The commands with which a server's owner looks after its data. All of them work while it runs."""

import io
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click

from kermis_protocol.address import Address
from kermis_protocol.command_line import TypedPath
from kermis_server.cli.options import option_for
from kermis_server.config import Config, load_config
from kermis_server.store import deletions
from kermis_server.store.database import Database
from kermis_server.store.export import write_csv, write_json
from kermis_server.store.folder import DataFolder

_STOP_SECONDS = 10
_HEALTH_SECONDS = 3

data_option = option_for("data")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


class Given(NamedTuple):
    """What stood before the command's name."""

    options: dict[str, Any]
    file: Path | None


@click.command()
def health() -> None:
    """Exit with 0 if the server with these options answers on this machine."""
    import httpx

    config = given_config()
    url = Address(config.own_host, config.port, tls=config.tls_cert is not None).http_url
    with suppress(httpx.HTTPError, httpx.InvalidURL):
        # Not verified: nothing secret is sent, and the certificate is for the name that the guests use.
        if httpx.get(f"{url}/healthz", verify=False, trust_env=False, timeout=_HEALTH_SECONDS).is_success:
            click.echo("ok")
            return
    raise click.ClickException(f"No Kermis server answers on port {config.port}.")


def given_config() -> Config:
    given: Given = click.get_current_context().obj
    return load_config(given.options, given.file)


def folder_of(data: str | None) -> DataFolder:
    context = click.get_current_context()
    given: Given = context.obj
    is_typed = context.get_parameter_source("data") is click.core.ParameterSource.COMMANDLINE
    return DataFolder(load_config(given.options | ({"data": data} if is_typed else {}), given.file).data)


@click.command()
@click.argument("file", required=False, type=TypedPath(dir_okay=False, path_type=Path))
@click.option("--format", "form", type=click.Choice(["csv", "json"]), help="By default, by the file's ending.")
@data_option
def export(file: Path | None, form: str | None, data: str | None) -> None:
    """Write all results as CSV or JSON, to FILE or to standard output."""
    is_json = form == "json" or (form is None and file is not None and file.suffix.lower() == ".json")
    text = io.StringIO(newline="")
    with folder_of(data).visit() as database:
        (write_json if is_json else write_csv)(database, text)
    encoded = text.getvalue().encode("utf-8" if is_json else "utf-8-sig")  # Excel needs the byte order mark
    if file is None:
        click.echo(encoded, nl=False)
        return
    write_new(file, encoded)


def write_new(file: Path, data: bytes) -> None:
    try:
        with file.open("xb") as output:
            output.write(data)
    except FileExistsError:
        raise click.ClickException(f"{file} exists already. Choose another name.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(f"Wrote {file}.")


@click.command()
@click.argument("target", type=TypedPath(path_type=Path))
@data_option
def backup(target: Path, data: str | None) -> None:
    """Copy the database to TARGET: a new file, or a folder to put kermis.db in."""
    folder = folder_of(data)
    if target.is_dir():
        target /= folder.database_path.name
    folder.back_up(target)
    click.echo(f"Copied the database to {target}. To restore it, put it in an empty data folder as kermis.db.")


@click.command()
@data_option
def stop(data: str | None) -> None:
    """Stop the server that runs on the data folder."""
    folder = folder_of(data)
    if (pid := folder.server_pid()) is None:
        raise click.ClickException(f"No server is running on {folder.path}.")
    try:
        os.kill(pid, signal.SIGTERM)
    except OSError as error:
        raise click.ClickException(f"Cannot stop process {pid}: {error.strerror}.") from error
    deadline = time.monotonic() + _STOP_SECONDS
    while folder.server_pid() == pid:
        if time.monotonic() > deadline:
            raise click.ClickException(f"The server (process {pid}) has not stopped yet.")
        time.sleep(0.05)
    click.echo("The server has stopped.")


@click.group()
def delete() -> None:
    """Delete a match, a player or a high-score table."""


@delete.command("match")
@click.argument("match")
@data_option
@yes_option
def delete_match(match: str, data: str | None, yes: bool) -> None:
    """Delete a match by its id, with its replay and high scores."""
    _delete(data, yes, lambda database: deletions.plan_match(database, match))


@delete.command("player")
@click.argument("player")
@data_option
@yes_option
def delete_player(player: str, data: str | None, yes: bool) -> None:
    """Delete a player, by name or id: their results, their high scores and the replays they are in."""
    _delete(data, yes, lambda database: deletions.plan_player(database, player))


@delete.command("scores")
@click.argument("game")
@click.argument("table", required=False)
@data_option
@yes_option
def delete_scores(game: str, table: str | None, data: str | None, yes: bool) -> None:
    """Delete one of a game's high-score tables. Without TABLE, this names them."""
    _delete(data, yes, lambda database: deletions.plan_scores(database, game, table))


def _delete(data: str | None, yes: bool, plan: Callable[[Database], deletions.Deletion]) -> None:
    with folder_of(data).visit() as database:
        deletion = plan(database)
        if not yes:
            click.confirm(f"Delete {deletion.what}?", abort=True)
        deletion.carry_out(database)
    click.echo(f"Deleted {deletion.what}.")
