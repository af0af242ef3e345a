"""The spectators' tug of war: who is likely to win, and what the mover should do."""

from collections.abc import Sequence

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE
from kermis_client.games.pig.race import Lane
from kermis_client.widgets.line import fit
from kermis_protocol.games.pig import PigChances

_LONGEST_NAME = 10


def meter(chances: PigChances, lanes: Sequence[Lane], width: int) -> Content:
    """For two lanes. The rope is thick on the first player's side of the knot and thin on the other's."""
    first, second = lanes
    best = max(chances.roll, chances.hold)
    share = best if first.is_up else 1 - best
    percent = round(100 * share) if best == 1 else min(99, max(1, round(100 * share)))
    left = Content.assemble("   ", _name(first), (f" {percent:>3}% ", f"bold {CREAM}"))
    right = Content.assemble(
        (f" {f'{100 - percent}%':<4} ", f"bold {CREAM}"),
        _name(second),
        "  ",
        _choice("roll", chances.roll, is_best=chances.roll > chances.hold),
        _choice("hold", chances.hold, is_best=chances.roll <= chances.hold),
    )
    rope = max(0, width - left.cell_length - right.cell_length - 1)
    pulled = round(share * rope)
    knot = ("◆", f"bold {CREAM}")
    return Content.assemble(left, ("━" * pulled, first.colour), knot, ("─" * (rope - pulled), second.colour), right)


def _name(lane: Lane) -> Content:
    return fit(lane.name, min(_LONGEST_NAME, Content(lane.name).cell_length)).stylize(f"bold {lane.colour}")


def _choice(choice: str, chance: float, *, is_best: bool) -> Content:
    return Content.styled(f"{'▸' if is_best else ' '}{choice} {chance:<6.1%} ", f"bold {GOLD}" if is_best else HAZE)
