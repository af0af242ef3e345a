"""The zip that an Office file is, whose parts refer to each other."""

import posixpath
from functools import cache
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from kermis_content.pictures import Crop
from kermis_content.readers.parts import File

RELATIONS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._names = set(archive.namelist())
        self._read = cache(archive.read)

    def xml(self, name: str) -> Element:
        return fromstring(self._read(name)) if name in self._names else Element("none")

    def file(self, name: str) -> File:
        return File(posixpath.basename(name), self._read(name)) if name in self._names else File(name)

    def targets(self, source: str, kind: str) -> dict[str, str]:
        """What a part refers to, by the name of each reference."""
        folder, name = posixpath.split(source)
        return {
            link.attrib["Id"]: target
            if link.get("TargetMode")
            else posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            for link in self.xml(f"{folder}/_rels/{name}.rels")
            if link.get("Type", "").endswith(f"/{kind}") and (target := link.get("Target"))
        }


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def crop_of(picture: Element) -> Crop:
    """Of an element that has the picture's fill inside it."""
    given = next((box.attrib for box in picture.iterfind(".//{*}srcRect")), {})
    return Crop(*(min(1, max(0, int(given.get(side, 0)) / 100_000)) for side in "ltrb"))
