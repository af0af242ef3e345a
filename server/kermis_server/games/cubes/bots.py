"""The target game's bots."""

from random import Random
from typing import NamedTuple

from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, CubesMove
from kermis_server.games.contract import Plan
from kermis_server.games.cubes.rules import Cubes


class Level(NamedTuple):
    reaction_ms: int
    aim: int
    """The standard deviation of a click from the cube's centre, in the field's units."""
    greed: float
    """The share of golden cubes that it goes for."""
    rashness: float
    """The share of bombs that it takes for the cube."""


LEVELS = {
    "easy": Level(1300, 75, greed=0.4, rashness=0.2),
    "normal": Level(850, 50, greed=0.7, rashness=0.1),
    "hard": Level(550, 30, greed=0.9, rashness=0.03),
}
_SECOND_TRY = 0.5


class CubesBot:
    def __init__(self, level: str, random: Random) -> None:
        self._level = LEVELS[level]
        self._random = random

    def plan(self, game: Cubes, seat: str, now: int) -> Plan | None:
        hand, random = game.hands[seat], self._random
        reaction_ms = self._level.reaction_ms * random.lognormvariate(0, 0.2)
        if hand.shown.clicked_at > hand.cube_since:
            at = hand.shown.clicked_at + round(reaction_ms * _SECOND_TRY)
        else:
            at = hand.cube_since + round(reaction_ms)
        if (at := max(at, now + 1)) >= game.ends_at or game.claims:
            return None
        cube, special = game.cube_of(seat), game.special_of(seat)
        if special and random.random() < (self._level.greed if special.kind == "golden" else self._level.rashness):
            cube = special.cube
        shape = shape_at(cube, game.settings, at)
        x = max(0, min(FIELD_WIDTH, round(random.gauss(shape.x, self._level.aim))))
        y = max(0, min(FIELD_HEIGHT, round(random.gauss(shape.y, self._level.aim))))
        return Plan(CubesMove(kind="click", step=hand.shown.step, at=at, x=x, y=y), at - now)
