"""A game's poster, put together from sprites as `posters.toml` says."""

from PIL import Image, ImageDraw

from kermis_client.art.fairground import scale_for
from kermis_client.art.palette import mix
from kermis_client.art.picture import stamp
from kermis_client.art.sprites import sheet, sprite

_SMALLEST = (18, 14)
_SKY_BANDS = 6


def poster_image(name: str, width: int, height: int) -> Image.Image:
    """A game that has none gets the tent."""
    posters = sheet("posters")["posters"]
    poster, scale = posters.get(name, posters["any"]), scale_for(width, height, needs=_SMALLEST)
    image = Image.new("RGB", (width, height))
    draw, (zenith, horizon), (ground, depth) = ImageDraw.Draw(image), poster["sky"], poster["ground"]
    for y in range(height):
        sky = mix(zenith, horizon, y * _SKY_BANDS // height / (_SKY_BANDS - 1))
        draw.line((0, y, width, y), ground if y >= height - depth * scale else sky)
    bottom = (height + _SMALLEST[1] * scale) // 2 if poster.get("is_centred") else height
    for sheet_name, piece, right, up in poster["pieces"]:
        stamp(image, sprite(sheet_name, piece, scale), width // 2 + right * scale, bottom - up * scale)
    return image
