"""A class list without headings: a name on each line, names in a row, or cells from a spreadsheet."""

import re
from collections.abc import Sequence

from kermis_content.class_list.headings import Column, column_called, is_about_adults, is_title, plain
from kermis_content.class_list.names import (
    bare,
    is_addressed_as_adult,
    is_infix,
    is_labelled,
    is_suffix,
    joined,
    word_count,
)
from kermis_content.class_list.roll import Entry, Roll
from kermis_content.pack import BadFile
from kermis_content.readers.rows import Row, first_rows

_NEVER_A_NAME = re.compile(
    r"(?:fe)?male|boy|girl|vrouw|jongen|meisje|mannlich|weiblich|divers|masculino?|femenino|feminin|garcon|fille|hombre"
    r"|mujer|yes|no|nee|nein|oui|non|true|false|present|absent|(?:in)?active|student|pupil|leerling|n a"
)
_ONE_LETTER_OR_MAN = re.compile(r"\w?|man|ja|si")
_AND = re.compile(r"(?:^| )(?:and|&|en|und|et) ")
_ADD_HEADINGS = "put headings above the columns, such as First name and Last name, or put one name on each line"


def read_headless(rows: Sequence[Row], roll: Roll) -> None:
    """Raises `BadFile`."""
    is_surname_first = any(column_called(row.filled[0]) is Column.LAST_THEN_FIRST for row in rows[:3])
    rows = _without_titles(_without_unknown_headings(rows, roll), roll)
    if _is_running_text(rows):
        cells = [(row, cell) for row in rows for cell in row.filled]
        cells[-1:] = [(row, part) for row, cell in cells[-1:] for part in _AND.split(cell.removesuffix(".")) if part]
        entries = [Entry(row._replace(cells=[cell]), roll.name_in(cell)) for row, cell in cells if not _is_data(cell)]
        if len(entries) <= 3:
            roll.notes.append("The names on one line were each taken for a pupil.")
        roll.add_whole(entries)
    else:
        roll.add_whole(_entries(rows, roll), is_surname_first=is_surname_first)


def _is_data(cell: str) -> bool:
    return not bare(cell) or bool(_NEVER_A_NAME.fullmatch(plain(cell)))


def _names(row: Row) -> list[str]:
    return [cell for cell in row.filled if not _is_data(cell)]


def _without_unknown_headings(rows: Sequence[Row], roll: Roll) -> Sequence[Row]:
    """They show as words above a column of numbers or addresses. A column of parents goes with them."""
    top = next((at for at, row in enumerate(rows[:5]) if len(row.filled) > 1), None)
    if top is None or not (below := rows[top + 1 :]):
        return rows
    cells = dict(enumerate(rows[top].cells))
    is_known = any(column_called(cell) not in (None, Column.INFIX, Column.FULL) for cell in cells.values())
    tops_data = len(below) > 1 and any(
        bare(cell) and all(row.at(at) and not bare(row.at(at)) for row in below) for at, cell in cells.items()
    )
    if not (is_known or tops_data) or not all(bare(cell) or cell == "#" for cell in rows[top].filled):
        return rows
    if is_title(rows[top].filled[0]) and len(rows[top].filled) != len(below[0].filled):
        return rows
    roll.note("Left out as headings", [row.where for row in rows[: top + 1]])
    others = {at for at, cell in cells.items() if column_called(cell) or is_about_adults(cell)}
    blanked = (row._replace(cells=["" if at in others else cell for at, cell in enumerate(row.cells)]) for row in below)
    return [row for row in blanked if row.filled]


def _without_titles(rows: Sequence[Row], roll: Roll) -> list[Row]:
    """Also without teachers, who are known by their title or by the one that they stand under."""
    rows = [row for row in rows if _names(row) or not all("@" in cell for cell in row.filled)]
    labelled = [at for at, row in enumerate(rows) if is_labelled(row.filled[0])]
    start = labelled[0] if 2 * len(labelled) > len(rows) else 0
    gaps = [at for at, row in enumerate(rows) if at and row.is_after_gap]
    if len(gaps) == 1 and gaps[0] <= 2 and len(rows) >= gaps[0] + 3:
        start = max(start, gaps[0])
    kept, is_under_adults = list[Row](), False
    for at, row in enumerate(rows):
        first, names = row.filled[0], _names(row)
        if len(row.filled) > 2 and is_title(label := first.partition(":")[0]) and first[len(label) + 1 :]:
            row, first = row._replace(cells=[first[len(label) + 1 :].strip(), *row.filled[1:]]), ""
        if len(row.filled) == 1 and len(first.split()) == 1 and is_about_adults(first) and first != "Mentor":
            is_under_adults = True
            roll.leave_out(row)
        elif not names or is_title(first) or first.endswith(":") or (at < start and len(names) < 3):
            is_under_adults = False
            roll.leave_out(row)
            roll.classes += [first] if is_title(first) and re.fullmatch(r"\w+ \w?\d+\w{0,3}:?", first) else []
        elif (is_under_adults := is_under_adults and not row.is_after_gap) or _is_adult(row):
            roll.leave_out(row, "as a teacher or parent")
        else:
            kept.append(row)
    return kept


def _is_adult(row: Row) -> bool:
    first = (_names(row) or row.filled)[0]
    has_role = any(len(cell.split()) == 1 and is_about_adults(cell) for cell in row.filled[1:])
    is_marked = any(is_about_adults(aside) for aside in re.findall(r"\((\w+)\)|$", first))
    is_introduced = is_about_adults(first.partition(":")[0]) and (":" in first or not first.startswith("Mentor"))
    return (
        is_addressed_as_adult(bare(first))
        or has_role
        or is_marked
        or (is_introduced and first == bare(first))
        or (is_introduced and ":" in first and "(" not in first and " - " not in first)
    )


def _is_running_text(rows: Sequence[Row]) -> bool:
    """One line of names, which may have been broken after its commas."""
    if not rows or not all(len(row.cells) > 2 and not row.cells[-1] for row in rows[:-1]):
        return False
    if len(rows) > 1 and not (rows[0].padded and rows[-1].cells[-1]):
        return False
    names = [name for row in rows for name in _names(row) if len(name) > 1 and not is_suffix(name)]
    if any(is_infix(name) and name.islower() for name in names):
        return False
    return len(names) > 2 or (len(names) == 2 and all(word_count(bare(name)) > 1 for name in names))


def _entries(rows: Sequence[Row], roll: Roll) -> list[Entry]:
    """Raises `BadFile`."""
    if all(len(_names(row)) == 1 for row in rows) and not any(len(cell) == 1 for row in rows for cell in _names(row)):
        return [Entry(row, roll.name_in(_names(row)[0])) for row in rows]
    width = max(len(row.cells) for row in rows)
    columns = [at for at in range(width) if _holds_names([row.at(at) for row in rows])]
    columns = columns or [next(at for at, cell in enumerate(rows[0].cells) if not _is_data(cell))]
    typed = [row for row in rows if len(_names(row)) > 1]
    if len(columns) <= 3 and all(columns[0] + 1 in row.padded for row in typed):
        return _from_typed_lines(rows, columns, roll)
    infix = next((at for at in range(width) if _holds_infixes([row.at(at) for row in rows])), None)
    columns = _without_repeats(rows, [at for at in columns if at != infix])
    if len(columns) == 1:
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


def _from_typed_lines(rows: Sequence[Row], columns: list[int], roll: Roll) -> list[Entry]:
    """Such as "Smith, Sam", which may stand among lines such as "Ann Lee"."""
    pairs = [[bare(name) for name in _names(row) if not is_suffix(name)] for row in rows]
    pairs = [[name for name in names if not (len(names) > 2 and is_infix(name))] for names in pairs]
    commas = [names for names in pairs if len(names) > 1]
    if len(columns) == 1 and 2 * len(commas) > len(rows) and _is_whole(rows, columns[0]):
        return [Entry(row, roll.name_in(row.at(columns[0]))) for row in rows]
    kept = [
        [
            cell
            for at, cell in enumerate(row.cells)
            if at < columns[0] + 2 or at in columns or is_infix(cell) or is_suffix(cell)
        ]
        for row in rows
    ]
    are_two_whole = commas and 2 * sum(min(map(word_count, names)) > 1 for names in commas) > len(commas)
    if are_two_whole or (len(columns) == 3 and any(len(names) > 2 for names in pairs)):
        raise _unclear(rows)
    entries = [
        Entry(row, ", ".join(roll.name_in(cell) for cell in cells if not _is_data(cell)))
        for row, cells in zip(rows, kept, strict=True)
    ]
    roll.note("Read as surname, first name", [f"'{entry.name}'" for entry in entries if "," in entry.name][:1])
    return entries


def _holds_names(cells: list[str]) -> bool:
    """Unlike a column of genders, codes or a few houses."""
    names = [cell for cell in cells if not _is_data(cell)]
    if 2 * len(names) < len(cells) or all(
        _ONE_LETTER_OR_MAN.fullmatch(plain(name)) and name.isascii() for name in names
    ):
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
