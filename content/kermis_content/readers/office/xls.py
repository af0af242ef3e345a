"""An .xls file, as Excel saved them until 2007."""

import io
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import xlrd

from kermis_content.pack import BadFile
from kermis_content.readers.office.cell_values import shown
from kermis_content.readers.office.sheets import Sheet
from kermis_content.readers.parts import Part
from kermis_content.readers.rows import MOST_COLUMNS
from kermis_content.readers.runs import Run, from_runs, styles_of

_OTHER_STREAMS = {
    "WordDocument": "it is an old Word document: save it as .docx",
    "EncryptedPackage": "it has a password: save it again without one",
}
_PICTURES = (b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"\xff\xd8\xff\xe1")


def xls_sheets(data: bytes, doubts: list[str]) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        advice = (advice for stream, advice in _OTHER_STREAMS.items() if stream.encode("utf-16-le") in data)
        usual = (
            _OTHER_STREAMS["EncryptedPackage"]
            if "encrypted" in str(error)
            else "the spreadsheet is damaged, or it is another kind of Office file"
        )
        raise BadFile(next(advice, usual)) from error
    if any(magic in data for magic in _PICTURES):
        doubts.append("its pictures cannot be read from .xls: save it as .xlsx")
    visible = [sheet for sheet in book.sheets() if not sheet.visibility]
    for sheet in visible:
        yield Sheet(f"{sheet.name}, " * (len(visible) > 1), _rows(book, sheet))


def _rows(book: Any, sheet: Any) -> Iterator[tuple[int, list[Part]]]:
    def colour(index: int) -> str | None:
        return bytes(rgb).hex() if (rgb := book.colour_map.get(index)) else None

    @cache
    def styles(font_index: int, fill_index: int) -> frozenset[str]:
        font = book.font_list[font_index]
        flags = {
            "bold": font.weight > 500,
            "italic": font.italic,
            "underline": font.underline_type,
            "strike": font.struck_out,
        }
        shifts = {"sup": font.escapement == 1, "sub": font.escapement == 2}
        return styles_of(**flags, **shifts, ink=colour(font.colour_index), fill=colour(fill_index))

    def part(row: int, column: int) -> Part:
        cell = sheet.cell(row, column)
        look = book.xf_list[cell.xf_index]
        fill = look.background.pattern_colour_index if look.background.fill_pattern else -1
        starts = [(0, look.font_index), *sheet.rich_text_runlist_map.get((row, column), ()), (None, 0)]
        layout = getattr(book.format_map.get(look.format_key), "format_str", None) or ""
        text = cell.value if cell.ctype == xlrd.XL_CELL_TEXT else shown(_value(cell, book.datemode), layout)
        return from_runs(Run(text[start:end], styles(font, fill)) for (start, font), (end, _) in pairwise(starts)).cut()

    for row in range(sheet.nrows):
        yield row + 1, [part(row, column) for column in range(min(MOST_COLUMNS, sheet.row_len(row)))]


def _value(cell: Any, date_mode: int) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, date_mode)
            return moment.time() if cell.value < 1 else moment
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value)
    return cell.value
