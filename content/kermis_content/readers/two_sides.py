"""Quizlet's export, which has no quotes: a separator can be part of a side, and a back can run over several lines."""

from kermis_content.readers.parts import Part
from kermis_content.readers.rows import Row

_FEWEST_SENTENCE_WORDS = 4


def as_two_sides(rows: list[Row], separator: str) -> list[Row]:
    """A comma between the sides has no space after it, if that is so in most rows."""
    has_tight_commas = separator == "," and 2 * sum(_first_tight(row) is not None for row in rows) > len(rows)
    between = f"{separator} " if separator in ",;|" else separator
    cards: list[tuple[Row, list[str]]] = []
    for row in rows:
        edge = _first_tight(row) if has_tight_commas else 1 if len(row.cells) > 1 else None
        sides = [between.join(filter(None, cells)) for cells in (row.cells[:edge], row.cells[edge:] if edge else [])]
        if edge is None and cards and not row.is_after_gap and _carries_on(cards[-1][1], sides[0]):
            cards[-1][1].append(sides[0])
        else:
            cards.append(
                (row._replace(cells=sides if separator != "\t" or not edge else row.cells, padded=()), sides[1:])
            )
    return [_with_back(row, lines) if len(lines) > 1 else row for row, lines in cards]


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
