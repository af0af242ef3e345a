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
_STRETCH_BYTES = 16 * _CELL_BYTES
"""Most of a changed row is as it was, so its codes are remembered in stretches."""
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
        self._cells = cells.tobytes()

    @cached_property
    def _segments(self) -> list[Segment]:  # type: ignore[override]
        return list(map(_segment, _RUN.findall(self._cells)))

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Textual would keep an uncut strip in its own cache, a cycle that only the garbage collector frees."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)

    def render(self, console: Console) -> str:
        cells, colour_system = self._cells, console.color_system or "truecolor"
        starts = range(0, len(cells), _STRETCH_BYTES)
        return "".join([_escaped_stretch(cells[at : at + _STRETCH_BYTES], colour_system) for at in starts]) + _RESET


@lru_cache(maxsize=4096)
def colour_of_pixel(pixel: bytes) -> Color:
    return Color.from_rgb(*pixel[:3])


@lru_cache(maxsize=8192)
def _segment(run: Run) -> Segment:
    cells, cell = run
    upper, lower = colour_of_pixel(cell[:3]), colour_of_pixel(cell[4:7])
    return Segment((" " if upper == lower else "▀") * (len(cells) // _CELL_BYTES), Style.from_color(upper, lower))


@lru_cache(maxsize=8192)
def _escaped_stretch(cells: bytes, colour_system: str) -> str:
    return "".join(map(_escaped_run, _RUN.findall(cells), repeat(colour_system)))


@lru_cache(maxsize=8192)
def _escaped_run(run: Run, colour_system: str) -> str:
    cells, cell = run
    upper, lower, length = cell[:3], cell[4:7], len(cells) // _CELL_BYTES
    _, paper = _codes(lower, colour_system)
    if upper == lower:
        return f"\x1b[{paper}m{' ' * length}"
    ink, _ = _codes(upper, colour_system)
    return f"\x1b[{ink};{paper}m{'▀' * length}"


@lru_cache(maxsize=8192)
def _codes(pixel: bytes, colour_system: str) -> tuple[str, str]:
    """For that colour as ink, and as paper."""
    if colour_system == "truecolor":  # a tumbling die brings hundreds of new colours, and Rich takes long over each
        levels = f"2;{pixel[0]};{pixel[1]};{pixel[2]}"
        return f"38;{levels}", f"48;{levels}"
    colour = colour_of_pixel(pixel).downgrade(COLOR_SYSTEMS[colour_system])
    return ";".join(colour.get_ansi_codes(foreground=True)), ";".join(colour.get_ansi_codes(foreground=False))
