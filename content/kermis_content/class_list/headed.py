"""A class list whose columns have headings."""

import re
from collections.abc import Sequence

from kermis_content.class_list.headings import (
    Column,
    Header,
    header_at,
    is_about_adults,
    is_adults_role,
    is_summary,
    is_title,
    plain,
)
from kermis_content.class_list.names import bare, in_order, is_addressed_as_adult, joined, word_count
from kermis_content.class_list.roll import Entry, Roll
from kermis_content.pack import BadFile
from kermis_content.readers.rows import Row

_FIRSTS = (Column.PREFERRED, Column.FIRST)
_LASTS = (Column.PREFERRED_LAST, Column.LAST)
_WHOLES = (Column.FULL, Column.LAST_THEN_FIRST)
_NOTHING = re.compile(r"[-–—.?]*|n/a|N/A|NULL|null|None|#N/A")


def read_headed(rows: Sequence[Row], header: Header, roll: Roll) -> None:
    """Headings may come again, on each page or above each class. Raises `BadFile`."""
    above = [row for row in rows[: header.position] if not row.cells[0].startswith("sep=")]
    roll.note("Left out above the headings", [row.where for row in above])
    later = (header_at(rows, position, 2) for position in range(header.position + 1, len(rows)))
    headers = [header, *filter(None, later)]
    roll.note("Headings come again, so it may have several classes", [rows[at].where for at, *_ in headers[1:]])
    for each, end in zip(headers, [*(at for at, *_ in headers[1:]), len(rows)], strict=True):
        title = rows[each.position - 1].filled if each.position else []
        if len(headers) > 1 and len(title) == 1 and is_adults_role(title[0]):
            roll.note("Not read", title)
        else:
            _read_section(rows[each.position], rows[each.position + 1 : end], each, roll)


def _read_section(headings: Row, rows: Sequence[Row], header: Header, roll: Roll) -> None:
    if header.repeats:
        cause = f"two columns are headed '{headings.at(header.repeats[0])}': keep one list, with only the pupils' names"
        raise BadFile(cause)
    rows = [_rejoined(row, headings, header, roll) for row in rows]
    columns = _settled(header.columns, rows)
    has_parts = _has_parts(columns)
    whole = next((column for column in _WHOLES if column in columns), None)
    is_wide = 2 * sum(len(row.filled) > 2 for row in rows) > len(rows)
    entries = []
    for row in rows:
        if _is_footer(row, is_wide):
            roll.leave_out(row)
            continue
        parts = "" if whole and not has_parts else _from_parts(row, columns, roll)
        name = parts or (roll.name_in(row.at(columns[whole])) if whole else "")
        if is_about_adults(row.at(columns.get(Column.ROLE))) or is_addressed_as_adult(name):
            roll.leave_out(row, "as a teacher or parent")
        elif not name or is_summary(name):
            roll.leave_out(row)
        else:
            entries.append(Entry(row, name, tuple(cell for at in header.identities if len(cell := row.at(at)) > 2)))
            roll.classes += filter(None, [row.at(columns.get(Column.CLASS))])
    if whole and not has_parts:
        roll.add_whole(entries, is_surname_first=whole is Column.LAST_THEN_FIRST)
        return
    for entry in entries:
        roll.add(entry._replace(name=in_order(entry.name)))
    if not has_parts:
        read = [headings.at(columns[column]) for column in (*_FIRSTS, *_LASTS) if column in columns]
        roll.note("Only a part of each name was found, under", read)


def _has_parts(columns: dict[Column, int]) -> bool:
    return all(any(column in columns for column in kind) for kind in (_FIRSTS, _LASTS))


def _is_footer(row: Row, is_wide: bool) -> bool:
    """Or the title of the next class."""
    text = row.filled[0]
    if len(row.filled) > 1:
        return text.endswith(":")
    return is_title(text) or is_adults_role(text) or ":" in text or (is_wide and bare(text) != text)


def _rejoined(row: Row, headings: Row, header: Header, roll: Roll) -> Row:
    """A typed CSV has "Smith, Sam" without quotes."""
    if not any(row.cells[len(headings.cells) :]):
        return row
    at = next((header.columns[column] for column in (*_WHOLES, Column.NAME) if column in header.columns), None)
    if at is not None and at + 1 in row.padded and len(row.cells) == len(headings.cells) + 1:
        return row._replace(cells=[*row.cells[:at], ", ".join(row.cells[at : at + 2]), *row.cells[at + 2 :]])
    roll.note("There are more cells than headings, so check the name", [row.where])
    return row


def _settled(columns: dict[Column, int], rows: Sequence[Row]) -> dict[Column, int]:
    """A column "Name" has the surname beside "Vorname", the first name beside "Surname", and otherwise all of it."""
    if (at := columns.get(Column.NAME)) is None:
        return columns
    first, last = (
        next((columns[column] for column in kind if column in columns), None) for kind in (_FIRSTS[::-1], _LASTS)
    )
    other = last if first is None else first
    named = [row for row in rows if row.at(at)]
    repeating = sum("," in row.at(at) or f" {plain(row.at(other))} " in f" {plain(row.at(at))} " for row in named)
    is_long = 2 * sum(word_count(row.at(at)) > 1 for row in named) > len(named)
    if first is not None and last is not None:
        return columns
    if other is None or 2 * repeating > len(named) or (is_long and last is None and Column.FIRST not in columns):
        return {Column.FULL: at} | columns
    return columns | {Column.FIRST if first is None else Column.LAST: at}


def _from_parts(row: Row, columns: dict[Column, int], roll: Roll) -> str:
    def cell(*kinds: Column) -> str:
        cells = (row.at(columns.get(kind)) for kind in kinds)
        return next((cell for cell in cells if not _NOTHING.fullmatch(cell)), "")

    first, second_last = roll.name_in(cell(*_FIRSTS)), roll.name_in(cell(Column.SECOND_LAST))
    infix, last = bare(cell(Column.INFIX)), in_order(roll.name_in(cell(*_LASTS)))
    if last.casefold().startswith(f"{infix.casefold()} "):
        infix = ""
    if last and first.endswith(f" {last}") and first == cell(Column.PREFERRED):
        return first
    if _has_parts(columns) and bool(first) != bool(last) and len(row.filled) > 1 and not is_summary(first or last):
        roll.note("A first name or a surname is missing", [f"{row.where} ({first or last})"])
    return joined(first.replace(",", ""), infix, last, second_last) if first or last else ""
