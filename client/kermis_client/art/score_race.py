"""Scores as bars for a projector: as many in large type as leave room for the rest in ordinary text."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import ImageDraw
from rich.cells import cell_len, set_cell_size

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.palette import BOOTH, CREAM, HAZE, NIGHT, colour_of, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sign_type import LINE, lines_of, set_in_type
from kermis_protocol.looks import Look

_ROW = 2
"""Pixels, for a line of ordinary text."""
_NARROWEST_COLUMN = 13
_PORTRAIT = CHARACTER_PIXELS + 2
_SCORE_WIDTH = 14


class Racer(NamedTuple):
    name: str
    look: Look
    score: int
    mark: str = ""
    """A few cells, such as the lives that are left."""
    is_out: bool = False


def draw_score_race(picture: Picture, racers: Sequence[Racer], left: int, top: int) -> None:
    """From that corner to the picture's far one, the best first."""
    width, height = picture.image.width - left, picture.image.height - top
    ranked = sorted(racers, key=lambda racer: (-racer.score, racer.is_out))
    most_columns = max(1, width // _NARROWEST_COLUMN)
    pitch = _PORTRAIT if len(ranked) * _PORTRAIT <= height and width >= 50 else LINE
    large = next(
        (n for n in range(len(ranked), 0, -1) if n * pitch + _ROW * -((n - len(ranked)) // most_columns) <= height), 0
    )
    picture.image.paste(NIGHT, (left, top, left + width, top + height))
    for index, racer in enumerate(ranked[:large]):
        _draw_bar(picture, racer, racer.score / max(1, ranked[0].score), (left, top + index * pitch, width, pitch))
    rest, rows = ranked[large:], max(1, (height - large * pitch) // _ROW)
    columns = max(1, -(-len(rest) // rows))
    rows, cells = -(-len(rest) // columns), width // columns
    for index, racer in enumerate(rest):
        column, row = divmod(index, rows)
        tail = f" {racer.mark} {racer.score:>2} " if cells >= 18 else f"{racer.score:>3} "
        text = set_cell_size(f" {racer.name}", max(0, cells - cell_len(tail))) + tail
        place = left + column * cells + cells // 2, (top + large * pitch) // _ROW + row
        picture.captions.append(Caption(*place, text, _ink(racer), NIGHT, cells))


def _draw_bar(picture: Picture, racer: Racer, share: float, box: tuple[int, int, int, int]) -> None:
    left, top, width, height = box
    draw, ink = ImageDraw.Draw(picture.image), _ink(racer)
    draw.rectangle((left, top + 1, left + width - 1, top + height - 1), BOOTH)
    draw.rectangle((left, top + 1, left + round((width - 1) * share), top + height - 1), mix(ink, NIGHT, 0.7))
    if height == _PORTRAIT:
        stamp(picture.image, character(racer.look), left + 1 + CHARACTER_PIXELS / 2, top + height)
    start, line = left + (_PORTRAIT if height == _PORTRAIT else 0) + 1, top + (height - LINE) // 2
    score_left = _write(picture, str(racer.score), CREAM, (left + width - 1 - _SCORE_WIDTH, line), _SCORE_WIDTH, 1)
    marks = cell_len(racer.mark) if width >= 50 else 0
    if marks:
        picture.captions.append(Caption(score_left - 2 - marks // 2, (line + 4) // _ROW, racer.mark, ink))
    _write(picture, racer.name, ink, (start, line), score_left - 3 - marks - start, 0)


def _write(picture: Picture, text: str, ink: str, corner: tuple[int, int], width: int, alignment: int) -> int:
    """Flush left (0) or right (1), cut short to fit, and in ordinary text if the font lacks it. Gives its left."""
    left, top = corner
    fitting = next((text[:n] for n in range(len(text), 0, -1) if len(lines_of(text[:n], width)) == 1), "")
    if fitting and lines_of(text, 1000) and (box := (letters := set_in_type(fitting, (), ink, width, 1)).getbbox()):
        letters = letters.crop((box[0], 0, box[2], LINE))
        left += alignment * (width - letters.width)
        picture.image.paste(letters, (left, top), letters)
    else:
        cells = max(1, min(width, cell_len(text)))
        picture.captions.append(Caption(left + cells // 2, (top + 4) // _ROW, text, ink, width=cells))
    return left


def _ink(racer: Racer) -> str:
    return HAZE if racer.is_out else colour_of(racer.look)
