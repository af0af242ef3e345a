"""Words large enough for the back of a room."""

import unicodedata

from kermis_client.art.palette import NIGHT
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import can_letter, lettering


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
