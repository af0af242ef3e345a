"""Time of day and weather: the sky, and the light that it throws on the land."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from kermis_client.art.palette import CREAM, Colour, mix
from kermis_client.art.picture import stamp
from kermis_client.art.sprites import sheet, smooth_sprite, sprite
from kermis_client.games.bridges.timeline import Pose
from kermis_protocol.games.bridges import Weather

# How much of the daylight is used; then the colours overhead, at the horizon, and of the light.
_HOURS = (
    (0.0, "#2f7fe0", "#bfe6ff", "#ffffff"),
    (0.5, "#3a78d0", "#ffeec2", "#fff6e6"),
    (0.8, "#4a55a8", "#ffab5e", "#ffd9b0"),
    (0.97, "#2c2468", "#e8603c", "#c08f98"),
    (1.0, "#080a2c", "#28306e", "#7884c0"),
)
_GLOOM: dict[Weather, float] = {"fine": 0, "cloudy": 0.35, "very cloudy": 0.6, "rain": 0.8}
_CLOUD_COVER: dict[Weather, int] = {"fine": 2, "cloudy": 5, "very cloudy": 9, "rain": 12}
_LIGHT_STEPS = 40
_DUSK = 0.9
_LAMPLIGHT = "#ffd860"
_MOST_SUN_CLOUDS = 6
_SUN_ACROSS = 0.88


class Light(NamedTuple):
    """In steps, so that pictures made from it can be kept."""

    hour: float
    weather: Weather
    cheer: int
    """Up with each right answer, and down with each wrong one."""

    @classmethod
    def of(cls, pose: Pose) -> "Light":
        cheer = pose.rivers + (pose.flare > 0) - 2 * pose.wrong
        hour = min(1, math.floor(pose.daylight_used * _LIGHT_STEPS) / _LIGHT_STEPS)
        return cls(hour, pose.weather, max(-14, min(12, cheer)))

    @property
    def is_night(self) -> bool:
        return self.hour >= 1

    @lru_cache(maxsize=64)  # noqa: B019 - a Light is a small value, so the cache keeps nothing alive
    def colour(self, which: int) -> Colour:
        """0 is overhead, 1 the horizon, and 2 the light on the land."""
        later = next(i for i, hour in enumerate(_HOURS) if i and hour[0] >= self.hour)
        (start, *before), (end, *after) = _HOURS[later - 1], _HOURS[later]
        clear = mix(before[which], after[which], (self.hour - start) / (end - start))
        level = sum(clear) // 3
        grey = mix((level, level, level), "#2a3040", 0.3)
        dull = mix(clear, grey, _GLOOM[self.weather])
        return mix(
            dull, "#ffffff" if self.cheer > 0 else "#000010", abs(self.cheer) * (0.008 if self.is_night else 0.018)
        )

    @lru_cache(maxsize=256)  # noqa: B019
    def on(self, colour: str | Colour) -> Colour:
        red, green, blue = (a * b // 255 for a, b in zip(mix(colour, colour, 0), self.colour(2), strict=True))
        return red, green, blue

    def on_image(self, image: Image.Image) -> Image.Image:
        return ImageChops.multiply(image, Image.new(image.mode, image.size, self.colour(2)))

    def on_buildings(self, image: Image.Image) -> Image.Image:
        """From dusk on, their windows are lit."""
        shaded = self.on_image(image)
        if self.hour >= _DUSK:
            glass = Image.new("RGB", image.size, sheet("holland")["palette"]["b"])
            mask = ImageChops.difference(image.convert("RGB"), glass).convert("L").point(lambda off: 255 * (off == 0))
            shaded.paste(_LAMPLIGHT, mask=mask)
        return shaded


def paint_sky(size: tuple[int, int], horizon: int, scale: int, light: Light, pose: Pose, now: int) -> Image.Image:
    image = _gradient(size, horizon, light).copy()
    width = size[0]
    x, y = width * _SUN_ACROSS, 4 * scale + (horizon - 2 * scale) * light.hour
    if light.is_night:
        y = 4 * scale
        stamp(image, sprite("fair", "moon", scale), x, 2 * y)
    else:
        _sun(image, (round(x), round(y)), 3 * scale, light, pose.flare)
    cloud, random = _cloud(scale, light), Random(pose.rivers)
    for _ in range(_CLOUD_COVER[light.weather]):
        across, speed = random.random() * width, random.uniform(0.4, 1) * scale / 1000
        lane = random.uniform(4 * scale, max(5 * scale, horizon * 0.6))
        stamp(image, cloud, (across + now * speed) % (width * 0.95) - cloud.width / 2, lane)
    for number in range(min(pose.wrong, _MOST_SUN_CLOUDS)):
        on_its_way = 1 - pose.gathering if number == pose.wrong - 1 else 0
        aside, down = ((8, 5), (-8, 3), (3, 1), (-3, 5), (1, 3), (-10, 0))[number]
        stamp(image, cloud, x + (aside + 24 * on_its_way) * scale, y + down * scale)
    return image


def paint_rain(image: Image.Image, scale: int, light: Light, now: int) -> None:
    draw, random, fallen = ImageDraw.Draw(image), Random(5), now // 70 * 3 * scale
    colour = light.on("#cfe0f5")
    for _ in range(image.width * image.height // (70 * scale * scale)):
        y = (random.randrange(image.height) + fallen) % image.height
        x = (random.randrange(image.width) - y // 3) % image.width
        draw.line((x, y, x - scale // 2, y + 2 * scale - 1), colour)


@lru_cache(maxsize=8)
def _gradient(size: tuple[int, int], horizon: int, light: Light) -> Image.Image:
    image = Image.new("RGB", size)
    draw, overhead, low = ImageDraw.Draw(image), light.colour(0), light.colour(1)
    for y in range(size[1]):
        draw.line((0, y, size[0], y), mix(overhead, low, min(1, y / horizon) ** 1.5))
    if light.is_night and light.weather == "fine":
        stars = Random(2)
        for _ in range(size[0] // 3):
            draw.point(
                (stars.randrange(size[0]), stars.randrange(horizon)), mix(overhead, CREAM, stars.uniform(0.3, 1))
            )
    return image


@lru_cache(maxsize=8)
def _cloud(scale: int, light: Light) -> Image.Image:
    cloud = smooth_sprite("holland", "cloud", scale)
    shade = mix(light.colour(2), "#30343f", _GLOOM[light.weather] * 0.55)
    return ImageChops.multiply(cloud, Image.new("RGBA", cloud.size, shade))


def _sun(image: Image.Image, centre: tuple[int, int], radius: int, light: Light, flare: float) -> None:
    draw = ImageDraw.Draw(image, "RGBA")
    colour = mix(mix("#fff3a0", "#ff5a2a", light.hour**3), light.colour(1), _GLOOM[light.weather] * 0.7)
    for reach in (2, 1.5):
        draw.circle(centre, radius * reach * (1 + flare), (*colour, 45 + round(30 * flare)))
    for ray in range(12 if flare else 0):
        angle, length = ray * math.tau / 12, radius * (1 + flare * (4 if ray % 2 else 2.5))
        draw.line((*centre, centre[0] + length * math.cos(angle), centre[1] + length * math.sin(angle)), "#fff8c8")
    draw.circle(centre, radius, mix(colour, "#ffffff", flare * 0.8))
