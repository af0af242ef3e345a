"""The dice booth: the mover and the stake on the left, the dice in the middle, and the pig on the right."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.dice import resting_die, tumbling_die
from kermis_client.art.fairground import garland, scale_for
from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, NIGHT, PINK, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import lettering, sprite
from kermis_client.games.pig.timeline import LOSSES, Shown
from kermis_protocol.games.pig import PigSettings, PigView
from kermis_protocol.looks import Look

_CANVAS = ("#2a1850", "#1d1140")
_LIT_CANVAS = ("#8a1c3c", "#64142f")
_FELT = "#137a55"
_WOOD = "#8a5a3c"
_HUNGRY_FROM = 15
_HOP_MS = 140


@dataclass(frozen=True)
class Booth:
    """Everything that the picture depends on. While it stays equal, nothing needs repainting."""

    faces: tuple[int, ...]
    pig_number: int
    throw: int
    tumble: float | None
    figure: str
    label: str
    ink: str
    mood: str
    hop: int
    is_lit: bool
    beat: int
    mover: Look | None


def booth_for(
    view: PigView, shown: Shown, settings: PigSettings, mover: Look | None, *, is_mine: bool, now: int | None
) -> Booth:
    """`now` is None when animations are off."""
    figure, label, ink = str(shown.turn_total), "at stake", GOLD
    mood, hop = "hungry" if shown.turn_total >= _HUNGRY_FROM else "calm", 0
    if (event := shown.reaction) and event.kind in LOSSES:
        figure, label, ink, mood = (
            str(event.points),
            "WIPED OUT" if event.kind == "wipeout" else "OINK!",
            PINK,
            "gleeful",
        )
        hop = 0 if now is None else shown.reaction_ms // _HOP_MS % 2
    elif event:
        figure, label, ink, mood = f"+{event.points}", "banked", MINT, "glum" if event.points else "calm"
    return Booth(
        faces=tuple(view.dice) or (settings.pig_number % 6 + 1,) * settings.dice,
        pig_number=settings.pig_number,
        throw=view.events[-1].number if view.events else 0,
        tumble=shown.tumble,
        figure=figure,
        label=label,
        ink=ink,
        mood=mood,
        hop=hop,
        is_lit=is_mine,
        beat=now // 400 if now is not None and is_mine else 0,
        mover=mover,
    )


def booth_picture(width: int, height: int, booth: Booth) -> Picture:
    scale = scale_for(width, height, needs=(76, 18))
    table = height - 3 * scale
    image = _backdrop(width, height, table, scale, booth.is_lit).copy()
    garland(image, 0, booth.beat, scale)
    dice_width = (20 if len(booth.faces) == 1 else 32) * scale
    seat_width = (CHARACTER_PIXELS + 2) * scale
    if not booth.mover or width < dice_width + seat_width + 44 * scale:
        seat_width = 0
    middle, aside = (width + seat_width) // 2, min((width - seat_width) // 2 - 11 * scale, 34 * scale)
    if booth.mover and seat_width:
        stamp(image, character(booth.mover, scale), middle - aside - 18 * scale, table + scale)
    stamp(image, sprite("pig", booth.mood, scale), middle + aside, table + (0 if booth.hop else 1) * scale)
    caption = _scoreboard(image, booth, middle - aside, table, scale)
    _dice(image, booth, middle, table + scale, scale)
    return Picture(image, [caption])


@lru_cache(maxsize=4)
def _backdrop(width: int, height: int, table: int, scale: int, is_lit: bool) -> Image.Image:
    image = Image.new("RGB", (width, height))
    draw = ImageDraw.Draw(image)
    for x in range(width):
        stripe = (_LIT_CANVAS if is_lit else _CANVAS)[(x - width // 2 + 2 * scale) // (5 * scale) % 2]
        shade = round(4 * abs(2 * x / width - 1) ** 2) / 4
        draw.line((x, 0, x, table), mix(stripe, NIGHT, 0.5 * shade))
        draw.line((x, table, x, height), mix(_FELT, NIGHT, 0.4 * shade))
    draw.rectangle((0, height - scale, width, height), _WOOD)
    return image


def _scoreboard(image: Image.Image, booth: Booth, centre: int, table: int, scale: int) -> Caption:
    digits = lettering(booth.figure, booth.ink, scale)
    half_width = max(10 * scale, digits.width // 2 + 2)
    label_row = (table - 2) // 2 - (scale > 1)
    top = 2 * label_row - 9 * scale
    draw = ImageDraw.Draw(image)
    draw.rectangle((centre - scale, top, centre + scale - 1, table), _WOOD)
    draw.rectangle((centre - half_width, top, centre + half_width, 2 * label_row + 2), NIGHT, outline=_WOOD)
    stamp(image, digits, centre + 0.5, 2 * label_row - (scale > 1))
    return Caption(centre, label_row, booth.label, HAZE if booth.ink == GOLD else CREAM, NIGHT)


def _dice(image: Image.Image, booth: Booth, middle: int, floor: int, scale: int) -> None:
    count = len(booth.faces)
    size = max(10, min(floor - 4 * scale, (18 if count == 1 else 14) * scale))
    for index, face in enumerate(booth.faces):
        centre = middle + (index - (count - 1) / 2) * (size + 2 * scale)
        if booth.tumble is None:
            stamp(image, resting_die(face, size, booth.pig_number), centre, floor)
            continue
        spin, left = Random(2 * booth.throw + index), (1 - booth.tumble) ** 1.6
        turns = (left * spin.uniform(0.5, 1.1), left * spin.uniform(-0.9, -0.5), left * spin.uniform(-0.5, -0.2))
        die = tumbling_die(face, round(size * (1 - 0.42 * left**0.4)), booth.pig_number, turns)
        bounce = abs(math.cos(1.5 * math.pi * booth.tumble)) * left * (floor - size)
        stamp(image, die, centre - left * size, floor - bounce + (die.height - size) / 2)
