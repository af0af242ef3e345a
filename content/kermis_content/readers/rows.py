"""A row of a table, from a text file or a spreadsheet."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from kermis_content.pack import MOST_QUESTIONS, too_many_questions

MOST_COLUMNS = 100
MOST_TITLE_ROWS = 50


class Row(NamedTuple):
    where: str
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def all_rows(rows: Iterable[Row]) -> list[Row]:
    """Raises `BadFile` as soon as there are too many."""
    if len(kept := list(islice(rows, MOST_QUESTIONS + MOST_TITLE_ROWS + 1))) > MOST_QUESTIONS + MOST_TITLE_ROWS:
        raise too_many_questions()
    return kept


def first_rows(rows: Sequence[Row]) -> list[str]:
    longest = 100 if all(len(row.cells) == 1 for row in rows[:4]) else 28
    shown = (" | ".join(cell[:longest] for cell in row.cells[:12]).rstrip(" |") for row in rows[:4])
    return ["Its first rows:", *shown]
