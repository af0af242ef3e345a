"""Any picture as a JPEG of a bounded size, without the camera's place and the other things that a file remembers."""

import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

LONGEST_SIDE = 1024
MOST_PIXELS = 64_000_000
PICTURE_ENDINGS = "png|jpe?g|jfif|gif|webp|bmp|tiff?|avif|svg|heic"
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")


class Crop(NamedTuple):
    """The share that a document cuts off each side, which may be where the answer is written."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


WHOLE = Crop()


def as_jpeg(data: bytes, crop: Crop = WHOLE) -> bytes:
    """Raises `ValueError`, which ends "the picture … "."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if crop == WHOLE:
                image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            return _encoded(image, crop)
    except Image.DecompressionBombError:
        raise ValueError(f"has more than {MOST_PIXELS // 10**6} million pixels") from None
    except MemoryError:
        raise
    except Exception as error:  # Pillow lets through whatever a damaged file makes its parsers raise
        raise ValueError("is not a PNG, JPEG, GIF or WebP that can be read: save it as one") from error


def _encoded(image: Image.Image, crop: Crop) -> bytes:
    ImageOps.exif_transpose(image, in_place=True)
    if crop != WHOLE:
        width, height = image.size
        image = image.crop((width * crop.left, height * crop.top, width * (1 - crop.right), height * (1 - crop.bottom)))
    if image.mode.startswith("I;16"):  # which `convert` would clip to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    paper.save(jpeg := BytesIO(), "JPEG", quality=85, subsampling=0)
    return jpeg.getvalue()
