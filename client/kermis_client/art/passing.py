"""Cheers and chat that cross a projector's screen from right to left, one after the other."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image
from rich.cells import cell_len, set_cell_size

from kermis_client.art.palette import BOOTH, GOLD, NIGHT
from kermis_client.art.picture import Box, Caption, Picture
from kermis_client.art.sign_type import LINE, lines_of, set_in_type
from kermis_client.art.words import write_words

CROSSING_MS = 5000
_LONGEST = 70
_WIDEST_LETTER = 6
_CORNER = 28


class Passer(NamedTuple):
    text: str
    colour: str
    is_cheer: bool
    enters_ms: float
    length: int


class Procession:
    """Places are in cells, which in large type are pixels."""

    def __init__(self, width: int, *, is_large: bool) -> None:
        self.width, self.is_large = max(1, width), is_large
        self._passers: list[Passer] = []

    def add(self, text: str, colour: str, now_ms: float, *, is_cheer: bool) -> None:
        """If too much is waiting it is dropped, a cheer sooner than a line of chat."""
        text = text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
        self._passers = [each for each in self._passers if self._left(each, now_ms) + each.length > 0]
        enters_ms = now_ms
        if self._passers:
            last, gap = self._passers[-1], 10 if self.is_large else 3
            enters_ms = max(now_ms, last.enters_ms + (last.length + gap) * CROSSING_MS / self.width)
        if enters_ms - now_ms <= (1 if is_cheer else 4) * CROSSING_MS:
            letters = _letters(text, colour) if self.is_large else None
            self._passers.append(
                Passer(text, colour, is_cheer, enters_ms, letters.width if letters else cell_len(text))
            )

    def at(self, now_ms: float, *, is_still: bool = False) -> list[tuple[int, Passer]]:
        """Those in sight, each with its left edge. Without motion, the latest of them stands on the left."""
        places = [(self._left(each, now_ms), each) for each in self._passers]
        in_sight = [(left, each) for left, each in places if -each.length < left <= self.width]
        return [(2, each) for _, each in in_sight[-1:]] if is_still else in_sight

    def _left(self, passer: Passer, now_ms: float) -> int:
        return round(self.width * (1 - (now_ms - passer.enters_ms) / CROSSING_MS))


def visible_parts(passing: list[tuple[int, Passer]], width: int) -> Iterator[tuple[int, str, Passer]]:
    """In ordinary text: where each begins, and what of it is within so many cells."""
    for left, passer in passing:
        text = passer.text
        while left < 0 and text:
            left, text = left + cell_len(text[0]), text[1:]
        if text and left < width:
            yield left, set_cell_size(text, min(cell_len(text), width - left)), passer


def strip_picture(width: int, height: int, passing: list[tuple[int, Passer]], idle: str, code: str) -> Picture:
    """In large type, with the room's code in the corner. `idle` is shown while nothing passes."""
    picture, edge = Picture(Image.new("RGB", (width, height), BOOTH)), width - _CORNER
    for left, passer in passing:
        if letters := _letters(passer.text, NIGHT if passer.is_cheer else passer.colour):
            if passer.is_cheer:
                picture.image.paste(passer.colour, (left - 3, 1, left + letters.width + 3, height))
            picture.image.paste(letters, (left, 0), letters)
        else:
            for start, text, _ in visible_parts([(left, passer)], edge):
                picture.captions.append(Caption(start + cell_len(text) // 2, height // 4, text, passer.colour))
    if not passing:
        write_words(picture, idle, GOLD, Box(2, 0, edge - 4, height), side="right", most_scale=0, paper=None)
    picture.image.paste(NIGHT, (edge, 0, width, height))
    write_words(picture, code, GOLD, Box(edge, 0, _CORNER, height))
    return picture


def _letters(text: str, ink: str) -> Image.Image | None:
    """None if sign type cannot spell it."""
    if not lines_of(text, width := _WIDEST_LETTER * (len(text) + 1)):
        return None
    words = set_in_type(text, (), ink, width, 1)
    left, _, right, _ = words.getbbox() or (0, 0, 1, 1)
    return words.crop((left, 0, right, LINE))
