"""The four ways in which a drive ends."""

import math
from dataclasses import replace

from PIL import Image, ImageDraw

from kermis_client.art.fairground import wheel
from kermis_client.art.palette import CREAM, GOLD, NIGHT, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import smooth_sprite
from kermis_client.games.bridges.crossing import crossing_picture, lit_car
from kermis_client.games.bridges.landscape import paint_ripples, paint_water
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.sky import Light, paint_rain, paint_sky
from kermis_client.games.bridges.timeline import Pose
from kermis_protocol.games.bridges import Ending

VERDICTS: dict[Ending, str] = {
    "fine": "Scheveningen, in glorious sunshine!",
    "bad": "Scheveningen! Pity about the weather.",
    "night": "Scheveningen by night. The chip stall has closed.",
    "stranded": "Stranded, with an empty tank.",
}
_HANDED_IN = "Scheveningen! The test is handed in."


def ending_picture(layout: Layout, pose: Pose, number: int, now: int, *, is_test: bool = False) -> Picture:
    picture = _stranded(layout, pose, number, now) if pose.ending == "stranded" else Picture(_beach(layout, pose, now))
    verdict = "The drive ends here." if pose.is_cut_short else VERDICTS[pose.ending or "fine"]
    if is_test:
        stopped = "The test ends here." if pose.is_cut_short else "Time is up."
        verdict = f"{stopped} The answers so far count." if pose.ending == "stranded" else _HANDED_IN
    picture.captions.append(Caption(layout.width // 2, 1, f"  {verdict}  ", GOLD, NIGHT))
    return picture


def _stranded(layout: Layout, pose: Pose, number: int, now: int) -> Picture:
    pose = replace(pose, chosen=layout.bridges - 1, drive=0.55, wrong=0)
    picture = crossing_picture(layout, pose, number, None, now)
    walker = smooth_sprite("holland", "walker", layout.scale)
    stamp(picture.image, walker, layout.width * 0.42, layout.height - layout.scale - now // 400 % 2)
    return picture


def _beach(layout: Layout, pose: Pose, now: int) -> Image.Image:
    if pose.ending == "fine":
        pose = replace(pose, wrong=0, flare=0.2)
    light, scale, (width, height) = Light.of(pose), layout.scale, layout.size
    horizon, shore = round(height * 0.45), round(height * 0.68)
    image = paint_sky(layout.size, horizon, scale, light, pose, now)
    coast = light.on_buildings(_coast(layout, horizon, shore, is_sunny=pose.ending == "fine", now=now))
    image.paste(coast, (0, 0), coast)
    wheel(ImageDraw.Draw(image), width * 0.68, horizon + 2 * scale, 7 * scale, now // 400 if light.is_night else 0)
    if light.is_night:
        _beam(image, (width * 0.05, shore - 9.5 * scale), now)
    car = lit_car(scale, light, "#ff3030" if light.is_night else None)
    stamp(image, car, width / 2, height - scale + (1 - pose.drive) ** 2 * 14 * scale)
    if pose.ending == "fine":
        for gull in range(3):
            x = (width * (0.15 + 0.2 * gull) + now // 120) % width
            stamp(image, smooth_sprite("holland", "gull", scale), x, (7 + 2 * gull + (now // 400 + gull) % 2) * scale)
    if light.weather == "rain":
        paint_rain(image, scale, light, now)
    return image


def _coast(layout: Layout, horizon: int, shore: int, *, is_sunny: bool, now: int) -> Image.Image:
    (width, height), scale = layout.size, layout.scale
    image = Image.new("RGBA", layout.size)
    draw = ImageDraw.Draw(image)
    paint_water(image, horizon, shore + 2 * scale)
    paint_ripples(image, range(horizon + 1, shore - scale), scale, Light(0, "fine", 0), now)
    for x in range(width):
        surf = round(shore + scale * math.sin(x / (5 * scale) + now // 250 / 2))
        draw.line((x, surf, x, surf + scale - 1), "#ffffff")
        draw.line((x, surf + scale, x, shore + 3 * scale), "#c9b070")
    for y in range(shore + 3 * scale, height):
        draw.line((0, y, width, y), mix("#e8d49a", "#f7e6b0", (y - shore) / (height - shore)))
    deck = horizon + 2 * scale
    draw.rectangle((width * 0.56, deck, width, deck + scale - 1), "#f0f0f0")
    for x in range(round(width * 0.57), width, 4 * scale):
        draw.rectangle((x, deck + scale, x + scale - 1, deck + 4 * scale), "#4a5060")
    shade = "parasol" if is_sunny else "furled"
    for name, across, bottom in (
        ("lighthouse", 0.05, shore + scale),
        ("hotel", 0.22, shore + 2 * scale),
        ("dune", 0.06, shore + 4 * scale),
        (shade, 0.74, height - 4 * scale),
        (shade, 0.9, height - scale),
        (shade, 0.2, height - scale),
    ):
        stamp(image, smooth_sprite("holland", name, scale), width * across, bottom)
    return image


def _beam(image: Image.Image, lamp: tuple[float, float], now: int) -> None:
    reach = image.width * 0.6 * math.sin(now // 100 / 9)
    spread = image.height / 12
    draw = ImageDraw.Draw(image, "RGBA")
    draw.polygon([lamp, (lamp[0] + reach, lamp[1] - 2 * spread), (lamp[0] + reach, lamp[1])], (255, 240, 170, 80))
    draw.circle(lamp, image.height / 30, CREAM)
