"""The parts of a level as sprites. They are drawn large and shrunk, so that a small tilt still shows."""

import math
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from kermis_client.art.palette import mix
from kermis_protocol.games.cemetery_level import (
    BALL_RADIUS,
    BAR_RADIUS,
    BLADE_RADIUS,
    BUTTON_RADIUS,
    PORTAL_RADIUS,
    Platform,
    Point,
)

BONE, MOSS, ICE, DEADLY, BALL, BRASS = "#ffffff", "#5fff5f", "#5fd7ff", "#ff0000", "#ffd700", "#ffaf5f"
PORTAL = ("#5f00af", "#af5fff", "#ffd7ff")
_FINE = 4
_OUTLINE = "#000000"
_Pen = Callable[[float, float], Point]


def dimmed(colour: str, brightness: float) -> str:
    return "#{:02x}{:02x}{:02x}".format(*mix("#000000", colour, brightness))


def _canvas(reach: float, scale: float) -> tuple[Image.Image, ImageDraw.ImageDraw, _Pen]:
    """With room for `reach` units round its middle. The pen takes units from there, and a radius and angle."""
    half = (math.ceil(reach * scale) + 1) * _FINE
    image = Image.new("RGBA", (2 * half, 2 * half))
    return image, ImageDraw.Draw(image), lambda x, y: (half + x * scale * _FINE, half + y * scale * _FINE)


def _rotated(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def platform_colour(platform: Platform) -> str:
    return MOSS if platform.bouncy else ICE if platform.mirrored else BONE


def platform_bars(platform: Platform, degrees: float) -> list[tuple[Point, Point]]:
    return [(_rotated(start, degrees), _rotated(end, degrees)) for start, end in platform.bars]


@lru_cache(maxsize=512)
def platform_sprite(platform: Platform, degrees: int, scale: float) -> Image.Image:
    """Beside its colour, a bouncy one has stripes and a mirrored one a ring for its pivot."""
    image, draw, pen = _canvas(platform.length / 2 + 5, scale)
    radius, colour = max(BAR_RADIUS * scale, 1 if scale > 0.3 else 0.6) * _FINE, platform_colour(platform)
    for ink, reach in ((_OUTLINE, radius + _FINE), (colour, radius)):
        for start, end in platform_bars(platform, degrees):
            draw.line((pen(*start), pen(*end)), ink, round(2 * reach))
            for tip in (start, end):
                draw.circle(pen(*tip), reach - 0.5, ink)
    for along in range(4, platform.length // 2, 8) if platform.bouncy else ():
        for side in (-1, 1):
            draw.circle(pen(*_rotated((side * along, 0), degrees)), radius, "#008700")
    if platform.mirrored:
        draw.circle(pen(0, 0), 2 * radius, colour)
    draw.circle(pen(0, 0), radius * 0.6, "#6c6c6c")
    return image.reduce(_FINE)


@lru_cache(maxsize=512)
def ball_sprite(spin: int, scale: float, offset: Point, ring: str | None) -> Image.Image:
    """`offset` is the part of a pixel. With `ring`, it is a rival's hollow ball in that colour."""
    image, draw, pen = _canvas(BALL_RADIUS + 2.5 / scale, scale)
    x, y, radius = offset[0] / scale, offset[1] / scale, max(BALL_RADIUS * scale, 2 if scale > 0.3 else 1.3) * _FINE
    if ring:
        draw.circle(pen(x, y), radius, outline=ring, width=_FINE - 1)
    else:
        across, down = _rotated((BALL_RADIUS / 2, 0), spin)
        draw.circle(pen(x, y), radius + 0.8 * _FINE, _OUTLINE)
        draw.circle(pen(x, y), radius, BALL)
        draw.circle(pen(x + across, y + down), radius / 3.6, "#d75f00")
    return image.reduce(_FINE)


@lru_cache(maxsize=64)
def portal_sprite(degrees: int, scale: float) -> Image.Image:
    image, draw, pen = _canvas(PORTAL_RADIUS + 2, scale)
    draw.circle(pen(0, 0), (PORTAL_RADIUS + 1) * scale * _FINE, PORTAL[0])
    for arm in (0, 180):
        spiral = [pen(*_rotated((PORTAL_RADIUS * i / 16, 0), degrees + arm - 17 * i)) for i in range(18)]
        draw.line(spiral, PORTAL[1 + bool(arm)], max(_FINE, round(1.6 * scale * _FINE)), "curve")
    return image.reduce(_FINE)


@lru_cache(maxsize=32)
def blade_sprite(degrees: int, scale: float) -> Image.Image:
    image, draw, pen = _canvas(BLADE_RADIUS + 2, scale)
    reaches = (BLADE_RADIUS + 1.8, BLADE_RADIUS - 1.2)
    draw.polygon([pen(*_rotated((reaches[i % 2], 0), degrees + 30 * i - 14 * (i % 2))) for i in range(12)], DEADLY)
    draw.circle(pen(0, 0), 1.2 * scale * _FINE, "#ffffff")
    return image.reduce(_FINE)


@lru_cache(maxsize=8)
def button_sprite(is_pressed: bool, scale: float) -> Image.Image:
    """A brass diamond, which a hit turns into a green ring."""
    image, draw, pen = _canvas(BUTTON_RADIUS + 2, scale)
    if is_pressed:
        draw.circle(pen(0, 0), BUTTON_RADIUS * scale * _FINE, outline=MOSS, width=_FINE)
    else:
        draw.polygon([pen(*_rotated((BUTTON_RADIUS + 2, 0), 90 * i)) for i in range(4)], BRASS)
        draw.circle(pen(0, 0), 1.5 * scale * _FINE, "#ffffff")
    return image.reduce(_FINE)
