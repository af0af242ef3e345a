"""A die: flat and crisp at rest, and a turning cube while it tumbles."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from kermis_client.art.palette import CREAM, NIGHT, PINK, mix
from kermis_protocol.games.cube_geometry import Vector, turned

_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}
_PIG_PIP = "#8a1040"
_SMOOTHING = 3
_PIP_SPREAD = 0.54
_PIP_RADIUS = 0.2


@lru_cache(maxsize=64)
def resting_die(face: int, size: int, pig_number: int) -> Image.Image:
    paper, ink = _colours(face, pig_number)
    pip = max(2, round(size / 6))
    size -= (size - pip) % 2  # so that the middle pip is in the middle
    image = Image.new("RGBA", (size, size + 1))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 1, size - 1, size), size // 7, mix(paper, NIGHT, 0.4))
    draw.rounded_rectangle((0, 0, size - 1, size - 1), size // 7, paper)
    spread = max(pip + 1, round(size * _PIP_SPREAD / 2))
    for across, down in _PIPS[face]:
        left, top = (size - pip) // 2 + across * spread, (size - pip) // 2 + down * spread
        box = (left, top, left + pip - 1, top + pip - 1)
        (draw.ellipse if pip > 3 else draw.rectangle)(box, ink)
    return image


def tumbling_die(face: int, size: int, pig_number: int, turns: Vector) -> Image.Image:
    """The cube with `face` in front, turned about its three axes."""
    side = round(size * 1.75)
    image = Image.new("RGBA", (side * _SMOOTHING, side * _SMOOTHING))
    draw = ImageDraw.Draw(image)
    middle, reach = side * _SMOOTHING / 2, size * _SMOOTHING / 2
    x, y, z = (turned(axis, turns) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    right, top = [number for number in (1, 2, 3) if number not in (face, 7 - face)]

    def outline(normal: Vector, u: Vector, v: Vector, points: list[tuple[float, float]]) -> list[tuple[float, ...]]:
        return [tuple(middle + reach * (normal[i] + a * u[i] + b * v[i]) for i in (0, 1)) for a, b in points]

    for number, normal, u, v in ((face, z, x, y), (right, x, z, y), (top, y, x, z)):
        if normal[2] < 0:  # of two opposite faces, exactly one is towards us
            number, normal = 7 - number, (-normal[0], -normal[1], -normal[2])
        paper, ink = _colours(number, pig_number)
        corners = outline(normal, u, v, [(-1, -1), (1, -1), (1, 1), (-1, 1)])
        draw.polygon(corners, mix(paper, NIGHT, 0.5 * (1 - normal[2]) ** 2 + 0.15 * max(0, normal[1])))
        for across, down in _PIPS[number]:
            draw.polygon(outline(normal, u, v, _disc(across * _PIP_SPREAD, down * _PIP_SPREAD)), ink)
    return image.reduce(_SMOOTHING)


def _colours(face: int, pig_number: int) -> tuple[str, str]:
    return (PINK, _PIG_PIP) if face == pig_number else (CREAM, NIGHT)


def _disc(x: float, y: float) -> list[tuple[float, float]]:
    return [
        (x + _PIP_RADIUS * math.cos(i * math.tau / 8), y + _PIP_RADIUS * math.sin(i * math.tau / 8)) for i in range(8)
    ]
