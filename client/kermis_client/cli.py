"""The `kermis` command."""

import asyncio
import gc
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from kermis_client.child_server import ChildServer
from kermis_client.discovery.lookout import Lookout
from kermis_client.discovery.search import is_code, locate
from kermis_client.launch import Host, Join, Launch
from kermis_client.profile import Profile
from kermis_client.sound.mixer import Mixer
from kermis_protocol import replay as replay_format
from kermis_protocol.address import Address, parse_link
from kermis_protocol.codec import Unreadable
from kermis_protocol.command_line import TypedPath, VerbatimGroup
from kermis_protocol.errors import Refusal
from kermis_protocol.games import SPECS
from kermis_protocol.games.spec import GameSpec
from kermis_protocol.model import Role
from kermis_protocol.playlist import PRESETS
from kermis_protocol.text import clean_text, pack_name

_OWNER_KEY = "KERMIS_OWNER_KEY"

Command = TypeVar("Command", bound=Callable[..., Any])


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    """These options may stand before or after the command's name."""
    is_typed = context.get_parameter_source(str(parameter.name)) is click.core.ParameterSource.COMMANDLINE
    if value is not None and (is_typed or parameter.name not in context.meta):
        context.meta[str(parameter.name)] = value


def player_options(command: Command) -> Command:
    shared: dict[str, Any] = {"expose_value": False, "callback": _remember, "show_envvar": True}
    name = click.option("--name", envvar="KERMIS_NAME", help="The name to play under.", **shared)
    profile = click.option(
        "--profile",
        envvar="KERMIS_PROFILE",
        type=TypedPath(file_okay=False, path_type=Path),
        help="The folder for your options, tokens and saved replays.",
        **shared,
    )
    return name(profile(command))


_trust_option = click.option(
    "--trust",
    envvar="KERMIS_TRUST",
    type=TypedPath(exists=True, dir_okay=False, path_type=Path),
    help="A wss:// server's own certificate.",
)


def visitor_options(command: Command) -> Command:
    password = click.option("--password", envvar="KERMIS_PASSWORD", help="The server's password. Asked if left out.")
    address, code = click.argument("address", required=False), click.argument("code", required=False)
    return password(_trust_option(address(code(player_options(command)))))


@click.group(cls=VerbatimGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kermis", prog_name="kermis")
@player_options
@click.pass_context
def main(context: click.Context) -> None:
    """Kermis, a LAN arcade. Without a command it opens the main menu, which shows the servers on the LAN."""
    if context.invoked_subcommand is None:
        _run(None)


@main.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--game",
    type=click.Choice(list(SPECS), case_sensitive=False),
    help="By default the room opens on a picker, or on bridges with --pack, --classroom or --class.",
)
@click.option("--bots", type=click.IntRange(min=0), default=0, metavar="N", help="How many bots to seat.")
@click.option("--bot-level", default="normal", help="easy, normal or hard; in Pig also perfect.")
@click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="A setting, such as goal=50.")
@click.option(
    "--pack",
    type=TypedPath(exists=True, dir_okay=False, path_type=Path),
    help="A question file to play, in any format.",
)
@click.option(
    "--playlist", type=click.Choice(list(PRESETS), case_sensitive=False), help="A preset evening of several games."
)
@click.option(
    "--watch/--play", default=None, help="Run the room without playing, as is usual with --classroom or --class."
)
@click.option(
    "--classroom",
    is_flag=True,
    envvar="KERMIS_CLASSROOM",
    help="For a school: only you open rooms and see packs and reports, chat starts off, and rude names are refused.",
)
@click.option("--class", "class_name", metavar="NAME", help="The room is this class's: pupils pick their own name.")
@player_options
@click.argument("server_flags", nargs=-1, type=click.UNPROCESSED)
def host(
    game: str | None,
    bots: int,
    bot_level: str,
    assignments: tuple[str, ...],
    pack: Path | None,
    playlist: str | None,
    watch: bool | None,
    classroom: bool,
    class_name: str | None,
    server_flags: tuple[str, ...],
) -> None:
    """Start a server, and open a room on it. It also takes the flags of kermis-server, such as --port."""
    if playlist and (game or assignments):
        raise click.ClickException("A playlist brings its own games and settings. Change them in the lobby, with L.")
    is_lesson = classroom or class_name is not None
    watch = is_lesson if watch is None else watch
    calls_vote = not (game or assignments or pack or playlist or is_lesson)
    spec = SPECS[game := game or ("bridges" if pack or is_lesson else "pig")]
    settings = dict(_parse_assignment(assignment, spec) for assignment in assignments)
    if classroom:
        server_flags = ("--classroom", *server_flags)
    if pack:
        server_flags = ("--pack", str(pack), *server_flags)
        if "pack" in spec.settings.model_fields:
            settings.setdefault("pack", pack_name(pack.name))
    try:
        seats = spec.parse_settings(settings).seats
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    if bots > (free := seats if watch else seats - 1):
        raise click.ClickException(f"{spec.title} has {seats} seats, so there is room for {free} bots at most.")
    if bot_level not in spec.bot_levels:
        raise click.ClickException(f"A bot's level is one of: {', '.join(spec.bot_levels)}.")
    _require_terminal()
    role: Role = "spectator" if watch else "player"
    _run(Host(ChildServer(server_flags), game, settings, bots, bot_level, role, playlist, class_name, calls_vote))


@main.command()
@visitor_options
def join(**given: Any) -> None:
    """Play in room CODE, or in one that you pick. Without ADDRESS, the server is found on the LAN.

    ADDRESS may also be the link for browsers, such as http://192.168.1.20:7373/#KQ7M.
    If KERMIS_OWNER_KEY has the server's owner key, it is sent to ADDRESS, and never to a server that was found.
    """
    _visit("player", **given)


@main.command()
@click.option("--projector", is_flag=True, help="For a big screen: no controls, large type, and how to join.")
@visitor_options
def watch(**given: Any) -> None:
    """Watch room CODE, or one that you pick. Without ADDRESS, the server is found on the LAN."""
    _visit("spectator", **given)


@main.command()
@click.argument("address", required=False)
@_trust_option
@player_options
def doctor(address: str | None, trust: Path | None) -> None:
    """Check the terminal, sound and network, and the link to ADDRESS or to each server on the LAN."""
    from kermis_client.doctor.examination import examine

    parsed = None if address is None else _parse_link(address)[0]
    has_failed = False
    for finding in examine(parsed, trust, _profile().preferences, has_terminal=_has_terminal()):
        click.echo(str(finding))
        has_failed |= finding.verdict == "failed"
    sys.exit(int(has_failed))


@main.command()
@click.argument("file", type=TypedPath(path_type=Path))
@player_options
def replay(file: Path) -> None:
    """Play a saved replay. It needs no server."""
    try:
        with file.open("rb") as stream:
            recording = replay_format.read_replay(stream.read(replay_format.MAX_BYTES))
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as error:
        raise click.ClickException(f"Cannot play {file}: {error}.") from None
    _run(recording)


def _visit(
    role: Role, address: str | None, code: str | None, password: str | None, trust: Path | None, projector: bool = False
) -> None:
    owner_key = None if projector else os.environ.get(_OWNER_KEY, "").strip() or None
    if address is None or (code is None and is_code(address)):
        command = "kermis join" if role == "player" else "kermis watch --projector" if projector else "kermis watch"
        if owner_key:
            click.echo(f"{_OWNER_KEY} is not used: it is only sent to an address that you type after {command}.")
            owner_key = None
        parsed, code = _search(address, command)
    else:
        parsed, linked_code = _parse_link(address)
        code = code or linked_code
    _run(Join(parsed, code and clean_text(code), role, password, trust, projector, owner_key))


def _search(word: str | None, command: str) -> tuple[Address, str | None]:
    _require_terminal()
    recent = _profile().preferences.recent
    click.echo(f"Looking for {f'room {word.upper()}' if word else 'a server'} on this network…")
    try:
        return asyncio.run(locate(Lookout(lambda: recent), word, command))
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None


def _parse_link(text: str) -> tuple[Address, str | None]:
    try:
        return parse_link(text)
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _profile() -> Profile:
    return Profile(click.get_current_context().meta.get("profile"))


def _parse_assignment(assignment: str, spec: GameSpec) -> tuple[str, Any]:
    key, equals, text = assignment.partition("=")
    if not equals:
        raise click.ClickException(f"--set takes KEY=VALUE, such as goal=50, and not '{assignment}'.")
    key = key.strip().replace("-", "_")
    field = spec.settings.model_fields.get(key)
    if field and field.annotation is not str:  # a pack may well be called 2026
        with suppress(ValueError):
            return key, json.loads(text.lower())
    return key, text.strip()


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"


def _require_terminal() -> None:
    if not _has_terminal():
        raise click.ClickException("Kermis needs a terminal to play in; to host without one, run kermis-server.")


def _run(launch: Launch) -> None:
    _require_terminal()
    os.environ.setdefault("TEXTUAL_FPS", "120")  # it halves the time from a key to its effect
    from kermis_client.app import KermisApp  # late, so that a child server starts while this loads

    gc.freeze()  # what is loaded stays, so no collection need look through it in the middle of a game
    given = click.get_current_context().meta
    mixer = Mixer()
    mixer.open(os.environ.get("KERMIS_AUDIO_BACKEND"))
    app = KermisApp(_profile(), name=given.get("name"), launch=launch, mixer=mixer)
    try:
        farewell = app.run()
    finally:
        app.visit.stop_server()
        mixer.close()
    if app.return_code and farewell:
        details = launch.server.details if isinstance(launch, Host) else []
        raise click.ClickException("\n".join([farewell, *details]))
    if farewell:
        click.echo(farewell)
    sys.exit(app.return_code)
