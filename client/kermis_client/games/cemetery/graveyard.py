"""The moonlit graveyard behind a level, and the title screen."""

import math
from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw

from kermis_client.art.picture import Picture, stamp
from kermis_client.art.sprites import lettering, smooth_sprite

_SKY = ("#08081c", "#0c0c30", "#101044", "#161658")
_MOON, _CRATER, _HALO = "#8787af", "#6c6c9c", "#1c1c64"
_LAYERS = (
    (0.12, 0.3, "#121228", ("tree", "chapel", "tree")),
    (0.3, 0.13, "#0a0a14", ("stone", "cross", "pumpkin", "obelisk", "stone", "tree", "cross", "pumpkin")),
)
"""From far to near: its share of the pan, its height, its colour, and what stands on it."""
_BATS = 3
_MOONLIGHT = (0.11, 0.11, 0, 0, 0.11, 0.11, 0, 0, 0.25, 0, 0.55, 4)
"""A colour matrix, which leaves only dark blues."""


def graveyard(width: int, height: int, pan: float, now: int, *, is_dim: bool = False) -> Image.Image:
    """`pan` is in pixels of the foreground. Behind a level it `is_dim`: dark and blue, as no part of a level is."""
    image = _scenery(width, height, tuple(round(pan * share) for share, *_ in _LAYERS), is_dim).copy()
    for bat in range(_BATS):
        x = (now / 1000 * (7 + 2 * bat) * width / 160 + bat * width * 0.61) % (1.6 * width) - 8
        y = height * (0.22 + 0.1 * bat + 0.05 * math.sin(now / 600 + bat))
        stamp(image, smooth_sprite("cemetery", "bat_up" if (now // 200 + bat) % 2 else "bat_down", 1), x, y)
    return image


def title_picture(width: int, height: int, now: int) -> Picture:
    image = graveyard(width, height, now / 150, now)
    scale = 2 if width >= 156 and height >= 36 else 1
    x = (now / 90) % (width + 40) - 20
    stamp(image, ghost_sprite(scale, now), x, height * (0.8 + 0.08 * math.sin(now / 500)))
    for colour, drop in (("#080808", scale), ("#ff8700", 0)):
        for word, middle in (("Dark", -26), ("Cemetery", 13.5)):  # closer than a space, to fit 80 columns
            stamp(image, lettering(word, colour, scale), width / 2 + middle * scale, height * 0.36 + 3.5 * scale + drop)
    return Picture(image)


def ghost_sprite(scale: int, now: int) -> Image.Image:
    return smooth_sprite("cemetery", "ghost_in" if now // 250 % 2 else "ghost_out", scale)


@lru_cache(maxsize=12)
def _scenery(width: int, height: int, shifts: tuple[int, ...], is_dim: bool) -> Image.Image:
    image = _sky(width, height).copy()
    for index, shift in enumerate(shifts):
        layer = _layer(width, height, index)
        for left in (-(shift % width), width - shift % width):
            image.paste(layer, (left, 0), layer)
    if not is_dim:
        return image
    # By way of bytes, since a matrix leaves each pixel's padding unset, and a scene would tell equal pixels apart.
    return Image.frombytes("RGB", image.size, image.convert("RGB", _MOONLIGHT).tobytes())


@lru_cache(maxsize=4)
def _sky(width: int, height: int) -> Image.Image:
    image, random = Image.new("RGB", (width, height)), Random(13)
    draw = ImageDraw.Draw(image)
    for band, colour in enumerate(_SKY):
        draw.rectangle((0, band * height // 10 * 2, width, height), colour)
    for _ in range(width // 7):
        draw.point((random.randrange(width), random.randrange(height * 3 // 5)), "#5f5f87")
    x, y, radius = round(width * 0.66), round(height * 0.2), max(3, height // 9)
    draw.circle((x, y), radius * 1.5, _HALO)
    draw.circle((x, y), radius, _MOON)
    for across, down, size in ((-0.4, -0.2, 0.22), (0.35, 0.4, 0.16), (0.3, -0.45, 0.1)):
        draw.circle((round(x + across * radius), round(y + down * radius)), round(size * radius), _CRATER)
    return image


@lru_cache(maxsize=4)
def _layer(width: int, height: int, index: int) -> Image.Image:
    """Its ends meet, so that it can go round."""
    _, share, colour, names = _LAYERS[index]
    image = Image.new("RGBA", (width, height))

    def ground(x: float) -> float:
        return height * (1 - share * (0.75 + 0.25 * math.sin(math.tau * (2 + index) * x / width + 2 * index)))

    for place, name in enumerate(names):
        x = (place + 0.5 + 0.2 * math.sin(5 * place)) * width / len(names)
        stamp(image, smooth_sprite("cemetery", name, 2 if height >= 60 else 1), x, ground(x) + 2)
    outline = [(0, height), *((x, ground(x)) for x in range(width + 1)), (width, height)]
    ImageDraw.Draw(image).polygon(outline, colour)
    return image
