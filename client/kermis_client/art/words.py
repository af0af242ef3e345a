"""Names and sentences in a picture, as large as their box allows."""

import textwrap
from typing import Literal

from rich.cells import cell_len

from kermis_client.art.palette import NIGHT
from kermis_client.art.picture import Box, Caption, Picture
from kermis_client.art.sign_type import largest_scale, set_in_type

Side = Literal["left", "centre", "right"]


def write_words(
    picture: Picture,
    text: str,
    ink: str,
    box: Box,
    *,
    side: Side = "centre",
    most_scale: int = 3,
    paper: str | None = NIGHT,
) -> None:
    """What sign type cannot spell or fit becomes ordinary text on `paper`, as all does with a `most_scale` of 0."""
    if not text.strip() or box.width < 1:
        return
    if scale := min(most_scale, largest_scale(text, box.width, box.height)):
        words = set_in_type(text, (), ink, box.width, scale)
        left, _, right, _ = words.getbbox() or (0, 0, 1, 1)
        words = words.crop((left, 0, right, words.height))
        picture.image.paste(words, (_left(box, words.width, side), box.top + (box.height - words.height) // 2), words)
        return
    rows = max(1, box.height // 2)
    lines = textwrap.wrap(text, box.width) if rows > 1 else [text]
    lines = lines if len(lines) <= rows else [*lines[: rows - 1], " ".join(lines[rows - 1 :])]
    for row, line in enumerate(lines, (box.top + 1) // 2 + (rows - len(lines)) // 2):
        length = min(box.width, cell_len(line))
        picture.captions.append(Caption(_left(box, length, side) + length // 2, row, line, ink, paper, box.width))


def _left(box: Box, length: int, side: Side) -> int:
    return box.left + {"left": 0, "centre": (box.width - length) // 2, "right": box.width - length}[side]
