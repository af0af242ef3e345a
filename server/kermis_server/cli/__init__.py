"""The `kermis-server` command."""

from pathlib import Path
from typing import Any

import click

from kermis_server.cli import boards, levels, odds, owner, packs, teaching
from kermis_server.cli.options import Commands, config_option, server_options
from kermis_server.config import load_config


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kermis", prog_name="kermis-server")
@config_option
@server_options
@click.option("--child", is_flag=True, hidden=True)
@click.option("--check-pack", is_flag=True, hidden=True)
@click.pass_context
def main(context: click.Context, /, config: Path | None, child: bool, check_pack: bool, **options: Any) -> None:
    """Run a Kermis server, or look after its data with one of the commands.

    Every option is also a KERMIS_* variable (KERMIS_PORT) and a key in the TOML file (port = 7373).
    """
    given = {name: value for name, value in options.items() if value not in (None, ())}
    context.obj = owner.Given(given, config)
    if context.invoked_subcommand is None:
        from kermis_server.cli.run import run  # the owner's commands start faster without it

        loaded = load_config(given, config)
        if check_pack:
            packs.refuse_unclear_pack(loaded)
        run(loaded, as_child=child)


for command in (
    teaching.desk,
    teaching.report,
    teaching.gradebook,
    owner.export,
    owner.backup,
    owner.delete,
    owner.stop,
    owner.health,
    packs.pack,
    levels.level,
    boards.board,
    odds.odds,
):
    main.add_command(command)
