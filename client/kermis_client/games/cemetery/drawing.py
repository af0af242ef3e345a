"""Draws one racer's world at one instant."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.games.cemetery import props
from kermis_client.games.cemetery.camera import Lens
from kermis_client.games.cemetery.graveyard import ghost_sprite
from kermis_client.games.cemetery.props import BALL, BRASS, DEADLY, MOSS, PORTAL
from kermis_protocol.games.cemetery import TICK_MS, Mover, Racer
from kermis_protocol.games.cemetery_level import BAR_RADIUS, Bar, Level, Mist, Point

_WALL, _MIST, _WISP, _PATH = "#8787d7", (0, 135, 135), "#87d7d7", "#870000"
_TOOTH = 6
_BURST_MS = 800


class Instant(NamedTuple):
    racer: Racer
    turn: int
    behind: float
    """How far before the view it lies, as a share of a tick."""
    now: int
    """For what only decorates. It stands still with animations off."""
    phase_ms: int
    rivals: Sequence[tuple[str, str, Racer]] = ()
    """Some of those on the same level, each with their seat and colour."""

    def place(self, mover: Mover, racer: Racer) -> Point:
        behind = self.behind if racer.phase == "rolling" else 0
        return (mover.x - mover.dx * behind) / 10, (mover.y - mover.dy * behind) / 10


def draw_world(image: Image.Image, lens: Lens, level: Level, instant: Instant) -> None:
    racer, draw, scale, now = instant.racer, ImageDraw.Draw(image), lens.scale, instant.now
    for mist in level.mists:
        _draw_mist(image, lens, mist, now)
    _put(image, props.portal_sprite(now // 60 % 24 * 15, scale), lens.pixel(level.portal.x, level.portal.y))
    for blade in level.blades:
        _dots(draw, lens, blade.bar, _PATH)
    for spikes in level.spikes:
        _draw_spikes(draw, lens, spikes.bar)
    for wall in level.walls:
        colour = BRASS if wall.until or wall.after else MOSS if wall.bouncy else _WALL
        if wall.stands(racer.pressed):
            draw.line(
                [lens.pixel(*end) for end in wall.bar],
                colour,
                max(2 if scale > 0.3 else 1, round(2 * BAR_RADIUS * scale)),
            )
        else:
            _dots(draw, lens, wall.bar, colour)
    for number, button in enumerate(level.buttons, 1):
        _put(image, props.button_sprite(number in racer.pressed, scale), lens.pixel(button.x, button.y))
    for _, colour, rival in instant.rivals:
        _draw_balls(image, lens, instant, rival, props.dimmed(colour, 0.6))
    for platform in level.platforms:
        sprite = props.platform_sprite(platform, round(platform.degrees(instant.turn)) % 360, scale)
        _put(image, sprite, lens.pixel(platform.x, platform.y))
    _draw_lasers(draw, lens, level, instant)
    clock_ms = racer.clock_ms - (TICK_MS * instant.behind if racer.phase == "rolling" else 0)
    for blade in level.blades:
        _put(image, props.blade_sprite(now // 40 % 4 * 15, scale), lens.pixel(*blade.at(clock_ms)))
    _draw_balls(image, lens, instant, racer)
    for ghost in racer.ghosts:
        _put(image, ghost_sprite(2 if scale > 0.75 else 1, now), lens.pixel(*instant.place(ghost, racer)))
    if racer.phase == "cleared":
        _burst(draw, lens, (level.portal.x, level.portal.y), instant.phase_ms, PORTAL[1:])
    elif racer.phase == "died" and racer.lost_ball < len(racer.balls) and (ball := racer.balls[racer.lost_ball]):
        place = max(0, min(level.width, ball.x / 10)), min(level.height, ball.y / 10)
        _burst(draw, lens, place, instant.phase_ms, (BALL, DEADLY, "#ffffff"))


def living_balls(racer: Racer) -> list[Mover]:
    return [ball for index, ball in enumerate(racer.balls) if ball and not (racer.death and index == racer.lost_ball)]


def _put(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    image.paste(sprite, (round(centre[0]) - sprite.width // 2, round(centre[1]) - sprite.height // 2), sprite)


def _draw_balls(image: Image.Image, lens: Lens, instant: Instant, racer: Racer, ring: str | None = None) -> None:
    """A rival is a `ring` in their colour, for their first ball only."""
    for ball in living_balls(racer)[: 1 if ring else None]:
        x, y = (round(2 * value) / 2 for value in lens.pixel(*instant.place(ball, racer)))
        sprite = props.ball_sprite(0 if ring else ball.spin // 30 * 30, lens.scale, (x % 1, y % 1), ring)
        _put(image, sprite, (x // 1, y // 1))


def _along(bar: Bar, apart: float) -> list[Point]:
    (x0, y0), (x1, y1) = bar
    count = max(1, round(math.dist(*bar) / apart))
    return [(x0 + (x1 - x0) * i / count, y0 + (y1 - y0) * i / count) for i in range(count + 1)]


def _dots(draw: ImageDraw.ImageDraw, lens: Lens, bar: Bar, colour: str) -> None:
    draw.point([lens.pixel(*point) for point in _along(bar, 4)], colour)


def _draw_spikes(draw: ImageDraw.ImageDraw, lens: Lens, bar: Bar) -> None:
    """Going along the bar, the teeth are on the left: upwards, if it runs to the right."""
    (x0, y0), (x1, y1) = bar
    length = math.dist(*bar) or 1
    along_x, along_y = (x1 - x0) / length, (y1 - y0) / length
    for x, y in _along(bar, max(_TOOTH, 4 / lens.scale)):
        corners = ((-2, -1.5), (2, -1.5), (0, 3.5))
        tooth = [lens.pixel(x + a * along_x + b * along_y, y + a * along_y - b * along_x) for a, b in corners]
        draw.polygon(tooth, DEADLY)


def _draw_lasers(draw: ImageDraw.ImageDraw, lens: Lens, level: Level, instant: Instant) -> None:
    for laser, tenths in zip(level.lasers, instant.racer.beams, strict=False):
        start, end = lens.pixel(laser.x, laser.y), lens.pixel(*laser.reach(tenths / 10))
        if tenths:
            draw.line((start, end), DEADLY, max(1, round(2 * lens.scale)))
            for spark in range(6):
                age = (instant.now / 350 + spark / 6) % 1
                angle = math.radians(laser.angle + 180) + 1.3 * math.sin(
                    7 * spark + (instant.now / 350 + spark / 6) // 1
                )
                reach = 8 * age * lens.scale
                draw.point((end[0] + reach * math.cos(angle), end[1] + reach * math.sin(angle)), "#ffd787")
        draw.circle(start, 3 * lens.scale, "#bcbcbc")
        draw.circle(start, 1.4 * lens.scale, DEADLY if tenths else "#303030")


def _draw_mist(image: Image.Image, lens: Lens, mist: Mist, now: int) -> None:
    (left, right), (top, bottom) = sorted((mist.x, mist.to_x)), sorted((mist.y, mist.to_y))
    veil = _veil(*image.size)
    x0, y0, x1, y1 = (round(value) for value in (*lens.pixel(left, top), *lens.pixel(right, bottom)))
    part = veil.crop((0, 0, max(0, min(x1, image.width) - max(0, x0)), max(0, min(y1, image.height) - max(0, y0))))
    image.paste(part, (max(0, x0), max(0, y0)), part)
    draw = ImageDraw.Draw(image)
    for index, x in enumerate(range(left + 6, right - 2, 14)):
        column, line = lens.pixel(x, bottom - (now // 160 * 4 + 37 * index) % max(1, bottom - top - 3) - 2)
        draw.line(((column - 1, line + 1), (column, line), (column + 1, line + 1)), _WISP)


@lru_cache(maxsize=2)
def _veil(width: int, height: int) -> Image.Image:
    return Image.new("RGBA", (width, height), (*_MIST, 120))


def _burst(draw: ImageDraw.ImageDraw, lens: Lens, place: Point, age_ms: int, colours: Sequence[str]) -> None:
    if 0 <= (age := age_ms / _BURST_MS) < 1:
        for piece in range(28):
            reach, angle = (8 + piece * 7 % 22) * math.sqrt(age), piece * 2.4
            x, y = lens.pixel(place[0] + reach * math.cos(angle), place[1] + reach * math.sin(angle) + 10 * age**2)
            size = lens.scale > 0.75 and age < 0.6
            draw.rectangle((x, y, x + size, y + size), colours[piece % len(colours)])
