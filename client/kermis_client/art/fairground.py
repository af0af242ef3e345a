"""The funfair at night: the main menu's picture, and the backdrop of the others."""

import math
from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw

from kermis_client.art.palette import BULBS, CREAM, DUSK, GOLD, HAZE, NIGHT, RAIL, RED, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import lettering, sprite

_RIM_BULBS = 24
_SKY_BANDS = 12
_SHORT_WORD = 3
_SKYLINE = (78, 20)
_SIGN = "#7a1230"
_GROUND = "#120c26"


def scale_for(width: int, height: int, *, needs: tuple[int, int]) -> int:
    """The largest whole magnification at which a picture that `needs` so many pixels still fits."""
    return max(1, min(width // needs[0], height // needs[1]))


def night_sky(width: int, height: int, *, starry: bool = True) -> Image.Image:
    return _night_sky(width, height, starry).copy()


@lru_cache(maxsize=8)
def _night_sky(width: int, height: int, starry: bool) -> Image.Image:
    image = Image.new("RGB", (width, height))
    draw = ImageDraw.Draw(image)
    for y in range(height):
        glow = round(_SKY_BANDS * ((y - y % 2) / height) ** 2) / _SKY_BANDS
        draw.line((0, y, width, y), mix(NIGHT, DUSK, glow))
    stars = Random(7)
    for _ in range(width * height // 110 * starry):
        spot = stars.randrange(width), int(height * 0.7 * stars.random() ** 1.5)
        draw.point(spot, mix(RAIL, CREAM, stars.choice((0.1, 0.3, 0.3, 0.8))))
    return image


def fairground(width: int, height: int, beat: int, scale: int) -> Image.Image:
    """A tent on the left and the wheel on the right, leaving the middle free. Lights move with `beat`."""
    image = night_sky(width, height)
    draw = ImageDraw.Draw(image)
    ground = height - scale
    radius = min(height * 0.37, width * 0.14)
    wheel(draw, width - radius - 4 * scale, ground, radius, beat)
    stamp(image, sprite("fair", "tent", scale), width * 0.15, ground)
    draw.rectangle((0, ground, width, height), _GROUND)
    return image


def sign(image: Image.Image, text: str, centre: tuple[int, int], scale: int, beat: int) -> int:
    """A marquee with chasing bulbs. Returns the row of pixels just below it."""
    letters = lettering(text, CREAM, scale)
    across, down = letters.width // 2 + 4 * scale, letters.height // 2 + 3 * scale
    left, top = centre[0] - across, centre[1] - down
    right, bottom = left + letters.width + 8 * scale - 1, top + letters.height + 6 * scale - 1
    draw = ImageDraw.Draw(image)
    draw.rectangle((left, top, right, bottom), _SIGN, outline=RED, width=scale)
    spacing = 3 * scale
    bulbs = [(x, y) for x in range(left, right, spacing) for y in (top, bottom - scale + 1)]
    bulbs += [(x, y) for y in range(top + spacing, bottom - spacing + 1, spacing) for x in (left, right - scale + 1)]
    for x, y in bulbs:
        is_lit = ((x - left + y - top) // spacing + beat) % 2
        draw.rectangle((x, y, x + scale - 1, y + scale - 1), CREAM if is_lit else GOLD)
    shadow = lettering(text, mix(_SIGN, NIGHT, 0.7), scale)
    image.paste(shadow, (left + 4 * scale + 1, top + 3 * scale + 1), shadow)
    image.paste(letters, (left + 4 * scale, top + 3 * scale), letters)
    lower = lettering(text, GOLD, scale).crop((0, 3 * scale, letters.width, letters.height))
    image.paste(lower, (left + 4 * scale, top + 6 * scale), lower)
    return bottom + 1


def garland(image: Image.Image, top: int, beat: int, scale: int = 1) -> None:
    """A string of coloured bulbs that sags between its hooks."""
    draw = ImageDraw.Draw(image)
    span = 20 * scale
    for x in range(image.width):
        y = top + round(2 * scale * math.sin(math.pi * (x % span) / span))
        draw.point((x, y), RAIL)
        if x % (4 * scale) == 2 * scale:
            colour = BULBS[(x // (4 * scale) + beat) % len(BULBS)]
            draw.rectangle((x, y + 1, x + scale - 1, y + scale), colour)


def title_picture(width: int, height: int, beat: int) -> Picture:
    scale = scale_for(width, height, needs=(78, 44))
    image = fairground(width, height, beat, scale)
    stamp(image, sprite("fair", "moon", scale), width * 0.08, 11 * scale)
    below = sign(image, "KERMIS", (width // 2, height // 5), scale, beat)
    return Picture(image, [Caption(width // 2, (below + 1) // 2, "an arcade for everyone on your network", HAZE)])


def skyline_picture(width: int, height: int) -> Picture:
    if height < _SKYLINE[1]:
        return Picture(night_sky(width, height))
    return Picture(fairground(width, height, 0, scale_for(width, height, needs=_SKYLINE)))


def marquee_picture(width: int, height: int, beat: int, text: str, caption: str) -> Picture:
    """The fairground with a word in lights: a room's code, or a countdown."""
    scale = scale_for(width, height, needs=_SKYLINE)
    image = fairground(width, height, beat, scale)
    is_roomy = height >= 36 * scale
    letter_scale = 2 * scale if is_roomy and len(text) <= _SHORT_WORD else scale
    below = sign(image, text, (width // 2, height // 2 - 2 * scale), letter_scale, beat)
    row = height // 2 - 1 if is_roomy else min(height // 2 - 1, (below + 1) // 2)
    return Picture(image, [Caption(width // 2, row, f" {caption} ", CREAM, NIGHT)])


def wheel(draw: ImageDraw.ImageDraw, x: float, ground: int, radius: float, beat: int) -> None:
    cabins = 8 if radius > 9 else 4
    cabin = max(1, round(radius / 9))
    x, y = round(x), round(ground - radius - 3 * cabin - 1)

    def on_rim(turns: float, reach: float = 1) -> tuple[int, int]:
        angle = turns * math.tau
        return round(x + reach * radius * math.cos(angle)), round(y + reach * radius * math.sin(angle))

    for spoke in range(cabins):
        draw.line((x, y, *on_rim(spoke / cabins)), mix(RAIL, HAZE, 0.25))
    draw.circle((x, y), round(radius), outline=mix(RAIL, HAZE, 0.5))
    if cabin > 1:
        draw.circle((x, y), round(radius * 0.55), outline=mix(RAIL, HAZE, 0.25))
    for side in (-1, 1):
        draw.line((x, y, x + side * round(radius / 2), ground), HAZE, cabin // 2 + 1 if cabin > 2 else 1)
    for bulb in range(_RIM_BULBS):
        draw.point(on_rim(bulb / _RIM_BULBS), CREAM if (bulb + beat) % 3 == 0 else GOLD)
    for number in range(cabins):
        hook_x, hook_y = on_rim(number / cabins)
        draw.rectangle((hook_x - cabin, hook_y + 1, hook_x + cabin, hook_y + 1 + 2 * cabin), BULBS[number % len(BULBS)])
        draw.rectangle((hook_x - cabin + 1, hook_y + 2, hook_x + cabin - 1, hook_y + 1 + cabin), NIGHT)
    draw.circle((x, y), cabin, GOLD)
