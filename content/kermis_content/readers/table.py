"""A table with a question in each row: the quiz sites' templates, and a teacher's own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kermis_content.readers.cells import Cells
from kermis_content.readers.columns import Columns, Header, find_header, parse_columns
from kermis_content.readers.drafts import Reading, joined
from kermis_content.readers.headings import truth
from kermis_content.readers.headless import guess_columns, left_out, without_headings
from kermis_content.readers.key_meaning import KeyMeaning, settle_key
from kermis_content.readers.lists import spread_lists
from kermis_content.readers.parts import Part
from kermis_content.readers.rows import SAMPLE_ROWS, Row, unclear
from kermis_content.readers.typed import find_layout, read_typed
from kermis_content.readers.typed.lines import Line

_TEMPLATES = {
    "kahoot": r"question - max|question - up to|choose at least one",
    "blooket": r"blooket|only include answer",
    "gimkit": r"gimkit|incorrect answer 2 \(optional",
    "quizizz": r"question text question type.*(?:time in seconds|image link)",
}
_HELP = re.compile(r"text of the question|the correct option choice|text for option", re.IGNORECASE)
_RULE = re.compile(r":?-{3,}:?")
"""Under the headings of a Markdown table."""
_LABEL = re.compile(r"(?:[^\W\d]{1,10}[ ._#-]{0,2})?\d+(?:[._-]\d+)*+[a-z]?[.):]?")
"""Such as 12, Q12, Question 12 or 3.1a."""
_SECOND_OPTION = re.compile(r"\s\(?[Bb][.)]\s")
_MOSTLY = 0.75


def read_table(rows: list[Row], wording: str | None, name: str) -> Reading:
    """`wording` is what --columns says, and `name` the format to give if no template is known. Raises `BadFile`."""
    if (header := find_header(rows)) is None:
        return _read_headless(rows, wording, name)
    readings = []
    for top, body, columns in _sections(rows, header):
        if wording:
            columns = parse_columns(wording)
        elif body:
            columns = _with_real_question(replace(columns, width=len(top[-1].cells) * (name == "csv")), top, body)
        readings.append(_read_section(top, body, columns, name, is_named=bool(wording)))
    return joined(readings)


def _read_headless(rows: list[Row], wording: str | None, name: str) -> Reading:
    if not rows:
        return Reading(name, [])
    first = next((index for index, row in enumerate(rows[:10]) if len(row.filled) > 1), 0)
    titles, rows = rows[:first], rows[first:]
    columns = parse_columns(wording) if wording else guess_columns(rows)
    body, warnings = without_headings(rows, columns, wording)
    if columns.options and not wording:
        warnings = ["it has no headings, so the last column was taken to say which answer is right"]
        body = rows
    reading = _read_section([], body, columns, name, is_named=bool(wording))
    reading.warnings.extend(left_out(titles) + warnings)
    return reading


def _sections(rows: list[Row], header: Header) -> Iterator[tuple[list[Row], list[Row], Columns]]:
    """The rows down to the headings, those below, and their columns. Headings can come again, in another order."""
    top, body, columns = rows[: header.position + 1], list[Row](), header.columns
    question = top[-1].at(columns.question).lower()
    for row in rows[len(top) :]:
        is_help = not body and any(map(_HELP.match, row.cells))
        if is_help or row.cells == top[-1].cells or all(map(_RULE.fullmatch, row.filled)):
            continue
        again = find_header([row]) if question in map(str.lower, row.cells) else None
        if again and (again.columns.known > 2 or sorted(row.cells) == sorted(top[-1].cells)):  # else it is a card
            yield top, body, columns
            top, body, columns = [row], [], again.columns
        else:
            body.append(row)
    yield top, body, columns


def _with_real_question(columns: Columns, top: list[Row], body: list[Row]) -> Columns:
    """A column headed "Question" may only number the questions, whose text is beside it."""

    def cells(column: int | None) -> list[str]:
        return [cell for row in body[:SAMPLE_ROWS] if (cell := row.at(column))]

    def words(column: int | None) -> int:
        return sum(
            len(cell.split()) + cell.endswith(("?", "？")) for cell in cells(column) if not _LABEL.fullmatch(cell)
        )

    own = cells(columns.question)
    is_numbering = sum(bool(_LABEL.fullmatch(cell)) for cell in own) >= _MOSTLY * len(own)
    candidates = [columns.question, *columns.other_questions]
    if is_numbering and not columns.other_questions and (columns.question, "picture") not in columns.attachments:
        taken = {*columns.signs, *columns.attachments.values(), columns.explanation, columns.type, columns.group}
        spare = [at for at in range(len(top[-1].cells)) if at not in taken and words(at) > 2 * len(cells(at)) > 0]
        candidates = [at for at in spare if any(cell.endswith(("?", "？")) or "__" in cell for cell in cells(at))]
        if spare and len(candidates) != 1:
            examples = (replace(columns, question=at).wording("key") for at in (*spare[:3], columns.question))
            raise unclear("its column of questions has only numbers or labels", top[-1:] + body, *examples)
    question = max(candidates, key=words, default=columns.question)
    moved = {
        (question or 0 if at == columns.question else at, kind): own for (at, kind), own in columns.attachments.items()
    }
    return replace(columns, question=question, attachments=moved)


def _read_section(top: list[Row], body: list[Row], written: Columns, name: str, *, is_named: bool) -> Reading:
    if not body:
        return Reading(name, [])
    said = " ".join(" ".join(cell for row in top for cell in row.filled).lower().split())
    template = next((template for template, marks in _TEMPLATES.items() if re.search(marks, said)), None)
    shown = top[-1:] + body
    columns, body = spread_lists(written, body, shown)
    if columns.key is None and not _has_marks(columns, body):
        first_is_right = replace(written, key=next(iter(written.options), None)).wording("right", "wrong")
        raise unclear("no column says which answer is right: add one, or star the right ones", shown, first_is_right)
    if columns.is_doubtful:
        raise unclear("several columns seem to have the right answer", shown, written.wording("key"))
    meaning = KeyMeaning(columns)
    if columns.options and columns.key is not None and not (columns.wrong or columns.key_style):
        meaning = settle_key(columns, body, written, shown, is_template=template is not None)
    truths = [truth(key) is not None for row in body if (key := row.at(columns.key))]
    if columns.options or columns.wrong or sum(truths) >= _MOSTLY * len(truths) > 0:
        return Reading(template or name, Cells(meaning, body).questions(), warnings=[*filter(None, [meaning.warning])])
    if typed := _read_typed_cells(columns, body, name):
        return typed
    if not is_named and _hides_options(columns, body):
        raise unclear("it seems to have options under headings that are not known", shown, "question,option,option,key")
    headings, warnings = Row("", list(columns.headings)), []
    if columns.headings.count(headings.at(columns.question)) > 1:
        warnings.append("it has several lists side by side, and only the first was read: put them under each other")
    return Reading("flashcards", Cells(meaning, body).cards(), warnings=warnings)


def _has_marks(columns: Columns, body: list[Row]) -> bool:
    """One column that is bold or shaded all the way down is only a table's design."""
    cells, sample = Cells(KeyMeaning(columns), body), [row for row in body[:SAMPLE_ROWS] if len(row.filled) > 2]
    marked = [positions[0] for row in sample if len(positions := cells.marked(row)[0]) == 1]
    is_design = len(marked) > 1 == len(set(marked)) and all(columns.options[marked[0]] in row.rich for row in sample)
    return len(marked) > len(sample) / 2 and not is_design


def _read_typed_cells(columns: Columns, body: list[Row], name: str) -> Reading | None:
    """If each question's cell holds its options too."""

    def lines(row: Row) -> Iterator[Line]:
        cell = row.part(columns.question)
        pieces = [*cell.split(re.finditer("\n", cell.text)), Part(f"Answer: {row.at(columns.key)}")]
        return (Line(row.where, piece, not at) for at, piece in enumerate(pieces) if not piece.is_blank)

    sample = body[:SAMPLE_ROWS]
    if sum(bool(_SECOND_OPTION.search(row.at(columns.question))) for row in sample) < _MOSTLY * len(sample):
        return None
    layout = find_layout(all_lines := [line for row in body for line in lines(row)])
    return read_typed(all_lines, layout, name) if layout else None


def _hides_options(columns: Columns, body: list[Row]) -> bool:
    """Whether what would be the backs of cards are keys to other cells, or lists from which another cell picks."""

    def is_keyed(row: Row) -> bool:
        back = row.at(columns.key)
        others = [cell for at, cell in enumerate(row.cells) if cell and at not in (columns.question, columns.key)]
        items = re.split(r"\s*[;|]\s*", back[:1000])
        is_mark = re.fullmatch(r"[A-Fa-f0-6]", back) is not None
        return (is_mark and len(others) > 1 + back.isdigit()) or any(cell in items for cell in others)

    sample = body[:SAMPLE_ROWS]
    return sum(map(is_keyed, sample)) >= _MOSTLY * len(sample)
