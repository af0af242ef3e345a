"""A race for the back of a room: the clock and the calls in large type, over the leaders' panes."""

from collections.abc import Mapping

from PIL import Image

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.palette import BOOTH, CREAM, GOLD, NIGHT, RED, colour_of
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sign_type import LINE, lines_of, set_in_type
from kermis_client.art.sprites import lettering
from kermis_client.games.cemetery.director import Director
from kermis_client.games.cemetery.window import Window
from kermis_client.games.cemetery.words import seconds_left
from kermis_client.games.game_screen import Moment
from kermis_protocol.games.cemetery import CemeterySetup, CemeteryView
from kermis_protocol.looks import Look, look_of_seat
from kermis_protocol.text import minutes

_BAND = 10
_CLOCK = 30
_TALL_PANE = 34
_SMALLEST_PANE = (70, 28)
Box = tuple[int, int, int, int]


def most_panes(width: int, height: int) -> int:
    return (2 if width >= 2 * _SMALLEST_PANE[0] else 1) * (2 if height - _BAND >= 2 * _SMALLEST_PANE[1] else 1)


class Projection:
    def __init__(self, course: CemeterySetup, looks: Mapping[str, Look], director: Director) -> None:
        colours = {seat: colour_of(look) for seat, look in looks.items()}
        self._looks, self._director = looks, director
        self._windows = [Window(course, colours, is_bare=True) for _ in range(4)]

    def paint(self, moment: Moment, age_ms: int, size: tuple[int, int], names: Mapping[str, str]) -> Picture:
        picture, panes = Picture(Image.new("RGB", size, NIGHT)), self._director.panes[: most_panes(*size)]
        self._draw_band(picture, moment.view, names)
        for seat, window, box in zip(panes, self._windows, _boxes(len(panes), *size), strict=False):
            left, top, width, height = box
            pane = window.paint(moment, seat, age_ms, (width, max(2, height - _label_height(height))), names)
            picture.image.paste(pane.image, (left, top))
            picture.captions += [c._replace(column=c.column + left, row=c.row + top // 2) for c in pane.captions]
            self._label(picture, box, seat, names.get(seat, ""), moment.view.racers[seat].level)
        return picture

    def _draw_band(self, picture: Picture, view: CemeteryView, names: Mapping[str, str]) -> None:
        image, call, is_last_call = picture.image, self._director.call, view.last_call_at is not None
        if is_last_call:
            image.paste(RED, (0, 0, _CLOCK, _BAND))
            picture.captions.append(Caption(_CLOCK // 2, _BAND // 2 - 1, "LAST CALL", CREAM, RED))
        clock = str(seconds_left(view)) if is_last_call else minutes(1000 * seconds_left(view))
        stamp(image, lettering(clock, CREAM), _CLOCK / 2, _BAND - 2)
        if call:
            words, ink = f"{names.get(call.seat, '')[:12]} {call.words}", colour_of(self._looks.get(call.seat))
        elif is_last_call:
            words, ink = "LAST CALL!", GOLD
        else:
            leader = self._director.order[0]
            words = f"{names.get(leader, '')[:12]} leads" if view.racers[leader].cleared else "Roll for your lives!"
            ink = CREAM
        _write(picture, words, ink, _CLOCK, 0, image.width - _CLOCK)

    def _label(self, picture: Picture, box: Box, seat: str, name: str, level: int) -> None:
        (left, top, width, height), look = box, self._looks.get(seat) or look_of_seat(0)
        bottom, colour, words = top + height, colour_of(look), f"{name[:12]}  L{level}"
        picture.image.paste(BOOTH, (left, bottom - _label_height(height), left + width, bottom))
        if height < _TALL_PANE:
            picture.captions.append(Caption(left + width // 2, bottom // 2 - 1, words, colour, BOOTH, width))
            return
        stamp(picture.image, character(look), left + CHARACTER_PIXELS / 2 + 1, bottom)
        _write(picture, words, colour, left + CHARACTER_PIXELS + 2, bottom - LINE, width - CHARACTER_PIXELS - 2)


def _label_height(pane_height: int) -> int:
    return LINE if pane_height >= _TALL_PANE else 2


def _boxes(count: int, width: int, height: int) -> list[Box]:
    """Left, top, width and height. Of three, the last has a row to itself."""
    columns = 2 if count > 1 and width >= 2 * _SMALLEST_PANE[0] else 1
    rows = max(1, -(-count // columns))
    across, down = max(2, (width - columns + 1) // columns), max(2, (height - _BAND) // rows // 2 * 2)
    return [
        (
            index % columns * (across + 1),
            _BAND + index // columns * down,
            width if index == 2 == count - 1 else across,
            down,
        )
        for index in range(count)
    ]


def _write(picture: Picture, text: str, ink: str, left: int, top: int, room: int) -> None:
    """One line of large type, or of ordinary text if that does not fit or the font cannot spell it."""
    if len(lines_of(text, room)) == 1:
        line = set_in_type(text, (), ink, room, 1)
        picture.image.paste(line, (left, top), line)
    else:
        picture.captions.append(Caption(left + room // 2, top // 2 + 2, text, ink, width=max(1, room)))
