"""Which column holds what: from a table's headings, or as the user has said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kermis_content.pack import BadFile, Doubt
from kermis_content.readers.headings import Heading, understand
from kermis_content.readers.rows import MOST_TITLE_ROWS, Row

KeyStyle = Literal["number", "letter", "text", "from-0"]
ATTACHMENTS = ("sound", "picture", "say")
HEADINGS_FIRST = "headings:"
"""Before the words of --columns, it says that the first row is not a question."""
_KEYS: dict[str, KeyStyle | None] = {
    "key": None,
    "key-number": "number",
    "key-letter": "letter",
    "key-text": "text",
    "key-from-0": "from-0",
}
_WHICH_COLUMNS = Doubt("columns", ["question,right,wrong"])
_ROLES = ("question", "right", "wrong", "option", *_KEYS, *ATTACHMENTS, "explanation", "front", "back", "class", "-")


@dataclass
class Columns:
    question: int | None = None
    options: list[int] = field(default_factory=list)
    key: int | None = None
    """Says which option is right. Without options, it holds the right answer itself."""
    wrong: list[int] = field(default_factory=list)
    key_style: KeyStyle | None = None
    type: int | None = None
    explanation: int | None = None
    group: int | None = None
    """A flashcard's class."""
    attachments: dict[tuple[int, str], int] = field(default_factory=dict)
    """For a column of text and one of `ATTACHMENTS`, the column that has it. That may be the same column."""
    context: int | None = None
    """More of the question, such as the sentence that it is about."""
    other_questions: list[int] = field(default_factory=list)
    """Also headed as the question is."""
    headings: Sequence[str] = ()
    width: int = 0
    """If known. A longer row has a separator inside a text."""
    is_doubtful: bool = False
    may_count_from_0: bool = False

    @property
    def known(self) -> int:
        return 1 + len(self.options) + len(self.wrong) + (self.key is not None)

    @property
    def signs(self) -> list[int]:
        return [at for at in (self.question, self.key, *self.options, *self.wrong) if at is not None]

    def wording(self, key: str, option: str = "option") -> str:
        """For --columns."""
        named: dict[int | None, str] = {at: kind for (_, kind), at in self.attachments.items()}
        named |= {at: "wrong" if at in self.wrong else option for at in (*self.options, *self.wrong)}
        named |= {self.explanation: "explanation", self.question: "question", self.key: key}
        return ",".join(named.get(at, "-") for at in range(1 + max(at or 0 for at in named)))


class Header(NamedTuple):
    position: int
    columns: Columns


def find_header(rows: Sequence[Row]) -> Header | None:
    found = (Header(index, _from_headings(row.cells)) for index, row in enumerate(rows[:MOST_TITLE_ROWS]))
    headers = [header for header in found if header.columns.question is not None and header.columns.known > 1]
    # Two words alone can also be a flashcard, such as "question" and "answer" in a list of vocabulary.
    return next((h for h in headers if h.columns.known > 2 or _heads_two_columns(rows, h)), None)


def rows_above_a_key(rows: Sequence[Row], header: Header) -> Sequence[Row]:
    """Empty unless the headings could be those of a typed test's key, which has numbers for its questions."""
    below = rows[header.position + 1 : header.position + MOST_TITLE_ROWS]
    return rows[: header.position] if all(len(row.at(header.columns.question)) < 10 for row in below) else []


def parse_columns(wording: str) -> Columns:
    """Such as "-,question,right,wrong". An attachment is that of the column before it, or else the question's."""
    columns, owners, last = Columns(), dict[tuple[int | None, str], int](), None
    roles = wording.lower().strip().removeprefix(HEADINGS_FIRST).replace(";", ",").split(",")
    for index, role in enumerate(map(str.strip, roles)):
        if role in ("question", "front"):
            columns.question = last = index
        elif role in ("right", "back", *_KEYS):
            columns.key, columns.key_style, last = index, _KEYS.get(role), index
        elif role in ("option", "wrong"):
            (columns.options if role == "option" else columns.wrong).append(last := index)
        elif role in ATTACHMENTS:
            owners[None if last == columns.key and columns.options and not columns.wrong else last, role] = index
        elif role == "explanation":
            columns.explanation = index
        elif role == "class":
            columns.group = index
        elif role not in ("-", "", "skip"):
            raise BadFile(f"a column cannot be '{role[:20]}', only {', '.join(_ROLES)}", doubt=_WHICH_COLUMNS)
    if columns.question is None:
        columns.question = next((index for (owner, _), index in owners.items() if owner is None), None)
    if columns.question is None or (columns.key is None and not columns.options):
        raise BadFile("the columns need a question, and a right or a key", doubt=_WHICH_COLUMNS)
    columns.attachments = {(columns.question if at is None else at, kind): own for (at, kind), own in owners.items()}
    return columns


def _heads_two_columns(rows: Sequence[Row], header: Header) -> bool:
    """Rows of two cells above it must look like a form or a title, since they may be cards as well."""
    own, above = rows[header.position], [row for row in rows[: header.position] if len(row.filled) > 1]
    are_titles = (
        own.is_after_gap or len(own.filled) > 2 or all(re.search(r"[\d:]", "".join(row.cells)) for row in above)
    )
    return len(above) <= 3 and are_titles and not own.at(header.columns.question)[-1:].isdigit()


def _role(heading: Heading) -> str:
    meanings = heading.meanings
    for role in (*ATTACHMENTS, "type"):
        if role in meanings:
            return role
    if "explanation" in meanings:
        return "" if heading.label or meanings & {"wrong", "option"} else "explanation"
    is_aside = bool(meanings & {"aside", "class", "topic"})
    if meanings & {"right", "key"} and "wrong" not in meanings:
        return "key" if not is_aside or meanings & {"answer", "option"} else ""
    if is_aside and not (heading.label and meanings & {"answer", "option"}):
        return next((role for role in ("class", "topic") if role in meanings), "")
    if "wrong" in meanings:
        return "wrong"
    if "option" in meanings or (heading.label and meanings <= {"answer"}):
        return "option"
    return next(
        (role for role in ("answer", "question", "front", "back", "language", "context") if role in meanings), ""
    )


def _from_headings(cells: Sequence[str]) -> Columns:
    headings = {index: heading for index, cell in enumerate(cells) if cell and (heading := understand(cell))}
    roles: dict[str, list[int]] = {}
    for index, heading in headings.items():
        roles.setdefault(_role(heading), []).append(index)

    def first(*names: str) -> int | None:
        return next((index for name in names for index in roles.get(name, ())), None)

    answers, options = _answers_and_options(cells, roles)
    labels = [headings[index].label for index in options]
    options = sorted(options, key=lambda index: headings[index].label.zfill(2)) if all(labels) else options
    roles["attached"] = [at for at, own in headings.items() if _role(own) in ATTACHMENTS and not _owner_role(own)]
    question = first("question", "front", "language", "context", "attached")
    sides = [index for index in (*roles.get("back", ()), *roles.get("language", ())) if index != question]
    keys = roles.get("key") or answers
    columns = Columns(
        question=question,
        options=[*options, *_under_merged_heading(cells, options)],
        key=next(iter(keys or (() if options else sides)), None),
        wrong=roles.get("wrong", []),
        type=first("type"),
        explanation=first("explanation"),
        group=first("class", "type", "topic"),
        context=next((index for index in roles.get("context", ()) if index != question), None),
        other_questions=roles.get("question", [])[1:],
        headings=cells,
        is_doubtful=len(roles.get("key", ())) > 1,
        may_count_from_0="0" in labels or any(re.search(r"(?i)index|\b0", cells[at]) for at in keys),
    )
    columns.attachments = _attachments(headings, columns)
    return columns


def _answers_and_options(cells: Sequence[str], roles: dict[str, list[int]]) -> tuple[list[int], list[int]]:
    """Columns headed "Answer" are options if there are several, or if another says which is right."""
    answers, options = roles.get("answer", []), roles.get("option", [])
    if [cell.lower() for cell in cells if cell] == ["q", "a"]:
        return options, []
    if len(answers) > 1 or (answers and "key" in roles and "wrong" not in roles):
        return [], options or answers
    return answers, options


def _under_merged_heading(cells: Sequence[str], options: list[int]) -> range:
    """One heading over several options leaves blanks, up to the next heading."""
    if len(options) != 1:
        return range(0)
    start = options[0] + 1
    return range(start, next((index for index in range(start, len(cells)) if cells[index]), len(cells)))


def _owner_role(heading: Heading) -> str:
    """The "option" of "Picture B"."""
    return _role(heading._replace(meanings=heading.meanings - {*ATTACHMENTS}))


def _attachments(headings: dict[int, Heading], columns: Columns) -> dict[tuple[int, str], int]:
    """One whose own column is absent, as under "Picture A, Picture B, Key", is that sign itself."""
    attachments, has_options = dict[tuple[int, str], int](), bool(columns.options or columns.wrong)
    for index, heading in headings.items():
        if (kind := _role(heading)) not in ATTACHMENTS:
            continue
        role = _owner_role(heading)
        owner = next(
            (at for at, its in headings.items() if role and (_role(its), its.label) == (role, heading.label)), None
        )
        if owner is None and role in ("option", "wrong") and not has_options:
            (columns.options if role == "option" else columns.wrong).append(owner := index)
        elif owner is None and role in ("key", "answer", "back"):
            owner = columns.key = index if columns.key is None else columns.key
        elif owner is None and role == "question" and columns.question is None:
            owner = columns.question = index
        if (owner := columns.question if owner is None else owner) is not None:
            attachments.setdefault((owner, kind), index)
    return attachments
