"""The river scene: bridges, barriers, the boat and the car."""

import math

from PIL import Image, ImageDraw

from kermis_client.art.palette import GOLD, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import smooth_sprite
from kermis_client.games.bridges.landscape import land, paint_life
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.sky import Light, paint_rain, paint_sky
from kermis_client.games.bridges.timeline import Pose

PAPER, INK = "#fffaeb", "#1c1c30"
CHOSEN_PAPER = "#ffe98a"
DIP = 2
_DECK, _SEAM = "#b98a55", "#8f6538"
_FRAME = "#1f5c46"
_FLAG = "#ff7a1a"
_CAR_LAMPS = ((2, 4), (14, 16))
_CAR_LAMP_ROWS = (6, 7)


def crossing_picture(layout: Layout, pose: Pose, number: int, selected: int | None, now: int) -> Picture:
    """Without the card and the words on the bridges. `number` is the landscape's."""
    light = Light.of(pose)
    image = paint_sky(layout.size, layout.horizon, layout.scale, light, pose, now)
    picture, ground = Picture(image), land(layout, number, light)
    image.paste(ground, (0, 0), ground)
    paint_life(image, layout, number, light, now)
    if pose.boat is not None:
        _boat(picture, layout, pose, light)
    for bridge in range(layout.bridges):
        _bridge(image, layout, bridge, pose.lift, light, is_selected=bridge == selected, is_blank=bool(pose.ending))
    if pose.drive > 1.15:
        _car(image, layout, pose, light, now)
    for bridge in range(layout.bridges):
        _barrier(image, layout, bridge, pose.barrier if bridge == pose.opened else 0, light)
    if pose.drive <= 1.15:
        _car(image, layout, pose, light, now)
    if light.weather == "rain":
        paint_rain(image, layout.scale, light, now)
    for bridge in (
        range(layout.bridges) if pose.lift == 1 and not pose.ending else ()
    ):  # dry, so that the words can be read
        _bridge(image, layout, bridge, 1, light, is_selected=bridge == selected, is_blank=False)
    return picture


def lit_car(scale: int, light: Light, lamps: str | None) -> Image.Image:
    car = light.on_image(smooth_sprite("holland", "car", scale))
    for left, right in _CAR_LAMPS if lamps else ():
        box = (left * scale, _CAR_LAMP_ROWS[0] * scale, (right + 1) * scale - 1, (_CAR_LAMP_ROWS[1] + 1) * scale - 1)
        ImageDraw.Draw(car).rectangle(box, lamps)
    return car


def _boat(picture: Picture, layout: Layout, pose: Pose, light: Light) -> None:
    """Its mast is tall enough for the flag to clear the raised bridges."""
    scale, boat = layout.scale, light.on_image(smooth_sprite("holland", "boat", layout.scale))
    x = round((pose.boat or 0) * (layout.width + boat.width) - boat.width / 2)
    waterline = layout.near_bank - 2 * scale - (scale > 1) * 2 * scale
    mast, row = x - scale, max(0, min(layout.raised(0)[1] - 2, waterline - 13 * scale) // 2 - scale)
    draw = ImageDraw.Draw(picture.image)
    draw.rectangle((mast, 2 * row - scale, mast + scale - 1, waterline - 4 * scale), light.on("#4f3520"))
    stamp(picture.image, boat, x, waterline)
    draw.rectangle((mast - 6 * scale, 2 * row - scale, mast - 1, 2 * row + 1 + scale), _FLAG)
    if 2 <= (column := mast - 3 * scale) < layout.width - 1:
        picture.captions.append(Caption(column, row, str(pose.number), INK, _FLAG))


def _bridge(
    image: Image.Image, layout: Layout, bridge: int, lift: float, light: Light, *, is_selected: bool, is_blank: bool
) -> None:
    """It is hinged on our bank, so its road becomes the signboard."""
    left, top, right, bottom = layout.raised(bridge)
    far_middle = layout.lane(bridge, layout.far_bank)
    far_half = layout.bridge_width * layout.nearness(layout.far_bank) / 2

    def lifted(down: float, up: float) -> int:
        return round(down + (up - down) * lift)

    tip = lifted(layout.far_bank, top + DIP * is_selected)
    tip_left, tip_right = lifted(far_middle - far_half, left), lifted(far_middle + far_half, right)
    paper = light.on(_DECK) if is_blank else CHOSEN_PAPER if is_selected else PAPER
    frame = GOLD if is_selected and lift == 1 else light.on(mix("#f0f0f0", _FRAME, lift))
    draw = ImageDraw.Draw(image)
    draw.polygon(
        [(left, bottom), (tip_left, tip), (tip_right, tip), (right, bottom)], mix(light.on(_DECK), paper, lift**3)
    )
    for y in range(bottom - 1, tip, -2 * layout.scale) if lift < 0.7 or is_blank else ():
        along = (bottom - y) / (bottom - tip)
        draw.line((left + (tip_left - left) * along, y, right + (tip_right - right) * along, y), light.on(_SEAM))
    for edge in ((left, bottom, tip_left, tip), (right, bottom, tip_right, tip)):
        draw.line(edge, frame)
    if lift < 0.5:
        return
    draw.line((left, bottom, right, bottom), frame)
    for x in range(tip_left, tip_right + 1):
        stripe = "#d93636" if (x - tip_left) // (2 * layout.scale) % 2 == 0 else "#ffffff"
        draw.line((x, tip, x, tip + layout.scale - 1), stripe if is_selected else light.on(stripe))


def _barrier(image: Image.Image, layout: Layout, bridge: int, opened: float, light: Light) -> None:
    left, _, right, _ = layout.raised(bridge)
    scale, draw = layout.scale, ImageDraw.Draw(image)
    post, towards = (left - scale, 1) if bridge < layout.bridges / 2 else (right + 1, -1)
    y, angle = layout.near_bank + scale, opened * 1.35
    for along in range(layout.bridge_width):
        x, up = round(post + towards * along * math.cos(angle)), round(y - along * math.sin(angle))
        colour = "#ffffff" if along // (3 * scale) % 2 else "#e02828"
        draw.rectangle((x, up, x + scale - 1, up + scale - 1), mix(colour, light.on(colour), 0.5))
    draw.rectangle((post, y - 2 * scale, post + scale - 1, y + 3 * scale - 1), light.on("#30303c"))
    draw.rectangle((post, y - 3 * scale, post + scale - 1, y - 2 * scale - 1), "#40ff70" if opened > 0.3 else "#ff3030")


def _car(image: Image.Image, layout: Layout, pose: Pose, light: Light, now: int) -> None:
    scale, stop_line = layout.scale, layout.near_bank + 6 * layout.scale
    # At each whole value of `drive` from -1 on: where its wheels are, and how large it is.
    stops = [
        (layout.height + 13 * scale, 1.15),
        (layout.height, 1),
        (stop_line, 0.72),
        (layout.far_bank, 0.4),
        (layout.horizon, 0.08),
    ]
    leg = min(3, int(pose.drive + 1))
    y, size = (a + (b - a) * (pose.drive + 1 - leg) for a, b in zip(stops[leg], stops[leg + 1], strict=True))
    lamps = "#ffffff" if pose.is_reversing else "#ff3030" if light.is_night or pose.drive == 1 else None
    if pose.ending:
        lamps = "#ffd23f" if now // 450 % 2 else None
    car = lit_car(scale, light, lamps)
    if size != 1:
        car = car.resize((max(1, round(car.width * size)), max(1, round(car.height * size))), Image.Resampling.BOX)
    if pose.drive > 2:
        car.putalpha(car.getchannel("A").point(lambda alpha: round(alpha * (3 - pose.drive))))
    x = layout.lane(pose.chosen, min(y, layout.near_bank)) if pose.drive >= 1 else layout.middle
    if 0 < pose.drive < 1:
        x += (layout.lane(pose.chosen, layout.near_bank) - x) * pose.drive
    if pose.is_reversing:
        glow = (x - car.width * 0.7, y - 3 * scale, x + car.width * 0.7, y + 4 * scale)
        ImageDraw.Draw(image, "RGBA").ellipse(glow, (255, 255, 255, 70))
    stamp(image, car, x, y)
