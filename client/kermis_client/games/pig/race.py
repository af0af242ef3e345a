"""The race to the goal: a bar for each player."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.content import Content

from kermis_client.art.palette import BOOTH, CREAM, GOLD, HAZE, NIGHT, RAIL
from kermis_client.widgets.line import fit

MOST_ROWS = 8
_EIGHTHS = " ▏▎▍▌▋▊▉"


@dataclass(frozen=True)
class Lane:
    name: str
    colour: str
    banked: int
    at_risk: int
    is_up: bool
    is_me: bool
    aside: str
    """The ping, or why there is none."""


def race(lanes: Sequence[Lane], goal: int, width: int, *, spaced: bool) -> Content:
    """In one column, or in two if there are many players."""
    rows = len(lanes) if len(lanes) <= MOST_ROWS else (len(lanes) + 1) // 2
    lane_width = width if rows == len(lanes) else width // 2
    longest = max((Content(lane.name).cell_length + 6 * lane.is_me for lane in lanes), default=0)
    lines = [_lane(lane, goal, lane_width, min(longest, lane_width // 4)) for lane in lanes]
    return Content("\n\n" if spaced else "\n").join(Content().join(lines[row::rows]) for row in range(rows))


def bar(banked: int, at_risk: int, goal: int, width: int, colour: str) -> Content:
    """Banked points are solid and points at risk are hatched, so the two differ by more than colour."""
    solid, part = divmod(min(banked, goal) * width * 8 // goal, 8)
    reach = min(banked + at_risk, goal) * width // goal
    hatched = min(width - solid, max(1, reach - solid)) if at_risk else 0
    tip = _EIGHTHS[part].strip() if not at_risk else ""
    drawn = Content.assemble(("█" * solid + tip, colour), ("▒" * hatched, GOLD))
    return (drawn + Content.styled("·" * (width - drawn.cell_length), RAIL)).stylize_before(f"on {BOOTH}")


def _lane(lane: Lane, goal: int, width: int, name_width: int) -> Content:
    has_room = width >= 60
    name = f"{lane.name} (you)" if lane.is_me and has_room else lane.name
    left = Content.assemble(
        (" ▶ " if lane.is_up else "   ", f"bold {GOLD}"),
        fit(name, name_width).stylize(f"bold {NIGHT} on {lane.colour}" if lane.is_me else f"bold {lane.colour}"),
        " ",
    )
    is_absent = lane.aside in ("away", "left")
    risk = f"+{lane.at_risk}" if lane.at_risk else lane.aside if is_absent and not has_room else ""
    right = Content.assemble(
        (f" {lane.banked:>{len(str(goal))}}", f"bold {CREAM}"),
        (f" {risk:<4}", f"bold {GOLD}"),
        (f"{lane.aside[:7]:>7} " if has_room else "", GOLD if is_absent else HAZE),
    )
    length = max(1, width - left.cell_length - right.cell_length)
    return fit(left + bar(lane.banked, lane.at_risk, goal, length, lane.colour) + right, width)
