"""A funfair at night. Each colour is near one of the 256 that every terminal has."""

from functools import lru_cache

from PIL import ImageColor

from kermis_protocol.looks import COLOURS, Look

Colour = tuple[int, int, int]

NIGHT = "#0d0a24"
BOOTH = "#1d1745"
RAIL = "#3a2f78"
DUSK = "#6b2a6e"
CREAM = "#fff3d6"
HAZE = "#a9a1d6"
GOLD = "#ffcf40"
RED = "#e0304a"
PINK = "#ff8fb3"
MINT = "#5fe0a0"
SKY = "#5fc8ff"

BULBS = (GOLD, PINK, SKY, MINT)
_SHADES = (
    *(SKY, PINK, MINT, "#ffa347", "#c9a0ff", "#e6e65f", "#ff7a6b", "#5fe6e0"),
    *("#8fa8ff", "#ff87e6", "#a8e66b", "#e6bf8f", "#d7d7ff", "#5fbf8f", "#d78f8f", "#87afd7"),
)
LOOK_COLOURS: dict[str, str] = dict(zip(COLOURS, _SHADES, strict=True))


def colour_of(look: Look | None) -> str:
    """Cream for someone who has no look, or a colour that only a later server knows."""
    return LOOK_COLOURS.get(look.colour, CREAM) if look else CREAM


@lru_cache(maxsize=4096)
def mix(start: str | Colour, end: str | Colour, share: float) -> Colour:
    first, second = (ImageColor.getrgb(colour) if isinstance(colour, str) else colour for colour in (start, end))
    red, green, blue = (round(first[i] + (second[i] - first[i]) * share) for i in range(3))
    return red, green, blue
