"""Whole sentences in letters four rows high. Unlike `large_type` it keeps case and accents, which a question needs."""

import re
import unicodedata
from functools import cache, lru_cache

from PIL import Image, ImageDraw
from rich.style import Style
from rich.text import Span

from kermis_client.art.sprites import glyphs_of, sheet

LINE = 8
"""Pixels: two for accents, five for a capital, and one below the line."""
_HIGHLIGHT = "#ffd23f"
_MOST_SCALE = 3


def largest_scale(text: str, width: int, height: int) -> int:
    """0 if it does not fit so many pixels, or has a character that the font lacks."""
    fitting = (s for s in range(_MOST_SCALE, 0, -1) if 0 < len(lines_of(text, width // s)) * LINE * s <= height)
    return next(fitting, 0)


@lru_cache(maxsize=128)
def lines_of(text: str, width: int) -> tuple[range, ...]:
    """The places in `text` of each line. There are none if it cannot be set: a word is never broken."""
    if not all(_glyph(character) for character in text.replace("\n", "")):
        return ()
    lines: list[range] = []
    for word in re.finditer(r"[^ \n]+", text):
        joined = text[lines[-1].start : word.end()] if lines else "\n"
        if "\n" not in joined and _width(joined) <= width:
            lines[-1] = range(lines[-1].start, word.end())
        elif _width(word[0]) <= width:
            lines.append(range(*word.span()))
        else:
            return ()
    return tuple(lines)


@lru_cache(maxsize=32)
def set_in_type(text: str, spans: tuple[Span, ...], ink: str, width: int, scale: int) -> Image.Image:
    """Centred lines on a clear ground. Shared between callers, so do not draw on it."""
    lines = lines_of(text, width // scale)
    image = Image.new("RGBA", (max(1, width // scale), max(1, LINE * len(lines))))
    draw = ImageDraw.Draw(image)
    for number, line in enumerate(lines):
        x = (image.width - _width(text[line.start : line.stop])) // 2
        for place in line:
            styles = (Style.parse(str(span.style)) for span in spans if span.start <= place < span.end)
            _letter(draw, _glyph(text[place]), (x, number * LINE), Style.chain(Style(color=ink), *styles))
            x += _width(text[place]) + 1
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def _letter(draw: ImageDraw.ImageDraw, glyph: tuple[str, ...], corner: tuple[int, int], style: Style) -> None:
    (x, y), width = corner, len(glyph[0])
    ink = style.color.get_truecolor().hex if style.color else None
    if style.reverse:
        draw.rectangle((x, y + 1, x + width, y + LINE - 1), _HIGHLIGHT)
    for row in [LINE - 1] * bool(style.underline) + [LINE // 2] * bool(style.strike):
        draw.line((x, y + row, x + width, y + row), "#e02828")
    draw.point([(x + i, y + j) for j, row in enumerate(glyph) for i, dot in enumerate(row) if dot == "#"], ink)


def _width(text: str) -> int:
    return sum(len(_glyph(character)[0]) + 1 for character in text) - 1


@lru_cache(maxsize=512)
def _glyph(character: str) -> tuple[str, ...]:
    """Empty if the font lacks it."""
    letter, *accents = list(unicodedata.normalize("NFD", character))
    rows = _glyphs("letters").get("ı" if accents and letter == "i" else letter)
    if rows is None or len(accents) > 1:
        return ()
    if not accents:
        return ("." * len(rows[0]),) * 2 + tuple(rows)
    if accents == ["\N{COMBINING CEDILLA}"]:
        return (*_glyph(letter)[:-1], "#".center(len(rows[0]), "."))
    above = _glyphs("accents").get(accents[0])
    return tuple(row.center(max(3, len(rows[0])), ".") for row in (*above, *rows)) if above else ()


@cache
def _glyphs(part: str) -> dict[str, list[str]]:
    return glyphs_of(sheet("sign_type")[part])
