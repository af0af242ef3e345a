"""Walks through a question's HTML, and keeps all that a sign can show."""

import base64
import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import unquote

from kermis_content.readers.numerals import numeral
from kermis_content.readers.parts import File, Part
from kermis_content.readers.runs import Run, from_runs, styles_of
from kermis_content.sounds import SOUND_ENDINGS

BLOCKS = re.compile(
    "address|article|blockquote|br|caption|center|d[dlt]|div|figcaption|figure|h[1-6r]|li|[ou]l|p|pre|section"
    "|table|tbody|t[dhr]|tfoot|thead"
)
SILENT = ("annotation", "audio", "head", "rp", "script", "style", "svg", "title", "video")
INLINE = (
    "a|abbr|b|big|body|cite|code|col|colgroup|del|em|embed|font|html|i|iframe|img|ins|kbd|label|link|m[a-z]{1,8}"
    "|nolink|object|q|rt|ruby|s|samp|semantics|small|source|span|strike|strong|su[bp]|track|tt|u|var|wbr"
)
_VOID = ("br", "col", "embed", "hr", "img", "link", "meta", "source", "track", "wbr")
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline", "ins": "underline"}
_STYLES |= {"s": "strike", "strike": "strike", "del": "strike", "mark": "highlight", "sup": "sup", "sub": "sub"}
_AROUND = {"q": "“”", "rt": "()"}
_LOSSES = {
    "it has a table, which is shown as one line": ("tr",),
    "it has a formula, which is shown without its layout": ("mfrac", "mroot", "msqrt", "msub", "msubsup", "msup"),
    "it has a video or a drawing, which is not kept as a picture": ("iframe", "svg", "video"),
    "it has code or verse, which is shown without its line breaks": ("pre",),
}
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I"} | {like: like for like in "aAiI"}
_SOUND_FILE = re.compile(rf"\.(?:{SOUND_ENDINGS}|wma|aiff?|amr|midi?)$", re.IGNORECASE)
_MOST_STYLES = 12


@dataclass
class _Open:
    tag: str
    styles: frozenset[str]
    is_silent: bool = False
    like: str = ""
    """For a numbered list, how it writes its first number."""
    count: int = 0
    """Of a list's items, or a row's cells."""


class HtmlWalker(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._runs: list[Run] = []
        self._path = [_Open("", frozenset())]
        self._depths = Counter[str]()
        self._sound: File | None = None
        self._pictures: list[File] = []
        self._tags = Counter[str]()

    def part(self) -> Part:
        self._tags["tr"] -= 1  # one row is only layout
        losses = tuple(loss for loss, tags in _LOSSES.items() if any(self._tags[tag] > 0 for tag in tags))
        return from_runs(self._runs)._replace(sound=self._sound, pictures=tuple(self._pictures), losses=losses)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._tags[tag] += 1
        self._take_file(tag, given.get("src") or given.get("href") or given.get("data") or "")
        if tag in ("li", "td", "th") and self._path[-1].tag == tag:
            self.handle_endtag(tag)
        self._write(self._opening(tag))
        if tag not in _VOID:
            self._path.append(self._opened(tag, given))
            self._depths[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if self._depths[tag]:
            while (closed := self._path.pop().tag) != tag:
                self._depths[closed] -= 1
            self._depths[tag] -= 1
        self._write(" " if BLOCKS.fullmatch(tag) else _AROUND.get(tag, "")[1:])

    def handle_data(self, data: str) -> None:
        if not (self._sound and self._sound.name.endswith(data.strip()) and _SOUND_FILE.search(data.strip())):
            self._write(data)

    def _write(self, text: str) -> None:
        if not self._path[-1].is_silent:
            self._runs.append(Run(text, self._path[-1].styles))

    def _opening(self, tag: str) -> str:
        parent = self._path[-1]
        if tag in ("li", "td", "th"):
            parent.count += 1
        if tag == "li":
            return f" {numeral(parent.count, parent.like)}. " if parent.like else " • "
        if tag in ("td", "th") and parent.count > 1:
            return " | "
        return " " if BLOCKS.fullmatch(tag) else _AROUND.get(tag, "")[:1]

    def _opened(self, tag: str, given: dict[str, str]) -> _Open:
        rules = (rule.partition(":") for rule in given.get("style", "").lower().split(";"))
        css, parent = {name.strip(): value.strip() for name, _, value in rules if value}, self._path[-1]
        styles = parent.styles | ({_STYLES[tag]} if tag in _STYLES else set())
        if (css or "color" in given) and len(styles) < _MOST_STYLES:
            styles = _restyled(styles, {"color": given.get("color", "")} | css)
        opened = _Open(tag, styles, parent.is_silent or tag in SILENT or css.get("display") == "none")
        if tag == "ol":
            opened.like = _LIST_STYLES.get(css.get("list-style-type") or given.get("type", ""), "1")
            opened.count = int(start) - 1 if re.fullmatch("[0-9]{1,4}", start := given.get("start", "")) else 0
        return opened

    def _take_file(self, tag: str, link: str) -> None:
        if tag == "img" and link:
            self._pictures.append(_file(link))
        elif link and not self._sound:
            is_played = tag == "audio" or (tag == "source" and self._depths["audio"])
            self._sound = _file(link) if is_played or _SOUND_FILE.search(link.partition("?")[0]) else None


def _restyled(styles: frozenset[str], css: dict[str, str]) -> frozenset[str]:
    lines = css.get("text-decoration", "") + css.get("text-decoration-line", "")
    if css.get("font-weight") in ("normal", "400"):  # Google Docs puts all that is copied in such a <b>
        styles -= {"bold"}
    return styles | styles_of(
        bold=css.get("font-weight") in ("bold", "bolder", "600", "700", "800", "900"),
        italic=css.get("font-style") == "italic",
        underline="underline" in lines,
        strike="line-through" in lines,
        sup=css.get("vertical-align") == "super",
        sub=css.get("vertical-align") == "sub",
        ink=css["color"],
        fill=css.get("background-color") or css.get("background"),
    )


def _file(link: str) -> File:
    if link.startswith("data:"):
        return File("in the text", from_base64(link.partition(",")[2]))
    return File(unquote(link.partition("?")[0]).removeprefix("@@PLUGINFILE@@").lstrip("/"))


def from_base64(text: str) -> bytes:
    """Empty if it is damaged, which no sound or picture is."""
    try:
        return base64.b64decode(text)
    except ValueError:
        return b""
