"""Shows a picture with half blocks: two pixels a cell."""

import sys
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from rich.text import Span
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from kermis_client.art.picture import Caption, Picture

Row = tuple[bytes, tuple[Caption, ...]]
Cell = tuple[int, int]
_SMALLEST = 4


class Scene(Widget):
    """`paint` gets the size in pixels. Only the rows that differ from the last picture are sent again."""

    def __init__(self, paint: Callable[[int, int], Picture | None], *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._paint = paint
        self._rows: list[Row] = []
        self._strips: list[Strip] = []

    def on_resize(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        width, height = self.size
        if min(width, height) < _SMALLEST or (picture := self._paint(width, 2 * height)) is None:
            return
        pixels, row_bytes = picture.image.tobytes("raw", "RGBX"), 8 * width
        if len(self._rows) != height:
            self._rows, self._strips = [(b"", ())] * height, [Strip.blank(width)] * height
        changed = []
        for y in range(height):
            row = pixels[y * row_bytes : (y + 1) * row_bytes], tuple(c for c in picture.captions if c.row == y)
            if row != self._rows[y]:
                self._rows[y], self._strips[y] = row, draw_row(*row)
                changed.append(Region(0, y, width, 1))
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's styling, which has nothing to add to pixels and takes a quarter of a frame's time."""
        width, height = self.size
        if self.app.no_color or len(self._strips) != height or not height or self._strips[0].cell_length != width:
            return super().render_lines(crop)
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    def render_line(self, y: int) -> Strip:
        if y < len(self._strips) and self._strips[y].cell_length == self.size.width:
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)


@lru_cache(maxsize=512)
def draw_row(pixels: bytes, captions: tuple[Caption, ...]) -> Strip:
    """`pixels` holds two lines of RGBX: the upper halves of the cells, and then the lower."""
    colours = memoryview(pixels).cast("I")
    cells = list(zip(colours[: len(colours) // 2], colours[len(colours) // 2 :], strict=True))
    strip = Strip([_run(cell, len(list(run))) for cell, run in groupby(cells)], len(cells))
    for caption in captions:
        text = Content(caption.text).truncate(min(caption.width, len(cells)), ellipsis=True).plain
        length = cell_len(text)
        left = max(0, min(caption.column - length // 2, len(cells) - length))
        behind = cells[left : left + length]
        if behind:
            paper = caption.paper or _colour(max(behind, key=behind.count)[0])
            words = Strip(_styled(text, Style(color=caption.ink, bgcolor=paper, bold=True), caption.spans), length)
            strip = Strip.join([strip.crop(0, left), words, strip.crop(left + length, len(cells))])
    return strip


def _styled(text: str, usual: Style, spans: tuple[Span, ...]) -> list[Segment]:
    edges = sorted({0, len(text), *(min(edge, len(text)) for span in spans for edge in (span.start, span.end))})
    return [
        Segment(
            text[start:end], Style.chain(usual, *(Style.parse(str(s.style)) for s in spans if s.start <= start < s.end))
        )
        for start, end in pairwise(edges)
    ]


@lru_cache(maxsize=16_384)
def _run(cell: Cell, length: int) -> Segment:
    return Segment((" " if cell[0] == cell[1] else "▀") * length, _style(cell))


@lru_cache(maxsize=8192)
def _style(cell: Cell) -> Style:
    return Style.from_color(*map(_colour, cell))


@lru_cache(maxsize=4096)
def _colour(pixel: int) -> Color:
    return Color.from_rgb(*pixel.to_bytes(4, sys.byteorder)[:3])
