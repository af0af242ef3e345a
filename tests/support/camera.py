"""A real decoder, pointed at what a terminal shows."""

from functools import cache

import zxingcpp
from PIL import Image, ImageColor, ImageOps
from textual._context import visible_screen_stack

LIGHT, DARK = "white", "black"
_CELL_PIXELS = (8, 16)


@cache
def _rgb(colour):
    return bytes(ImageColor.getrgb(colour))


def scan(rows, background):
    """The links in rows of (character, ink, paper). A colour of None is the terminal's own, as is all around it."""
    ink_of_terminal = DARK if background == LIGHT else LIGHT
    width, pixels = max(map(len, rows)), []
    for row in rows:
        lower = [paper or background for _, _, paper in row]
        upper = [ink or ink_of_terminal if each == "▀" else paper or background for each, ink, paper in row]
        margin = [background] * (width - len(row))
        pixels += upper + margin + lower + margin
    image = Image.frombytes("RGB", (width, 2 * len(rows)), b"".join(map(_rgb, pixels)))
    image = image.convert("L").resize((width * _CELL_PIXELS[0], len(rows) * _CELL_PIXELS[1]), Image.Resampling.NEAREST)
    codes = zxingcpp.read_barcodes(
        ImageOps.expand(image, 40, background), zxingcpp.BarcodeFormat.QRCode, try_invert=False
    )
    return [code.text for code in codes]


def links_in(rows):
    """Those that scan on a light terminal and on a dark one."""
    return [link for link in scan(rows, LIGHT) if link in scan(rows, DARK)] if rows else []


def strips_of(app):
    """With the screens behind a dialog, as Textual draws: it keeps what is drawn here, a blank backdrop too."""
    visible_screen_stack.set(app._background_screens)
    return app.screen._compositor.render_strips()


def cells_of_app(app):
    def hex_of(colour):
        return colour.get_truecolor().hex if colour and not colour.is_default else None

    def cells_of(text, style, _):
        colours = style and hex_of(style.color), style and hex_of(style.bgcolor)
        return [(each, *colours) for each in text]

    return [[cell for segment in strip for cell in cells_of(*segment)] for strip in strips_of(app)]


def cells_of_emulator(screen):
    def hex_of(colour):
        return None if colour == "default" else f"#{colour}"

    rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
    return [[(cell.data, hex_of(cell.fg), hex_of(cell.bg)) for cell in row] for row in rows]
