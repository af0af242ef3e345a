"""The paddock: the die and the pot beside a grandstand, a fence, and the sand on which the herd stands."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.dice import resting_die, tumbling_die
from kermis_client.art.fairground import scale_for
from kermis_client.art.large_type import write_large
from kermis_client.art.palette import CREAM, DUSK, GOLD, HAZE, MINT, NIGHT, PINK, RAIL, RED, SKY, colour_of, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import lettering, recoloured, smooth_sprite
from kermis_client.games.stampede.packing import SIZES, Area, Spot, spots_for
from kermis_client.games.stampede.timeline import Runner, Shown
from kermis_protocol.looks import CHARACTERS, Look

_SAND = ("#4a2a1c", "#5f3a24")
_STAND = "#241650"
_HAY = "#e6b848"
_DUST = "#c9a878"
_GOLDEN_SKY = "#8a3a1c"
_BOARD = (36, 14)
_PIG = (28, 15)
_STRIDES = 14
_FLIGHT = 0.3
"""How much of the charge someone spends in the air."""


class Figure(NamedTuple):
    runner: Runner
    name: str
    look: Look
    is_me: bool


class Paddock(NamedTuple):
    """Everything that the picture depends on. While it stays equal, nothing needs repainting."""

    shown: Shown
    herd: tuple[Figure, ...]
    face: int
    pig_number: int
    draw: int
    is_double: bool


def paddock_picture(width: int, height: int, paddock: Paddock) -> Picture:
    scale = scale_for(width, height, needs=(76, 24))
    board, fence = _BOARD[0] * scale, (_BOARD[1] * scale + 2 * (height >= 32 * scale))
    picture = Picture(_backdrop(width, height, board, fence, scale, paddock.is_double).copy())
    stand, sand = Area(board, 0, max(1, width - board), fence), Area(0, fence, width, height - fence)
    _pot(picture, paddock, fence, scale)
    _herd(picture, paddock, stand, sand)
    _die(picture.image, paddock, fence, scale)
    if paddock.shown.stage == "pig" and paddock.shown.progress < 1:
        _pig(picture, paddock.shown.progress, sand)
    if paddock.shown.stage == "next":
        news = "DOUBLE!" if paddock.is_double else f"ROUND {paddock.shown.round}"
        write_large(picture, news, GOLD, (board + stand.width / 2, fence / 2 + scale), (stand.width, fence))
    return picture


@lru_cache(maxsize=4)
def _backdrop(width: int, height: int, board: int, fence: int, scale: int, is_double: bool) -> Image.Image:
    image = Image.new("RGB", (width, height), _STAND)
    draw = ImageDraw.Draw(image)
    for y in range(0, fence, 2):
        draw.rectangle((0, y, board - 1, y + 1), mix(NIGHT, _GOLDEN_SKY if is_double else DUSK, y / fence))
    for y in range(fence - 1, 2 * scale, -4 * scale):
        draw.line((board, y, width, y), mix(_STAND, NIGHT, 0.5))
    for stripe, x in enumerate(range(board, width, 4 * scale)):
        draw.rectangle((x, 0, x + 4 * scale - 1, scale - 1), CREAM if stripe % 2 else RED)
        draw.rectangle((x + scale, scale, x + 3 * scale - 1, 2 * scale - 1), CREAM if stripe % 2 else RED)
    draw.rectangle((0, fence, width, max(fence, height)), _SAND[1])
    draw.rectangle((0, fence, width, fence + 1 + 2 * scale), _SAND[0])
    prints = Random(3)
    for _ in range(width // 4):
        x, y = prints.randrange(width), fence + 4 + int(prints.random() * (height - fence - 4))
        draw.line((x, y, x + scale, y), _SAND[0])
    draw.line((0, fence, width, fence), CREAM)
    for x in range(2, width, 6 * scale):
        draw.rectangle((x, fence, x + scale - 1, fence + 2 * scale - 1), CREAM)
    return image


def _pot(picture: Picture, paddock: Paddock, fence: int, scale: int) -> None:
    is_lost = paddock.shown.stage == "pig"
    centre, row = 25 * scale, (fence + 7 * scale) // 4
    ink = PINK if is_lost else GOLD
    box = (centre - 10 * scale, 2 * row - 9 * scale, centre + 10 * scale - 1, 2 * row + 2)
    ImageDraw.Draw(picture.image).rectangle(box, NIGHT, outline=mix(NIGHT, ink, 0.6))
    stamp(picture.image, lettering(str(paddock.shown.pot), ink, scale), centre, 2 * row - (scale > 1))
    label = "lost" if is_lost else "pot, faces ×2" if paddock.is_double else "in the pot"
    picture.captions.append(Caption(centre, row, label, CREAM, NIGHT))


def _die(image: Image.Image, paddock: Paddock, fence: int, scale: int) -> None:
    size, centre = 12 * scale, 7.5 * scale
    if paddock.shown.stage != "rolling":
        stamp(image, resting_die(paddock.face, size, paddock.pig_number), centre, (fence + size + 1) / 2)
        return
    spin, left = Random(paddock.draw), (1 - paddock.shown.progress) ** 1.6
    turns = (left * spin.uniform(0.5, 1.1), left * spin.uniform(-0.9, -0.5), left * spin.uniform(-0.5, -0.2))
    die = tumbling_die(paddock.face, round(size * (1 - 0.35 * left**0.4)), paddock.pig_number, turns)
    stamp(image, die, centre, (fence + die.height) / 2)


def _herd(picture: Picture, paddock: Paddock, stand: Area, sand: Area) -> None:
    """The stand fills in the order of banking, so nobody who sits has to climb over another."""
    shown = paddock.shown
    standing = [figure for figure in paddock.herd if figure.runner.is_standing]
    sitting = sorted((each for each in paddock.herd if not each.runner.is_standing), key=lambda f: f.runner.takings)
    spots = _placed(sitting, stand) | _placed(standing, sand)
    is_leaping = shown.stage in ("reveal", "safe") and shown.progress < 1
    stood = [figure for figure in paddock.herd if figure.runner.is_standing or figure.runner.has_just_banked]
    starts = _placed(stood, sand) if is_leaping else {}
    for figure, spot in spots.items():
        if start := starts.get(figure):
            _leap(picture.image, figure, start, spot, shown.progress)
        elif figure.runner.is_trampled and (since := shown.progress - _charge_reaching(spot.x, sand)) > 0:
            _flatten(picture, figure, spot, since / _FLIGHT if shown.progress < 1 else 1, shown.pot)
        else:
            stamp(picture.image, _sprite(figure.look, spot.size), spot.x, spot.y)
            _label(picture, figure, spot, shown)


def _placed(group: list[Figure], area: Area) -> dict[Figure, Spot]:
    return dict(zip(group, spots_for(len(group), area), strict=True))


def _sprite(look: Look, size: int) -> Image.Image:
    if size >= CHARACTER_PIXELS:
        return character(look, size // CHARACTER_PIXELS)
    name = look.character if size > SIZES[-1] and look.character in CHARACTERS else "tiny"
    return recoloured("stampede", name, colour_of(look), 1)


def _leap(image: Image.Image, figure: Figure, start: Spot, end: Spot, progress: float) -> None:
    size = start.size if progress < 0.5 else end.size
    arc = math.sin(math.pi * progress) * size / 2 if figure.runner.has_just_banked else 0
    x, y = start.x + (end.x - start.x) * progress, start.y + (end.y - start.y) * progress
    stamp(image, _sprite(figure.look, size), x, y - arc)


def _flatten(picture: Picture, figure: Figure, spot: Spot, flight: float, lost: int) -> None:
    sprite = _sprite(figure.look, spot.size)
    if flight < 1:
        turned = sprite.rotate(-90 * int(4 * flight + 1))
        stamp(picture.image, turned, spot.x, spot.y - math.sin(math.pi * flight) * spot.y * 0.5)
        return
    flat = sprite.resize((spot.size, max(1, spot.size // 3)), Image.Resampling.NEAREST)
    stamp(picture.image, flat, spot.x, spot.y)
    _name(picture, figure, spot)
    if spot.room:
        picture.captions.append(Caption(spot.x, (spot.y - flat.height) // 2 - 1, f" −{lost} ", CREAM, "#b81f3a"))


def _label(picture: Picture, figure: Figure, spot: Spot, shown: Shown) -> None:
    runner, half = figure.runner, spot.size // 2
    if not runner.is_standing and spot.size > SIZES[-1]:
        top = spot.y - max(1, spot.size // 12 * 2)
        ImageDraw.Draw(picture.image).rectangle((spot.x - half, top, spot.x + half - 1, spot.y - 1), _HAY)
        if runner.takings and spot.size >= CHARACTER_PIXELS:
            picture.captions.append(Caption(spot.x, spot.y // 2 - 1, f"+{runner.takings}", NIGHT, _HAY))
    _name(picture, figure, spot)
    words, paper = _bubble(runner, shown)
    if words and spot.room:
        text = f" {words} " if spot.size >= CHARACTER_PIXELS else words
        picture.captions.append(Caption(spot.x, max(0, (spot.y - spot.size - 1) // 2), text, NIGHT, paper, spot.room))
    elif runner.has_chosen or runner.call == "pig":
        top = spot.y - spot.size - 1
        ImageDraw.Draw(picture.image).line((spot.x - half, top, spot.x + half - 1, top), paper)


def _name(picture: Picture, figure: Figure, spot: Spot) -> None:
    if figure.is_me:
        picture.captions.append(Caption(spot.x, min(spot.y, picture.image.height - 1) // 2, "You", NIGHT, CREAM))
    elif spot.room:
        picture.captions.append(Caption(spot.x, spot.y // 2, figure.name, colour_of(figure.look), width=spot.room))


def _bubble(runner: Runner, shown: Shown) -> tuple[str, str]:
    if runner.is_standing:
        return ("✓", GOLD) if runner.has_chosen else ("Stay!" if shown.stage == "reveal" else "", SKY)
    if runner.verdict:
        return ("Oops", HAZE) if runner.verdict == "wrong" else ("Right", GOLD)
    return {"pig": ("Pig!", PINK), "safe": ("Safe", MINT), None: ("", RAIL)}[runner.call]


def _pig_scale(sand: Area) -> int:
    return 2 if sand.height >= 2 * _PIG[1] else 1


def _run(sand: Area) -> int:
    """The pig runs on until its dust has gone too."""
    return sand.width + 3 * _PIG[0] * _pig_scale(sand) // 2


def _charge_reaching(x: int, sand: Area) -> float:
    return x / _run(sand)


def _pig(picture: Picture, charge: float, sand: Area) -> None:
    scale, stride = _pig_scale(sand), int(charge * _STRIDES)
    snout, feet = charge * _run(sand), sand.top + min(sand.height - 1, (sand.height + _PIG[1] * scale) // 2 + 2)
    tail, puffs, draw = snout - _PIG[0] * scale, Random(stride), ImageDraw.Draw(picture.image)
    for _ in range(6):
        spot = round(tail + puffs.uniform(-12, 2) * scale), round(feet - puffs.uniform(1, 5) * scale)
        draw.circle(spot, puffs.randint(1, 2) * scale, _DUST)
    pig = smooth_sprite("stampede", "leaping" if stride % 2 else "landing", scale)
    stamp(picture.image, pig, snout - pig.width / 2, feet - stride % 2 * scale)
    picture.captions = [
        caption
        for caption in picture.captions
        if 2 * caption.row < feet - pig.height or not tail - 4 * scale < caption.column < snout + 4 * scale
    ]
