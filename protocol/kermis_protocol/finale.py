"""The end of an evening, second by second: the awards, and then third, second and first after a drum roll each."""

from typing import Literal, NamedTuple

OPENING_MS = 2500
AWARD_MS = 4000
DRUM_ROLL_MS = 2500
REVEAL_MS = 2500
PODIUM_PLACES = 3


class FinaleStep(NamedTuple):
    kind: Literal["opening", "award", "drum_roll", "reveal", "over"]
    number: int
    """Which award, or which row of the table, counting from 0."""
    began_ms: int


def finale_step(age_ms: int, awards: int, rows: int) -> FinaleStep:
    """What every screen in the room shows at that age of the finale, so that none gives the winner away."""
    steps = [(FinaleStep("opening", 0, 0), OPENING_MS)]
    steps += [(FinaleStep("award", number, 0), AWARD_MS) for number in range(awards)]
    for row in reversed(range(min(rows, PODIUM_PLACES))):
        steps += [(FinaleStep("drum_roll", row, 0), DRUM_ROLL_MS), (FinaleStep("reveal", row, 0), REVEAL_MS)]
    began_ms = 0
    for step, length_ms in steps:
        if age_ms < began_ms + length_ms:
            return step._replace(began_ms=began_ms)
        began_ms += length_ms
    return FinaleStep("over", 0, began_ms)
