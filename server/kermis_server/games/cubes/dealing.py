"""A match's cubes, and the golden cubes and bombs that come with them."""

import math
from collections.abc import Sequence

from kermis_protocol.dice import Dice
from kermis_protocol.games.cube_geometry import reach
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, Cube, CubesSettings, Size, Special

_SEQUENCE = 500
_SIZES: tuple[Size, ...] = ("small", "medium", "large")
_BATCH = 6
"""Of so many cubes, one comes with a golden cube and two with a bomb. No match is then without them by chance."""
_TRIES = 12


def deal_cubes(settings: CubesSettings, dice: Dice) -> list[Cube]:
    """Each starts well to the side of the one before, so that a double click seldom takes two."""
    cubes: list[Cube] = []
    for number in range(_SEQUENCE):
        size = settings.size or "medium"
        if settings.alternating_sizes:
            size = _SIZES[dice.pick(f"size {number}") % len(_SIZES)]
        margin, clearance = reach(size), reach(size) + reach("large")
        xs = [x for x in range(margin, FIELD_WIDTH - margin, 10) if not cubes or abs(x - cubes[-1].x) > clearance]
        y = margin + dice.pick(f"y {number}") % (FIELD_HEIGHT - 2 * margin)
        cubes.append(Cube(size, xs[dice.pick(f"x {number}") % len(xs)], y, dice.pick(f"phase {number}") % 1000))
    return cubes


def deal_specials(settings: CubesSettings, cubes: Sequence[Cube], dice: Dice) -> list[Special | None]:
    """For each cube. A golden one lies far from it, so that one must choose, and a bomb right beside it."""
    specials: list[Special | None] = [None] * len(cubes)
    if not (settings.golden_cubes or settings.bombs):
        return specials
    for first in range(1, len(cubes) - _BATCH, _BATCH):
        golden, *bombs = sorted(range(first, first + _BATCH), key=lambda number: dice.pick(f"special {number}"))[:3]
        for number in sorted((golden, *bombs)):
            last = [cubes[number - 1], *(special.cube for special in specials[number - 1 : number] if special)]
            if number == golden and settings.golden_cubes:
                specials[number] = _golden_cube(cubes[number], last, dice, number)
            elif number != golden and settings.bombs:
                specials[number] = _bomb(cubes[number], last, dice, number)
    return specials


def _golden_cube(cube: Cube, last: Sequence[Cube], dice: Dice, number: int) -> Special | None:
    for attempt in range(_TRIES):
        rest, x = divmod(dice.pick(f"golden {number} {attempt}"), FIELD_WIDTH)
        golden = Cube("small", x, rest % FIELD_HEIGHT, cube.phase)
        if _is_clear(golden, [cube, *last]):
            return Special("golden", golden)
    return None


def _bomb(cube: Cube, last: Sequence[Cube], dice: Dice, number: int) -> Special | None:
    """It has the cube's phase, so that they move the same way."""
    size: Size = "small" if cube.size == "small" else "medium"
    apart = reach(cube.size) + reach(size)
    for attempt in range(_TRIES):
        rest, down = divmod(dice.pick(f"bomb {number} {attempt}"), 2 * apart)
        across = math.isqrt(apart**2 - (down - apart) ** 2) * (1 if rest % 2 else -1)
        bomb = Cube(size, cube.x + across, cube.y + down - apart, cube.phase)
        if _is_clear(bomb, last):
            return Special("bomb", bomb)
    return None


def _is_clear(cube: Cube, others: Sequence[Cube]) -> bool:
    """Of the field's edges too. With the last step's cubes among `others`, a double click seldom strikes it."""
    margin = reach(cube.size)
    return (
        margin <= cube.x <= FIELD_WIDTH - margin
        and margin <= cube.y <= FIELD_HEIGHT - margin
        and all((cube.x - o.x) ** 2 + (cube.y - o.y) ** 2 > (margin + reach(o.size)) ** 2 for o in others)
    )
