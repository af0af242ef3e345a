"""Cubes for a whole room: the clock, the field and the news on the left, and the score race on the right."""

import math
from collections.abc import Callable, Sequence

from PIL import Image

from kermis_client.art.large_type import write_large
from kermis_client.art.palette import GOLD, NIGHT, PINK
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.score_race import Racer, draw_score_race
from kermis_client.art.sign_type import largest_scale, set_in_type

HURRY_MS = 5000
_RACE_WIDTH = 38


def projector_picture(
    size: tuple[int, int],
    left_ms: int,
    racers: Sequence[Racer],
    news: tuple[str, str] | None,
    paint_field: Callable[[int, int], Picture],
) -> Picture:
    """`news` is a sentence and its colour."""
    width, height = size
    picture, left = Picture(Image.new("RGB", size, NIGHT)), min(width * 3 // 5, max(width // 2, width - _RACE_WIDTH))
    top = max(10, min(24, height - left // 2 - 10)) // 2 * 2
    bottom = min(height - 2, top + left // 4 * 2)
    field = paint_field(max(4, left - 1), max(4, bottom - top))
    picture.image.paste(field.image, (0, top))
    picture.captions = [caption._replace(row=caption.row + top // 2) for caption in field.captions]
    clock = str(math.ceil(left_ms / 1000))
    write_large(picture, clock, PINK if left_ms < HURRY_MS else GOLD, (left / 2, top / 2), (left, top - 2))
    if news and (scale := largest_scale(news[0], left, height - bottom)):
        letters = set_in_type(news[0], (), news[1], left, scale)
        stamp(picture.image, letters, left / 2, (bottom + height + letters.height) // 2)
    elif news:
        picture.captions.append(Caption(left // 2, (bottom + height) // 4, *news, width=left))
    draw_score_race(picture, racers, left, 0)
    return picture
