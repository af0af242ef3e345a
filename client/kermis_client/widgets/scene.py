"""Shows a picture with half blocks: two pixels a cell."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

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
from kermis_client.widgets.pixel_strip import PixelStrip, colour_of_pixel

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
        pixels, row_bytes = picture.image.tobytes("raw", "RGBX"), 8 * width
        if len(self._rows) != height:
            self._rows, self._strips = [(b"", ())] * height, [Strip.blank(width)] * height
        captions: dict[int, tuple[Caption, ...]] = {}
        for caption in picture.captions:
            captions[caption.row] = (*captions.get(caption.row, ()), caption)
        changed: list[Region] = []
        for y in range(height):
            row = pixels[y * row_bytes : (y + 1) * row_bytes], captions.get(y, ())
            if row != self._rows[y]:
                self._rows[y], self._strips[y] = row, draw_row(*row)
                top = changed.pop().y if changed and changed[-1].bottom == y else y
                changed.append(Region(0, top, width, y + 1 - top))
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's styling, which has nothing to add to pixels and takes a quarter of a frame's time."""
        width, height = self.size
        if self.app.no_color or len(self._strips) != height or not height or self._strips[0].cell_length != width:
            return super().render_lines(crop)
        strips = self._strips[crop.y : crop.bottom]
        return strips if crop.width == width else [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        if y < len(self._strips) and self._strips[y].cell_length == self.size.width:
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)


@lru_cache(maxsize=512)
def draw_row(pixels: bytes, captions: tuple[Caption, ...]) -> Strip:
    """`pixels` holds two lines of RGBX: the upper halves of the cells, and then the lower."""
    strip: Strip = PixelStrip(pixels)
    width = strip.cell_length
    for caption in captions:
        text = Content(caption.text).truncate(min(caption.width, width), ellipsis=True).plain
        length = cell_len(text)
        left = max(0, min(caption.column - length // 2, width - length))
        if length:
            paper = caption.paper or _commonest(pixels, range(left, left + length))
            words = Strip(_styled(text, Style(color=caption.ink, bgcolor=paper, bold=True), caption.spans), length)
            strip = Strip.join([strip.crop(0, left), words, strip.crop(left + length, width)])
    return strip


def _commonest(pixels: bytes, columns: range) -> Color:
    """The upper colour of the cell that occurs most in those columns."""
    upper, lower = pixels[: len(pixels) // 2], pixels[len(pixels) // 2 :]
    cells = [upper[4 * x : 4 * x + 4] + lower[4 * x : 4 * x + 4] for x in columns]
    return colour_of_pixel(max(cells, key=cells.count)[:3])


def _styled(text: str, usual: Style, spans: tuple[Span, ...]) -> list[Segment]:
    edges = sorted({0, len(text), *(min(edge, len(text)) for span in spans for edge in (span.start, span.end))})
    return [
        Segment(
            text[start:end], Style.chain(usual, *(Style.parse(str(s.style)) for s in spans if s.start <= start < s.end))
        )
        for start, end in pairwise(edges)
    ]
