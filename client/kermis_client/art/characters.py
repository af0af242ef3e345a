"""The characters that players pick."""

from PIL import Image

from kermis_client.art.palette import colour_of
from kermis_client.art.sprites import recoloured
from kermis_protocol.looks import CHARACTERS, Look

CHARACTER_PIXELS = 12


def character(look: Look, scale: int = 1) -> Image.Image:
    """A square in the look's colour. Shared between callers, so do not draw on it."""
    name = look.character if look.character in CHARACTERS else CHARACTERS[0]
    return recoloured("characters", name, colour_of(look), scale)
