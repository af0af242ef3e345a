"""From the HTML in a question to its plain text, its sound, and whether it had a picture."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from kermis_content.readers.drafts import Part

_BLOCKS = re.compile(
    "address|article|blockquote|br|caption|center|d[dlt]|div|figcaption|figure|h[1-6r]|li|[ou]l|p|pre|section"
    "|table|tbody|t[dhr]|tfoot|thead"
)
_SILENT = ("audio", "head", "script", "style", "svg", "title", "video")
_INLINE = (
    "a|abbr|b|big|body|cite|code|col|colgroup|del|em|embed|font|html|i|iframe|img|ins|kbd|label|link|m[a-z]{1,8}"
    "|nolink|object|q|r[pt]|ruby|s|samp|small|source|span|strike|strong|su[bp]|track|tt|u|var|wbr"
)
_STRAY_BRACKET = re.compile(
    rf"<(?!!|\?xml|/?(?:{'|'.join([_BLOCKS.pattern, *_SILENT, _INLINE])}|\w+:\w+)(?:/?>|\s[^<>]*+>))",
    re.IGNORECASE,
)
"""As in "x<y", which a parser would take for a tag."""
_SHIFTED = {"sup": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿˣᵏ ", "sub": "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎ₙₓₖ "}
_UNSHIFTED = "0123456789+-−()nxk "
_SOUND_FILE = re.compile(r"\.(?:mp3|ogg|wav|m4a)$", re.IGNORECASE)
_SOUND_TAG = re.compile(r"\[sound:([^\]]{1,200})\]")
_EMPHASIS = re.compile(r"(\*\*|`)(?=\S)(.{1,300}?)(?<=\S)\1")


def from_html(html: str) -> Part:
    if "<" not in html and "&" not in html:
        return from_plain(html)
    parser = _Flattener()
    parser.feed(_without_open_ends(_STRAY_BRACKET.sub("&lt;", html).replace("<![", "<!-[")))
    parser.close()
    part = from_plain("".join(parser.words))
    return part._replace(sound=parser.sound or part.sound, has_picture=parser.has_picture)


def _without_open_ends(html: str) -> str:
    """The parser would search to the end of the text for each of them."""
    for opening, closing in (("<!--", "-->"), ("<", ">")):
        closed, mark, rest = html.rpartition(closing)
        html = closed + mark + rest.replace(opening, f"&lt;{opening[1:]}")
    return html


def from_markdown(text: str) -> Part:
    bare, pictures = re.subn(r"!\[[^\]]{0,200}\]\([^)]{0,500}\)", " ", _EMPHASIS.sub(r"\2", text))
    part = from_html(bare)
    return part._replace(has_picture=part.has_picture or pictures > 0)


def from_plain(text: str) -> Part:
    """Anki's `[sound:x.mp3]` works in any format."""
    tag = _SOUND_TAG.search(text) if "[sound:" in text else None
    return Part(_SOUND_TAG.sub(" ", text).strip(), tag[1].strip()) if tag else Part(text.strip())


class _Flattener(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self.sound = ""
        self.has_picture = False
        self._silenced_by: str | None = None
        self._shift: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.has_picture |= tag in ("img", "svg", "video", "iframe")
        link = next((value or "" for name, value in attrs if name in ("src", "href", "data")), "")
        if not self.sound and _SOUND_FILE.search(name := unquote(link.partition("?")[0])):
            self.sound = name.removeprefix("@@PLUGINFILE@@").lstrip("/")
        if tag in _SILENT:
            self._silenced_by = self._silenced_by or tag
        elif _BLOCKS.fullmatch(tag):
            self.words.append(" ")
        self._shift = tag if tag in _SHIFTED else self._shift

    def handle_endtag(self, tag: str) -> None:
        if tag == self._silenced_by:
            self._silenced_by = None
        if _BLOCKS.fullmatch(tag):
            self.words.append(" ")
        self._shift = None if tag in _SHIFTED else self._shift

    def handle_data(self, data: str) -> None:
        is_file_name = self.sound and self.sound.endswith(data.strip()) and _SOUND_FILE.search(data.strip())
        if self._shift and set(data) <= set(_UNSHIFTED):  # or 10³ would read as 103
            data = data.translate(str.maketrans(_UNSHIFTED, _SHIFTED[self._shift]))
        if not (self._silenced_by or is_file_name):
            self.words.append(data)
