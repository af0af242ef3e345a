"""An .xlsx file: the text that its cells show, their emphasis, and the pictures that lie on them."""

import warnings
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.worksheet._reader import WorkSheetParser

from kermis_content.readers.office.cell_values import shown
from kermis_content.readers.office.package import Package
from kermis_content.readers.office.sheets import Sheet
from kermis_content.readers.office.xlsx_pictures import Anchors, pictures_in_cells
from kermis_content.readers.parts import File, Part
from kermis_content.readers.rows import MOST_COLUMNS
from kermis_content.readers.runs import Run, from_runs, styles_of

_NEUTRAL_THEME_COLOURS = (0, 1)
"""White and black."""
_EMPTY = Part()


class _Parser(WorkSheetParser):
    """openpyxl's rows leave out a cell's emphasis and its picture when they are read one by one."""

    def parse_cell(self, element: Any) -> Any:
        return super().parse_cell(element) | {"picture": element.get("vm")}


def xlsx_sheets(data: bytes, archive: ZipFile, doubts: list[str]) -> Iterator[Sheet]:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it does not know
        book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, rich_text=True)
        visible, package = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"], Package(archive)
        in_cells = pictures_in_cells(package)
        for sheet in visible:
            yield Sheet(f"{sheet.title}, " * (len(visible) > 1), _rows(sheet, package, in_cells, doubts))


def _rows(
    sheet: Any, package: Package, in_cells: dict[str, File], doubts: list[str]
) -> Iterator[tuple[int, list[Part]]]:
    @cache
    def look(style: int) -> tuple[str, frozenset[str], frozenset[str]]:
        cell: Any = ReadOnlyCell(sheet, 1, 1, None, style_id=style)
        fill = _colour(cell.fill.fgColor) if getattr(cell.fill, "patternType", None) else None
        return cell.number_format, _styles(cell.font), styles_of(fill=fill)

    book, anchors = sheet.parent, Anchors(package, sheet._worksheet_path, doubts)
    with sheet._get_source() as source:
        formats = (book._date_formats, book._timedelta_formats)
        parser: Any = _Parser(source, sheet._shared_strings, True, book.epoch, *formats, rich_text=True)
        for number, cells in parser.parse():
            yield from anchors.rows_before(number)
            parts = {
                cell["column"] - 1: Part(pictures=(in_cells[cell["picture"]],))
                if cell["picture"] in in_cells
                else _part(cell["value"], *look(int(cell["style_id"] or 0)))
                for cell in cells
                if cell["value"] is not None and cell["column"] <= MOST_COLUMNS
            }
            height = parser.row_dimensions.pop(str(number), {}).get("ht")
            for column, picture in anchors.in_row(number, height, parser.column_dimensions.values()):
                part = parts.get(column, _EMPTY)
                parts[column] = part._replace(pictures=(*part.pictures, picture))
            yield number, [parts.get(column, _EMPTY) for column in range(max(parts, default=-1) + 1)]
        yield from anchors.rows_before(None)


def _part(value: object, layout: str, font: frozenset[str], fill: frozenset[str]) -> Part:
    if isinstance(value, CellRichText):
        runs = (Run(each, font) if isinstance(each, str) else Run(each.text, _styles(each.font)) for each in value)
        return from_runs(Run(run.text.replace("_x000D_", " "), run.styles | fill) for run in runs).cut()
    text = shown(value, layout)
    return from_runs([Run(text, (font | fill) - {"sup", "sub"})]) if font or fill else Part(text)


def _styles(font: Any) -> frozenset[str]:
    return styles_of(
        bold=font.b,
        italic=font.i,
        underline=font.u,
        strike=font.strike,
        sup=font.vertAlign == "superscript",
        sub=font.vertAlign == "subscript",
        ink=_colour(font.color),
    )


def _colour(colour: Any) -> str | None:
    match colour and colour.type:
        case "rgb":
            return str(colour.rgb[-6:])
        case "indexed" if colour.indexed < len(COLOR_INDEX):
            return str(COLOR_INDEX[colour.indexed][-6:])
        case "theme" if colour.theme not in _NEUTRAL_THEME_COLOURS:
            return f"theme{colour.theme}"
    return None
