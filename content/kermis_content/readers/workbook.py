"""An .xlsx file, as rows of the text that its cells show."""

import datetime
import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from typing import Any

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.columns import find_header
from kermis_content.readers.drafts import Reading
from kermis_content.readers.rows import MOST_COLUMNS, MOST_TITLE_ROWS, Row, all_rows
from kermis_content.readers.table import read_table


def read_workbook(data: bytes, wording: str | None) -> Reading:
    """Every visible sheet with headings, or else the fullest."""
    sheets = _sheets(data)
    headed = [rows for rows in sheets if find_header(rows)] or [max(sheets, key=len, default=[])]
    readings = [read_table(rows, wording, "xlsx") for rows in headed]
    return readings[0]._replace(items=chain.from_iterable(reading.items for reading in readings))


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
        case int() | float() if "%" in cell.number_format:
            return f"{100 * value:.10g}%"
        case int() | float() if decimals := re.fullmatch(r"0\.(0+)", cell.number_format):
            return f"{value:.{len(decimals[1])}f}"
        case float():
            return f"{value:.15g}"
        case datetime.datetime() | datetime.time():
            return str(value).removesuffix(" 00:00:00").removesuffix(":00")
    return str(value).replace("_x000D_", " ").strip()
