"""An .xlsx file, as rows of the text that its cells show."""

import datetime
import re
import warnings
from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from typing import Any

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.columns import find_header
from kermis_content.readers.delimited import in_columns
from kermis_content.readers.drafts import Reading, joined
from kermis_content.readers.rows import MOST_COLUMNS, MOST_TITLE_ROWS, Row, all_rows
from kermis_content.readers.table import read_table
from kermis_content.readers.xml_tree import raise_if_out_of_memory

_NUMBER_LAYOUT = re.compile(r"(?P<before>[^#0[]*+)[#,]*+(?P<zeros>0++)(?:\.(?P<decimals>0++))?(?P<after>[^#0,]*+)")


def read_workbook(data: bytes, wording: str | None) -> Reading:
    """Every visible sheet with headings, or else the fullest. A warning names each of the others."""
    sheets = [rows for rows in map(in_columns, _sheets(data)) if rows]
    chosen = [rows for rows in sheets if find_header(rows)] or [max(sheets, key=len, default=[])]
    left_out = [
        f"the sheet that begins at {rows[0].where} has no headings, so it was not read"
        for rows in sheets
        if not any(rows is each for each in chosen) and any(len(row.filled) > 1 for row in rows)
    ]
    return joined([*(read_table(rows, wording, "xlsx") for rows in chosen), Reading("xlsx", [], warnings=left_out)])


def _sheets(data: bytes) -> list[list[Row]]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it does not know
            book = load_workbook(BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = []
            for sheet in shown:
                sheets.append(all_rows(_rows(sheet, f"{sheet.title}, " * (len(shown) > 1))))
                if sum(map(len, sheets)) > MOST_QUESTIONS + MOST_TITLE_ROWS:
                    raise too_many_questions()
            return sheets
    except (BadFile, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes its parsers raise
        raise_if_out_of_memory(error)
        raise BadFile("the spreadsheet is damaged: open it and save it again as .xlsx") from error


def _rows(sheet: Any, prefix: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs write a wrong size
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(shown := [_shown(cell) for cell in cells[:MOST_COLUMNS]]):
            yield Row(f"{prefix}row {number}", shown)


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float():
            return _number(value, cell.number_format)
        case datetime.datetime() | datetime.time():
            return str(value).removesuffix(" 00:00:00").removesuffix(":00")
    return str(value).replace("_x000D_", " ").strip()


def _number(value: float, layout: str) -> str:
    """With the fraction, decimals, leading zeros or unit of its cell, which can be what the question is about."""
    if "%" in layout:
        return f"{100 * value:.10g}%"
    if "?/" in layout and value % 1:
        fraction = Fraction(abs(value)).limit_denominator(1000)
        whole = int(fraction) if " " in layout else 0
        return "-" * (value < 0) + f"{whole} " * bool(whole) + str(fraction - whole)
    plain = re.sub(r'\[\$([^]-]*)[^]]*\]|[_*].|["\\]', r"\1", layout.partition(";")[0])
    if (parts := _NUMBER_LAYOUT.fullmatch(plain)) and (parts["decimals"] or not value % 1):
        digits = f"{value:.{len(parts['decimals'] or '')}f}".zfill(len(parts["zeros"]))
        return f"{parts['before']}{digits}{parts['after']}".strip()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
