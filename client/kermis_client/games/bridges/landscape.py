"""The land, the water and the roads: what stands still while a question is played."""

import math
from functools import lru_cache
from random import Random
from typing import Any

from PIL import Image, ImageDraw

from kermis_client.art.palette import mix
from kermis_client.art.picture import stamp
from kermis_client.art.sprites import sheet, smooth_sprite
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.sky import Light

ASPHALT = "#565a66"
_WATER = ("#5aa8d8", "#2468b0")
_QUAY = "#6b5a48"


def landscape_number(rivers: int, goal: int) -> int:
    last = len(sheet("holland")["landscapes"]) - 1
    return last if rivers == goal - 1 > 0 else rivers % last


@lru_cache(maxsize=6)
def land(layout: Layout, number: int, light: Light) -> Image.Image:
    """Transparent above the horizon."""
    return light.on_buildings(_land_by_day(layout, number))


def paint_life(image: Image.Image, layout: Layout, number: int, light: Light, now: int) -> None:
    """Ripples and the sails of mills."""
    paint_ripples(image, range(layout.far_bank + 1, layout.near_bank - 1), layout.scale, light, now)
    for name, across, depth in _landscape(number)["props"]:
        if name == "mill":
            foot = round(across * layout.width), round(layout.depth_to_y(depth))
            paint_sails(image, foot, layout.scale, light, now)


def paint_sails(image: Image.Image, foot: tuple[int, int], scale: int, light: Light, now: int) -> None:
    """Of the mill that stands there."""
    draw, x, y = ImageDraw.Draw(image), foot[0], foot[1] - 10 * scale
    for sail in range(4):
        angle = sail * math.tau / 4 - now // 160 * math.tau / 40
        along, beside = (math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))
        corners = [(2, 0), (6.5, 0), (6.5, 1.3), (2, 1.3)]
        cloth = [
            (x + (a * along[0] + b * beside[0]) * scale, y + (a * along[1] + b * beside[1]) * scale) for a, b in corners
        ]
        draw.polygon(cloth, light.on("#fff6e0"))
        draw.line((x, y, *cloth[1]), light.on("#4f3520"))


def paint_ripples(image: Image.Image, rows: range, scale: int, light: Light, now: int) -> None:
    draw, random = ImageDraw.Draw(image), Random(4)
    colour = mix(light.on(_WATER[0]), light.colour(1), 0.55)
    for _ in range(len(rows) * image.width // (26 * scale * scale)):
        y, length = random.choice(rows), random.randint(2, 4) * scale
        x = (random.randrange(image.width) + now // 330) % (image.width + length) - length
        draw.line((x, y, x + length - 1, y), colour)


def paint_water(image: Image.Image, top: int, bottom: int) -> None:
    draw = ImageDraw.Draw(image)
    for y in range(top, bottom):
        draw.line((0, y, image.width, y), mix(*_WATER, (y - top) / (bottom - top)))


def _landscape(number: int) -> dict[str, Any]:
    landscape: dict[str, Any] = sheet("holland")["landscapes"][number]
    return landscape


@lru_cache(maxsize=4)
def _land_by_day(layout: Layout, number: int) -> Image.Image:
    image, landscape = Image.new("RGBA", layout.size), _landscape(number)
    draw = ImageDraw.Draw(image)
    _fields(draw, layout, landscape)
    for y in range(layout.horizon, layout.height):
        half = layout.bridge_width * 0.4 * min(1.25, layout.nearness(y))
        for margin, colour in ((2.5 * layout.scale * layout.nearness(y), landscape["ground"]), (0, ASPHALT)):
            for side in range(layout.bridges):
                draw.line((layout.lane(side, y) - half - margin, y, layout.lane(side, y) + half + margin, y), colour)
        if y // (2 * layout.scale) % 2 and y > layout.near_bank:
            for side in range(layout.bridges):
                draw.line((x := round(layout.lane(side, y)), y, x + layout.scale - 1, y), "#e8e8e0")
    paint_water(image, layout.far_bank, layout.near_bank)
    draw.line((0, layout.far_bank, layout.width, layout.far_bank), _QUAY)
    draw.line((0, layout.near_bank - 1, layout.width, layout.near_bank - 1), mix(landscape["ground"], "#103020", 0.5))
    for name, across, depth in sorted(landscape["props"], key=lambda prop: prop[2]):
        scale = max(1, layout.scale - (0 <= depth < 0.3))
        stamp(image, smooth_sprite("holland", name, scale), across * layout.width, layout.depth_to_y(depth) + 1)
    return image


def _fields(draw: ImageDraw.ImageDraw, layout: Layout, landscape: dict[str, Any]) -> None:
    """Rows that run to the vanishing point on our side of the river, and across on the other."""
    width, rows, random = layout.width, landscape["rows"], Random(1)
    far_rows = layout.far_bank - layout.horizon
    for y in range(layout.horizon, layout.far_bank):
        depth = (y - layout.horizon) / far_rows
        draw.line((0, y, width, y), mix(rows[int(depth**0.7 * len(rows)) % len(rows)], "#b8d8d0", 0.5 * (1 - depth)))
    for x in range(0, width, 2):  # woods on the horizon
        draw.rectangle((x, layout.horizon - random.randint(0, layout.scale), x + 1, layout.horizon), "#5f9a80")
    for y in range(layout.near_bank, layout.height):
        row_width = (y - layout.horizon) * 0.24
        for x in range(width):
            colour = rows[int(abs(x + 0.5 - layout.middle) / row_width) % len(rows)]
            draw.point((x, y), mix(colour, "#1c4020", 0.22) if random.random() < 0.14 else colour)
    draw.rectangle((0, layout.near_bank, width, layout.near_bank + layout.scale - 1), landscape["ground"])
