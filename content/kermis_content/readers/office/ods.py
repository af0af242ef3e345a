"""An .ods file. It holds each cell as it is shown, so nothing has to be formatted."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from kermis_content.pack import MOST_QUESTIONS, BadFile, too_many_questions
from kermis_content.readers.office.package import Package, local_name
from kermis_content.readers.office.sheets import Sheet
from kermis_content.readers.parts import File, Part
from kermis_content.readers.rows import MOST_COLUMNS, MOST_TITLE_ROWS
from kermis_content.readers.runs import Run, from_runs, styles_of

_LOOSE = "a picture is not anchored to a cell, so it is left out: choose Anchor > To Cell for it"
_Rows = list[tuple[int, list[Part]]]


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def ods_sheets(archive: ZipFile, doubts: list[str]) -> Iterator[Sheet]:
    package = Package(archive)
    if package.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise BadFile("it has a password: save it again without one")
    book = _Book(package, doubts)
    for style in package.xml("styles.xml").iterfind(".//{*}style"):
        book.take(style)
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            book.take(element)
    yield from (Sheet(f"{title}, " * (len(book.sheets) > 1), rows) for title, rows in book.sheets)


class _Book:
    def __init__(self, package: Package, doubts: list[str]) -> None:
        self.sheets: list[tuple[str, _Rows]] = []
        self._package, self._doubts = package, doubts
        self._looks: dict[str, dict[str, str]] = {}
        self._column_looks: list[str] = []
        self._rows: _Rows = []
        self._number = self._count = 0

    def take(self, element: Element) -> None:
        """Each as it ends."""
        if (tag := local_name(element)) not in ("style", "table-column", "table-row", "shapes", "table"):
            return
        given = _attributes(element)
        if tag == "style":
            own = {name: value for child in element for name, value in _attributes(child).items()}
            self._looks[given.get("name", "")] = self._looks.get(given.get("parent-style-name", ""), {}) | own
        elif tag == "table-column":
            times = min(MOST_COLUMNS - len(self._column_looks), int(given.get("number-columns-repeated", 1)))
            self._column_looks += [given.get("default-cell-style-name", "")] * times
        elif tag == "table-row":
            self._add_row(element, int(given.get("number-rows-repeated", 1)))
        elif tag == "shapes":
            self._doubts += [_LOOSE] * (_LOOSE not in self._doubts)
        else:
            if self._looks.get(given.get("style-name", ""), {}).get("display") != "false":
                self.sheets.append((given.get("name", ""), self._rows))
            self._rows, self._column_looks, self._number = [], [], 0
        element.clear()

    def _add_row(self, row: Element, times: int) -> None:
        parts: list[Part] = []
        for cell in row:
            given, own = _attributes(cell), "".join(self._column_looks[len(parts) : len(parts) + 1])
            part = self._part(cell, given, given.get("style-name", own)) if len(cell) else Part()
            parts += [part] * min(MOST_COLUMNS - len(parts), int(given.get("number-columns-repeated", 1)))
        while parts and parts[-1].is_blank:
            parts.pop()
        if parts:
            self._count += times
            if self._count > MOST_QUESTIONS + MOST_TITLE_ROWS:
                raise too_many_questions()
            self._rows += [(self._number + n + 1, parts) for n in range(times)]
        self._number += times

    def _part(self, cell: Element, given: dict[str, str], look: str) -> Part:
        if given.get("value-type") == "boolean":  # which is shown in the program's language
            return Part(str(given.get("boolean-value") == "true"))
        runs = [
            run for line in cell.iterfind("{*}p") for run in (*self._runs(line, self._looks.get(look, {})), Run("\n"))
        ]
        return from_runs(runs).cut()._replace(pictures=tuple(self._pictures(cell)))

    def _pictures(self, cell: Element) -> Iterator[File]:
        for frame in cell.iterfind(".//{*}frame"):
            yield from (
                self._package.file(_attributes(image).get("href", "")) for image in frame.findall("{*}image")[:1]
            )

    def _runs(self, element: Element, look: dict[str, str]) -> Iterator[Run]:
        look = look | self._looks.get(_attributes(element).get("style-name", ""), {})
        styles = _styles(look)
        yield Run(" " if local_name(element) in ("s", "tab", "line-break") else element.text or "", styles)
        for child in element:
            yield from self._runs(child, look)
            yield Run(child.tail or "", styles)


def _styles(look: dict[str, str]) -> frozenset[str]:
    position = look.get("text-position", "0%").split()[0]
    return styles_of(
        bold=look.get("font-weight") in ("bold", "600", "700", "800", "900"),
        italic=look.get("font-style") == "italic",
        underline=look.get("text-underline-style", "none") != "none",
        strike=look.get("text-line-through-style", "none") != "none",
        sup=position == "super" or position[0] in "123456789",
        sub=position == "sub" or position[0] == "-",
        ink=look.get("color"),
        fill=look.get("background-color"),
    )
