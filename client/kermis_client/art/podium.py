"""The picture at the end of a match."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.fairground import garland, night_sky, scale_for
from kermis_client.art.palette import BULBS, CREAM, GOLD, NIGHT, colour_of, mix
from kermis_client.art.picture import Box, Picture, stamp
from kermis_client.art.sprites import sprite
from kermis_client.art.words import write_words
from kermis_protocol.looks import Look

CONFETTI_MS = 6000
_MEDALS = {1: (GOLD, 8), 2: ("#c8cce6", 6), 3: ("#d98a4a", 4)}
"""Each place's colour, and the height of its step."""
_SIDES = (0, -1, 1)
_HOP_MS = 300


class Ranked(NamedTuple):
    """A player or a team, with a place."""

    place: int
    name: str
    score: str
    looks: tuple[Look, ...] = ()
    is_team: bool = False

    @property
    def colour(self) -> str:
        return colour_of(self.looks[0]) if self.looks and not self.is_team else CREAM


def podium_picture(width: int, height: int, ranking: Sequence[Ranked], age_ms: int) -> Picture:
    picture = Picture(night_sky(width, height))
    garland(picture.image, 0, age_ms // 400, _scale(picture))
    confetti(picture, age_ms)
    draw_podium(picture, ranking, age_ms)
    return picture


def step_of(picture: Picture, row: int, place: int) -> Box:
    (width, height), scale = picture.image.size, _scale(picture)
    across, tall = min(width // 3, 24 * scale), _MEDALS.get(place, _MEDALS[3])[1] * scale
    return Box((width - across) // 2 + _SIDES[row] * across, height - tall, across, tall)


def sky_over_podium(picture: Picture) -> Box:
    """What is left for words, below the garland."""
    top, heads = 4 * _scale(picture), step_of(picture, 0, 1).top - (CHARACTER_PIXELS + 1) * _scale(picture)
    return Box(1, top, picture.image.width - 2, max(2, heads - top))


def draw_podium(picture: Picture, ranking: Sequence[Ranked | None], age_ms: int) -> None:
    """None is a step that is still empty. A winner hops while the confetti falls."""
    draw, scale = ImageDraw.Draw(picture.image), _scale(picture)
    for row, ranked in enumerate(ranking[: len(_SIDES)]):
        place = ranked.place if ranked else row + 1
        step, medal = step_of(picture, row, place), _MEDALS.get(place, _MEDALS[3])[0]
        right = step.left + step.width - 1
        draw.rectangle((step.left, step.top, right, step.bottom), mix(medal, NIGHT, 0.2 if ranked else 0.6))
        draw.rectangle((step.left, step.top, right, step.top + scale - 1), medal)
        front = Box(step.left + 1, step.top + scale // 2, step.width - 2, step.height - scale // 2)
        label = f"{place} {ranked.name}" if ranked else "?"
        write_words(picture, label, NIGHT, front, most_scale=scale // 2, paper=None)
        if ranked:
            _stand(picture, ranked, step, scale * (place == 1 and age_ms < CONFETTI_MS and age_ms // _HOP_MS % 2))


def confetti(picture: Picture, age_ms: int) -> None:
    width, height = picture.image.size
    draw, random = ImageDraw.Draw(picture.image), Random(3)
    for _ in range(width * height // 25):
        x, begins_ms, fall_ms = random.randrange(width), random.uniform(-2500, 3000), random.uniform(1800, 3000)
        fallen = (age_ms - begins_ms) / fall_ms
        draw.point((x + int(fallen * 8) % 2, int(fallen * height) - 1), random.choice(BULBS))


def _stand(picture: Picture, ranked: Ranked, step: Box, hop: int) -> None:
    scale, looks = _scale(picture), ranked.looks[:3]
    holds_cup = ranked.place == 1 and len(looks) <= 1
    if holds_cup:
        stamp(picture.image, sprite("fair", "cup", scale), step.centre + 7 * scale * len(looks), step.top)
    for index, look in enumerate(looks):
        aside = -4 if holds_cup else (index - (len(looks) - 1) / 2) * (12 if len(looks) == 2 else 7)
        stamp(picture.image, character(look, scale), step.centre + aside * scale, step.top - hop)


def _scale(picture: Picture) -> int:
    return scale_for(*picture.image.size, needs=(70, 22))
