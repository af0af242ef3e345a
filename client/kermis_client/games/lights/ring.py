"""The ring of eight lights, laid out and coloured like those of the STM32F3 Discovery."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from kermis_client.art.palette import CREAM, HAZE, NIGHT, RAIL, Colour, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import lettering
from kermis_protocol.games.lights import LightsView, Press

CLOCKWISE = (0, 2, 4, 6, 7, 5, 3, 1)
_COLOURS = ("#ff4050", "#ffa030", "#40e070", "#40a0ff")
_BLINK_MS = 180
_GLOW_STEPS = 5
_LETTERING_FROM = 6


@dataclass(frozen=True)
class Ring:
    """Everything that the picture depends on."""

    lit: frozenset[int]
    target: int
    figure: str = ""
    """Large, in the middle."""
    caption: str = ""
    ink: str = CREAM
    marks: tuple[tuple[int, str], ...] = ()
    """For each press that is shown, its light and its player's colour."""


def lit_at(view: LightsView, press: Press | None, now: int, *, animated: bool) -> frozenset[int]:
    """After a win all blink twice together, and after anything else only the target stays lit."""
    if press is None:
        return frozenset([view.light_at(now)] if view.starts_at <= now < view.ends_at else [])
    if press.verdict != "win":
        return frozenset([view.target])
    is_on = not animated or (now - (press.at or 0)) // _BLINK_MS in (1, 3)
    return frozenset(range(8) if is_on else [])


def ring_picture(width: int, height: int, ring: Ring) -> Picture:
    radius = max(2, min(width, height - 2) * 0.39)
    size = max(2, round(radius * 0.22))
    picture = Picture(_stage(width, height, radius).copy())
    places = {light: _on_ring(width, height, radius, index / 8) for index, light in enumerate(CLOCKWISE)}
    for light in ring.lit:
        glow, (x, y) = _glow(_colour(light), size), places[light]
        box = (x - glow.width // 2, y - glow.height // 2, x + glow.width // 2, y + glow.height // 2)
        picture.image.paste(ImageChops.screen(picture.image.crop(box), glow), box)
    draw = ImageDraw.Draw(picture.image)
    for light, (x, y) in places.items():
        is_lit = light in ring.lit
        fill = mix(_colour(light), "#ffffff", 0.35) if is_lit else mix(_colour(light), NIGHT, 0.75)
        if light == ring.target:  # a square in a frame, where the others are round
            draw.rectangle((x - size, y - size, x + size, y + size - 1), fill, outline=CREAM)
        else:
            draw.rounded_rectangle((x - size, y - size, x + size, y + size - 1), size - 1, fill)
        ink = NIGHT if is_lit else CREAM
        if size >= _LETTERING_FROM:
            stamp(picture.image, lettering(str(light), ink), x + 0.5, y + 3)
        else:
            picture.captions.append(Caption(x, y // 2, str(light), ink))
    _mark_presses(draw, ring, (width, height), radius - size - 2)
    if ring.figure:
        letters = lettering(ring.figure, ring.ink, 2 if radius >= 26 else 1)
        stamp(picture.image, letters, width / 2, height // 2 + letters.height // 2 - 2)
    if ring.caption:
        row = (height // 2 + letters.height // 2) // 2 if ring.figure else height // 4
        picture.captions.append(Caption(width // 2, row, ring.caption, ring.ink))
    return picture


def _colour(light: int) -> str:
    return _COLOURS[CLOCKWISE.index(light) % len(_COLOURS)]


def _on_ring(width: int, height: int, radius: float, turns: float) -> tuple[int, int]:
    """On an odd row of pixels, so that a light's number sits in its middle."""
    angle = turns * math.tau
    return round(width / 2 + radius * math.sin(angle)), round(height / 2 - radius * math.cos(angle)) // 2 * 2 + 1


def _mark_presses(draw: ImageDraw.ImageDraw, ring: Ring, size: tuple[int, int], radius: float) -> None:
    """A dot for each, in rows of five on the inside of its light."""
    dot = 1 + (radius >= 20)
    for light in CLOCKWISE:
        colours = [colour for pressed, colour in ring.marks if pressed == light]
        for number, colour in enumerate(colours):
            row, place = divmod(number, 5)
            aside = (place - (min(5, len(colours) - 5 * row) - 1) / 2) * (dot + 0.6) / max(1, radius) / math.tau
            x, y = _on_ring(*size, radius - row * (dot + 1), CLOCKWISE.index(light) / 8 + aside)
            draw.rectangle((x, y - dot + 1, x + dot - 1, y), colour)


@lru_cache(maxsize=4)
def _stage(width: int, height: int, radius: float) -> Image.Image:
    image = Image.new("RGB", (width, height), NIGHT)
    draw, centre = ImageDraw.Draw(image), (width // 2, height // 2)
    reach = width + height
    for ray in range(0, 360, 30):  # a fairground wheel's painted rays
        draw.pieslice(
            (centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach), ray, ray + 15, "#17113a"
        )
    draw.circle(centre, radius * 1.3, mix(NIGHT, RAIL, 0.25), outline=mix(RAIL, HAZE, 0.2))
    draw.circle(centre, radius, outline=RAIL)
    return image


@lru_cache(maxsize=16)
def _glow(colour: str | Colour, size: int) -> Image.Image:
    reach = round(size * 2.6)
    image = Image.new("RGB", (2 * reach, 2 * reach))
    for step in range(_GLOW_STEPS):
        inward = step / _GLOW_STEPS
        shade = mix("#000000", colour, 0.12 + 0.75 * inward**2)
        ImageDraw.Draw(image).circle((reach, reach - 0.5), reach - (reach - size) * inward, shade)
    return image
