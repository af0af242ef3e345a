"""A class list without headings: a name on each line, names in a row, or cells from a spreadsheet."""

import re
from collections.abc import Sequence

from kermis_content.class_list.headings import Column, column_called, plain
from kermis_content.class_list.names import (
    bare,
    is_infix,
    is_suffix,
    joined,
    word_count,
)
from kermis_content.class_list.roll import Entry, Roll
from kermis_content.class_list.titles import is_data, names_in, pupils_rows
from kermis_content.pack import BadFile
from kermis_content.readers.rows import Row, first_rows

_GENDER = re.compile(r"[a-z]|man")
_MOST_CELLS = 5000
_AND = re.compile(r"(?:^| )(?:and|&|en|und|et) ")
_ADD_HEADINGS = "put headings above the columns, such as First name and Last name, or put one name on each line"


def read_headless(rows: Sequence[Row], roll: Roll) -> None:
    """Raises `BadFile`."""
    if sum(len(row.filled) for row in rows) > _MOST_CELLS:
        raise _unclear(rows)
    is_surname_first = any(column_called(row.filled[0]) is Column.LAST_THEN_FIRST for row in rows[:3])
    rows = pupils_rows(rows, roll)
    if _is_running_text(rows):
        cells = [(row, cell) for row in rows for cell in row.filled]
        cells[-1:] = [(row, part) for row, cell in cells[-1:] for part in _AND.split(cell.removesuffix(".")) if part]
        entries = [Entry(row._replace(cells=[cell]), roll.name_in(cell)) for row, cell in cells if not is_data(cell)]
        if len(entries) <= 3:
            roll.notes.append("The names on one line were each taken for a pupil.")
        roll.add_whole(entries)
    else:
        roll.add_whole(_entries(rows, roll), is_surname_first=is_surname_first)


def _is_running_text(rows: Sequence[Row]) -> bool:
    """One line of names, which may have been broken after its commas."""
    if not rows or not all(len(row.cells) > 2 and not row.cells[-1] for row in rows[:-1]):
        return False
    if len(rows) > 1 and not (rows[0].padded and rows[-1].cells[-1]):
        return False
    names = [name for row in rows for name in names_in(row) if len(name) > 1 and not is_suffix(name)]
    if any(is_infix(name) and name.islower() for name in names):
        return False
    return len(names) > 2 or (len(names) == 2 and all(word_count(bare(name)) > 1 for name in names))


def _entries(rows: Sequence[Row], roll: Roll) -> list[Entry]:
    """Raises `BadFile`."""
    if all(len(names_in(row)) == 1 for row in rows):
        return [Entry(row, roll.name_in(names_in(row)[0])) for row in rows]
    every = [[row.at(at) for row in rows] for at in range(max(len(row.cells) for row in rows))]
    infix = next((at for at, cells in enumerate(every) if _holds_infixes(cells)), None)
    columns = _without_repeats(rows, [at for at, cells in enumerate(every) if at != infix and _holds_names(cells)])
    is_typed = all(row.padded for row in rows if len(names_in(row)) > 1)
    has_commas = 2 * sum(len(names_in(row)) > 1 for row in rows) > len(rows)
    if len(columns) == 1 and _is_whole(rows, columns[0]) and (has_commas or not is_typed):
        return [Entry(row, roll.name_in(row.at(columns[0]))) for row in rows]
    if is_typed:
        return _from_typed_lines(rows, roll)
    if len(columns) == 1:
        roll.notes.append(
            "There are no headings, and only one column was taken for names. Add headings if it has more."
        )
        return [Entry(row, roll.name_in(row.at(columns[0]))) for row in rows]
    if len(columns) != 2 or any(_is_whole(rows, at) for at in columns):
        raise _unclear(rows)
    first, last = columns[::-1] if _is_surname_first(rows, columns, infix) else columns
    entries = [Entry(row, joined(*(roll.name_in(row.at(at)) for at in (first, infix, last)))) for row in rows]
    roll.notes.append(
        f"There are no headings, so the order of the names is a guess, as in {entries[0].name}. "
        "If that is wrong, head the columns First name and Last name."
    )
    return entries


def _from_typed_lines(rows: Sequence[Row], roll: Roll) -> list[Entry]:
    """Such as "Smith, Sam", which may stand among lines such as "Ann Lee". Raises `BadFile`."""
    entries, both_whole, with_more = [], [], []
    for row in rows:
        parts = [roll.name_in(cell) for cell in names_in(row)]
        proper = [at for at, part in enumerate(parts) if not (is_suffix(part) or (is_infix(part) and part.islower()))]
        if len(proper) > 1:
            both_whole.append(all(word_count(parts[at]) > 1 for at in proper[:2]))
        if further := [at for at in proper[2:] if not _GENDER.fullmatch(plain(parts[at]))]:
            with_more.append(parts[further[0]])
            roll.note("Words beside the name were left out", [row.where])
        entries.append(Entry(row, ", ".join(parts[: proper[2]] if len(proper) > 2 else parts)))
    if 2 * sum(both_whole) > len(both_whole) or 2 * len(set(with_more)) > len(rows):
        raise _unclear(rows)
    roll.note("Read as surname, first name", [f"'{entry.name}'" for entry in entries if "," in entry.name][:1])
    return entries


def _holds_names(cells: list[str]) -> bool:
    """Unlike a column of genders, codes or a few houses."""
    names = [cell for cell in cells if not is_data(cell)]
    if 2 * len(names) < len(cells) or all(_GENDER.fullmatch(plain(name)) for name in names):
        return False
    if all(re.fullmatch(r"[a-z]+[._][a-z._]+", name) for name in names):
        return False
    return len(names) < 3 or len(set(names)) > max(1, len(names) / 3)


def _holds_infixes(cells: list[str]) -> bool:
    return any(cell.islower() for cell in cells) and all(is_infix(cell) for cell in cells if cell)


def _without_repeats(rows: Sequence[Row], columns: list[int]) -> list[int]:
    """A first name beside the full name adds nothing."""

    def is_within(part: int, whole: int) -> bool:
        pairs = ((set(plain(row.at(part)).split()), set(plain(row.at(whole)).split())) for row in rows)
        return 2 * sum(some < every for some, every in pairs) > len(rows)

    return [at for at in columns if not any(is_within(at, other) for other in columns)] if len(columns) < 5 else columns


def _is_whole(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(word_count(bare(row.at(column))) > 1 for row in rows) > len(rows)


def _is_surname_first(rows: Sequence[Row], columns: list[int], infix: int | None) -> bool:
    """By capitals, infixes and addresses, or else by the column that the list is sorted on."""
    if infix is not None and not columns[0] < infix < columns[1]:
        return infix < columns[0] or _is_sorted(rows, columns[0])

    def signs(column: int, other: int) -> int:
        return sum(
            (row.at(column).isupper() and not row.at(other).isupper())
            + (word_count(row.at(column)) < len(row.at(column).split()))
            + any(f"{plain(row.at(column))}@" in cell.casefold() for cell in row.cells)
            for row in rows
        )

    lead = signs(*columns) - signs(*columns[::-1])
    return lead > 0 if lead else infix is None and _is_sorted(rows, columns[0]) and len(rows) > 7


def _is_sorted(rows: Sequence[Row], column: int) -> bool:
    cells = [plain(row.at(column)) for row in rows]
    return cells == sorted(cells)


def _unclear(rows: Sequence[Row]) -> BadFile:
    return BadFile(f"it is not clear which columns are the pupils' names: {_ADD_HEADINGS}", details=first_rows(rows))
