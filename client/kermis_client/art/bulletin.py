"""What a room must read of a match, in large type under its picture: the news, the clock, a joke and the leaders."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from kermis_client.art.palette import BOOTH, CREAM, MINT, NIGHT, PINK
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sign_type import LINE, lines_of, set_in_type
from kermis_client.art.sprites import lettering

_LEAST_TERMINAL = (120, 36)
_CLOCK_WIDTH = 20
_SCORE_WIDTH = 40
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
    _write(picture, bulletin.headline, bulletin.ink, _CLOCK_WIDTH // 2, 0, width - 3 * _CLOCK_WIDTH // 2)
    if bulletin.seconds is not None:
        digits = lettering(str(bulletin.seconds), PINK if bulletin.seconds <= _HURRY_SECONDS else MINT)
        stamp(picture.image, digits, width - _CLOCK_WIDTH / 2, LINE - 1)
    _write(picture, bulletin.joke, CREAM, 0, LINE, width, lines=_JOKE_LINES)
    leaders = bulletin.scores[: width // _SCORE_WIDTH]
    for index, (name, colour, score) in enumerate(leaders):
        room = width // len(leaders)
        texts = (f"{name[:length].rstrip()} {score}" for length in range(len(name), 0, -1))
        text = next((each for each in texts if len(lines_of(each, room - 3)) == 1), "")
        has_all_letters = bool(lines_of(name, 10 * width))
        _write(picture, text if has_all_letters else f"{name} {score}", colour, index * room, height - LINE, room)
    return picture


def _write(picture: Picture, text: str, ink: str, left: int, top: int, width: int, *, lines: int = 1) -> None:
    """What the font cannot spell, or the room cannot hold, becomes ordinary text."""
    if 0 < (needed := len(lines_of(text, width))) <= lines:
        letters = set_in_type(text, (), ink, width, 1)
        picture.image.paste(letters, (left, top + (lines - needed) * LINE // 2 - 1), letters)
    elif text:
        picture.captions.append(Caption(left + width // 2, (top + lines * LINE // 2) // 2 - 1, text, ink, width=width))
