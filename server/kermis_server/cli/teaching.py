"""A teacher's commands: the link to the desk, and reports and gradebooks as files. They work while the server runs."""

import json
import sys
from pathlib import Path

import click

from kermis_protocol.address import Address
from kermis_protocol.command_line import TypedPath
from kermis_protocol.text import counted, name_key
from kermis_server.cli.owner import data_option, folder_of, given_config, write_new
from kermis_server.desk.exports import (
    GRADEBOOK_FORMATS,
    REPORT_FORMATS,
    Export,
    export_gradebook,
    export_report,
    local_time,
)
from kermis_server.store.classes import Classes
from kermis_server.store.owner_key import OwnerKey
from kermis_server.store.reports import EVERYBODY, Reports

_output_option = click.option(
    "--output", "-o", type=TypedPath(path_type=Path), help="A new file, or a folder. By default, standard output."
)
_separator_option = click.option(
    "--semicolons", is_flag=True, help="For CSV, where a spreadsheet writes decimals with a comma."
)


@click.command()
@click.option("--new-key", is_flag=True, help="Replace the owner key, which signs every browser out.")
@data_option
def desk(new_key: bool, data: str | None) -> None:
    """Print a link that signs a browser in to the teacher's desk. Keep it from your pupils."""
    folder, config = folder_of(data), given_config()
    with folder.visit():
        owner_key = OwnerKey(folder.path)
        key = owner_key.replace() if new_key else owner_key.read()
    running = folder.server_addresses()
    addresses = running or [Address(config.own_host, config.port, tls=config.tls_cert is not None)]
    click.echo(f"{addresses[0].http_url}/#desk={key}")
    notes = [
        *(["The old key signs nobody in any more."] if new_key else []),
        *(f"From another device, put {address.http_url} in place of its beginning." for address in addresses[1:2]),
        *([] if running else ["No server is running on this data folder. Start one, and then open the link."]),
        "Whoever has this link sees every pack and every mark.",
    ]
    click.echo("\n".join(notes), err=True)


@click.command()
@click.argument("match", required=False)
@click.option("--format", "form", type=click.Choice(REPORT_FORMATS), help="By default by the file's ending, or JSON.")
@_output_option
@_separator_option
@data_option
def report(match: str | None, form: str | None, output: Path | None, semicolons: bool, data: str | None) -> None:
    """Write a match's report, with every answer. Without MATCH, list the reports."""
    with folder_of(data).visit() as database:
        reports = Reports(database) if database.has_table("reports") else None
        if match is None:
            _list(reports, as_json=form == "json")
            return
        if reports is None or (found := reports.report(match, reader=EVERYBODY)) is None:
            raise click.ClickException(f"There is no report of match '{match}'. 'kermis-server report' lists them.")
    _write(export_report(found, form or _ending(output, REPORT_FORMATS), ";" if semicolons else ","), output)


@click.command()
@click.argument("name", metavar="CLASS")
@click.option("--format", "form", type=click.Choice(GRADEBOOK_FORMATS), help="By default by the file's ending, or CSV.")
@_output_option
@_separator_option
@data_option
def gradebook(name: str, form: str | None, output: Path | None, semicolons: bool, data: str | None) -> None:
    """Write a class's marks, pupils by lessons."""
    with folder_of(data).visit() as database:
        classes = list(Classes(database).by_id.values()) if database.has_table("classes") else []
        if (found := next((each for each in classes if name_key(each.name) == name_key(name)), None)) is None:
            known = f"There are: {', '.join(each.name for each in classes)}." if classes else "The desk makes them."
            raise click.ClickException(f"There is no class called '{name}'. {known}")
        book = Reports(database).gradebook(found)
    _write(export_gradebook(book, form or _ending(output, GRADEBOOK_FORMATS), ";" if semicolons else ","), output)


def _list(reports: Reports | None, *, as_json: bool) -> None:
    summaries = reports.all() if reports else []
    if as_json:
        click.echo(json.dumps([summary.model_dump() for summary in summaries], ensure_ascii=False, indent=2).encode())
        return
    for each in summaries:
        average = "" if each.percent is None else f", {each.percent}%"
        lesson = f"{each.class_name or each.room}: {each.pack} ({each.mode})"
        click.echo(f"{each.match}  {local_time(each.finished_at)}  {lesson}, {counted(each.pupils, 'pupil')}{average}")
    if not summaries:
        click.echo("There are no reports yet. Each finished match of Bridges leaves one.", err=True)


def _ending(output: Path | None, formats: tuple[str, ...]) -> str:
    return ending if output and (ending := output.suffix.lower()[1:]) in formats else formats[0]


def _write(export: Export, output: Path | None) -> None:
    """A workbook would garble a terminal, so there it gets a file of its own name."""
    if output is None and not (export.name.endswith(".xlsx") and sys.stdout.isatty()):
        click.echo(export.data, nl=False)
        return
    output = output or Path()
    write_new(output / export.name if output.is_dir() else output, export.data)
