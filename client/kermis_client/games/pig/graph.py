"""The winning chances through a match: hills above the line for the first player, and below it for the second."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from textual.content import Content

from kermis_client.art.palette import BOOTH, GOLD, HAZE, NIGHT, RAIL, mix
from kermis_protocol.games.pig import PigDetails

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS_WIDTH = 7
_PAPER = "#15103a"

Cell = tuple[str, str]


class Rival(NamedTuple):
    name: str
    colour: str


def graph(
    details: PigDetails, rivals: tuple[Rival, Rival], marks: Mapping[str, int], width: int, height: int
) -> Content:
    """`marks` gives the move at which each one-letter label stands."""
    columns, half = width - _AXIS_WIDTH - 2, (height - 1) // 2
    if columns < 2 or half < 1:
        return Content()
    leads = [2 * chance_at(details, details.moves * x / (columns - 1)) - 1 for x in range(columns)]
    eighths = [round(8 * half * lead) for lead in leads]
    above = [[_cell(0, rivals[0].colour, rise, level, half) for rise in eighths] for level in reversed(range(half))]
    below = [[_cell(1, rivals[1].colour, -rise, level, half) for rise in eighths] for level in range(half)]
    rows = [*above, *below]
    _label(rows[0], f" ▲ {rivals[0].name} ", rivals[0].colour)
    _label(rows[-1], f" ▼ {rivals[1].name} ", rivals[1].colour)
    ruler = [("─", RAIL)] * columns
    for label, move in marks.items():
        wanted = min(columns - 1, round((move + 0.5) / details.moves * (columns - 1)))
        free = [x for x, (sign, _) in enumerate(ruler) if sign == "─"] or [wanted]
        x = min(free, key=lambda x: abs(x - wanted))
        ruler[x] = (label, f"bold {NIGHT} on {GOLD}")
        for row in rows:
            row[x] = ("┊", f"{HAZE} on {_PAPER}") if row[x][0] == " " else row[x]
    ticks = {0: "100% ┤", half - 1: "even ┤", 2 * half - 1: "100% ┤"}
    lines = [Content.assemble((f"{ticks.get(y, '│'):>{_AXIS_WIDTH}}", HAZE), *row) for y, row in enumerate(rows)]
    return Content("\n").join([*lines, Content.assemble((f"{'╰':>{_AXIS_WIDTH}}", HAZE), *ruler)])


def chance_at(details: PigDetails, move: float) -> float:
    """The first player's, on a straight line between the curve's points."""
    moves = range(0, details.stride * (len(details.curve) - 1), details.stride)
    index = bisect_right(moves, move) - 1
    end = moves[index + 1] if index + 1 < len(moves) else details.moves
    share = min(1, (move - moves[index]) / max(1, end - moves[index]))
    return details.curve[index] + share * (details.curve[index + 1] - details.curve[index])


def _cell(side: int, colour: str, eighths: int, level: int, levels: int) -> Cell:
    """`level` counts rows away from the even line, and the hills get brighter with it."""
    filled = min(8, max(0, eighths - 8 * level))
    ink = "#{:02x}{:02x}{:02x}".format(*mix(BOOTH, colour, 0.45 + 0.55 * (level + 1) / levels))
    if filled == 0:
        return ("▁" if (side, level) == (0, 0) else " "), f"{RAIL} on {_PAPER}"
    if side == 0 or filled == 8:
        return _EIGHTHS[filled], f"{ink} on {_PAPER}"
    return _EIGHTHS[8 - filled], f"reverse {ink} on {_PAPER}"  # few fonts have the blocks that hang from the top


def _label(row: list[Cell], text: str, colour: str) -> None:
    """It takes only empty sky, and goes whole into its first cell, since a letter may be two cells wide."""
    sky = next((x for x, (sign, _) in enumerate(row) if sign != " "), len(row))
    label = Content(text).truncate(max(1, sky), ellipsis=True)
    if sky:
        style = f"bold {colour} on {_PAPER}"
        row[: label.cell_length] = [(label.plain, style)] + [("", style)] * (label.cell_length - 1)
