"""Where each of a group stands, so that a few are large and named, and a crowd still fits."""

import math
from typing import NamedTuple

SIZES = (36, 24, 12, 6, 3)
"""The heights at which there is a sprite."""
_NAME_PIXELS = 2
_LEAST_NAME = 6
_MOST_IN_A_LINE = 6


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Spot(NamedTuple):
    x: int
    y: int
    """The middle of the feet."""
    size: int
    room: int
    """Cells for a line of text below the feet, or 0."""


def spots_for(count: int, area: Area) -> list[Spot]:
    """The largest that fit, with names if they can have them. If even the smallest do not, they overlap."""
    for size in SIZES:
        for below in (_NAME_PIXELS, 0) if size < SIZES[2] else (_NAME_PIXELS,):
            least_pitch, row_height = max(size + 1, _LEAST_NAME if below else 0), size + (below or 1)
            row_height += row_height % 2 if below else 0
            rows = math.ceil(count / max(1, area.width // least_pitch))
            if least_pitch <= area.width and rows * row_height <= area.height:
                return _grid(count, area, rows, size, below)
    return _grid(count, area, max(1, area.height // SIZES[-1]), SIZES[-1], 0)


def _grid(count: int, area: Area, rows: int, size: int, below: int) -> list[Spot]:
    if not count:
        return []
    columns = math.ceil(count / rows)
    pitch, row_height = min(area.width / columns, max(1.6 * size, 14)), area.height / rows
    spare = row_height - size - below
    zigzag = spare / 4 if rows == 1 and spare > size and count > _MOST_IN_A_LINE else 0
    spots = []
    for index in range(count):
        row, column = divmod(index, columns)
        x = area.left + area.width / 2 + (column - (min(columns, count - row * columns) - 1) / 2) * pitch
        y = area.top + (row + 1) * row_height - below - 0.3 * spare + (zigzag if column % 2 else -zigzag)
        spots.append(Spot(round(x), 2 * round(y / 2) if below else int(y), size, int(pitch) - 1 if below else 0))
    return spots
