"""A table that has all its options, or all its wrong answers, in one cell."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from kermis_content.readers.columns import Columns
from kermis_content.readers.headings import fold
from kermis_content.readers.labels import labelled_positions
from kermis_content.readers.parts import Part
from kermis_content.readers.rows import MOST_OPTIONS, Row, row_of, unclear

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_BRACKETED = re.compile(rf"\[(?:\s*+(?:{_QUOTED}|-?[\d.]++)\s*+,?)++\]")
_TAGGED = re.compile(r"(?:^|[,;|\n] *+)(?=(?:right|wrong|(?:in)?correct):)", re.IGNORECASE)
_BEFORE_LABEL = re.compile(r"[,;|]?(?<!\s)\s++(?=\(?[A-Ha-h][.)]\s)")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|(?<=\d),(?=\d\d?,\d)|(?<=,\d),|(?<=,\d\d),")
"""Not the one in 2,50 or 1,000."""
_MARKS = (*map(re.compile, (r"\|\|", r"\|", r"\n", r";(?![^(]{0,80}\)|[;\s]{0,9}\Z)", " / ")), _COMMA)
_PLURAL = re.compile(r"answers|options|choices|distract\w+s|antwoorden|antworten|afleiders|re\w+[ae]s\b|risposte")
_NEARLY_ALL = 0.9
Splitter = Callable[[Part], list[Part]]


def spread_lists(columns: Columns, rows: list[Row], shown: list[Row]) -> tuple[Columns, list[Row]]:
    """With a new column for each item, after those that are used. Raises `BadFile`."""
    listed = columns.options + columns.wrong
    if not listed and _are_tagged([row.at(columns.key) for row in rows]):
        columns = replace(columns, options=(listed := [columns.key or 0]), key=None)
    if len(listed) != 1 or (split := _splitter(columns, listed[0], rows, shown)) is None:
        return columns, rows
    width = columns.width or max(len(row.cells) for row in rows)

    def spread(row: Row) -> Row:
        items = split(row.part(listed[0]))[:MOST_OPTIONS]
        overflow = [""] * (MOST_OPTIONS - len(items)) + row.cells[width:] if any(row.cells[width:]) else []
        added = row_of("", [Part()] * width + items)
        cells = [*map(row.at, range(width)), *added.cells[width:], *overflow]
        return row._replace(cells=cells, rich={**row.rich, **added.rich})

    rows = list(map(spread, rows))
    added = list(range(width, min(width + MOST_OPTIONS, max(len(row.cells) for row in rows))))
    columns = replace(columns, width=columns.width and width + MOST_OPTIONS)
    return replace(columns, options=added) if columns.options else replace(columns, wrong=added), rows


def _are_tagged(cells: list[str]) -> bool:
    """As in "Right:Lizard,Wrong:Newt"."""
    return sum(len(_TAGGED.findall(cell)) > 1 for cell in cells) > len(cells) / 2


def _splitter(columns: Columns, column: int, rows: list[Row], shown: list[Row]) -> Splitter | None:
    cells = [cell for row in rows if (cell := row.at(column))]
    if cells and all(map(_BRACKETED.fullmatch, cells)):
        return _unbracketed
    if _are_tagged(cells):
        return _at(_TAGGED)
    if sum(bool(labelled_positions(_BEFORE_LABEL.split(cell[:2000]))) for cell in cells) > _NEARLY_ALL * len(cells):
        return _at(_BEFORE_LABEL)
    heading = fold(Row("", list(columns.headings)).at(column))
    is_list = bool(columns.options) or _PLURAL.search(heading) is not None
    for mark in _MARKS:
        share = sum(bool(mark.search(cell)) for cell in cells) / max(1, len(cells))
        in_right = 0 if columns.options else sum(bool(mark.search(row.at(columns.key))) for row in rows)
        is_rare_in_words = mark in _MARKS[:4]
        if 2 * in_right >= share * len(cells) or (columns.options and share < 0.5):
            continue
        if (is_list and (is_rare_in_words or share > 0.4)) or (is_rare_in_words and share > 0.5):
            return _at(mark)
        if columns.headings and len(cells) > 2 and share > _NEARLY_ALL and not in_right:
            cause = "each wrong answer may be several: if so, head that column Wrong answers"
            raise unclear(cause, shown, columns.wording("right"))
    return None


def _at(mark: re.Pattern[str]) -> Splitter:
    def split(part: Part) -> list[Part]:
        pieces = part.split(islice(mark.finditer(part.text), MOST_OPTIONS))
        if mark is _COMMA and len(pieces) == 2:
            pieces[0] = pieces[0].with_loss(f"'{part.text[:40]}' was taken for two answers")
        return pieces

    return split


def _unbracketed(part: Part) -> list[Part]:
    items = re.findall(rf"{_QUOTED}|-?[\d.]+", part.text)
    return [Part(re.sub(r"""\\(['"\\])""", r"\1", item[1:-1]).strip() if item[0] in "'\"" else item) for item in items]
