"""The games' posters in two rows, with the votes on them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.art.characters import CHARACTER_PIXELS, character
from kermis_client.art.palette import CREAM, GOLD, NIGHT, RAIL, colour_of
from kermis_client.art.picture import Box, Caption, Picture
from kermis_client.art.sign_type import LINE, largest_scale
from kermis_client.art.words import write_words
from kermis_protocol.looks import Look
from kermis_protocol.text import counted

_ROOM_FOR_VOTERS = 28


class Bill(NamedTuple):
    title: str
    poster: Callable[[int, int], Image.Image]
    voters: Sequence[Look | None]
    has_my_vote: bool


def columns_for(count: int) -> int:
    return max(1, -(-count // 2))


def frames(width: int, height: int, count: int) -> list[Box]:
    columns = columns_for(count)
    across, down = width // columns, height // 4 * 2
    boxes = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        boxes.append(Box((width - in_row * across + 1) // 2 + column * across, row * down, across - 1, down))
    return boxes


def wall_picture(width: int, height: int, bills: Sequence[Bill], cursor: int | None, *, is_grand: bool) -> Picture:
    """`is_grand` sets the titles in large type, where they fit."""
    picture = Picture(Image.new("RGB", (width, height), NIGHT))
    for index, (bill, frame) in enumerate(zip(bills, frames(width, height, len(bills)), strict=True)):
        label = LINE if is_grand and frame.height >= 4 * LINE else 2
        if frame.width > 2 and frame.height > label + 2:
            _hang(picture, bill, frame, label, is_chosen=index == cursor)
    return picture


def _hang(picture: Picture, bill: Bill, frame: Box, label: int, *, is_chosen: bool) -> None:
    wood, ink = (GOLD, NIGHT) if is_chosen else (RAIL, CREAM)
    ImageDraw.Draw(picture.image).rectangle(
        (frame.left, frame.top + 1, frame.left + frame.width - 1, frame.bottom - 1), wood
    )
    poster = bill.poster(frame.width - 2, frame.height - label - 2).copy()
    _draw_voters(poster, bill.voters)
    picture.image.paste(poster, (frame.left + 1, frame.top + 2))
    title = f"▶ {bill.title} ◀" if is_chosen else bill.title
    if label == LINE and not largest_scale(title, frame.width, LINE):
        title = title.split()[-1]
    write_words(picture, title, ink, Box(frame.left, frame.bottom - label, frame.width, label), paper=wood)
    if not bill.voters:
        return
    if label == LINE:
        badge = Box(frame.left + frame.width - 12, frame.top + 2, 11, LINE + 1)
        picture.image.paste(GOLD, (badge.left, badge.top, badge.left + badge.width, badge.bottom))
        write_words(picture, str(len(bill.voters)), NIGHT, badge, paper=GOLD)
    else:
        votes = f" {'✓ ' if bill.has_my_vote else ''}{counted(len(bill.voters), 'vote')} "
        column = frame.left + frame.width - 1 - (len(votes) + 1) // 2
        picture.captions.append(Caption(column, frame.top // 2 + 1, votes, NIGHT, CREAM))


def _draw_voters(poster: Image.Image, voters: Sequence[Look | None]) -> None:
    """Their characters queue along the bottom of a large poster, and on a small one each is a dot in their colour."""
    if poster.height < _ROOM_FOR_VOTERS:
        for index, look in enumerate(voters):
            row, column = divmod(index, max(1, poster.width // 3))
            x, y = 3 * column, poster.height - 3 * row
            ImageDraw.Draw(poster).rectangle((x - 1, y - 3, x + 2, y), colour_of(look), NIGHT)
        return
    looks = [look for look in voters if look]
    pitch = min(CHARACTER_PIXELS, (poster.width - CHARACTER_PIXELS) / max(1, len(looks) - 1))
    for index, look in enumerate(looks):
        x, y, figure = round(index * pitch), poster.height - CHARACTER_PIXELS, character(look)
        for across, down in ((-1, 0), (1, 0), (0, -1)):  # an outline, or it would melt into the poster
            poster.paste(NIGHT, (x + across, y + down), figure)
        poster.paste(figure, (x, y), figure)
