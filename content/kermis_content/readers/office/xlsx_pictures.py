"""The pictures of an .xlsx file: those that float over a sheet, and those that are placed in a cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kermis_content.readers.office.package import RELATIONS, Package, crop_of
from kermis_content.readers.parts import File, Part
from kermis_content.readers.rows import MOST_COLUMNS

_EMU_A_POINT = 12_700
_EMU_A_CHARACTER = 66_675
_USUAL_HEIGHT, _USUAL_WIDTH = 15, 9
_UNPLACED = "a shape, a chart or a group of pictures lies on a sheet, and is left out"
_SLIVER = 0.25
"""A picture that has less than this share of a cell before it, was meant for the next one."""


class _Anchor(NamedTuple):
    column: int
    right_emu: int
    down_emu: int
    picture: File


class Anchors:
    """A sheet's floating pictures. Each belongs to the cell in which it begins."""

    def __init__(self, package: Package, sheet: str, doubts: list[str]) -> None:
        self._by_row: dict[int, list[_Anchor]] = defaultdict(list)
        self._reached = 0
        for drawing in package.targets(sheet, "drawing").values():
            images = package.targets(drawing, "image")
            for anchor in package.xml(drawing):
                start, blips = anchor.find(".//{*}from"), anchor.findall(".//{*}blip")
                if start is None or len(blips) != 1:
                    doubts += [_UNPLACED] * (_UNPLACED not in doubts)
                    continue
                column, right, row, down = (
                    int(start.findtext(f"{{*}}{tag}") or 0) for tag in ("col", "colOff", "row", "rowOff")
                )
                name = images.get(blips[0].get(f"{RELATIONS}embed") or blips[0].get(f"{RELATIONS}link", ""), "")
                self._by_row[row + 1].append(
                    _Anchor(column, right, down, package.file(name)._replace(crop=crop_of(anchor)))
                )

    def rows_before(self, number: int | None) -> Iterator[tuple[int, list[Part]]]:
        """Those with nothing but pictures, down to that row or to the end."""
        if self._by_row and (number is None or number > self._reached + 1):
            for row in sorted(row for row in self._by_row if number is None or row < number):
                if pictures := tuple(picture for _, picture in self.in_row(row, None, [])):
                    yield row, [Part(pictures=pictures)]

    def in_row(self, number: int, height: str | None, columns: Iterable[Mapping[str, str]]) -> list[tuple[int, File]]:
        """`height` and `columns` are as the sheet's XML has them."""
        self._reached, found = number, []
        for anchor in self._by_row.pop(number, ()):
            widths = (
                each.get("width") for each in columns if int(each["min"]) <= anchor.column + 1 <= int(each["max"])
            )
            width_emu = float(next(widths, None) or _USUAL_WIDTH) * _EMU_A_CHARACTER
            if anchor.down_emu > (1 - _SLIVER) * float(height or _USUAL_HEIGHT) * _EMU_A_POINT:
                self._by_row[number + 1].append(anchor._replace(down_emu=0))
            else:
                column = anchor.column + (anchor.right_emu > (1 - _SLIVER) * width_emu)
                found.append((max(0, min(column, MOST_COLUMNS - 1)), anchor.picture))
        return found


def pictures_in_cells(package: Package) -> dict[str, File]:
    """By a cell's `vm`, which leads through four lists to its picture."""
    metadata, relations = package.xml("xl/metadata.xml"), "xl/richData/richValueRel.xml"
    images = package.targets(relations, "image")
    names = [images.get(link.get(f"{RELATIONS}id", ""), "") for link in package.xml(relations)]
    values = [value.findtext("{*}v") or "" for value in package.xml("xl/richData/rdrichvalue.xml")]
    blocks = [block.get("i", "") for block in metadata.iterfind("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")]
    steps = [{str(at): target for at, target in enumerate(each)} for each in (blocks, values, names)]
    pictures: dict[str, File] = {}
    for number, cell in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
        name = cell.get("v", "")
        for step in steps:
            name = step.get(name, "")
        pictures |= {str(number): package.file(name)} if name else {}
    return pictures
