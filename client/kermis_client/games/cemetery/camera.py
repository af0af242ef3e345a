"""Which part of a level a window shows."""

import math
from typing import NamedTuple

from kermis_protocol.games.cemetery import TICK_MS, Mover
from kermis_protocol.games.cemetery_level import SCREEN_HEIGHT, SCREEN_WIDTH, Level, Point

_AHEAD_MS = 700
_EASE_MS = 350


class Lens(NamedTuple):
    """`left` and `top` are whole pixels, so that what stands still does not shimmer."""

    scale: float
    left: int
    top: int

    def pixel(self, x: float, y: float) -> Point:
        return x * self.scale - self.left, y * self.scale - self.top

    def place(self, x: float, y: float) -> Point:
        return (x + self.left) / self.scale, (y + self.top) / self.scale


class Camera:
    """It glides after the balls and looks ahead of them, as far as the level's edges allow."""

    def __init__(self) -> None:
        self.centre: Point = (0, 0)
        self._subject: object = None
        self._now = 0

    def follow(self, subject: object, balls: list[Mover], now: int) -> None:
        """It cuts to a new `subject`."""
        if not balls:
            return
        first = balls[0]  # those that would not fit on the screen with it are left to the map
        balls = [b for b in balls if abs(b.x - first.x) < 8 * SCREEN_WIDTH and abs(b.y - first.y) < 7 * SCREEN_HEIGHT]
        lead = _AHEAD_MS / TICK_MS
        x = sum(ball.x + _limit(lead * ball.dx, 5 * SCREEN_WIDTH / 2) for ball in balls) / len(balls) / 10
        y = sum(ball.y + _limit(lead * ball.dy, 5 * SCREEN_HEIGHT / 2) for ball in balls) / len(balls) / 10
        share = 1 - math.exp(-abs(now - self._now) / _EASE_MS) if subject == self._subject else 1
        self.centre = self.centre[0] + (x - self.centre[0]) * share, self.centre[1] + (y - self.centre[1]) * share
        self._subject, self._now = subject, now

    def lens(self, level: Level, width: int, height: int) -> Lens:
        scale = min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT)
        spare_x, spare_y = level.width * scale - width, level.height * scale - height
        left = max(0, min(spare_x, self.centre[0] * scale - width / 2)) if spare_x > 0 else spare_x / 2
        top = max(0, min(spare_y, self.centre[1] * scale - height / 2)) if spare_y > 0 else spare_y
        return Lens(scale, round(left), round(top))


def overview(level: Level, width: int, height: int) -> Lens:
    scale = min(width / level.width, height / level.height)
    return Lens(scale, round((level.width * scale - width) / 2), round((level.height * scale - height) / 2))


def _limit(value: float, most: float) -> float:
    return max(-most, min(most, value))
