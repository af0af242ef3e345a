"""XML as elements that know their line numbers, read piece by piece and without entities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from xml.parsers import expat

from kermis_content.pack import BadFile

_DECLARATION = re.compile(r"^(\s*)<\?xml[^>\n]*\?>")
_ADVICE = {
    expat.errors.XML_ERROR_INVALID_TOKEN: " (in text, write & as &amp; and < as &lt;, and use straight quotes in tags)",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: " (type the character itself)",
    expat.errors.XML_ERROR_NO_ELEMENTS: " (the file is empty, or a closing tag is missing)",
}
_LXML_NO_MEMORY = 2
_CHUNK = 2**18
_MOST_INNER_ELEMENTS = 100_000


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    pieces: list[str] = field(default_factory=list)
    children: list["Element"] = field(default_factory=list)
    place: int = 0
    """How many of its parent's pieces of text come before it."""
    whole: list[str] | None = None
    """For a <text>: all that is inside it, for HTML that was typed there without escaping."""

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def contents(self) -> Iterator["str | Element"]:
        """Its text and its children, in their order."""
        done = 0
        for child in self.children:
            yield from self.pieces[done : child.place]
            yield child
            done = child.place
        yield from self.pieces[done:]

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]


def walk_xml(text: str) -> Iterator[Element]:
    """First the root without its children, and then each child whole, or stray words as one without a tag.

    Names are in lower case. Raises `BadFile`.
    """
    builder, text = _Builder(), _DECLARATION.sub(r"\1", text)
    for start in range(0, len(text) + 1, _CHUNK):
        try:
            builder.parser.Parse(text[start : start + _CHUNK], start + _CHUNK > len(text))
        except expat.ExpatError as error:
            raise_if_out_of_memory(error)
            reason = expat.ErrorString(error.code)
            raise BadFile(f"bad XML: {reason}{_ADVICE.get(reason, '')}", error.lineno) from error
        yield from builder.ready
        builder.ready.clear()


def raise_if_out_of_memory(error: Exception) -> None:
    """Expat reports that as it does a fault in the file, also through ElementTree, and so does lxml."""
    is_lxml = type(error).__module__.startswith("lxml")
    code = _LXML_NO_MEMORY if is_lxml else expat.errors.codes[expat.errors.XML_ERROR_NO_MEMORY]
    if getattr(error, "code", None) == code:
        raise MemoryError from error


class _Builder:
    def __init__(self) -> None:
        self.ready: list[Element] = []
        self.parser = parser = expat.ParserCreate()
        self._path: list[Element] = []
        self._inner = 0
        self._whole: list[str] | None = None
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, self._doctype

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        lowered = {name.lower(): value for name, value in attributes.items()}
        element = Element(tag.lower(), lowered, self.parser.CurrentLineNumber)
        self._inner = self._inner + 1 if len(self._path) > 1 else 0
        if self._inner > _MOST_INNER_ELEMENTS:
            raise BadFile(f"one question has more than {_MOST_INNER_ELEMENTS:,} elements", element.line)
        if not self._path:
            self.ready.append(element)
        elif len(self._path) > 1:
            element.place = len(self._path[-1].pieces)
            self._path[-1].children.append(element)
        if self._whole is not None:
            written = "".join(f' {name}="{escape(value)}"' for name, value in lowered.items())
            self._whole.append(f"<{element.tag}{written}>")
        elif element.tag == "text":
            element.whole = self._whole = []
        self._path.append(element)

    def _end(self, tag: str) -> None:
        element = self._path.pop()
        if element.whole is not None:
            self._whole = None
        elif self._whole is not None:
            self._whole.append(f"</{element.tag}>")
        if len(self._path) == 1:
            self.ready.append(element)

    def _text(self, characters: str) -> None:
        if len(self._path) > 1:
            self._path[-1].pieces.append(characters)
        elif characters.strip():
            self.ready.append(Element("", {}, self.parser.CurrentLineNumber, [characters]))
        if self._whole is not None:
            self._whole.append(characters)

    def _doctype(self, *_: object) -> None:
        raise BadFile("a DOCTYPE is not allowed, because its entities can be abused", self.parser.CurrentLineNumber)
