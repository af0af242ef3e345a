"""A real decoder, pointed at what a terminal shows."""

import zxingcpp
from PIL import Image, ImageOps
from textual._context import visible_screen_stack

LIGHT, DARK = "white", "black"
_CELL_PIXELS = (8, 16)


def scan(rows, background):
    """The links in rows of (character, ink, paper). A colour of None is the terminal's own, as is all around it."""
    ink_of_terminal = DARK if background == LIGHT else LIGHT
    image = Image.new("RGB", (max(map(len, rows)), 2 * len(rows)), background)
    for y, row in enumerate(rows):
        for x, (character, ink, paper) in enumerate(row):
            image.paste(paper or background, (x, 2 * y, x + 1, 2 * y + 2))
            if character == "▀":
                image.paste(ink or ink_of_terminal, (x, 2 * y, x + 1, 2 * y + 1))
    image = image.resize((image.width * _CELL_PIXELS[0], len(rows) * _CELL_PIXELS[1]), Image.Resampling.NEAREST)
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

    return [
        [
            (each, style and hex_of(style.color), style and hex_of(style.bgcolor))
            for text, style, _ in strip
            for each in text
        ]
        for strip in strips_of(app)
    ]


def cells_of_emulator(screen):
    def hex_of(colour):
        return None if colour == "default" else f"#{colour}"

    rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
    return [[(cell.data, hex_of(cell.fg), hex_of(cell.bg)) for cell in row] for row in rows]
