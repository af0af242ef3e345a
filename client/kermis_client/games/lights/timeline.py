"""Everyone's press of a round on one line, from early to late."""

import math
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.palette import BOOTH, CREAM, MINT, NIGHT, PINK, colour_of, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_protocol.games.lights import LightsView, Press
from kermis_protocol.looks import Look

WINDOW = 0.5
"""The share of the line that stands for the target's time."""
_GAP = 0.04
_WIDEST_TAG = 9
_NAMED = CHARACTER_PIXELS + 2
_TIGHTEST = 8
"""Pixels from one lane to the next, at which a face still shows above the one in front."""


def place_of(press: Press, window_ms: int) -> float:
    """From -1 to 1. A catch lies within the window and a miss clearly outside, squeezed more the wider it is."""
    halves = 2 * (press.late_ms or 0) / window_ms
    if press.verdict == "win":
        return WINDOW * max(-1, min(1, halves))
    beyond = max(0, abs(halves) - 1)
    return math.copysign(WINDOW + _GAP + (1 - WINDOW - _GAP) * beyond / (beyond + 1), halves)


def lanes_of(places: Sequence[float], width: float) -> list[int]:
    """For each in turn, the lowest in which something of that width overlaps nothing."""
    lanes: list[int] = []
    for place in places:
        taken = {lane for other, lane in zip(places, lanes, strict=False) if abs(other - place) < width}
        lanes.append(min(set(range(len(taken) + 1)) - taken))
    return lanes


def timeline_picture(
    width: int, height: int, view: LightsView, looks: Mapping[str, Look], names: Mapping[str, str]
) -> Picture:
    """With characters if they can all be seen, and otherwise with the first letters of names."""
    picture, half, floor = Picture(Image.new("RGB", (width, height), NIGHT)), (width - CHARACTER_PIXELS) / 2, height - 2
    draw, middle = ImageDraw.Draw(picture.image), width // 2
    draw.rectangle((0, 0, width - 2, floor), BOOTH)
    draw.rectangle((middle - half * WINDOW, 0, middle + half * WINDOW, floor), mix(MINT, NIGHT, 0.72))
    draw.line((middle, 0, middle, floor), mix(MINT, NIGHT, 0.4))
    draw.rectangle((0, floor, width - 2, height), PINK)
    draw.rectangle((middle - half * WINDOW, floor, middle + half * WINDOW, height), MINT)
    for column, word in ((width // 8, "early"), (middle, "caught"), (width - width // 8, "late")):
        picture.captions.append(Caption(column, floor // 2, word, NIGHT))
    presses = {seat: press for seat, press in view.presses.items() if press.late_ms is not None and seat in looks}
    seats = sorted(presses, key=lambda seat: abs(presses[seat].late_ms or 0))
    columns = [middle + round(half * place_of(presses[seat], view.window_ms)) for seat in seats]
    lanes = lanes_of(columns, CHARACTER_PIXELS)
    pitch = min(_NAMED, (floor - _NAMED) // max([1, *lanes]) // 2 * 2)
    if pitch >= _TIGHTEST:
        for lane, seat, column in sorted(zip(lanes, seats, columns, strict=True), reverse=True):
            stamp(picture.image, character(looks[seat]), column, floor - 2 - lane * pitch)
            row = (floor - lane * pitch) // 2 - 1
            picture.captions.append(Caption(column, row, names[seat], CREAM, NIGHT, CHARACTER_PIXELS - 1))
        return picture
    cells = next((n for n in range(_WIDEST_TAG, 1, -1) if max(lanes_of(columns, n + 1), default=0) < floor // 2), 1)
    for seat, column, lane in zip(seats, columns, lanes_of(columns, cells + 1), strict=True):
        tag = names[seat][:cells].center(cells)
        picture.captions.append(Caption(column, floor // 2 - 1 - lane, tag, NIGHT, colour_of(looks[seat]), cells))
    return picture
