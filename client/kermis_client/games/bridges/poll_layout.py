"""Where the card and the answers of a question for all go, for these texts at this size of window."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from kermis_client.art.sign_type import LINE, largest_scale, lines_of
from kermis_client.games.bridges.face import Face, Faces, wrapped
from kermis_client.games.bridges.layout import Box

_TYPE_ROWS = LINE // 2
_NOTICE_ROWS = 14


class Lane(NamedTuple):
    """One answer's signboard, in pixels, and the cells of what is written on it. Its road runs below."""

    board: Box
    number: Region
    words: Region
    tally: Region
    canal: range


class PollLayout(NamedTuple):
    size: tuple[int, int]
    scale: int
    horizon: int
    card: Region
    lanes: tuple[Lane, ...]
    type_scale: int
    """Of the answers, which are all alike so that none stands out. 0 is ordinary text."""

    @property
    def is_roomy(self) -> bool:
        """In a small window the terminal's own letters are large already."""
        return self.scale > 1

    def option_at(self, column: int, row: int) -> int | None:
        boards = enumerate(lane.board for lane in self.lanes)
        return next((n for n, (x, y, right, low) in boards if x <= column <= right and y // 2 <= row <= low // 2), None)


@lru_cache(maxsize=4)
def poll_layout(width: int, height: int, faces: Faces, *, has_notices: bool) -> PollLayout:
    """Answers are rows under the card, or beside it if it has a picture. Answers with pictures are columns."""
    rows, scale = height // 2, 2 if width >= 110 and height >= 56 else 1
    shown = [faces.question, *filter(None, [faces.explanation])]
    card_width = max(8, width - (34 if has_notices and scale > 1 else 8 if scale > 1 or faces.explanation else 20))
    has_photo = any(face.photo for face in shown)
    wanted = rows if has_photo else _card_rows(shown, card_width, scale)
    above = max(wanted + 3, _NOTICE_ROWS * (scale > 1))
    if any(face.photo for face in faces.options):
        top = min(above, rows * 2 // 5)
        lanes = _columns(len(faces.options), Region(0, top, width, rows - top), scale)
        return PollLayout((width, height), scale, 2 * top - 1, Region(4, 1, card_width, max(1, top - 3)), lanes, 0)
    left = width * 2 // 5 if has_photo else 0
    lanes = _rows(faces.options, Region(left, 0, width - left, rows), 6 * scale if has_photo else above, scale)
    top, words = lanes[0].board[1] // 2, lanes[0].words
    card = Region(4, 1, card_width, max(1, min(top - 2, wanted + scale - 1)))
    if has_photo:
        card = Region(3, 1, max(4, left - 4), max(1, rows - 2))
    scales = [largest_scale(face.phrase.text, words.width, 2 * words.height) for face in faces.options]
    horizon = max(1, 2 * top - 2 * scale)
    return PollLayout((width, height), scale, horizon, card, lanes, min(scales) if scale > 1 else 0)


def _card_rows(shown: list[Face], width: int, scale: int) -> int:
    *above, main = (face.phrase for face in shown)
    large = _TYPE_ROWS * len(lines_of(main.text, width)) if scale > 1 else 0
    return sum(len(wrapped(phrase, width)) + 1 for phrase in above) + max(large, len(wrapped(main, width)))


def _rows(options: tuple[Face, ...], area: Region, rows_above: int, scale: int) -> tuple[Lane, ...]:
    """The answers get the rows that they need first, up to two thirds of all, and any margin after the card."""
    left, right = area.x + 2 * scale, max(area.x + 24, area.right - 11 * scale)
    tab, counter = 4 * scale - 1, 5 * scale - 1
    words_width, most = max(2, right - left - tab - counter - 2), area.height * 7 // 10 // len(options) - scale
    large = [_TYPE_ROWS * len(lines_of(face.phrase.text, words_width)) for face in options]
    is_large = scale > 1 and all(large) and max(large) <= most
    plain = max(_TYPE_ROWS if scale > 1 else 1, *(len(wrapped(face.phrase, words_width)) for face in options))
    rows = max(1, min(most, max(large) if is_large else plain))
    spare = max(0, min(2 * scale - 1, (area.height - 1 - rows_above) // len(options) - rows - scale))
    pitch, margin, canal = rows + scale + spare, min(1, spare), range(area.right - 8 * scale, area.right - 3 * scale)
    lanes = []
    for above in range(len(options), 0, -1):
        row = area.bottom - above * pitch + spare - margin
        board = (left, 2 * row - margin, right - 1, 2 * (row + rows) - 1 + margin)
        number, count = Region(left, row, tab, rows), Region(right - counter, row, counter, rows)
        lanes.append(Lane(board, number, Region(number.right + 1, row, words_width, rows), count, canal))
    return tuple(lanes)


def _columns(count: int, area: Region, scale: int) -> tuple[Lane, ...]:
    """Each has its number and its count in a band along the top."""
    pitch, band = max(8, (area.width - scale) // count), _TYPE_ROWS if scale > 1 else 1
    width, rows = pitch - scale, max(band + 1, area.height - scale)
    tab, counter = 4 * scale - 1, 5 * scale - 1
    lanes = []
    for option in range(count):
        left = (area.width - count * pitch + scale) // 2 + option * pitch
        board = (left, 2 * area.y, left + width - 1, 2 * (area.y + rows) - 1)
        words = Region(left + 1, area.y + band, width - 2, rows - band)
        number, votes = Region(left, area.y, tab, band), Region(left + width - counter, area.y, counter, band)
        lanes.append(Lane(board, number, words, votes, range(0)))
    return tuple(lanes)
