"""Draws the field: its backdrop, cubes, bursts and cursors."""

import colorsys
import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.art.palette import CREAM, GOLD, NIGHT, PINK, RAIL, RED, Colour, mix
from kermis_client.art.picture import Caption, Picture
from kermis_client.games.cubes.viewport import Viewport
from kermis_protocol.games.cube_geometry import Shape, Target, shape_at
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, GOLDEN_POINTS, Cube, CubesSettings

BURST_MS = 450
CUBE_COLOUR = "#ff9030"
_BOMB_COLOUR = "#26222e"
_PANEL = 0.6
_LIGHT = (-0.35, -0.7, 0.62)
_SHARDS = 22


class Burst(NamedTuple):
    x: int
    y: int
    at: int
    colour: str
    is_hit: bool
    words: str = ""


@lru_cache(maxsize=2)
def backdrop(viewport: Viewport) -> Image.Image:
    """A booth in perspective. Shared, so copy it."""
    image = Image.new("RGB", viewport, NIGHT)
    draw = ImageDraw.Draw(image)
    (left, top), (right, bottom) = viewport.to_pixel(0, 0), viewport.to_pixel(FIELD_WIDTH, FIELD_HEIGHT)
    for depth in range(7):
        across, down = (right - left) * 0.3 * (1 - 0.72**depth), (bottom - top) * 0.3 * (1 - 0.72**depth)
        box = (left + across, top + down, max(left + across, right - across - 1), max(top + down, bottom - down - 1))
        draw.rectangle(box, mix("#2c1c5e" if depth % 2 else "#221650", NIGHT, depth / 8), RAIL if depth == 0 else None)
    return image


def draw_targets(
    picture: Picture, viewport: Viewport, targets: Mapping[Target, Shape], colour: str, settings: CubesSettings
) -> None:
    """A golden cube and a bomb differ from a player's cube in more than colour, which may be near theirs."""
    for target, shape in reversed(list(targets.items())):
        x, y = viewport.to_pixel(shape.x, shape.y)
        if target == "cube":
            draw_cube(picture.image, viewport, shape, colour, shifted_colour(shape, settings))
        elif target == "golden":
            _draw_sparkles(picture.image, (x, y), 150 * viewport.scale, shape.cycle)
            draw_cube(picture.image, viewport, shape, GOLD)
            picture.captions.append(Caption(int(x), int(y) // 2, str(GOLDEN_POINTS), NIGHT, GOLD))
        else:
            draw_cube(picture.image, viewport, shape, RED, _BOMB_COLOUR, panel_share=0.8)
            picture.captions.append(Caption(int(x), int(y) // 2, "✗", CREAM, _BOMB_COLOUR))


def draw_cube(
    image: Image.Image,
    viewport: Viewport,
    shape: Shape,
    colour: str,
    panel: str | Colour | None = None,
    panel_share: float = _PANEL,
) -> None:
    """Exactly the pixels that a click would hit: the faces are painted, and then cut to the judged outline."""
    faces, outline = Image.new("RGB", viewport, mix(colour, NIGHT, 0.45)), Image.new("1", viewport)
    draw = ImageDraw.Draw(faces)
    for along, axis in enumerate(shape.axes):
        towards = 1 if axis[2] > 0 else -1
        lit = towards * sum(a * b for a, b in zip(axis, _LIGHT, strict=True)) / math.hypot(*axis)
        shade = round(8 * lit) / 8
        for paint, r in [(colour, 1.0), *([(panel, panel_share)] if panel else [])]:
            signs = ((*pair[:along], towards, *pair[along:]) for pair in ((-r, -r), (r, -r), (r, r), (-r, r)))
            corners = [(x - 0.5, y - 0.5) for x, y in (viewport.to_pixel(*shape.corner(*sign)) for sign in signs)]
            draw.polygon(
                corners, mix(paint, "#ffffff", shade - 0.6) if shade > 0.6 else mix(paint, NIGHT, (0.6 - shade) / 2)
            )
    down = sum(abs(axis[1]) for axis in shape.axes)
    top, bottom = (viewport.to_pixel(shape.x, shape.y + sign * down)[1] for sign in (-1, 1))
    xs, ys = _field_points(viewport)
    for line in range(max(0, int(top) - 1), min(viewport.height, int(bottom) + 2)):
        least, most = shape.span(ys[line])
        if (left := bisect_left(xs, least)) < (right := bisect_right(xs, most)):
            outline.paste(1, (left, line, right, line + 1))
    image.paste(faces, mask=outline)


@lru_cache(maxsize=2)
def _field_points(viewport: Viewport) -> tuple[list[int], list[int]]:
    """The x that each column of pixels stands for, and the y of each line."""
    xs = [viewport.to_field(column, 0)[0] for column in range(viewport.width)]
    return xs, [viewport.to_field(0, line)[1] for line in range(viewport.height)]


def _draw_sparkles(image: Image.Image, centre: tuple[float, float], radius: float, cycle: float) -> None:
    for ray in range(8):
        angle = (ray / 8 + cycle) * math.tau
        place = centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
        ImageDraw.Draw(image).point(place, GOLD if ray % 2 else CREAM)


def shifted_colour(shape: Shape, settings: CubesSettings) -> Colour | None:
    """For a panel on each face. The frame around it keeps its player's colour."""
    if not settings.has("colour_shift"):
        return None
    red, green, blue = (round(255 * level) for level in colorsys.hsv_to_rgb(round(shape.cycle * 36) / 36 % 1, 0.75, 1))
    return red, green, blue


def draw_burst(image: Image.Image, viewport: Viewport, burst: Burst, now: int) -> None:
    if not 0 <= (age := (now - burst.at) / BURST_MS) < 1:
        return
    draw, (x, y) = ImageDraw.Draw(image), viewport.to_pixel(burst.x, burst.y)
    if not burst.is_hit:
        for slope in (-1, 1):
            draw.line((x - 1, y - slope, x + 1, y + slope), mix(PINK, NIGHT, round(age, 1)))
        return
    random, size = Random(burst.at), max(0, round(viewport.scale * 22 * (1 - age)))
    for _ in range(_SHARDS):
        angle, flown = random.uniform(0, math.tau), random.uniform(120, 380) * viewport.scale * (0.25 + age**0.6)
        left, top = x + flown * math.cos(angle), y + flown * math.sin(angle) + 220 * viewport.scale * age * age
        colour = mix(random.choice((burst.colour, burst.colour, GOLD, CREAM)), NIGHT, round(age * age, 1))
        draw.rectangle((left, top, left + size, top + size), colour)


def draw_cursor(image: Image.Image, x: float, y: float, colour: str, arm: int) -> None:
    """Open in the middle, so that it hides nothing of what it points at."""
    draw, x, y = ImageDraw.Draw(image), int(x), int(y)
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        draw.line((x + across * (1 + (arm > 1)), y + down * (1 + (arm > 1)), x + across * arm, y + down * arm), colour)


def preview_picture(width: int, height: int, settings: CubesSettings, now: int) -> Picture:
    viewport = Viewport(width, height)
    size = ("small", "medium", "large")[now // 1500 % 3] if settings.alternating_sizes else settings.size or "medium"
    shape = shape_at(Cube._make((size, FIELD_WIDTH // 2, FIELD_HEIGHT // 2, 120)), settings, now)
    picture = Picture(backdrop(viewport).copy())
    draw_cube(picture.image, viewport, shape, CUBE_COLOUR, shifted_colour(shape, settings))
    return picture
