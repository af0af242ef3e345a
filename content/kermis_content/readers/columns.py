"""Which column holds what: from a table's headings, or as the user has said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kermis_content.pack import BadFile, Doubt
from kermis_content.readers.headings import Heading, understand
from kermis_content.readers.rows import MOST_TITLE_ROWS, Row

KeyStyle = Literal["number", "letter", "text", "from-0"]
_KEYS: dict[str, KeyStyle | None] = {
    "key": None,
    "key-number": "number",
    "key-letter": "letter",
    "key-text": "text",
    "key-from-0": "from-0",
}
_WHICH_COLUMNS = Doubt("columns", ["question,right,wrong"])
_ROLES = ("question", "right", "wrong", "option", *_KEYS, "sound", "front", "back", "-")


@dataclass
class Columns:
    question: int | None = None
    options: list[int] = field(default_factory=list)
    key: int | None = None
    """Says which option is right. Without options, it holds the right answer itself."""
    wrong: list[int] = field(default_factory=list)
    key_style: KeyStyle | None = None
    type: int | None = None
    pictures: list[int] = field(default_factory=list)
    sounds: dict[int, int] = field(default_factory=dict)
    """For a column of text, the column that names its sound."""
    width: int = 0
    """If known. A longer row has a separator inside a text."""
    is_doubtful: bool = False
    may_count_from_0: bool = False

    @property
    def known(self) -> int:
        return 1 + len(self.options) + len(self.wrong) + (self.key is not None)


class Header(NamedTuple):
    position: int
    columns: Columns


def find_header(rows: Sequence[Row]) -> Header | None:
    found = (Header(index, _from_headings(row.cells)) for index, row in enumerate(rows[:MOST_TITLE_ROWS]))
    headers = [header for header in found if header.columns.question is not None and header.columns.known > 1]
    # Two words alone can also be a flashcard, such as "question" and "answer" in a list of vocabulary.
    return next((h for h in headers if h.columns.known > 2 or _only_titles_above(rows, h.position)), None)


def parse_columns(wording: str) -> Columns:
    """Such as "-,question,right,wrong"."""
    columns, last = Columns(), 0
    for index, role in enumerate(word.strip().lower() for word in wording.replace(";", ",").split(",")):
        if role in ("question", "front"):
            columns.question = index
        elif role in ("right", "back", *_KEYS):
            columns.key, columns.key_style = index, _KEYS.get(role)
        elif role in ("option", "wrong"):
            (columns.options if role == "option" else columns.wrong).append(index)
        elif role == "sound":
            columns.sounds[last] = index
        elif role not in ("-", "", "skip"):
            raise BadFile(f"a column cannot be '{role[:20]}', only {', '.join(_ROLES)}", doubt=_WHICH_COLUMNS)
        last = index if role not in ("sound", "-", "", "skip") else last
    if columns.question is None or columns.key is None:
        raise BadFile("the columns need a question, and a right or a key", doubt=_WHICH_COLUMNS)
    return columns


def _only_titles_above(rows: Sequence[Row], position: int) -> bool:
    return sum(len(row.filled) > 1 for row in rows[:position]) <= 3


def _role(heading: Heading) -> str:
    meanings = heading.meanings
    for role in ("sound", "picture", "type"):
        if role in meanings:
            return role
    if meanings & {"right", "key"} and "wrong" not in meanings:
        return "key" if "aside" not in meanings or meanings & {"answer", "option"} else ""
    if "aside" in meanings and not (heading.label and meanings & {"answer", "option"}):
        return ""
    if "wrong" in meanings:
        return "wrong"
    if "option" in meanings or (heading.label and meanings <= {"answer"}):
        return "option"
    return next((role for role in ("answer", "question", "front", "back", "language") if role in meanings), "")


def _from_headings(cells: Sequence[str]) -> Columns:
    headings = {index: heading for index, cell in enumerate(cells) if cell and (heading := understand(cell))}
    roles: dict[str, list[int]] = {}
    for index, heading in headings.items():
        roles.setdefault(_role(heading), []).append(index)
    answers, languages, keys = roles.get("answer", []), roles.get("language", []), roles.get("key", [])
    columns = Columns(options=roles.get("option", []), wrong=roles.get("wrong", []), pictures=roles.get("picture", []))
    if len(answers) > 1 or (answers and keys and not columns.wrong):
        answers, columns.options = [], columns.options or answers
    if [cell.lower() for cell in cells if cell] == ["q", "a"]:
        answers, columns.options = columns.options, []
    labels = [headings[index].label for index in columns.options]
    if all(labels):
        columns.options.sort(key=lambda index: headings[index].label.zfill(2))
    columns.options += _under_merged_heading(cells, columns.options)
    columns.question = next(iter(roles.get("question") or roles.get("front") or languages), None)
    sides = [index for index in (*roles.get("back", ()), *languages) if index != columns.question]
    columns.key = next(iter(keys or answers or (() if columns.options else sides)), None)
    columns.type = next(iter(roles.get("type", ())), None)
    columns.is_doubtful = len(keys) > 1
    columns.may_count_from_0 = "0" in labels or any(re.search(r"(?i)index|\b0", cells[at]) for at in keys or answers)
    columns.sounds = _sound_columns(headings, columns)
    return columns


def _under_merged_heading(cells: Sequence[str], options: list[int]) -> range:
    """One heading over several options leaves blanks, up to the next heading."""
    if len(options) != 1:
        return range(0)
    start = options[0] + 1
    return range(start, next((index for index in range(start, len(cells)) if cells[index]), len(cells)))


def _sound_columns(headings: dict[int, Heading], columns: Columns) -> dict[int, int]:
    sounds = {}
    for index in (index for index, heading in headings.items() if _role(heading) == "sound"):
        said = Heading(headings[index].meanings - {"sound"}, headings[index].label)
        owners = [other for other, its in headings.items() if (_role(its), its.label) == (_role(said), said.label)]
        owner = owners[0] if owners and _role(said) else columns.key if _role(said) == "answer" else columns.question
        if owner is not None:
            sounds[owner] = index
    return sounds
