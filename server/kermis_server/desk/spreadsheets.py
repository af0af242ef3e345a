"""Tables as CSV or .xlsx, in which text stays text. The first row has the headings."""

import csv
import io
from collections.abc import Mapping

from kermis_protocol.text import spreadsheet_text

Table = list[list[str | int | float | None]]
_NARROWEST, _WIDEST = 10, 40
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


def as_csv(table: Table, separator: str) -> bytes:
    """Excel needs the byte order mark."""
    writer = csv.writer(text := io.StringIO(newline=""), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Mapping[str, Table]) -> bytes:
    from openpyxl import Workbook  # late, since it is slow to import
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for y, row in enumerate(table, 1):
            for x, value in enumerate(row, 1):
                cell = sheet.cell(y, x, value.translate(_NOT_XML) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type = "s"  # or "=1+1" would be a formula
        for heading, column in zip(sheet[1], zip(*table, strict=True), strict=True):
            heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
            longest = max(len(str(value or "")) for value in column[1:] or column)
            width = max(_NARROWEST, longest + 2, len(str(column[0])) // 3)
            sheet.column_dimensions[heading.column_letter].width = min(_WIDEST, width)
    book.save(data := io.BytesIO())
    return data.getvalue()
