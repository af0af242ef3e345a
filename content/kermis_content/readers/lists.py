"""A table that has all its options, or all its wrong answers, in one cell."""

import re
from collections.abc import Callable
from dataclasses import replace

from kermis_content.readers.columns import Columns
from kermis_content.readers.rows import Row

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_BRACKETED = re.compile(rf"\[(?:\s*+(?:{_QUOTED})\s*+,?)++\]")
_MARKS = ("||", "|", "\n", ";")
"""Not the comma, which is too often part of an answer."""
_MOST_ITEMS = 26
_NEARLY_ALL = 0.9


def spread_lists(columns: Columns, rows: list[Row]) -> tuple[Columns, list[Row]]:
    """With a new column for each item, after the others."""
    if len(listed := columns.options + columns.wrong) != 1:
        return columns, rows
    cells = [cell for row in rows if (cell := row.at(listed[0]))]
    if (split := _splitter(cells, _MARKS if columns.options else _MARKS[:2])) is None:
        return columns, rows
    width = max(len(row.cells) for row in rows)
    if columns.width and any(cell for row in rows for cell in row.cells[columns.width :]):
        return columns, rows  # the list was not quoted, or a question was not
    spread = [
        Row(row.where, [*map(row.at, range(width)), *map(str.strip, split(row.at(listed[0]))[:_MOST_ITEMS])])
        for row in rows
    ]
    added = list(range(width, max(len(row.cells) for row in spread)))
    columns = replace(columns, width=0)
    return replace(columns, options=added) if columns.options else replace(columns, wrong=added), spread


def _splitter(cells: list[str], marks: tuple[str, ...]) -> Callable[[str], list[str]] | None:
    if cells and all(map(_BRACKETED.fullmatch, cells)):
        return lambda cell: [re.sub(r"""\\(['"\\])""", r"\1", item[1:-1]) for item in re.findall(_QUOTED, cell)]
    mark = next((mark for mark in marks if sum(mark in cell for cell in cells) > _NEARLY_ALL * len(cells)), None)
    return (lambda cell: cell.split(mark)) if mark else None
