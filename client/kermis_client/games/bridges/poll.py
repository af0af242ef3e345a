"""The picture of a question for all. Each answer has a road to a drawbridge, on which its votes queue up."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw
from textual.geometry import Region

from kermis_client.art.palette import CREAM, NIGHT
from kermis_client.art.picture import Picture, stamp
from kermis_client.art.sprites import recoloured, smooth_sprite
from kermis_client.games.bridges.crossing import CHOSEN_PAPER, PAPER
from kermis_client.games.bridges.emphasis import Phrase
from kermis_client.games.bridges.face import (
    EDGE,
    RIGHT_INK,
    RIGHT_PAPER,
    WRONG_INK,
    WRONG_PAPER,
    Face,
    Faces,
    Reading,
    lay_card,
    wrapped,
    write_face,
)
from kermis_client.games.bridges.landscape import ASPHALT, paint_sails
from kermis_client.games.bridges.poll_layout import Lane, PollLayout
from kermis_client.games.bridges.sky import Light, paint_sky
from kermis_client.games.bridges.timeline import Pose

_NOON = Pose(rivers=0, wrong=0, weather="fine", daylight_used=0, number=0)
_GRASS, _TULIPS = ("#5cae46", "#54a340"), ("#e8384f", "#ffd23f", "#ff8fc0")
_SIGN_BLUE, _CHOSEN_TAB, _WATER = "#1d4fa8", "#c85400", "#3f8fd0"
_PASSED_OVER, _GREY = "#e4e0d4", "#6b7385"
_RIGHT_BAR, _WRONG_BAR = "#40ff70", "#ff7a1a"


class Votes(NamedTuple):
    chosen: int | None = None
    """The player's own, or the one that they point at."""
    right: int | None = None
    spread: Sequence[int] = ()
    grown: float = 1
    """How far the bars have come since they were revealed."""
    notices: Sequence[str] = ()
    """A few characters each, for the sky."""


def poll_picture(layout: PollLayout, faces: Faces, votes: Votes, reading: Reading, now: int) -> Picture:
    size, scale, horizon, light = layout.size, layout.scale, layout.horizon, Light.of(_NOON)
    picture, polder = Picture(paint_sky(size, horizon, scale, light, _NOON, now)), _polder(layout)
    picture.image.paste(polder, (0, 0), polder)
    paint_sails(picture.image, (size[0] - 8 * scale, horizon + 1), scale, light, now)
    for option, (lane, face) in enumerate(zip(layout.lanes, faces.options, strict=True)):
        _road(picture.image, lane, option, votes, scale)
        _board(picture, layout, option, face, votes, reading)
    _card(picture, layout, faces, reading)
    for number, notice in enumerate(votes.notices if layout.is_roomy else ()):
        cells = Region(size[0] - 26, 1 + 6 * number, 23, 4)
        lay_card(picture, cells.shrink((0, 1, 0, 1)), _SIGN_BLUE, CREAM)
        write_face(picture, Face(Phrase(notice)), cells, _SIGN_BLUE, reading, most_scale=1, ink=CREAM)
    return picture


def _card(picture: Picture, layout: PollLayout, faces: Faces, reading: Reading) -> None:
    """An explanation takes the question's place, under a reminder of it."""
    cells, face = layout.card, faces.question
    lay_card(picture, cells)
    if faces.explanation:
        rows = min(
            len(wrapped(face.phrase, cells.width)),
            max(1, cells.height // (3 if face.photo or faces.explanation.photo else 2)),
        )
        write_face(picture, Face(face.phrase), cells._replace(height=rows), PAPER, reading, ink=EDGE)
        cells = cells.shrink((rows + (cells.height > rows + 1), 0, 0, 0))
        face = Face(faces.explanation.phrase, faces.explanation.photo or face.photo)
    write_face(picture, face, cells, PAPER, reading, most_scale=2 * layout.is_roomy)


def _board(picture: Picture, layout: PollLayout, option: int, face: Face, votes: Votes, reading: Reading) -> None:
    lane, draw = layout.lanes[option], ImageDraw.Draw(picture.image)
    paper, colour, label = CHOSEN_PAPER if option == votes.chosen else PAPER, _SIGN_BLUE, str(option + 1)
    if option == votes.chosen:
        colour = _CHOSEN_TAB
    if option == votes.right:
        paper, colour, label = RIGHT_PAPER, RIGHT_INK, "✓"
    elif votes.right is not None:
        paper, colour, label = (WRONG_PAPER, WRONG_INK, "✗") if option == votes.chosen else (_PASSED_OVER, _GREY, label)
    left, top, right, bottom = lane.board
    draw.rectangle(lane.board, paper)
    tab_foot = bottom if lane.canal else 2 * lane.number.bottom - 1
    draw.rectangle((left, top, lane.number.right - 1, tab_foot), colour)
    write_face(picture, Face(Phrase(label)), lane.number, colour, reading, most_scale=layout.is_roomy, ink="#ffffff")
    write_face(picture, face, lane.words, paper, reading, most_scale=layout.type_scale)
    if option < len(votes.spread):
        count = Face(Phrase(str(votes.spread[option])))
        draw.rectangle((lane.tally.x, top, right, tab_foot), NIGHT)
        write_face(picture, count, lane.tally, NIGHT, reading, most_scale=layout.is_roomy, ink=CREAM)


def _road(image: Image.Image, lane: Lane, option: int, votes: Votes, scale: int) -> None:
    draw, (left, _, right, bottom), is_right = ImageDraw.Draw(image), lane.board, option == votes.right
    top, foot = bottom + 1, bottom + 2 * scale
    if lane.canal:
        _drawbridge(draw, lane.canal, top, scale, 1 - votes.grown * is_right)
    if option < len(votes.spread) and votes.spread[option]:
        length = max(
            1, round((right - left - 10 * (scale > 1)) * votes.grown * votes.spread[option] / max(votes.spread))
        )
        draw.rectangle((left, top, left + length, foot), _RIGHT_BAR if is_right else _WRONG_BAR)
        if scale > 1:
            car = recoloured("holland", "racer", CREAM, 1)
            stamp(image, car, left + length + 2 + car.width / 2, foot + 1)


def _drawbridge(draw: ImageDraw.ImageDraw, canal: range, road: int, scale: int, lift: float) -> None:
    """From the side: a white portal with its balance beam, and the deck that hangs from that."""
    hinge, angle, length = canal.start - 1, lift * 0.6, len(canal)
    tip = hinge + length * math.cos(angle), road + scale // 2 - length * math.sin(angle)
    if scale > 1:
        pivot, reach = road - 3 * scale, (length * 0.8 * math.cos(angle / 2), length * 0.8 * math.sin(angle / 2))
        draw.line((hinge + reach[0], pivot - reach[1], *tip), "#d5dbe6")
        draw.line((hinge - reach[0] / 3, pivot + reach[1] / 3, hinge + reach[0], pivot - reach[1]), "#ffffff")
        draw.rectangle((hinge - 1, pivot, hinge, road), "#ffffff")
    draw.line((hinge, road + scale // 2, *tip), "#ffffff", scale)
    draw.line((hinge, road + scale + scale // 2, tip[0], tip[1] + scale), "#b98a55", scale)
    lamp = hinge - 2 * scale
    draw.rectangle((lamp, road - scale, lamp + scale - 1, road - 1), "#ff3030" if lift > 0.5 else _RIGHT_BAR)


@lru_cache(maxsize=2)
def _polder(layout: PollLayout) -> Image.Image:
    """Transparent above the horizon."""
    (width, height), scale, horizon = layout.size, layout.scale, layout.horizon
    image = Image.new("RGBA", layout.size)
    draw = ImageDraw.Draw(image)
    for y in range(horizon, height):
        draw.line((0, y, width, y), _GRASS[y // scale % 2])
    for row, y in enumerate(range(horizon + 1, height, 3 * scale)):
        draw.point([(x, y) for x in range(row % 2, width, 3)], _TULIPS[row % len(_TULIPS)])
    for name, across in (("houses", 0.1), ("tree", 0.27), ("church", 0.45), ("poplar", 0.6), ("farm", 0.74)):
        stamp(image, smooth_sprite("holland", name, scale), width * across, horizon + 1)
    stamp(image, smooth_sprite("holland", "mill", scale), width - 8 * scale, horizon + 1)
    for lane in layout.lanes:
        draw.rectangle((0, lane.board[3] + 1, width, lane.board[3] + 2 * scale), ASPHALT)
    if canal := layout.lanes[0].canal:
        draw.rectangle((canal.start, horizon + 1, canal.stop - 1, max(height, horizon + 1)), _WATER)
    return image
