"""Flags and variables, made from the fields of `Config`."""

import glob
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kermis_protocol.command_line import TypedPath, VerbatimGroup
from kermis_server.config import CannotStart, Config
from kermis_server.store.database import StoreError

Command = TypeVar("Command", bound=Callable[..., Any])

config_option = click.option(
    "--config", type=TypedPath(path_type=Path), envvar="KERMIS_CONFIG", help="A TOML file with options."
)


class Commands(VerbatimGroup):
    """Turns a failure that has a sentence of its own into that sentence."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CannotStart, StoreError) as error:
            raise click.ClickException(str(error)) from error


def _expand_wildcards(context: click.Context, parameter: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """The shells of Windows leave that to the program. Only * and ? count, since brackets are common in names."""
    files: list[Path] = []
    for path in paths:
        itself, pattern = glob.escape(str(path)), str(path).replace("[", "[[]")
        matches = glob.glob(itself) or sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
        files += map(Path, matches or [str(path)])
    return tuple(files)


files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=TypedPath(path_type=Path), callback=_expand_wildcards
)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def option_for(name: str) -> Callable[[Command], Command]:
    """It has no default of its own, so that one left out does not hide the value in the TOML file."""
    field = Config.model_fields[name]
    shown = f"  [default: {field.default}]" if type(field.default) in (int, str) else ""
    common: dict[str, Any] = {"envvar": f"KERMIS_{name.upper()}", "help": f"{field.description}{shown}"}
    if field.annotation is bool:
        return click.option(f"{flag(name)}/--no-{flag(name)[2:]}", default=None, **common)
    metavars: dict[object, str] = {int: "N", float: "SECONDS", Path: "PATH", Path | None: "PATH"}
    metavar = metavars.get(field.annotation, "TEXT")
    return click.option(flag(name), metavar=metavar, multiple=field.annotation == list[str], **common)


def server_options(command: Command) -> Command:
    for name in reversed(Config.model_fields):
        command = option_for(name)(command)
    return command
