"""A .docx file: a typed test, a table of questions, or a list of flashcards."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx

from kermis_content.pack import BadFile, Hints
from kermis_content.readers.columns import find_header
from kermis_content.readers.drafts import Reading, joined
from kermis_content.readers.office.package import local_name
from kermis_content.readers.office.sheets import refusing_damage
from kermis_content.readers.office.word_paragraphs import Paragraphs
from kermis_content.readers.office.word_styles import value_at
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.rows import MOST_COLUMNS, Row, row_of
from kermis_content.readers.table import read_table
from kermis_content.readers.text_formats import read_text
from kermis_content.readers.typed import find_layout, read_typed
from kermis_content.readers.typed.lines import Line, as_line

MOST_PARAGRAPHS = 300_000
_LIST_LABEL = re.compile(r"^(?:•|(\d+[.)]))\t")
_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo")


def word_body(data: bytes, body_xml: bytes, most_paragraphs: int = MOST_PARAGRAPHS) -> "Body":
    """`body_xml` is only counted in, which is far quicker than parsing it."""
    if sum(body_xml.count(b"<w:p" + end) for end in (b">", b" ", b"/")) > most_paragraphs:
        raise BadFile(f"it has more than {most_paragraphs:,} paragraphs, which is the limit: split it")
    with refusing_damage("Word document"):
        return Body(docx.Document(BytesIO(data)))


def read_word(data: bytes, body_xml: bytes, hints: Hints) -> Reading:
    body = word_body(data, body_xml)
    headed = [
        rows for rows in body.tables if (header := find_header(rows)) and _has_questions(rows, header.columns.question)
    ]
    if not (headed or hints.columns) and (layout := find_layout(body.lines)):
        return read_typed(body.lines, layout, "docx")
    if tables := headed or [rows for rows in body.tables if len(rows) > 1]:
        outside = [line for line in body.lines if line.where.startswith("paragraph")]
        others = [read_typed(outside, layout, "docx")] if (layout := find_layout(outside)) else []
        left_out = [
            f"the table at {rows[0].where} has no headings, so it was not read"
            for rows in body.tables
            if rows not in tables
        ]
        return joined(
            [
                *(read_table(rows, hints.columns, "docx") for rows in tables),
                *others,
                Reading("docx", [], warnings=left_out),
            ]
        )
    plain = ("\n" * line.is_after_gap + _LIST_LABEL.sub(r"\1 ", line.text) for line in body.lines)
    reading = read_text("\n".join(plain), hints)
    if any(line.part.pictures for line in body.lines):
        reading.warnings.append("its pictures are left out: they are read from a test or a table")
    return reading


def _has_questions(rows: list[Row], column: int | None) -> bool:
    """Unlike a key, which is headed Question and Answer too."""
    return any(
        not re.fullmatch(r"Q?[\d.]*", row.at(column)) or row.rich.get(column or 0, Part()).pictures for row in rows[1:]
    )


def _children(element: Any, *tags: str) -> Iterator[Any]:
    for child in element:
        if local_name(child) in _WRAPPERS:
            yield from _children(child, *tags)
        elif local_name(child) in tags:
            yield child


class Body:
    def __init__(self, document: Any) -> None:
        self.lines: list[Line] = []
        """Also those of the tables."""
        self.tables: list[list[Row]] = []
        self._paragraphs = Paragraphs(document)
        self._is_after_gap = False
        count = 0
        for element in _children(document.element.body, "p", "tbl"):
            if local_name(element) == "tbl":
                self._add_table(element)
                continue
            is_heading = self._paragraphs.styles.is_heading(value_at(element, "pPr", "pStyle"))
            part = self._paragraphs.part(element)
            self._is_after_gap |= is_heading
            self._add(f"paragraph {(count := count + bool(part.text.strip()))}", part)
            self._is_after_gap |= is_heading

    def _add(self, where: str, paragraph: Part) -> None:
        """A line break within it begins a line."""
        for part in paragraph.split(re.finditer("\n", paragraph.text)):
            if not part.is_blank or part.losses:
                self.lines.append(Line(where, part, self._is_after_gap))
            self._is_after_gap = part.is_blank and not part.losses

    def _add_table(self, table: Any) -> None:
        rows = []
        for number, row in enumerate(_children(table, "tr"), 1):
            where = f"table {len(self.tables) + 1}, row {number}"
            cells = [[self._paragraphs.part(each) for each in _paragraphs_in(cell)] for cell in _children(row, "tc")]
            whole = row_of(where, [joined_parts((part.cut() for part in cell), "\n") for cell in cells[:MOST_COLUMNS]])
            rows += [whole] if whole.filled else []
            if any("\n" in cell for cell in whole.cells):
                for part in (part for cell in cells for part in cell):
                    self._add(where, part)
            else:
                self._add(where, as_line(whole).part)
        self.tables += [rows] if rows else []


def _paragraphs_in(element: Any) -> Iterator[Any]:
    for child in _children(element, "p", "tbl", "tr", "tc"):
        yield from [child] if local_name(child) == "p" else _paragraphs_in(child)
