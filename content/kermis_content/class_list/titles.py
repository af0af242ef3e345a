"""Which rows of a list without known headings are pupils, and which are titles or teachers."""

import re
from collections.abc import Sequence

from kermis_content.class_list.headings import (
    Column,
    column_called,
    is_about_adults,
    is_adults_role,
    is_title,
    may_be_a_pupil,
    plain,
)
from kermis_content.class_list.names import bare, is_addressed_as_adult, is_labelled, joined
from kermis_content.class_list.roll import Roll
from kermis_content.readers.rows import Row

_NEVER_A_NAME = re.compile(
    r"(?:fe)?male|boy|girl|vrouw|jongen|meisje|mannlich|weiblich|divers|masculino?|femenino|feminin|garcon|fille|hombre"
    r"|mujer|yes|no|nee|nein|oui|non|true|false|present|absent|(?:in)?active|student|pupil|leerling|n a"
)
_ALSO_NAMES = ("Mentor", "Parent")
_CLASS_TITLE = re.compile(r"\w+ \w?\d+\w{0,3}:?")


def pupils_rows(rows: Sequence[Row], roll: Roll) -> list[Row]:
    return _without_titles(_without_unknown_headings(rows, roll), roll)


def is_data(cell: str) -> bool:
    return not bare(cell) or bool(_NEVER_A_NAME.fullmatch(plain(cell)))


def names_in(row: Row) -> list[str]:
    return [cell for cell in row.filled if not is_data(cell)]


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
    if may_be_a_pupil(rows[top]):
        return rows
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
    rows = [row for row in rows if names_in(row) or not all("@" in cell for cell in row.filled)]
    start, kept, is_under_adults = _first_pupil(rows), list[Row](), False
    for at, row in enumerate(map(_without_lead_in, rows)):
        first, names = row.filled[0], names_in(row)
        is_heading = (is_title(first) and is_title(joined(*row.filled[:2]))) or first.endswith(":")
        if len(row.filled) == 1 and is_adults_role(first) and not (first in _ALSO_NAMES or ":" in first[:-1]):
            is_under_adults = True
            roll.leave_out(row)
        elif not names or is_heading or (at < start and len(names) < 3):
            is_under_adults = False
            roll.leave_out(row)
            roll.classes += [first] if is_heading and _CLASS_TITLE.fullmatch(first) else []
        elif (is_under_adults := is_under_adults and not row.is_after_gap) or _is_adult(row):
            roll.leave_out(row, "as a teacher or parent")
        else:
            kept.append(row)
    return kept


def _first_pupil(rows: Sequence[Row]) -> int:
    """A title such as "French" stands above the numbers, above the only gap, or as one word above full names."""
    labelled = [at for at, row in enumerate(rows) if is_labelled(row.filled[0])]
    if 2 * len(labelled) > len(rows):
        return labelled[0]
    if len(rows) < 4:
        return 0
    gaps = [at for at, row in enumerate(rows) if at and row.is_after_gap]
    if gaps == [1] or (gaps == [2] and any(is_title(row.filled[0]) for row in rows[:2])):
        return gaps[0]
    top, *rest = (joined(*row.filled) for row in rows)
    return int(top.istitle() and " " not in top and all(" " in line for line in rest))


def _without_lead_in(row: Row) -> Row:
    """As in "Class 7B: Sam, Ann, Bob"."""
    label, _, name = row.filled[0].partition(":")
    if len(row.filled) > 2 and name and is_title(label):
        return row._replace(cells=[name.strip(), *row.filled[1:]])
    return row


def _is_adult(row: Row) -> bool:
    """As in "Mrs Jones", "Teacher: Pat Jones" and "Pat Jones (teacher)", but not in "Mentor Krasniqi"."""
    name = bare(first := names_in(row)[0])
    roles = [*row.filled[1:], *re.findall(r"\((\w+)\)$", first), *name.split()[:-1][:2]]
    if is_addressed_as_adult(name) or (":" in first and is_about_adults(name)):
        return True
    return any(is_adults_role(role) and role not in _ALSO_NAMES for role in roles)
