"""People standing together, each as their character."""

from collections.abc import Sequence
from typing import NamedTuple

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.fairground import fairground, garland, night_sky, scale_for, sign
from kermis_client.art.palette import CREAM, NIGHT, colour_of
from kermis_client.art.picture import Box, Caption, Picture, stamp
from kermis_client.art.sign_type import LINE
from kermis_client.art.words import write_words
from kermis_protocol.looks import Look

_TEXT = 2
_LAYOUTS = ((3, 44, LINE), (2, 27, LINE), (1, 26, LINE), (2, 26, _TEXT), (1, 14, _TEXT), (1, 13, _TEXT))
"""From the grandest to the tightest: a character's scale, its width with its name, and that name's height."""


class Figure(NamedTuple):
    name: str
    look: Look


def draw_crowd(picture: Picture, people: Sequence[Figure], box: Box, *, is_grand: bool = False, hop: int = 0) -> None:
    """At the foot of the box. If it is too small the latest are shown, so that each guest sees themselves come.

    `is_grand` allows names in large type, and `hop` lifts the latest by so many pixels.
    """
    for scale, across, label in (each for each in _LAYOUTS if is_grand or each[2] == _TEXT):
        columns, rows = box.width // across, box.height // (down := CHARACTER_PIXELS * scale + label)
        if columns * rows >= len(people):
            break
    if not (people and columns and rows):
        return
    shown: list[Figure | None] = list(people)
    if len(people) > columns * rows:
        shown = [None, *people[len(people) - columns * rows + 1 :]]
    rows = -(-len(shown) // columns)
    columns = -(-len(shown) // rows)
    across = min(box.width // columns, across * 3 // 2)
    for index, figure in enumerate(shown):
        row, column = divmod(index, columns)
        in_row = min(columns, len(shown) - row * columns)
        left, feet = box.centre + across * (2 * column - in_row) // 2, box.bottom // 2 * 2 - (rows - 1 - row) * down
        feet -= label
        if figure is None:
            more = f" {len(people) - len(shown) + 1} more "
            write_words(
                picture, more, CREAM, Box(left, feet - CHARACTER_PIXELS, across - 1, CHARACTER_PIXELS), most_scale=0
            )
            continue
        stamp(picture.image, character(figure.look, scale), left + across // 2, feet - hop * (index == len(shown) - 1))
        write_words(picture, figure.name, colour_of(figure.look), Box(left, feet, across - 1, label), most_scale=1)


def crowd_picture(width: int, height: int, people: Sequence[Figure]) -> Picture:
    is_roomy = height >= 2 * CHARACTER_PIXELS
    picture = Picture(night_sky(width, height, starry=is_roomy))
    if is_roomy:
        garland(picture.image, 0, 0)
    draw_crowd(picture, people, Box(0, 0, width, height))
    return picture


def gate_picture(width: int, height: int, code: str, caption: str, people: Sequence[Figure]) -> Picture:
    """The fairground, with a room's code in lights over those who have come."""
    scale = scale_for(width, height, needs=(78, 24))
    picture = Picture(fairground(width, height, 0, scale))
    row = (sign(picture.image, code, (width // 2, 7 * scale + 2), scale, 0) + 1) // 2
    picture.captions.append(Caption(width // 2, row, f" {caption} ", CREAM, NIGHT))
    draw_crowd(picture, people, Box(0, 2 * row + 2, width, height - 2 * row - 2))
    return picture
