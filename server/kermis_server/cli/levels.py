"""The command for those who write levels."""

from pathlib import Path

import click

from kermis_content.levels import SolvedLevel, read_level
from kermis_content.pack import BrokenPack
from kermis_server.cli.options import files_argument

_RUNS = 20


@click.group()
def level() -> None:
    """Work on levels for Dark Cemetery."""


@level.command()
@files_argument
@click.pass_context
def check(context: click.Context, files: tuple[Path, ...]) -> None:
    """Name the line and cause of each fault in a level, and try its solution."""
    is_broken = False
    for file in files:
        try:
            solved = read_level(file)
        except BrokenPack as broken:
            is_broken = True
            for fault in broken.faults:
                click.echo(fault.locate(file), err=True)
        else:
            is_fine, verdict = _try_out(solved)
            is_broken |= not is_fine
            click.echo(f"{file}: '{solved.level.name}' {verdict}", err=not is_fine)
    context.exit(is_broken)


def _try_out(solved: SolvedLevel) -> tuple[bool, str]:
    from kermis_server.games.cemetery.trial import JITTER_MS, attempt, jittered_wins

    if attempt(solved.level, []).is_won:
        return False, "is won by doing nothing."
    if not solved.solution:
        return True, "is fine, but has no solution (lines with left and right), so bots will only guess."
    world = attempt(solved.level, solved.solution)
    seconds = f"{world.clock_ms / 1000:.1f} s"
    if not world.is_won:
        ball = world.balls[world.lost_ball] or next(filter(None, world.balls))
        fate = f"dies ({world.death})" if world.death else "is left"
        return False, f"is not won by its solution: after {seconds} a ball {fate} at {ball.x // 10} {ball.y // 10}."
    wins = jittered_wins(solved, _RUNS)
    return True, f"is fine. Its solution wins in {seconds}, and {wins} of {_RUNS} times with ±{JITTER_MS} ms of jitter."
