"""A window on one racer's world: the graveyard, what haunts it, the level and its map."""

import math
from collections.abc import Mapping
from functools import lru_cache

from PIL import Image

from kermis_client.art.palette import NIGHT, RED
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import lettering, recoloured
from kermis_client.games.cemetery.camera import Camera, Lens, overview
from kermis_client.games.cemetery.chart import draw_chart, name_the_marks
from kermis_client.games.cemetery.drawing import Instant, draw_world, living_balls
from kermis_client.games.cemetery.graveyard import graveyard
from kermis_client.games.cemetery.props import dimmed
from kermis_client.games.cemetery.words import seconds_left
from kermis_client.games.game_screen import Moment
from kermis_protocol.games.cemetery import (
    HAUNT_MS,
    MOST_RIVALS_SHOWN,
    TICK_MS,
    CemeterySetup,
    CemeteryView,
    Mover,
    Racer,
    turned,
)
from kermis_protocol.games.cemetery_level import Level

_MOST_SPIRITS = 3


def level_of(course: CemeterySetup, racer: Racer) -> Level:
    return course.levels[(racer.level - course.first_level) % len(course.levels)]


class Window:
    """A projector's pane `is_bare`: it leaves out the rivals, the map and the last call, which it has no room for."""

    def __init__(self, course: CemeterySetup, colours: Mapping[str, str], *, is_bare: bool = False) -> None:
        self.lens = Lens(1, 0, 0)
        self.is_held = False
        """The camera then stands still, as it must under a dragged ball."""
        self._course, self._colours, self._is_bare = course, colours, is_bare
        self._camera = Camera()

    def paint(self, moment: Moment, seat: str, age_ms: int, size: tuple[int, int], names: Mapping[str, str]) -> Picture:
        """A large level is shown whole while it is introduced. `age_ms` is how far into the view's tick this is."""
        instant, (width, height) = self._instant(moment, seat, age_ms), size
        racer, level = instant.racer, level_of(self._course, instant.racer)
        if not self.is_held:
            portal = Mover(10 * level.portal.x, 10 * level.portal.y, 0, 0)
            self._camera.follow((seat, racer.level), [ball for ball in racer.balls if ball] or [portal], moment.now)
        is_large = not level.fits_a_screen
        is_whole = is_large and racer.phase == "intro"
        self.lens = lens = overview(level, width, height) if is_whole else self._camera.lens(level, width, height)
        pan = lens.left if is_large else self._camera.centre[0] * lens.scale / 4
        picture = Picture(graveyard(width, height, 97 * racer.level + pan * moment.animated, instant.now, is_dim=True))
        if moment.view.last_call_at is not None and not self._is_bare:
            _draw_last_call(picture.image, moment.view)
        self._draw_spirits(picture, moment, seat, names)
        draw_world(picture.image, lens, level, instant)
        for other, colour, rival in instant.rivals:  # so that colour is not all that tells them apart
            for ball in living_balls(rival)[:1]:
                x, y = lens.pixel(ball.x / 10, ball.y / 10 - 7)
                if 0 <= x < width:
                    picture.captions.append(Caption(round(x), int(y) // 2, names.get(other, "")[:1], colour))
        if is_large and not self._is_bare:
            (name_the_marks if is_whole else draw_chart)(picture, lens, level, instant)
        return picture

    def _instant(self, moment: Moment, seat: str, age_ms: int) -> Instant:
        """Balls are drawn within the view's last tick. The platforms run ahead, so that a key shows at once."""
        view: CemeteryView = moment.view
        racer = view.racers[seat]
        rivals = [
            (other, self._colours.get(other, RED), rival)
            for other, rival in view.racers.items()
            if other != seat and (rival.level, rival.phase) == (racer.level, "rolling") and not self._is_bare
        ]
        turn, now = turned(racer.turn, racer.goal, age_ms), moment.now * moment.animated
        phase_ms = moment.now - racer.since if moment.animated else -1
        return Instant(racer, turn, 1 - age_ms / TICK_MS, now, phase_ms, rivals[:MOST_RIVALS_SHOWN])

    def _draw_spirits(self, picture: Picture, moment: Moment, seat: str, names: Mapping[str, str]) -> None:
        """Behind the level, so that a haunting hides nothing."""
        width, height = picture.image.size
        for haunt in [haunt for haunt in moment.view.haunts if haunt.target == seat][:_MOST_SPIRITS]:
            share = (moment.now - haunt.at) / HAUNT_MS if moment.animated else 0.2 + haunt.at % 600 / 1000
            colour = self._colours.get(haunt.by, RED)
            lane = list(moment.view.racers).index(haunt.by) % 4 if haunt.by in moment.view.racers else 0
            x, y = width * (1 - share if lane % 2 else share), height * (0.85 - 0.1 * lane + 0.06 * math.sin(9 * share))
            stamp(picture.image, recoloured("cemetery", "spirit", dimmed(colour, 0.55), max(1, height // 30)), x, y)
            words = f"Boo! {names.get(haunt.by, '')[:12]}"
            picture.captions.append(Caption(max(10, min(width - 10, round(x))), int(y) // 2, words, colour, NIGHT))


def _draw_last_call(image: Image.Image, view: CemeteryView) -> None:
    words = "LAST CALL" if view.at < (view.last_call_at or 0) + 2000 else str(seconds_left(view))
    sign = _sign(words, *image.size)
    stamp(image, sign, image.width / 2, (image.height + sign.height) / 2)


@lru_cache(maxsize=4)
def _sign(words: str, width: int, height: int) -> Image.Image:
    """Not red, which is deadly here."""
    plain = lettering(words, "#5f005f")
    return lettering(words, "#5f005f", max(1, min(width // plain.width, height // 11)))
