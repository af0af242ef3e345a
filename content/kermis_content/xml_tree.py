"""XML as a tree that knows its line numbers, read without entities."""

import codecs
import re
from dataclasses import dataclass, field
from xml.parsers import expat

from kermis_content.pack import Fault

_DECLARATION = re.compile(r"^(\s*)<\?xml[^>\n]*\?>")
_SURELY_UTF_8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")  # accented letters and curly quotes
_ADVICE = {
    expat.errors.XML_ERROR_INVALID_TOKEN: " (in text, write & as &amp; and < as &lt;, and use straight quotes in tags)",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: " (type the character itself)",
    expat.errors.XML_ERROR_NO_ELEMENTS: " (the file is empty, or a closing tag is missing)",
}


class BadXml(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.fault = Fault(line, cause)


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list["Element"] = field(default_factory=list)


def parse_xml(data: bytes) -> Element:
    """Tags and attribute names come out in lower case. Raises `BadXml`."""
    parser = expat.ParserCreate()
    path = [Element("", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        lowered = {name.lower(): value for name, value in attributes.items()}
        path[-1].children.append(Element(tag.lower(), lowered, parser.CurrentLineNumber))
        path.append(path[-1].children[-1])

    def text(characters: str) -> None:
        path[-1].text += characters

    def refuse_doctype(*_: object) -> None:
        raise BadXml(parser.CurrentLineNumber, "a DOCTYPE is not allowed, because its entities can be abused")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: path.pop()
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, refuse_doctype
    try:
        parser.Parse(_DECLARATION.sub(r"\1", _decode(data)), True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise BadXml(error.lineno, f"bad XML: {reason}{_ADVICE.get(reason, '')}") from error
    return path[0].children[0]


def _decode(data: bytes) -> str:
    """By the bytes and not by the declaration, which an editor leaves as it is when it changes the encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if _SURELY_UTF_8.search(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise BadXml(line, "this line is not UTF-8, but other text in the file is: type it again") from error
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""", data)
    name = declared[1].decode().lower() if declared else "utf-8"
    if name in ("utf-8", "utf8", "iso-8859-1", "latin-1", "latin1"):
        name = "cp1252"  # all of ISO-8859-1's letters, and the quotes and € that Windows adds
    try:
        return data.decode(name)
    except (LookupError, ValueError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadXml(line, f"the text cannot be read as {name}: save the file as UTF-8") from error
