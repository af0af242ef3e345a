"""Sprites and lettering, read from the text grids beside this file."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from PIL import Image, ImageColor

from kermis_client.art.palette import Colour


@cache
def sheet(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def sprite(sheet_name: str, name: str, scale: int = 1) -> Image.Image:
    """Shared between callers, so do not draw on it."""
    return _paint(_grid(sheet_name, name), sheet(sheet_name)["palette"], scale)


@cache
def smooth_sprite(sheet_name: str, name: str, scale: int) -> Image.Image:
    """At twice the size its slopes are rounded off, instead of becoming stairs. Shared, like `sprite`."""
    if scale % 2:
        return sprite(sheet_name, name, scale)
    return _paint(_doubled(_grid(sheet_name, name)), sheet(sheet_name)["palette"], scale // 2)


@lru_cache(maxsize=128)
def recoloured(sheet_name: str, name: str, colour: str | Colour, scale: int) -> Image.Image:
    """With `colour` wherever the grid has a #."""
    return _paint(_grid(sheet_name, name), sheet(sheet_name)["palette"] | {"#": colour}, scale)


@lru_cache(maxsize=128)
def lettering(text: str, colour: str | Colour, scale: int = 1) -> Image.Image:
    """Seven pixels high. A character that the font lacks is left out."""
    glyphs = [_glyphs()[character] for character in text.upper() if character in _glyphs()] or [_glyphs()[" "]]
    return _paint([".".join(row) for row in zip(*glyphs, strict=True)], {"#": colour}, scale)


def can_letter(text: str) -> bool:
    return all(character in _glyphs() for character in text.upper())


def glyphs_of(grids: dict[str, str]) -> dict[str, list[str]]:
    """The rows of each character. A grid's key names those that it draws, from left to right."""
    glyphs: dict[str, list[str]] = {}
    for characters, grid in grids.items():
        columns = zip(*(line.split() for line in grid.splitlines()), strict=True)
        glyphs.update(zip(characters, map(list, columns), strict=True))
    return glyphs


@cache
def _glyphs() -> dict[str, list[str]]:
    return glyphs_of(sheet("font"))


def _grid(sheet_name: str, name: str) -> list[str]:
    return str(sheet(sheet_name)["sprites"][name]).split()


def _doubled(rows: list[str]) -> list[str]:
    """A quarter of a pixel takes the colour of the two neighbours that it touches, where those form a slope."""

    def at(x: int, y: int) -> str:
        return rows[max(0, min(len(rows) - 1, y))][max(0, min(len(rows[0]) - 1, x))]

    def quarter(x: int, y: int, across: int, down: int) -> str:
        beside, above = at(x + across, y), at(x, y + down)
        is_slope = beside == above and beside not in (at(x - across, y), at(x, y - down))
        return beside if is_slope else at(x, y)

    return [
        "".join(quarter(x, y, across, down) for x in range(len(rows[0])) for across in (-1, 1))
        for y in range(len(rows))
        for down in (-1, 1)
    ]


def _paint(rows: list[str], palette: dict[str, Any], scale: int) -> Image.Image:
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                colour = palette[letter]
                image.putpixel((x, y), ImageColor.getrgb(colour) if isinstance(colour, str) else colour)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
