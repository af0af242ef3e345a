"""A table with a question in each row: the quiz sites' templates, and a teacher's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from kermis_content.pack import BadFile, Doubt
from kermis_content.readers.cards import Card, with_borrowed_answers
from kermis_content.readers.columns import Columns, Header, KeyStyle, find_header, parse_columns
from kermis_content.readers.drafts import Draft, Part, Reading, Skip, joined, other_kind, true_or_false
from kermis_content.readers.headings import fold, truth
from kermis_content.readers.keys import Entry, fitting_styles, point, right_options
from kermis_content.readers.lists import spread_lists
from kermis_content.readers.markup import from_plain
from kermis_content.readers.rows import Row, first_rows

_TEMPLATES = {
    "kahoot": r"question - max|question - up to|choose at least one",
    "blooket": r"blooket|only include answer",
    "gimkit": r"gimkit|incorrect answer 2 \(optional",
    "quizizz": r"question text question type.*(?:time in seconds|image link)",
}
_UNPLAYABLE_TYPE = re.compile(r"poll|survey|open|essay|fill|draw|slide|short|match|order|cloud|typing|typed")
_HELP = re.compile(r"text of the question|the correct option choice|text for option", re.IGNORECASE)
_PICTURE = re.compile(r"image|picture|https?://|\.(?:png|jpe?g|gif|webp|svg)$", re.IGNORECASE)
_SOUND_FILE = re.compile(r"[^\s*?]+\.mp3", re.IGNORECASE)
_RULE = re.compile(r":?-{3,}:?")
"""Under the headings of a Markdown table."""
_SAMPLE_ROWS = 2000
_MOSTLY = 0.75


def read_table(rows: list[Row], wording: str | None, name: str) -> Reading:
    """`wording` is what --columns says, and `name` the format to give if no template is known. Raises `BadFile`."""
    header = find_header(rows)
    if header is None:
        return _read_section(
            [], _without_titles(rows), parse_columns(wording) if wording else None, name, is_named=bool(wording)
        )
    readings = []
    for top, body, columns in _sections(rows, header):
        named = parse_columns(wording) if wording else replace(columns, width=len(top[-1].cells) * (name == "csv"))
        readings.append(_read_section(top, body, named, name, is_named=bool(wording)))
    return joined(readings)


def _without_titles(rows: list[Row]) -> list[Row]:
    return rows[next((index for index, row in enumerate(rows[:10]) if len(row.filled) > 1), 0) :]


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


def _read_section(top: list[Row], body: list[Row], columns: Columns | None, name: str, *, is_named: bool) -> Reading:
    if not body:
        return Reading(name, [])
    said = " ".join(" ".join(cell for row in top for cell in row.filled).lower().split())
    template = next((template for template, marks in _TEMPLATES.items() if re.search(marks, said)), None)
    warnings, shown = [], top[-1:] + body
    if columns is None:
        columns = _without_headings(body)
        if columns.options:
            warnings.append("it has no headings, so the last column was taken to say which answer is right")
    if columns.key is None or columns.is_doubtful:
        raise _unclear("it is not clear which column has the right answer", shown)
    as_written, (columns, body) = columns, spread_lists(columns, body)
    if columns.options and not (columns.wrong or columns.key_style):
        style = _key_style(_entries(columns, body), as_written, shown, is_template=template is not None)
        columns = replace(columns, key_style=style)
    truths = [truth(key) is not None for row in body if (key := row.at(columns.key))]
    if columns.options or columns.wrong or sum(truths) >= _MOSTLY * len(truths):
        return Reading(template or name, _Table(columns).questions(body), warnings=warnings)
    if not is_named and _hides_options(columns, body):
        raise _unclear(
            "it seems to have options under headings that are not known", shown, "question,option,option,key"
        )
    return Reading("flashcards", with_borrowed_answers(_Table(columns).cards(body)))


def _hides_options(columns: Columns, body: list[Row]) -> bool:
    """Whether what would be the backs of cards are keys to other cells, or lists from which another cell picks."""

    def is_keyed(row: Row) -> bool:
        back = row.at(columns.key)
        others = [cell for at, cell in enumerate(row.cells) if cell and at not in (columns.question, columns.key)]
        items = re.split(r"\s*[;|]\s*", back[:1000])
        is_mark = re.fullmatch(r"[A-Fa-f0-6]", back) is not None
        return (is_mark and len(others) > 1 + back.isdigit()) or any(cell in items for cell in others)

    sample = body[:_SAMPLE_ROWS]
    return sum(map(is_keyed, sample)) >= _MOSTLY * len(sample)


def _unclear(what: str, rows: Sequence[Row], *examples: str) -> BadFile:
    return BadFile(what, doubt=Doubt("columns", examples or ["question,right,wrong,wrong"]), details=first_rows(rows))


def _without_headings(rows: list[Row]) -> Columns:
    """Two columns are cards. More need a last column that can only be a key: a letter, or an option repeated."""
    sample = [row for row in rows[:_SAMPLE_ROWS] if len(row.filled) > 1]
    used = sorted({index for row in sample for index, cell in enumerate(row.cells) if cell})
    if len(used) > 2 and all(row.at(used[0]).rstrip(".") == str(number) for number, row in enumerate(sample, 1)):
        del used[0]
    if len(used) == 2:
        return Columns(question=used[0], key=used[1])
    if len(used) > 3:
        entries = [(row.at(used[-1]), [row.at(index) for index in used[1:-1]]) for row in sample]
        has_stems = len({row.at(used[0]) for row in sample}) > 0.9 * len(sample)
        for style in ("letter", "text"):
            if has_stems and all(point(style, *entry) for entry in entries):
                return Columns(question=used[0], options=used[1:-1], key=used[-1])
    raise _unclear("it has no headings that say what its columns hold", rows)


def _entries(columns: Columns, body: list[Row]) -> list[Entry]:
    keyed = [row for row in body if row.at(columns.key) and any(map(row.at, columns.options))]
    sample = keyed[:: 1 + len(keyed) // _SAMPLE_ROWS]
    return [(row.at(columns.key), [row.at(at) for at in columns.options]) for row in sample]


def _key_style(entries: list[Entry], columns: Columns, shown: list[Row], *, is_template: bool) -> KeyStyle:
    if not entries or (is_template and any(point("number", *entry) for entry in entries)):
        return "number"
    styles = fitting_styles(entries, may_count_from_0=columns.may_count_from_0)
    if len(styles) > 1:
        examples = [_wording(columns, f"key-{style}") for style in styles]
        raise _unclear("its key can be read in two ways", shown, *examples)
    if styles == ["from-0"] and not columns.may_count_from_0:
        raise _unclear("its key has a 0, so it may count from 0", shown, _wording(columns, "key-from-0"))
    explained = sum(any(point(style, *entry) for style in get_args(KeyStyle)) for entry in entries)
    if 2 * explained < len(entries):
        raise _unclear("its key seldom names one of the options", shown, _wording(columns, "right", "wrong"))
    return styles[0] if styles else "number"


def _wording(columns: Columns, key: str, option: str = "option") -> str:
    named = dict.fromkeys(columns.options, option) | {columns.question: "question", columns.key: key}
    return ",".join(named.get(at, "-") for at in range(1 + max(at or 0 for at in named)))


class _Table:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    def questions(self, rows: list[Row]) -> Iterator[Draft | Skip]:
        columns = self._columns
        used = [columns.question, *columns.options, *columns.wrong, *columns.sounds.values()]
        for row in rows:
            if any(map(row.at, used)):  # else it is a template's numbered row
                yield self._fault(row) or self._question(row)

    def cards(self, rows: list[Row]) -> Iterator[Card | Skip]:
        for row in rows:
            card = Card(row.where, self._part(row, self._columns.question), self._part(row, self._columns.key))
            if not (card.front.is_blank and card.back.is_blank):
                yield self._fault(row) or card

    def _fault(self, row: Row) -> Skip | None:
        if self._columns.width and any(row.cells[self._columns.width :]):
            return Skip(row.where, "it has more cells than there are headings: put quotes round text with a separator")
        if _UNPLAYABLE_TYPE.search(kind := fold(row.at(self._columns.type)[:30])):
            return other_kind(row.where, kind)
        return None

    def _question(self, row: Row) -> Draft | Skip:
        columns, key = self._columns, row.at(self._columns.key)
        stem = self._part(row, columns.question)
        stem = stem._replace(has_picture=any(_PICTURE.search(row.at(at)) for at in columns.pictures))
        others = [self._part(row, at) for at in (*columns.options, *columns.wrong)]
        if all(part.is_blank for part in others) and (is_true := truth(key)) is not None:
            return true_or_false(row.where, stem, is_true)
        if columns.wrong or not columns.options:
            return Draft(row.where, stem, [self._part(row, columns.key)], others)
        if not key:
            return Skip(row.where, "it does not say which answer is right")
        texts = [row.at(at) for at in columns.options]
        if not (right := right_options(columns.key_style or "number", key, texts)):
            return Skip(row.where, f"its key, '{key[:30]}', names none of its options")
        return Draft(
            row.where, stem, [others[at] for at in right], [p for at, p in enumerate(others) if at not in right]
        )

    def _part(self, row: Row, column: int | None) -> Part:
        if _SOUND_FILE.fullmatch(cell := row.at(column)):
            return Part("", cell)
        part = from_plain(cell)
        return part._replace(sound=row.at(self._columns.sounds.get(column or 0)) or part.sound)
