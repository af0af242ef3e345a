"""A row of half blocks: two pixels a cell."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import repeat

from rich.color import Color
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

_CELL_BYTES = 8
_RUN = re.compile(rb"((.{%d})\2*)" % _CELL_BYTES, re.DOTALL)
_RESET = "\x1b[0m"

Run = tuple[bytes, bytes]
"""Equal cells side by side, and one of them: its upper pixel and then its lower, in RGBX."""


class PixelStrip(Strip):
    """It writes its own escape codes, in a third of the time and with fewer bytes than Textual would.

    Segments are made only if Textual asks for them, as it does to cut a row that something lies over.
    """

    def __init__(self, pixels: bytes) -> None:
        """`pixels` holds two lines of RGBX: the upper halves of the cells, and then the lower."""
        width, lines, cells = len(pixels) // _CELL_BYTES, array("I", pixels), array("I", pixels)
        super().__init__((), width)
        del self._segments
        cells[::2], cells[1::2] = lines[:width], lines[width:]
        self._runs: list[Run] = _RUN.findall(cells.tobytes())

    @cached_property
    def _segments(self) -> list[Segment]:  # type: ignore[override]
        return list(map(_segment, self._runs))

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Textual would keep an uncut strip in its own cache, a cycle that only the garbage collector frees."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)

    def render(self, console: Console) -> str:
        return "".join(map(_escaped, self._runs, repeat(console.color_system or "truecolor"))) + _RESET


@lru_cache(maxsize=4096)
def colour_of_pixel(pixel: bytes) -> Color:
    return Color.from_rgb(*pixel[:3])


@lru_cache(maxsize=8192)
def _segment(run: Run) -> Segment:
    cells, cell = run
    upper, lower = colour_of_pixel(cell[:3]), colour_of_pixel(cell[4:7])
    return Segment((" " if upper == lower else "▀") * (len(cells) // _CELL_BYTES), Style.from_color(upper, lower))


@lru_cache(maxsize=16_384)
def _escaped(run: Run, colour_system: str) -> str:
    cells, cell = run
    upper, lower, length = cell[:3], cell[4:7], len(cells) // _CELL_BYTES
    paper = _code(lower, colour_system, is_ink=False)
    if upper == lower:
        return f"\x1b[{paper}m{' ' * length}"
    return f"\x1b[{_code(upper, colour_system, is_ink=True)};{paper}m{'▀' * length}"


@lru_cache(maxsize=8192)
def _code(pixel: bytes, colour_system: str, *, is_ink: bool) -> str:
    if colour_system == "truecolor":  # a tumbling die brings hundreds of new colours, and Rich takes long over each
        return f"{38 if is_ink else 48};2;{pixel[0]};{pixel[1]};{pixel[2]}"
    return ";".join(colour_of_pixel(pixel).downgrade(COLOR_SYSTEMS[colour_system]).get_ansi_codes(is_ink))
