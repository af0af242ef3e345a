"""Quizlet's export, which has no quotes: a separator can be part of a side, and a back can run over several lines."""

import re

from kermis_content.readers.markup import from_starred
from kermis_content.readers.parts import Part
from kermis_content.readers.rows import Row, row_of

_BULLET = re.compile(r"^[-*•] (?=\D)")
_FEWEST_SENTENCE_WORDS = 4


def as_two_sides(rows: list[Row], separator: str) -> list[Row]:
    """A comma between the sides has no space after it, if that is so in most rows."""
    has_tight_commas = separator == "," and 2 * sum(_first_tight(row) is not None for row in rows) > len(rows)
    between = f"{separator} " if separator in ",;|" else separator
    cards: list[tuple[Row, list[str]]] = []
    for row in rows:
        edge = _first_tight(row) if has_tight_commas else _first_edge(row, separator)
        sides = [between.join(filter(None, cells)) for cells in (row.cells[:edge], row.cells[edge:] if edge else [])]
        has_no_edge = edge is None and (separator in ",;\t" or separator.strip() not in sides[0])
        if has_no_edge and cards and not row.is_after_gap and _carries_on(cards[-1][1], sides[0]):
            cards[-1][1].append(sides[0])
        elif separator == "\t":
            cards.append((row, sides[1:]))
        else:
            card = row_of(row.where, [from_starred(_BULLET.sub("", sides[0])), from_starred(sides[1])])
            cards.append((card._replace(padded=(1,) * (edge in row.padded), is_after_gap=row.is_after_gap), sides[1:]))
    return [_with_back(row, lines) if len(lines) > 1 else row for row, lines in cards]


def _first_edge(row: Row, separator: str) -> int | None:
    if len(row.cells) > 2 and separator in (" - ", " – ") and "".join(row.cells[:2]).isdigit():
        return 2  # 1914 - 1918 - First World War
    return 1 if len(row.cells) > 1 else None


def _first_tight(row: Row) -> int | None:
    return next((at for at in range(1, len(row.cells)) if at not in row.padded), None)


def _carries_on(back: list[str], line: str) -> bool:
    """Otherwise it is a title, or a card without a back."""
    if not back[0] or line.endswith(":"):
        return False
    words = len(line.split())
    return words >= _FEWEST_SENTENCE_WORDS or (not line[0].isupper() and (words > 1 or " " in back[-1]))


def _with_back(row: Row, lines: list[str]) -> Row:
    back = " ".join(lines)
    loss = f"'{lines[1][:30]}' is on a line of its own, and was taken for more of this card's back"
    return row._replace(cells=[row.cells[0], back], rich={1: Part(back, losses=(loss,))})
