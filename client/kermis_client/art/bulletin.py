"""What a room must read of a match, in large type under its picture: the news, the clock, a joke and the leaders."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.art.palette import BOOTH, CREAM, MINT, NIGHT, PINK
from kermis_client.art.picture import Box, Picture, stamp
from kermis_client.art.sign_type import LINE, lines_of
from kermis_client.art.sprites import lettering
from kermis_client.art.words import write_words

_LEAST_TERMINAL = (120, 36)
_CLOCK_WIDTH = 20
_SCORE_WIDTH = 40
_SCORE_GAP = 3
_HURRY_SECONDS = 2
_JOKE_LINES = 2


class BulletinScore(NamedTuple):
    name: str
    colour: str
    score: int


class Bulletin(NamedTuple):
    headline: str
    ink: str
    seconds: int | None
    joke: str
    scores: tuple[BulletinScore, ...]
    """The best first. As many are shown as fit."""


def bulletin_rows(width: int, height: int) -> int:
    """0 for a terminal of so few cells that its ordinary text is large on a wall."""
    is_roomy = width >= _LEAST_TERMINAL[0] and height >= _LEAST_TERMINAL[1]
    return (2 + _JOKE_LINES) * LINE // 2 if is_roomy else 0


def bulletin_picture(width: int, height: int, bulletin: Bulletin) -> Picture:
    picture = Picture(Image.new("RGB", (width, height), NIGHT))
    draw = ImageDraw.Draw(picture.image)
    for top in (0, height - LINE):
        draw.rectangle((0, top, width, top + LINE - 1), BOOTH)
    news = Box(_CLOCK_WIDTH // 2, 0, width - 3 * _CLOCK_WIDTH // 2, LINE)
    write_words(picture, bulletin.headline, bulletin.ink, news, paper=None)
    if bulletin.seconds is not None:
        digits = lettering(str(bulletin.seconds), PINK if bulletin.seconds <= _HURRY_SECONDS else MINT)
        stamp(picture.image, digits, width - _CLOCK_WIDTH / 2, LINE)
    write_words(picture, bulletin.joke, CREAM, Box(0, LINE, width, _JOKE_LINES * LINE), most_scale=1)
    leaders = bulletin.scores[: width // _SCORE_WIDTH]
    for index, leader in enumerate(leaders):
        room = width // len(leaders)
        box = Box(index * room, height - LINE, room, LINE)
        write_words(picture, _entry(leader, room - _SCORE_GAP), leader.colour, box, paper=None)
    return picture


def _entry(leader: BulletinScore, width: int) -> str:
    """With as much of the name as fits in large type, unless that cannot spell it."""
    name, _, score = leader
    texts = [f"{name[:length].rstrip()} {score}" for length in range(len(name), 0, -1)]
    is_spelled = bool(lines_of(name, 10 * width))
    return next((text for text in texts if is_spelled and len(lines_of(text, width)) == 1), f"{name} {score}")
