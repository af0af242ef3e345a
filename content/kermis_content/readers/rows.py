"""A row of a table, from a text file or a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from kermis_content.pack import MOST_QUESTIONS, BadFile, Doubt, too_many_questions
from kermis_content.readers.markup import from_plain, with_sound_tag
from kermis_content.readers.parts import Part
from kermis_protocol.text import clean_text

MOST_COLUMNS = 100
MOST_TITLE_ROWS = 50
MOST_OPTIONS = 26
SAMPLE_ROWS = 2000
"""Enough to see how a table is laid out."""


class Row(NamedTuple):
    where: str
    cells: list[str]
    rich: Mapping[int, Part] = MappingProxyType({})
    """The cells that have more than their text."""
    padded: tuple[int, ...] = ()
    """The cells that follow a comma and a space, without quotes, as words in a sentence do."""
    is_after_gap: bool = False

    def part(self, column: int | None) -> Part:
        rich = None if column is None else self.rich.get(column)
        return with_sound_tag(rich) if rich else from_plain(self.at(column))

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def row_of(where: str, parts: Sequence[Part]) -> Row:
    rich = {at: part for at, part in enumerate(parts) if part.spans or part.pictures or part.losses}
    return Row(where, [part.text for part in parts], rich)


def all_rows(rows: Iterable[Row]) -> list[Row]:
    """Raises `BadFile` as soon as there are too many."""
    if len(kept := list(islice(rows, MOST_QUESTIONS + MOST_TITLE_ROWS + 1))) > MOST_QUESTIONS + MOST_TITLE_ROWS:
        raise too_many_questions()
    return kept


def first_rows(rows: Sequence[Row]) -> list[str]:
    longest = 100 if all(len(row.cells) == 1 for row in rows[:4]) else 28
    shown = (" | ".join(cell[:longest] for cell in row.cells[:12]).rstrip(" |") for row in rows[:4])
    return ["Its first rows:", *shown]


def unclear(what: str, rows: Sequence[Row], *examples: str) -> BadFile:
    """A refusal that --columns settles."""
    cells = [[clean_text(cell[:80]) for cell in row.cells[:MOST_COLUMNS]] for row in rows[:6]]
    doubt = Doubt("columns", examples or ["question,right,wrong,wrong"], cells)
    return BadFile(what, doubt=doubt, details=first_rows(rows))
