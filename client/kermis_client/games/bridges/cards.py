"""Everything in the scene that is read: the question's card, and the answers on the bridges."""

from functools import lru_cache
from typing import NamedTuple

from PIL import ImageDraw
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from kermis_client.art.picture import Caption, Picture
from kermis_client.art.sprites import smooth_sprite
from kermis_client.games.bridges.crossing import CHOSEN_PAPER, DIP, INK, PAPER
from kermis_client.games.bridges.emphasis import Phrase
from kermis_client.games.bridges.layout import SIDES, Layout
from kermis_client.games.bridges.timeline import Pose
from kermis_protocol.games.bridges import Side

_EDGE = "#b0462e"
_MS_A_CELL = 55
_SHORTEST_PAGE_MS = 2500


class Words(NamedTuple):
    question: Phrase = Phrase()
    left: Phrase = Phrase()
    right: Phrase = Phrase()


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


def write_answers(
    picture: Picture, layout: Layout, pose: Pose, words: Words, selected: Side | None, reading: Reading
) -> None:
    if pose.lift < 1:
        return
    for side in SIDES:
        left, top, right, bottom = layout.raised(side)
        first, last = (top + DIP * (side == selected)) // 2 + 1, bottom // 2 - 1
        rows = last - (top + DIP) // 2  # what still fits when it dips
        lines, mark = page_of(getattr(words, side), right - left - 1 - 2 * (layout.scale > 1), rows, reading)
        paper, middle = CHOSEN_PAPER if side == selected else PAPER, (left + right + 1) // 2
        start = first + (last - first + 1 - len(lines)) // 2
        picture.captions += _captions(lines, middle, start, paper)
        if mark:
            picture.captions.append(Caption(middle, last + 1, mark, INK, paper))


def hold_card(picture: Picture, layout: Layout, pose: Pose, question: Phrase, reading: Reading) -> None:
    if pose.card_in <= 0:
        return
    columns, rows = layout.width, layout.height // 2
    below_barriers = rows - (layout.near_bank + 2 * layout.scale + 1) // 2 - layout.scale
    held = _fit(question, min(60, columns // 2), columns - 10 * layout.scale, rows - 3 * layout.scale)
    aside = _fit(question, columns // 2 - 14 * layout.scale, columns - 4 * layout.scale, below_barriers)
    is_aside, margin = pose.card_aside > 0.5, layout.scale - 1
    width, height = aside if is_aside else held
    # Held up, it stands above the bridges if it can, so that question and answers can be read together.
    held_row = max(1 + margin, min(layout.raised("left")[1] // 2 - height - 2 - margin, rows // 5))
    left = round((columns - width) / 2 * (1 - pose.card_aside) + (2 + 2 * margin) * pose.card_aside)
    row = round(held_row + (rows - height - 1 - margin - held_row) * pose.card_aside)
    left -= round((left + width + 4) * (1 - pose.card_in))
    top = 2 * (row - margin) - (1 if is_aside else 2)
    box = (left - 2 - 2 * margin, top, left + width + 1 + 2 * margin, 2 * (row + height + margin) + 1)
    draw = ImageDraw.Draw(picture.image)
    draw.rectangle(box, PAPER, outline=_EDGE)
    if pose.card_aside < 1:
        _hand(picture, layout, box[0], (box[1] + box[3]) // 2 + layout.scale)
    picture.captions[:] = [caption for caption in picture.captions if not _is_under(caption, box)]
    if left < 0:
        return
    lines, mark = page_of(question, width, height, reading)
    start = row + (height - len(lines)) // 2
    picture.captions += _captions(lines, left + width // 2, start, PAPER)
    if mark:
        picture.captions.append(Caption(left + width - 3, row + height, mark, _EDGE, PAPER))


def _captions(lines: tuple[Phrase, ...], column: int, top: int, paper: str) -> list[Caption]:
    return [Caption(column, row, line.text, INK, paper, spans=line.spans) for row, line in enumerate(lines, top)]


def _fit(phrase: Phrase, narrowest: int, widest: int, rows: int) -> tuple[int, int]:
    """The narrowest card, in cells, that holds the text in so many rows; or the widest, if none does."""
    widths = [*range(max(8, narrowest), widest, 8), widest]
    width = next((width for width in widths if len(wrapped(phrase, width)) <= rows), widest)
    return width, max(1, min(rows, len(wrapped(phrase, width))))


def _hand(picture: Picture, layout: Layout, card_left: int, middle: int) -> None:
    """On an arm from the left edge, with its thumb on the card's margin."""
    scale, hand = layout.scale, smooth_sprite("holland", "hand", layout.scale)
    left, top = card_left + 2 * scale - hand.width, middle - hand.height // 2
    sleeve = hand.getpixel((0, hand.height // 2))
    ImageDraw.Draw(picture.image).rectangle((left - layout.width, top + scale, left, top + hand.height - 1), sleeve)
    picture.image.paste(hand, (left, top), hand)


def _is_under(caption: Caption, box: tuple[int, int, int, int]) -> bool:
    half = cell_len(caption.text) / 2
    return box[1] - 1 <= 2 * caption.row <= box[3] and box[0] - half < caption.column < box[2] + half
