"""What a scene shows: pixels, and real text on top for whatever must be read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image
from rich.text import Span

from kermis_client.art.palette import CREAM


class Caption(NamedTuple):
    """Centred on `column`, and cut to `width` cells. Without `paper` it takes the colour of the pixels."""

    column: int
    row: int
    text: str
    ink: str = CREAM
    paper: str | None = None
    width: int = 1000
    spans: tuple[Span, ...] = ()
    """Styles for parts of the text, over its usual bold."""


class Box(NamedTuple):
    """A part of a picture, in pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> int:
        return self.left + self.width // 2

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x < self.left + self.width and self.top <= y < self.bottom


@dataclass
class Picture:
    image: Image.Image
    captions: list[Caption] = field(default_factory=list)


def stamp(image: Image.Image, sprite: Image.Image, centre: float, bottom: float) -> None:
    """Stands a sprite on `bottom`."""
    image.paste(sprite, (round(centre - sprite.width / 2), round(bottom) - sprite.height), sprite)
