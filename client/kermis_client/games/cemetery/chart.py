"""The map of a level that is larger than a window."""

from PIL import Image, ImageDraw

from kermis_client.art.picture import Caption, Picture
from kermis_client.games.cemetery import props
from kermis_client.games.cemetery.camera import Lens
from kermis_client.games.cemetery.drawing import Instant, living_balls
from kermis_client.games.cemetery.props import BALL, BRASS
from kermis_protocol.games.cemetery_level import Bar, Level, Point

_SHARE_ACROSS, _SHARE_DOWN = 0.33, 0.4
_PAPER, _IN_VIEW, _WALL, _EDGE = "#000000", "#1c1c3a", "#5f5faf", "#3a2f78"
_SPIKES, _PORTAL = "#870000", "#d787ff"
_WIDE = 45


def draw_chart(picture: Picture, lens: Lens, level: Level, instant: Instant) -> None:
    """In the top right corner, or the top left while a ball is near. What the window shows is a shade lighter.

    The ball, the buttons and the portal are characters, which stay sharp where two pixels would be a smudge.
    """
    image, racer = picture.image, instant.racer
    scale = min(_SHARE_ACROSS * image.width / level.width, _SHARE_DOWN * image.height / level.height)
    width, height = round(level.width * scale) + 2, 2 * round(level.height * scale / 2) + 2
    balls = [(ball.x / 10, ball.y / 10) for ball in living_balls(racer)]
    margin = 5 * lens.scale
    is_in_the_way = any(
        x > image.width - width - margin and y < height + margin for x, y in (lens.pixel(*ball) for ball in balls)
    )
    left, small = 0 if is_in_the_way else image.width - width, Lens(scale, -1, -1)

    chart = Image.new("RGB", (width, height), _PAPER)
    draw = ImageDraw.Draw(chart)
    draw.rectangle((small.pixel(*lens.place(0, 0)), small.pixel(*lens.place(*image.size))), _IN_VIEW)
    for colour, bar in _bars(level, instant):
        draw.line([small.pixel(*end) for end in bar], colour)
    image.paste(_EDGE, (left - 1, 0, left + width + 1, height + 1))
    image.paste(chart, (left, 0))
    for mark, ink, _, place in _marks(level, instant, balls):
        x, y = small.pixel(*place)
        text = f" {mark} " if width >= _WIDE else mark
        picture.captions.append(Caption(left + _within(x, width), _within(y, height) // 2, text, _PAPER, ink))


def name_the_marks(picture: Picture, lens: Lens, level: Level, instant: Instant) -> None:
    """Over a picture of the whole level, so that the map's characters are known when it begins."""
    balls = [(ball.x / 10, ball.y / 10) for ball in living_balls(instant.racer)]
    for mark, ink, name, (x, y) in _marks(level, instant, balls[:1]):
        column, line = lens.pixel(x, y + 10)
        column = max(5, min(picture.image.width - 6, round(column)))
        picture.captions.append(
            Caption(column, _within(line + 1, picture.image.height) // 2, f" {mark} {name} ", _PAPER, ink)
        )


def _marks(level: Level, instant: Instant, balls: list[Point]) -> list[tuple[str, str, str, Point]]:
    buttons = [(b.x, b.y) for number, b in enumerate(level.buttons, 1) if number not in instant.racer.pressed]
    return [
        *(("♦", BRASS, "button", place) for place in buttons),
        ("@", _PORTAL, "portal", (level.portal.x, level.portal.y)),
        *(("●", BALL, "ball", place) for place in balls),
    ]


def _bars(level: Level, instant: Instant) -> list[tuple[str, Bar]]:
    bars = [(_SPIKES, spikes.bar) for spikes in level.spikes]
    bars += [(BRASS if w.until or w.after else _WALL, w.bar) for w in level.walls if w.stands(instant.racer.pressed)]
    for p in level.platforms:
        (x0, y0), (x1, y1) = props.platform_bars(p, p.degrees(instant.turn))[0]
        bars.append((props.platform_colour(p), ((p.x + x0, p.y + y0), (p.x + x1, p.y + y1))))
    return bars


def _within(position: float, length: int) -> int:
    return max(0, min(length - 1, int(position)))
