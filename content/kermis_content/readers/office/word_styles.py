"""What a Word document's styles and numbering add to a paragraph, though its own XML does not have it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from kermis_content.readers.numerals import numeral
from kermis_content.readers.runs import styles_of

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LIKE = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LIKE |= {"russianLower": "а", "russianUpper": "А"}
_OFF = ("0", "false", "off", "none", None)
_MOST_DEPTH = 10


def value_at(element: Any, *path: str) -> str | None:
    for name in path:
        element = None if element is None else next(element.iterchildren(W + name), None)
    return None if element is None else str(element.get(f"{W}val", "on"))


class Styles:
    def __init__(self, styles: Any) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in styles.iterfind(f"{W}style")}
        self._known: dict[object, frozenset[str]] = {}

    def lineage(self, style_id: str | None) -> Iterator[Any]:
        """The style, and then those that it is based on."""
        for _ in range(_MOST_DEPTH):
            if (style := self._by_id.get(style_id)) is None:
                return
            yield style
            style_id = value_at(style, "basedOn")

    def is_heading(self, style_id: str | None) -> bool:
        return any(
            re.match("heading|title|subtitle", (value_at(s, "name") or "").lower()) for s in self.lineage(style_id)
        )

    def of_run(self, run: Any, paragraph_style: str | None) -> frozenset[str]:
        """With "hidden" for hidden text."""
        own = next(run.iterchildren(f"{W}rPr"), None)
        key = (paragraph_style, *(() if own is None else ((each.tag, *each.items()) for each in own)))
        if key not in self._known:
            self._known[key] = self._resolved(run, paragraph_style)
        return self._known[key]

    def _resolved(self, run: Any, paragraph_style: str | None) -> frozenset[str]:
        look: dict[str, str] = {}
        for holder in (run, *self.lineage(value_at(run, "rPr", "rStyle")), *self.lineage(paragraph_style)):
            for setting in holder.iterfind(f"{W}rPr/*"):
                name = setting.tag.rpartition("}")[2]
                look.setdefault(
                    name, setting.get(f"{W}fill" if name == "shd" else f"{W}val", "" if name == "shd" else "on")
                )
        flags = {"bold": "b", "italic": "i", "underline": "u", "strike": "strike", "hidden": "vanish"}
        return styles_of(
            **{style: look.get(name) not in _OFF for style, name in flags.items()},
            sup=look.get("vertAlign") == "superscript",
            sub=look.get("vertAlign") == "subscript",
            ink=look.get("color"),
            fill=look.get("highlight") or look.get("shd"),
        )


class Numbering:
    """Counts the paragraphs of each list as Word does, so it must be asked about all of them, in order."""

    def __init__(self, numbering: Any, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get(f"{W}numId"): each for each in numbering.iterfind(f"{W}num")}
        self._designs = {each.get(f"{W}abstractNumId"): each for each in numbering.iterfind(f"{W}abstractNum")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._level = cache(self._find_level)
        self._begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Any) -> str:
        holders = [paragraph, *self._styles.lineage(value_at(paragraph, "pPr", "pStyle"))]
        name, depth = (
            next(filter(None, (value_at(h, "pPr", "numPr", tag) for h in holders)), None) for tag in ("numId", "ilvl")
        )
        if (level := self._level(name, at := int(depth or 0))) is None:
            return ""
        counts = self._counts[value_at(self._lists[name], "abstractNumId")]
        restart = value_at(self._override(name, at), "startOverride") if (name, at) not in self._begun else None
        self._begun.add((name, at))
        counts[at] = int(restart) if restart else counts[at] + 1 if at in counts else int(value_at(level, "start") or 1)
        for deeper in [other for other in counts if other > at]:
            del counts[deeper]
        if value_at(level, "numFmt") == "bullet":
            return "•"

        def number(place: re.Match[str]) -> str:
            like = _LIKE.get(value_at(self._level(name, int(place[1]) - 1), "numFmt") or "", "1")
            return numeral(counts.get(int(place[1]) - 1, 1), like)

        return (
            ""
            if value_at(level, "numFmt") == "none"
            else re.sub(r"%(\d)", number, (value_at(level, "lvlText") or "")[:40])
        )

    def _override(self, name: str | None, at: int) -> Any:
        return self._lists[name].find(f"{W}lvlOverride[@{W}ilvl='{at}']")

    def _find_level(self, name: str | None, at: int) -> Any:
        if name not in self._lists:
            return None
        design = self._designs.get(value_at(self._lists[name], "abstractNumId"))
        if linked := value_at(design, "numStyleLink"):
            design = next((each for each in self._designs.values() if value_at(each, "styleLink") == linked), None)
        levels = (
            each.find(f"{W}lvl[@{W}ilvl='{at}']") for each in (self._override(name, at), design) if each is not None
        )
        return next((level for level in levels if level is not None), None)
