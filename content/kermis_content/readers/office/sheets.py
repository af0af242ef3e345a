"""A workbook's sheets, whichever program saved them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.anki import anki_header, read_anki
from kermis_content.readers.columns import find_header, rows_above_a_key
from kermis_content.readers.delimited import in_columns
from kermis_content.readers.drafts import Reading, joined
from kermis_content.readers.parts import Part
from kermis_content.readers.rows import MOST_TITLE_ROWS, Row, all_rows, row_of
from kermis_content.readers.table import read_table
from kermis_content.readers.typed import SAMPLE_LINES, find_layout, read_typed
from kermis_content.readers.typed.lines import as_line
from kermis_content.readers.xml_tree import raise_if_out_of_memory


class Sheet(NamedTuple):
    prefix: str
    """Its name, as it goes before "row 3" if there are several."""
    rows: Iterable[tuple[int, Sequence[Part]]]
    """Each with its number, from 1."""


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """The libraries let through whatever a damaged part makes their parsers raise."""
    try:
        yield
    except (BadFile, MemoryError):
        raise
    except Exception as error:
        raise_if_out_of_memory(error)
        raise BadFile(f"the {what} is damaged: open it and save it again") from error


def read_sheets(sheets: Iterable[Sheet], wording: str | None, name: str, warnings: list[str]) -> Reading:
    """Every visible sheet with headings, or else the fullest. A warning names each of the others."""
    tables: list[list[Row]] = []
    with refusing_damage("spreadsheet"):
        for sheet in sheets:
            tables += filter(None, [in_columns(all_rows(_rows(sheet, warnings)))])
            if sum(map(len, tables)) > MOST_QUESTIONS + MOST_TITLE_ROWS:
                raise too_many_questions()
    chosen = [rows for rows in tables if find_header(rows)] or [max(tables, key=len, default=[])]
    warnings += [
        f"the sheet that begins at {rows[0].where} has no headings, so it was not read"
        for rows in tables
        if not any(rows is each for each in chosen) and any(len(row.filled) > 1 for row in rows)
    ]
    return joined([*(_read_sheet(rows, wording, name) for rows in chosen), Reading(name, [], warnings=warnings)])


def _rows(sheet: Sheet, warnings: list[str]) -> Iterator[Row]:
    last, has_table_begun = 0, False
    for number, parts in sheet.rows:
        row = row_of(f"{sheet.prefix}row {number}", parts)
        if filled := len(row.filled):
            yield row._replace(is_after_gap=number > last + 1)
            last, has_table_begun = number, has_table_begun or filled > 1
        elif has_table_begun and len(warnings) < 50 and any(part.pictures for part in parts):  # above it, it is a logo
            warnings.append(f"a picture begins in {row.where}, which has no question, so it is left out")


def _read_sheet(rows: list[Row], wording: str | None, name: str) -> Reading:
    if not wording and (settings := anki_header("\n".join("\t".join(row.cells) for row in rows[:10])).settings):
        return read_anki(rows, settings)
    first = rows_above_a_key(rows, header) if (header := find_header(rows)) else rows[:SAMPLE_LINES]
    if not wording and (layout := find_layout(list(map(as_line, first)))):
        return read_typed(list(map(as_line, rows)), layout, name)
    return read_table(rows, wording, name)
