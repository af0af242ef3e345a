"""The picture at the end of a match."""

from collections.abc import Sequence
from random import Random

from PIL import ImageDraw

from kermis_client.art.fairground import garland, night_sky, scale_for
from kermis_client.art.palette import BULBS, CREAM, GOLD, NIGHT, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import lettering, sprite
from kermis_protocol.updates import Standing

CONFETTI_MS = 6000
_MEDALS = {1: GOLD, 2: "#c8cce6", 3: "#d98a4a"}


def podium_picture(width: int, height: int, standings: Sequence[Standing], age_ms: int) -> Picture:
    scale = scale_for(width, height, needs=(70, 22))
    picture = Picture(night_sky(width, height))
    garland(picture.image, 0, age_ms // 400, scale)
    _confetti(picture, age_ms)
    draw = ImageDraw.Draw(picture.image)
    step_width = 18 * scale
    for standing, side in zip(standings, (0, -1, 1), strict=False):
        medal, centre = _MEDALS.get(standing.place, _MEDALS[3]), width // 2 + side * step_width
        top = height - {1: 12, 2: 10}.get(standing.place, 9) * scale
        draw.rectangle((centre - step_width // 2, top, centre + step_width // 2 - 1, height), mix(medal, NIGHT, 0.25))
        draw.rectangle((centre - step_width // 2, top, centre + step_width // 2 - 1, top + scale - 1), medal)
        digit = lettering(str(standing.place), NIGHT, scale)
        stamp(picture.image, digit, centre, (top + scale + height + digit.height) // 2)
        if standing.place == 1:
            stamp(picture.image, sprite("fair", "cup", scale), centre, top - 2 - top % 2)
        picture.captions.append(Caption(centre, top // 2 - 1, f" {standing.name} ", CREAM, NIGHT, step_width))
    return picture


def _confetti(picture: Picture, age_ms: int) -> None:
    width, height = picture.image.size
    draw, random = ImageDraw.Draw(picture.image), Random(3)
    for _ in range(width * height // 25):
        x, begins_ms, fall_ms = random.randrange(width), random.uniform(-2500, 3000), random.uniform(1800, 3000)
        fallen = (age_ms - begins_ms) / fall_ms
        draw.point((x + int(fallen * 8) % 2, int(fallen * height) - 1), random.choice(BULBS))
