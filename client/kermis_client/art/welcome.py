"""What a projector shows while people come in: the QR code, the room's code, and who has arrived."""

from collections.abc import Sequence

from kermis_client.art.crowd import Figure, draw_crowd
from kermis_client.art.fairground import night_sky, scale_for, sign
from kermis_client.art.palette import CREAM, GOLD, HAZE, NIGHT, PINK
from kermis_client.art.picture import Box, Caption, Picture
from kermis_client.art.qr_code import qr_image
from kermis_client.art.sign_type import LINE
from kermis_client.art.words import write_words
from kermis_protocol.address import Address


def welcome_picture(
    width: int, height: int, address: Address | str, code: str, people: Sequence[Figure] = (), hop: int = 0
) -> Picture:
    """An address that is only a text is for terminals, and gets no QR code. Without `code` it leads to the rooms."""
    picture, left = Picture(night_sky(width, height, starry=False)), 0  # a star would pass for a dot
    if isinstance(address, Address) and (qr_code := qr_image(address.link(code), min(height, width // 2))):
        margin = min(2, height - qr_code.height)
        picture.image.paste(qr_code, (margin, (height - qr_code.height) // 2))
        left = margin + qr_code.width
    box = Box(left, 0, width - left, height)
    scale = scale_for(box.width, height, needs=(36 if code else 46, 36))
    top = sign(picture.image, code or "KERMIS", (box.centre, 7 * scale), scale, 0) // 2 * 2 + 2
    if isinstance(address, Address):
        call = "Phones cannot reach this server" if address.is_loopback else "On the same Wi-Fi, scan or open"
        lines = [(call, PINK if address.is_loopback else GOLD), (address.link(code), CREAM)]
    else:
        lines = [(f"kermis join {address} {code}".strip(), CREAM)]
    for text, ink in lines:
        picture.captions.append(Caption(box.centre, top // 2, text, ink, NIGHT, box.width))
        top += 2
    if height >= 8 * LINE:
        write_words(picture, for_browsers(address), HAZE, Box(left, top, box.width, LINE))
        top += LINE
    draw_crowd(picture, people, Box(left, top, box.width, height - top), is_grand=True, hop=hop)
    return picture


def for_browsers(address: Address | str) -> str:
    """The shortest that both a browser and `kermis join` take."""
    return address.http_url.removeprefix("http://") if isinstance(address, Address) else address
