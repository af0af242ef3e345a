"""Sprites and lettering, read from the text grids beside this file."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from PIL import Image, ImageColor

from kermis_client.art.palette import Colour


@cache
def _sheet(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def sprite(sheet: str, name: str, scale: int = 1) -> Image.Image:
    """Shared between callers, so do not draw on it."""
    return _paint(_sheet(sheet)["sprites"][name].split(), _sheet(sheet)["palette"], scale)


@lru_cache(maxsize=128)
def lettering(text: str, colour: str | Colour, scale: int = 1) -> Image.Image:
    """Seven pixels high. A character that the font lacks is left out."""
    glyphs = [_glyphs()[character] for character in text.upper() if character in _glyphs()] or [_glyphs()[" "]]
    return _paint([".".join(row) for row in zip(*glyphs, strict=True)], {"#": colour}, scale)


@cache
def _glyphs() -> dict[str, list[str]]:
    glyphs: dict[str, list[str]] = {}
    for characters, grid in _sheet("font").items():
        columns = zip(*(line.split() for line in grid.splitlines()), strict=True)
        glyphs.update(zip(characters, map(list, columns), strict=True))
    return glyphs


def _paint(rows: list[str], palette: dict[str, Any], scale: int) -> Image.Image:
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                colour = palette[letter]
                image.putpixel((x, y), ImageColor.getrgb(colour) if isinstance(colour, str) else colour)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
