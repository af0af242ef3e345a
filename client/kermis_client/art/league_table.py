"""A table of places for the back of a room."""

from collections.abc import Sequence

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.fairground import night_sky
from kermis_client.art.palette import CREAM, GOLD, HAZE
from kermis_client.art.picture import Box, Picture, stamp
from kermis_client.art.podium import Ranked
from kermis_client.art.sign_type import LINE
from kermis_client.art.words import write_words

_LAYOUTS = ((24, 2, 150), (16, 2, 150), (12, 1, 76), (LINE, 1, 52), (2, 0, 26))
"""From the grandest to the tightest: a row's height, the scale of its type, and its least width."""


def table_picture(width: int, height: int, heading: str, ranking: Sequence[Ranked]) -> Picture:
    """In as many columns as it takes. Those for whom even ordinary text has no room are left out."""
    picture = Picture(night_sky(width, height, starry=False))
    top = LINE + 2
    write_words(picture, heading, GOLD, Box(1, 0, width - 2, top), paper=None)
    down, scale, least = next(
        (each for each in _LAYOUTS if (height - top) // each[0] * (width // each[2]) >= len(ranking)), _LAYOUTS[-1]
    )
    most_rows = max(1, (height - top) // down)
    shown = ranking[: most_rows * max(1, width // least)]
    columns = max(1, -(-len(shown) // most_rows))
    rows, across = -(-len(shown) // columns), min(width // columns, least * 3 // 2)
    top += (height - top - rows * down) // 4 * 2
    for index, ranked in enumerate(shown):
        column, row = divmod(index, rows)
        left = (width - columns * across) // 2 + column * across
        _draw_row(picture, ranked, Box(left + 1, top + row * down, across - 4, down), scale)
    return picture


def _draw_row(picture: Picture, ranked: Ranked, box: Box, scale: int) -> None:
    digit = 4 * scale or 1
    place = box._replace(width=2 * digit)
    face = box.height // CHARACTER_PIXELS if ranked.looks else 0
    left = box.left + place.width + max(1, digit // 2)
    if face:
        side = face * CHARACTER_PIXELS
        stamp(picture.image, character(ranked.looks[0], face), left + side // 2, box.bottom - (box.height - side) // 2)
        left += side + digit // 2
    score_width = digit * (len(ranked.score) + 1)
    score = box._replace(left=box.left + box.width - score_width, width=score_width)
    name = box._replace(left=left, width=score.left - left)
    write_words(picture, str(ranked.place or ""), HAZE, place, side="right", most_scale=scale, paper=None)
    write_words(picture, ranked.name, ranked.colour, name, side="left", most_scale=scale, paper=None)
    ink = GOLD if ranked.place == 1 else CREAM
    write_words(picture, ranked.score, ink, score, side="right", most_scale=scale, paper=None)
