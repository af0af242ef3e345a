"""From a class list's bytes to rows of cells."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from kermis_content.class_list.headings import find_header
from kermis_content.decoding import decode
from kermis_content.pack import BadFile
from kermis_content.readers import OLD_OFFICE, ZIP, open_zip
from kermis_content.readers.delimited import split_rows
from kermis_content.readers.office.sheets import Sheet, refusing_damage
from kermis_content.readers.rows import MOST_COLUMNS, MOST_TITLE_ROWS, Row
from kermis_protocol.desk_requests import MOST_CLASS_LIST_BYTES
from kermis_protocol.text import clean_text

MOST_ROWS = 3000
_MOST_UNPACKED_BYTES = 4 * 2**20
_MOST_PARAGRAPHS = 5000
_MOST_CELLS = 40_000
_LONGEST_CELL = 200
_OTHER_FORMAT = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:%PDF|\{\\rtf|<[?!]|<(?:html|table|meta|div)|\{\s*\"|\[\s*[{\"])", re.I
)
_PASTE_INSTEAD = "this kind of file cannot be read: open it, and paste its names here or save it as .xlsx or CSV"
_LABEL = re.compile(r"^ *(?:(\d{1,3}[.)])|[•●◦▪*-])[ \t]+", re.M)


class Table(NamedTuple):
    title: str
    rows: list[Row]


def read_tables(data: bytes, encoding: str | None, notes: list[str]) -> list[Table]:
    """Those with something in them. Raises `BadFile`."""
    if len(data) > MOST_CLASS_LIST_BYTES:
        raise BadFile(f"it is larger than {MOST_CLASS_LIST_BYTES // 2**10} KiB: export one class, without photos")
    if data.startswith(ZIP):
        with open_zip(data, _MOST_UNPACKED_BYTES) as archive:
            tables = _office_tables(data, archive)
    elif data.startswith(OLD_OFFICE):
        from kermis_content.readers.office.xls import xls_sheets

        tables = _sheet_tables(xls_sheets(data, []))
    elif _OTHER_FORMAT.match(data):
        raise BadFile(_PASTE_INSTEAD)
    else:
        text, guessed = decode(data, encoding)
        notes += [f"The file was read as {guessed}: check the letters with accents."] if guessed else []
        tables = [Table("", _text_rows(text))]
    return [table for table in tables if table.rows]


def _office_tables(data: bytes, archive: ZipFile) -> list[Table]:
    """Each library is imported late, since it takes longer than the file."""
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        from kermis_content.readers.office.xlsx import xlsx_sheets

        return _sheet_tables(xlsx_sheets(data, archive, []))
    if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
        from kermis_content.readers.office.ods import ods_sheets

        return _sheet_tables(ods_sheets(archive, []))
    if name := next((name for name in names if re.fullmatch(r"word/document\d*\.xml", name)), None):
        from kermis_content.readers.office.word import word_body

        body = word_body(data, archive.read(name), _MOST_PARAGRAPHS)
        outside = [line for line in body.lines if line.where.startswith("paragraph")]
        text = "\n".join("\n" * line.is_after_gap + line.text for line in outside)
        tables = [Table(f"table {number}", _cleaned(rows)) for number, rows in enumerate(body.tables, 1)]
        return [*tables, Table("the text outside the tables", _text_rows(text))]
    raise BadFile(_PASTE_INSTEAD)


def _sheet_tables(sheets: Iterable[Sheet]) -> list[Table]:
    tables, room = [], MOST_ROWS
    with refusing_damage("spreadsheet"):
        for sheet in sheets:
            every = (Row(f"{sheet.prefix}row {at}", [part.text for part in parts]) for at, parts in sheet.rows)
            rows = _cleaned(every, room)
            room -= len(rows)
            tables.append(Table(clean_text(sheet.prefix).removesuffix(","), _unpacked(rows)))
    return tables


def _unpacked(rows: list[Row]) -> list[Row]:
    """A spreadsheet that expects another separator leaves each line of a CSV whole, in one cell."""
    if any(len(row.filled) > 1 for row in rows):
        return rows
    inner = _text_rows("\n".join(row.filled[0] for row in rows))
    if len(inner) != len(rows):
        return inner
    return [new._replace(where=old.where) for old, new in zip(rows, inner, strict=True)]


def _text_rows(text: str) -> list[Row]:
    text = _LABEL.sub(lambda label: f"{label[1] or '•'} ", text)
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > MOST_ROWS:
        raise _too_many_rows()
    for separator in "\t;|,":
        if separator in text and find_header(_cleaned(islice(split_rows(text, separator), MOST_TITLE_ROWS))):
            return _cleaned(split_rows(text, separator))
    for separator in "\t;," if len(lines) <= 3 else "":
        if any(line.count(separator) >= MOST_COLUMNS for line in lines):  # more names than a row holds
            return _text_rows(text.replace(separator, "\n"))
    for separator in "\t;|":
        if 2 * sum(separator in line for line in lines) >= len(lines):
            return _cleaned(split_rows(text, separator))
    aligned = [re.sub(r"(?<=[^\s,])  +(?=\S)", "\t", line) for line in text.split("\n")]
    if sum("\t" in line for line in aligned) >= max(2, 0.8 * len(lines)):
        return _cleaned(split_rows("\n".join(aligned), "\t"))
    rows = _cleaned(split_rows(text, ","))
    is_quoted_whole = all(len(row.filled) == 1 for row in rows) and any('"' in line for line in lines)
    inner = _cleaned(split_rows("\n".join(row.filled[0] for row in rows), ",")) if is_quoted_whole else []
    return inner if find_header(inner) else rows


def _cleaned(rows: Iterable[Row], most: int = MOST_ROWS) -> list[Row]:
    kept, filled = [], 0
    for row in rows:
        if any(row.cells) and any(cells := [clean_text(cell[:_LONGEST_CELL]) for cell in row.cells]):
            kept.append(row._replace(cells=cells))
            filled += len(row.filled)
        if len(kept) > most or filled > _MOST_CELLS:
            raise _too_many_rows()
    return kept


def _too_many_rows() -> BadFile:
    return BadFile(f"it has more than {MOST_ROWS:,} rows or {_MOST_CELLS:,} cells: export one class at a time")
