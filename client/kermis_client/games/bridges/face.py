"""A sign as it is shown, and how its words and its picture are fitted into some cells."""

from functools import lru_cache
from typing import NamedTuple

from PIL import ImageDraw
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from textual.geometry import Region

from kermis_client.art.photo import Photo
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sign_type import LINE, largest_scale, lines_of, set_in_type
from kermis_client.games.bridges.crossing import INK, PAPER
from kermis_client.games.bridges.emphasis import Phrase

EDGE = "#b0462e"
RIGHT_PAPER, RIGHT_INK = "#c4f2c0", "#17753a"
WRONG_PAPER, WRONG_INK = "#ffd6d0", "#c02424"
_UNDEVELOPED = "#d8d2c0"
_MS_A_CELL = 55
_SHORTEST_PAGE_MS = 2500


class Face(NamedTuple):
    phrase: Phrase = Phrase()
    photo: Photo | None = None


class Faces(NamedTuple):
    question: Face = Face()
    options: tuple[Face, ...] = ()
    explanation: Face | None = None


class Reading(NamedTuple):
    """How long the text has been up since a page was last turned by hand, and how many have been."""

    age_ms: int = 0
    turned: int = 0


@lru_cache(maxsize=64)
def wrapped(phrase: Phrase, width: int) -> tuple[Phrase, ...]:
    lines = Text(phrase.text, spans=list(phrase.spans)).wrap(Console(), max(2, width), overflow="fold")
    return tuple(Phrase(line.plain.rstrip(), tuple(line.spans)) for line in lines)


def page_of(phrase: Phrase, width: int, rows: int, reading: Reading) -> tuple[tuple[Phrase, ...], str]:
    """Text that does not fit turns its pages at reading speed, and is never cut. Also gives a mark such as 1/3."""
    lines, rows = wrapped(phrase, width), max(1, rows)
    pages = -(-len(lines) // rows)
    if pages <= 1:
        return lines, ""
    page = (reading.turned + max(0, reading.age_ms) // max(_SHORTEST_PAGE_MS, width * rows * _MS_A_CELL)) % pages
    return lines[page * rows : (page + 1) * rows], f"{page + 1}/{pages} ↓"


def captions_of(lines: tuple[Phrase, ...], column: int, top: int, paper: str, ink: str = INK) -> list[Caption]:
    return [Caption(column, row, line.text, ink, paper, spans=line.spans) for row, line in enumerate(lines, top)]


def write_face(
    picture: Picture, face: Face, cells: Region, paper: str, reading: Reading, *, most_scale: int = 0, ink: str = INK
) -> None:
    """With a `most_scale`, in large type if that fits. A page's mark goes in the row below `cells`."""
    cells, phrase = place_photo(picture, face, cells, is_large=most_scale > 0), face.phrase
    if not phrase.text:
        return
    if most_scale and (scale := min(most_scale, largest_scale(phrase.text, cells.width, 2 * cells.height))):
        words = set_in_type(phrase.text, phrase.spans, ink, cells.width, scale)
        stamp(picture.image, words, cells.x + cells.width / 2, 2 * cells.y + cells.height + words.height // 2)
        return
    lines, mark = page_of(phrase, cells.width, cells.height, reading)
    top = cells.y + max(0, cells.height - len(lines)) // 2
    picture.captions += captions_of(lines, cells.x + cells.width // 2, top, paper, ink)
    if mark:
        picture.captions.append(Caption(cells.right - 3, cells.bottom, mark, EDGE, paper))


def place_photo(picture: Picture, face: Face, cells: Region, *, is_large: bool = False) -> Region:
    """Draws it beside or above the words, wherever it comes out larger. Gives the cells that are left for those."""
    if face.photo is None:
        return cells
    frame = words = cells
    if face.phrase.text:
        large = len(lines_of(face.phrase.text, cells.width)) * LINE // 2 if is_large else 0
        most = max(1, cells.height // 2)
        rows = large if 0 < large <= most else min(most, len(wrapped(face.phrase, cells.width)))
        frame, words = cells.split_horizontal(max(1, cells.height - rows))
        above = face.photo.fitted(frame.width, 2 * frame.height)
        beside = face.photo.fitted(cells.width * 3 // 5, 2 * cells.height)
        if above and beside and beside.width > above.width and cells.width >= 30:
            frame, words = cells.split_vertical(beside.width)
            words = words.shrink((0, 0, 0, 2))
    if image := face.photo.fitted(frame.width, 2 * frame.height):
        corner = frame.x + (frame.width - image.width) // 2, 2 * frame.y + frame.height - (image.height + 1) // 2
        picture.image.paste(image, corner)
    else:
        fill(picture, frame, _UNDEVELOPED)
    return words


def fill(picture: Picture, cells: Region, colour: str) -> None:
    if cells.width > 0 and cells.height > 0:
        ImageDraw.Draw(picture.image).rectangle((cells.x, 2 * cells.y, cells.right - 1, 2 * cells.bottom - 1), colour)


def lay_card(picture: Picture, cells: Region, paper: str = PAPER, edge: str = EDGE) -> None:
    """An empty card around these cells, over whatever was there."""
    box = (cells.x - 2, 2 * cells.y - 2, cells.x + max(1, cells.width) + 1, 2 * (cells.y + max(1, cells.height)) + 1)
    ImageDraw.Draw(picture.image).rectangle(box, paper, outline=edge)
    cover(picture, box)


def cover(picture: Picture, box: tuple[int, int, int, int]) -> None:
    """Takes away the words under these pixels."""

    def is_under(caption: Caption) -> bool:
        half = cell_len(caption.text) / 2
        return box[1] - 1 <= 2 * caption.row <= box[3] and box[0] - half < caption.column < box[2] + half

    picture.captions[:] = [caption for caption in picture.captions if not is_under(caption)]
