"""The command that settles arguments about Pig."""

import json

import click

from kermis_protocol.dice import SIDES
from kermis_protocol.games.pig import LARGEST_SOLVED_GOAL

_POINTS = click.IntRange(min=0)


@click.command(context_settings={"show_default": True})
@click.option("--goal", type=click.IntRange(1, LARGEST_SOLVED_GOAL), default=100, help="The points that win.")
@click.option("--pig-number", type=click.IntRange(1, SIDES), default=1, help="The face that loses the turn total.")
@click.option("--score", type=_POINTS, default=0, help="What the player to move has banked.")
@click.option("--opponent", type=_POINTS, default=0, help="What the other has banked.")
@click.option("--turn-total", type=_POINTS, default=0, help="What is at stake.")
@click.option("--json", "as_json", is_flag=True, help='Print {"roll": ..., "hold": ...}, each from 0 to 1.')
def odds(goal: int, pig_number: int, score: int, opponent: int, turn_total: int, as_json: bool) -> None:
    """Give the chances of winning Pig after a roll and after a hold.

    They are for two players with one die, who both play perfectly from then on.
    """
    from kermis_server.games.pig.solver import Table

    for flag, banked in (("--score", score), ("--opponent", opponent)):
        if banked >= goal:
            raise click.BadParameter(f"{banked} has won already, as the goal is {goal}.", param_hint=f"'{flag}'")
    chances = Table(pig_number).grow(goal - min(score, opponent)).odds(goal - score, goal - opponent, turn_total)
    if as_json:
        click.echo(json.dumps({choice: round(chance, 12) for choice, chance in chances._asdict().items()}))
        return
    for choice, chance in chances._asdict().items():
        click.echo(f"{choice}  {chance:9.4%}{'  best' if chance == chances.best else ''}")
