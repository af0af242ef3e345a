"""A paragraph of a Word document as it is printed: with its number, emphasis, formulas and pictures."""

import re
from collections.abc import Iterator
from typing import Any

from kermis_content.readers.office.package import RELATIONS, crop_of, local_name
from kermis_content.readers.office.word_styles import Numbering, Styles, W, value_at
from kermis_content.readers.parts import File, Part
from kermis_content.readers.runs import Run, from_runs, shifted

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_PRINTED = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "instrText")
_SYMBOL_FONT = dict(zip("abgdelmnpqrstwDSW£³¹´¸°±®¬¥Ö»·-+=<> ", "αβγδελμνπθρστωΔΣΩ≤≥≠×÷°±→←∞√≈•−+=<> ", strict=True))
_WINGDINGS = dict(zip("üþý¨oàè", "✓☑☒☐☐→→", strict=True))
_DRAWING = "it has a text box, a shape or an object, which is left out"
_FORMULA = "it has a formula, which is shown without its layout"
_SYMBOL = "it has a character from a font of symbols, which is shown as ?"


class Paragraphs:
    def __init__(self, document: Any) -> None:
        self.styles = Styles(document.styles.element)
        self._links = document.part.rels
        lists = [link.target_part.element for link in self._links.values() if link.reltype.endswith("/numbering")]
        self._numbering = Numbering(lists[0] if lists else document.styles.element, self.styles)
        self._pictures: list[File] = []
        self._losses: list[str] = []

    def part(self, paragraph: Any) -> Part:
        self._pictures, self._losses = [], []
        runs = list(self._runs(paragraph, value_at(paragraph, "pPr", "pStyle")))
        is_deleted = not runs and value_at(paragraph, "pPr", "rPr", "del")
        label = "" if is_deleted else self._numbering.label(paragraph)
        part = from_runs([Run(label and f"{label}\t"), *runs])
        return part._replace(pictures=tuple(self._pictures), losses=tuple(self._losses))

    def _runs(self, element: Any, paragraph_style: str | None) -> Iterator[Run]:
        for child in element:
            if (tag := local_name(child)) == "r":
                if "hidden" not in (styles := self.styles.of_run(child, paragraph_style)):
                    text = "".join(map(self._characters, child))
                    is_symbol = any(font.get(f"{W}ascii") == "Symbol" for font in child.iter(f"{W}rFonts"))
                    yield Run("".join(_SYMBOL_FONT.get(each, each) for each in text) if is_symbol else text, styles)
            elif tag == "oMath":
                yield Run(self._formula(child))
            elif tag not in _NOT_PRINTED:
                yield from self._runs(child, paragraph_style)

    def _characters(self, element: Any) -> str:
        match local_name(element):
            case "t":
                return re.sub("[\uf020-\uf0ff]", lambda odd: self._symbol("Symbol", ord(odd[0])), element.text or "")
            case "sym":
                return self._symbol(element.get(f"{W}font"), int(element.get(f"{W}char"), 16))
            case "drawing" | "pict" | "object" | "AlternateContent":
                self._take_pictures(element[0] if local_name(element) == "AlternateContent" else element)
            case "ruby":
                return "".join(element.find(f"{W}rubyBase").itertext(f"{W}t"))
        return _CHARACTERS.get(local_name(element), "")

    def _symbol(self, font: str, code: int) -> str:
        if (character := (_SYMBOL_FONT if font == "Symbol" else _WINGDINGS).get(chr(code & 0xFF))) is None:
            self._losses.append(_SYMBOL)
        return character or "?"

    def _take_pictures(self, element: Any) -> None:
        images = [*element.iterfind(".//{*}blip"), *element.iterfind(".//{*}imagedata")]
        if not images or local_name(element) == "object" or element.find(f".//{W}txbxContent") is not None:
            self._losses.append(_DRAWING)
        for image in images if local_name(element) != "object" else ():
            names = (image.get(RELATIONS + name) for name in ("embed", "id", "link"))
            if (link := self._links.get(next(filter(None, names), None))) is not None:
                data = None if link.is_external else link.target_part.blob
                name = link.target_ref if link.is_external else link.target_ref.rpartition("/")[2]
                self._pictures.append(File(name, data, crop_of(image.getparent())))

    def _formula(self, element: Any) -> str:
        """On one line, as in (a+1)/2."""
        if (tag := local_name(element)) == "t":
            return element.text or ""
        if tag.endswith("Pr") or tag in _NOT_PRINTED:
            return ""
        inner = [(local_name(child), self._formula(child)) for child in element]
        named = dict(inner)
        match tag:
            case "f":
                fraction = f"{_grouped(named['num'])}/{_grouped(named['den'])}"
                return fraction if len(element.getparent()) == 1 else f"({fraction})"
            case "sSup" | "sSub" | "sSubSup":
                return named["e"] + "".join(
                    shifted(named[shift], shift) for shift in ("sub", "sup") if named.get(shift)
                )
            case "rad":
                return f"{(named.get('deg') and shifted(named['deg'], 'sup')) or ''}√{_grouped(named['e'])}"
            case "d":
                ends = [element.find(f"{{*}}dPr/{{*}}{name}") for name in ("begChr", "endChr")]
                first, last = (
                    usual if end is None else "".join(end.values()) for end, usual in zip(ends, "()", strict=True)
                )
                return first + ", ".join(text for name, text in inner if name == "e") + last
            case "func":
                return f"{named['fName']} {_grouped(named['e'])}"
            case "nary" | "m" | "acc" | "bar" | "limLow" | "limUpp" | "eqArr" | "groupChr" | "sPre":
                self._losses.append(_FORMULA)
        return "".join(text for _, text in inner)


def _grouped(term: str) -> str:
    return term if re.fullmatch(r"[\d.,]+|\w|\([^()]*\)", term) else f"({term})"
