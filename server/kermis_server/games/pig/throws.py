"""What a throw of the dice is worth."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kermis_protocol.games.pig import PigSettings

BIG_PIG_POINTS = 25


class Throw(NamedTuple):
    kind: Literal["roll", "double", "big_pig", "pig", "wipeout"]
    points: int = 0

    @property
    def ends_turn(self) -> bool:
        return self.kind in ("pig", "wipeout")


def judge(faces: Sequence[int], settings: PigSettings) -> Throw:
    pigs = faces.count(settings.pig_number)
    big_pig = settings.variant == "big_pig"
    if pigs == 1:
        return Throw("pig")
    if pigs == 2:
        return Throw("big_pig", BIG_PIG_POINTS) if big_pig else Throw("wipeout")
    if big_pig and faces[0] == faces[1]:
        return Throw("double", 2 * sum(faces))
    return Throw("roll", sum(faces))
