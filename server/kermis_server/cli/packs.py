"""The commands for those who write packs."""

from pathlib import Path

import click

from kermis_content.native import NativeReader
from kermis_content.pack import BrokenPack
from kermis_protocol.text import counted


@click.group()
def pack() -> None:
    """Work on question packs."""


@pack.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.pass_context
def check(context: click.Context, files: tuple[Path, ...]) -> None:
    """Name the line and cause of each fault in a pack."""
    is_broken = False
    for file in files:
        try:
            found = NativeReader(file).read()
        except BrokenPack as broken:
            is_broken = True
            for fault in broken.faults:
                click.echo(f"{file}, line {fault.line}: {fault.cause}", err=True)
        else:
            sizes = f"{counted(len(found.questions), 'question')} and {counted(len(found.sounds), 'sound')}"
            click.echo(f"{file} is fine: '{found.title}', with {sizes}.")
    context.exit(is_broken)
