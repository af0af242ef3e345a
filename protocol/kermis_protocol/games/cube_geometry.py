"""Where a cube is and what its outline is, at any match time. The server judges by it, and clients draw by it."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, Cube, CubesSettings, Size, Special

Vector = tuple[float, float, float]
Target = Literal["cube", "golden", "bomb"]

_EDGES: dict[Size, int] = {"small": 130, "medium": 200, "large": 290}
_UNITS_A_SECOND = 130
_CYCLE_MS = 9000
"""At an animation speed of 1."""
_RESTING_TILT = 0.075
_SMALLEST_PULSE = 0.65


def reach(size: Size) -> int:
    """No corner is further than this from the centre."""
    return math.ceil(_EDGES[size] * math.sqrt(3) / 2)


def turned(vector: Vector, turns: Vector) -> Vector:
    """About the x, y and z axes in that order, each by so many whole turns."""
    x, y, z = vector
    for share in turns:
        cos, sin = math.cos(share * math.tau), math.sin(share * math.tau)
        x, y, z = y * cos - z * sin, y * sin + z * cos, x  # turn about the first axis, then go on to the next
    return x, y, z


@dataclass(frozen=True)
class Shape:
    x: float
    y: float
    axes: tuple[Vector, Vector, Vector]
    """From the centre to the middle of three faces. The field's y runs down, and z towards the player."""
    cycle: float
    """How far its animation is, in cycles."""

    def corner(self, *signs: float) -> tuple[float, float]:
        offsets = [(sign * axis[0], sign * axis[1]) for sign, axis in zip(signs, self.axes, strict=True)]
        return self.x + sum(x for x, _ in offsets), self.y + sum(y for _, y in offsets)

    def span(self, y: float) -> tuple[float, float]:
        """The outline's left and right edge at that height; left is the greater if it is not that high."""
        left, right = math.inf, -math.inf
        for x1, y1, across, down in self._edges:
            if down and 0 <= (share := (y - y1) / down) <= 1:
                left, right = min(left, x1 + share * across), max(right, x1 + share * across)
        return left, right

    def covers(self, x: float, y: float) -> bool:
        left, right = self.span(y)
        return left <= x <= right

    @cached_property
    def _edges(self) -> list[tuple[float, float, float, float]]:
        """Where each starts, and how far it goes across and down."""
        return [
            (*self.corner(*signs[:along], -1, *signs[along:]), 2 * self.axes[along][0], 2 * self.axes[along][1])
            for along, signs in product(range(3), product((-1, 1), repeat=2))
        ]


def shape_at(cube: Cube, settings: CubesSettings, time: int) -> Shape:
    cycle = cube.phase / 1000 + (-1 if settings.reverse else 1) * time * settings.animation_speed / _CYCLE_MS
    half = _EDGES[cube.size] / 2
    if settings.has("pulse"):  # it swells slowly and shrinks quickly, so that backwards looks different
        swell = 2 * cycle % 1
        half *= _SMALLEST_PULSE + (1 - _SMALLEST_PULSE) * min(swell / 0.8, (1 - swell) / 0.2)
    yaw = cycle if settings.has("spin") or settings.has("tumble") else cycle / 12
    tilt = _RESTING_TILT + (0.7 * cycle if settings.has("tumble") else 0)
    x, y, z = (turned(turned(axis, (0, yaw, 0)), (-tilt, 0, 0)) for axis in ((half, 0, 0), (0, half, 0), (0, 0, half)))
    travel = (1 if cube.phase % 2 else -1) * settings.speed * _UNITS_A_SECOND * time / 1000
    margin = reach(cube.size)
    return Shape(
        _bounced(cube.x + travel * (settings.movement == "right_left"), margin, FIELD_WIDTH - margin),
        _bounced(cube.y + travel * (settings.movement == "up_down"), margin, FIELD_HEIGHT - margin),
        (x, y, z),
        cycle,
    )


def targets_at(cube: Cube, special: Special | None, settings: CubesSettings, time: int) -> dict[Target, Shape]:
    """All that a click can strike, the foremost first."""
    targets: dict[Target, Shape] = {"cube": shape_at(cube, settings, time)}
    if special:
        targets[special.kind] = shape_at(special.cube, settings, time)
    return targets


def struck(targets: dict[Target, Shape], x: float, y: float) -> Target | None:
    return next((target for target, shape in targets.items() if shape.covers(x, y)), None)


def _bounced(position: float, least: int, most: int) -> float:
    room = most - least
    return most - abs((position - least) % (2 * room) - room)
