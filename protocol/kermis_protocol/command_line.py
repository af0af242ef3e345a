"""What both commands do about shells that pass their arguments on as typed, as those of Windows do."""

import os
import re
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click


class VerbatimGroup(click.Group):
    """Takes arguments as typed, and pipes UTF-8."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):  # on Windows a pipe would get a code page, which lacks most scripts
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
        # On Windows Click would expand variables and wildcards in every argument, and so spoil a password.
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)


class TypedPath(click.Path):
    """A ~ for its first folder is the home folder. One that begins a longer name stays."""

    def convert(self, value: str | os.PathLike[str], param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(at_home(value) if re.match(r"~($|[/\\])", str(value)) else value, param, ctx)


def at_home(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for a name such as ~draft.csv)
