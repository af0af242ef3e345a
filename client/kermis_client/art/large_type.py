"""Words large enough for the back of a room."""

import unicodedata

from kermis_client.art.fairground import garland, night_sky
from kermis_client.art.palette import CREAM, GOLD, NIGHT, PINK, seat_colour
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.qr_code import qr_image
from kermis_client.art.sprites import can_letter, lettering
from kermis_protocol.address import Address

_LINE = 10
"""Pixels from one line of the smallest large type to the next."""
_LEAST_NAME = 10


def write_large(
    picture: Picture, text: str, colour: str, centre: tuple[float, float], room: tuple[float, float]
) -> None:
    """As large as `room` allows. What the font cannot spell, or `room` cannot hold, becomes ordinary text."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    width, height = lettering(plain, colour).size
    if can_letter(plain) and (scale := int(min(room[0] // width, room[1] // height))):
        stamp(picture.image, lettering(plain, colour, scale), centre[0], centre[1] + height * scale / 2)
    else:
        picture.captions.append(
            Caption(round(centre[0]), int(centre[1]) // 2, f" {text} ", colour, NIGHT, int(room[0]))
        )


def invitation_picture(width: int, height: int, address: str, code: str, names: list[str]) -> Picture:
    picture = Picture(night_sky(width, height, starry=False))  # a star would pass for a dot
    garland(picture.image, 0, 0)
    if address:
        write_large(picture, address, CREAM, (width / 2, height * 0.2), (width - 2, height * 0.2))
    write_large(picture, code, GOLD, (width / 2, height * 0.47), (width - 2, height * 0.34))
    columns = min(6 if len(names) > 6 else 2 if len(names) <= 4 else 3, max(1, width // _LEAST_NAME))
    rows = max(1, -(-len(names) // columns))
    pitch = min(_LINE, height * 0.32 / rows)
    for index, name in enumerate(names):
        row, column = divmod(index, columns)
        in_row = min(columns, len(names) - row * columns)
        centre = width * (0.5 + (column - (in_row - 1) / 2) / columns), height * 0.68 + (row + 0.5) * pitch
        write_large(picture, name, seat_colour(index), centre, (width / columns - 2, pitch - 1))
    return picture


def scan_picture(width: int, height: int, address: Address, code: str, names: list[str]) -> Picture:
    """The invitation with its QR code on the left. Without a `code` it leads to the list of rooms."""
    qr_code = qr_image(address.link(code), min(height, width // 2))
    left = qr_code.width + min(2, height - qr_code.height) if qr_code else 0
    words = invitation_picture(width - left, height - 4, "", code or "KERMIS", names)
    host, colon, port = for_browsers(address).rpartition(":")
    if height >= 7 * _LINE and can_letter(host) and lettering(host, CREAM).width <= width - left:
        for line, text in enumerate((host, colon + port), start=1):
            write_large(words, text, CREAM, ((width - left) / 2, line * (_LINE - 1)), (width - left, _LINE))
    picture = Picture(night_sky(width, height, starry=False))
    picture.image.paste(words.image, (left, 0))
    picture.captions = [caption._replace(column=caption.column + left) for caption in words.captions]
    call = "Phones cannot reach this server" if address.is_loopback else "On the same Wi-Fi, scan or open"
    for row, text, ink in ((-2, call, PINK if address.is_loopback else GOLD), (-1, address.link(code), CREAM)):
        picture.captions.append(Caption((left + width) // 2, height // 2 + row, text, ink, width=width - left))
    if qr_code:
        picture.image.paste(qr_code, (left - qr_code.width, (height - qr_code.height) // 2))
    return picture


def for_browsers(address: Address) -> str:
    """The shortest that both a browser and `kermis join` take."""
    return address.http_url.removeprefix("http://")


def table_picture(width: int, height: int, heading: str, rows: list[tuple[int, str, str]]) -> Picture:
    """Place, name and points, for as many as fit."""
    picture = Picture(night_sky(width, height, starry=False))
    write_large(picture, heading, GOLD, (width / 2, _LINE / 2 + 1), (width - 2, _LINE - 1))
    shown = rows[: max(1, height // _LINE - 1)]
    for index, (place, name, points) in enumerate(shown):
        y, colour = _LINE * (index + 1.5) + 1, GOLD if place == 1 else CREAM
        for text, middle, share in ((str(place), 0.1, 0.16), (name, 0.47, 0.6), (points, 0.88, 0.24)):
            write_large(picture, text, colour, (width * middle, y), (width * share, _LINE - 1))
    return picture
