"""Shows a picture with half blocks: two pixels a cell."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from kermis_client.art.picture import Caption, Picture

Row = tuple[bytes, tuple[Caption, ...]]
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
        pixels, row_bytes = picture.image.tobytes(), 6 * width
        if len(self._rows) != height:
            self._rows, self._strips = [(b"", ())] * height, [Strip.blank(width)] * height
        for y in range(height):
            row = pixels[y * row_bytes : (y + 1) * row_bytes], tuple(c for c in picture.captions if c.row == y)
            if row != self._rows[y]:
                self._rows[y], self._strips[y] = row, draw_row(*row)
                self.refresh(Region(0, y, width, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's styling, which has nothing to add to pixels and takes a quarter of a frame's time."""
        if self.app.no_color:
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y < len(self._strips) and self._strips[y].cell_length == self.size.width:
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)


def draw_row(pixels: bytes, captions: tuple[Caption, ...]) -> Strip:
    """`pixels` holds two lines of RGB: the upper halves of the cells, and then the lower."""
    half = len(pixels) // 2
    cells = [pixels[i : i + 3] + pixels[half + i : half + i + 3] for i in range(0, half, 3)]
    strip = Strip([_run(cell, len(list(run))) for cell, run in groupby(cells)], len(cells))
    for caption in captions:
        text = Content(caption.text).truncate(min(caption.width, len(cells)), ellipsis=True).plain
        length = cell_len(text)
        left = max(0, min(caption.column - length // 2, len(cells) - length))
        behind = cells[left : left + length]
        if behind:
            paper = caption.paper or Color.from_rgb(*max(set(behind), key=behind.count)[:3])
            words = Strip([Segment(text, Style(color=caption.ink, bgcolor=paper, bold=True))], length)
            strip = Strip.join([strip.crop(0, left), words, strip.crop(left + length, len(cells))])
    return strip


@lru_cache(maxsize=16_384)
def _run(cell: bytes, length: int) -> Segment:
    upper, lower = Color.from_rgb(*cell[:3]), Color.from_rgb(*cell[3:])
    return Segment((" " if upper == lower else "▀") * length, Style.from_color(upper, lower))
