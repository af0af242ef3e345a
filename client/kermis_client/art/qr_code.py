"""A link as a QR code. It is black on white whatever the terminal's colours, or cameras would not read it."""

from functools import lru_cache

from PIL import Image, ImageOps

_QUIET_MODULES = 4
_LEAST_QUIET_MODULES = 2


def qr_image(link: str, side: int) -> Image.Image | None:
    """The largest that fits so many pixels, with its quiet zone. None if it cannot be whole."""
    modules = _modules(link)
    scale = max(1, side // (modules.width + 2 * _QUIET_MODULES))
    border = min(_QUIET_MODULES * scale, (side - modules.width * scale) // 2)
    if border < _LEAST_QUIET_MODULES:
        return None
    return ImageOps.expand(ImageOps.scale(modules, scale, Image.Resampling.NEAREST), border, "white")


@lru_cache(maxsize=4)
def _modules(link: str) -> Image.Image:
    import segno  # late, so that the first screen does not wait for it

    matrix = segno.make_qr(link).matrix
    pixels = bytes(0 if is_dark else 255 for row in matrix for is_dark in row)
    return Image.frombytes("L", (len(matrix), len(matrix)), pixels).convert("RGB")
