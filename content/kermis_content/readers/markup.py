"""From the HTML or Markdown in a question to its text, emphasis, sound and pictures."""

import re
from collections import Counter
from html import unescape

from kermis_content.readers.html_walker import BLOCKS, INLINE, SILENT, HtmlWalker
from kermis_content.readers.parts import File, Part, joined_parts
from kermis_content.readers.runs import Run, from_runs

_NAMES = "|".join([BLOCKS.pattern, *SILENT, INLINE, r"\w+:\w+"])
_FLAGS = "allowfullscreen|alt|autoplay|compact|controls|download|hidden|loop|muted|noshade|nowrap|reversed"
_ATTRIBUTES = rf"(?:\s[^<>=]*+=[^<>]*+|(?:\s++(?:{_FLAGS}))*+\s*+/?)"
_STRAY_BRACKET = re.compile(rf"<(?!!|\?xml|/?(?:{_NAMES}){_ATTRIBUTES}>)", re.IGNORECASE)
"""As in "x<y" and "a<b and b>c", which a parser would take for tags."""
_TAG = re.compile(r"<(/?)(\w+)([^<>]*+)>")
_ONE_PARAGRAPH = re.compile(r"\s*+<p>([^<]*+)</p>\s*+")
"""Most of what Moodle writes, which needs no parser."""
_NEED_NO_END = ("br", "hr", "li", "td", "th", "tr")
_SOUND_TAG = re.compile(r"\[sound:([^\]]{1,200})\]")
_MARKDOWN = {
    r"!\[[^\]]{0,200}\]\(([^)\s\"]{0,500})[^)]{0,200}\)": r'<img src="\1">',
    r"`(?=\S)([^`]{1,300}?)`": r"\1",
    r"\*\*(?=\S)(.{1,300}?)(?<=\S)\*\*": r"<b>\1</b>",
    r"(?<![\w*_])([*_])(?=[^\s*_])([^*_]{1,300}?)(?<=\S)\1(?![\w*_])": r"<i>\2</i>",
}
_DOUBLE_STARS = re.compile(r"(?<![\w*)])\*\*(?=[^\s*])(.{1,2000}?)(?<=\S)\*\*(?![\d*])")


def from_html(html: str) -> Part:
    if "<" not in html and "&" not in html:
        return from_plain(html)
    if paragraph := _ONE_PARAGRAPH.fullmatch(html):
        return from_plain(unescape(paragraph[1]))
    walker = HtmlWalker()
    walker.feed(_without_open_ends(_STRAY_BRACKET.sub("&lt;", html).replace("<![", "<!-[")))
    walker.close()
    return with_sound_tag(walker.part().cut())


def from_maybe_html(text: str) -> Part:
    """Where nothing says that it is HTML, a bare tag without its other half is what the question is about."""
    if "<" not in text or _ONE_PARAGRAPH.fullmatch(text):
        return from_html(text)
    ends = Counter((end, name.lower()) for end, name, _ in _TAG.findall(text))

    def keep_or_quote(tag: re.Match[str]) -> str:
        has_other_half = ends["" if tag[1] else "/", tag[2].lower()]
        is_void = tag[2].lower() in _NEED_NO_END and tag[0] != text.strip()
        return tag[0] if has_other_half or is_void or tag[3].strip() else f"&lt;{tag[0][1:]}"

    return from_html(_TAG.sub(keep_or_quote, text))


def _without_open_ends(html: str) -> str:
    """The parser would search to the end of the text for each of them."""
    for opening, closing in (("<!--", "-->"), ("<", ">")):
        closed, mark, rest = html.rpartition(closing)
        html = closed + mark + rest.replace(opening, f"&lt;{opening[1:]}")
    return html


def from_markdown(text: str) -> Part:
    for pattern, html in _MARKDOWN.items():
        text = re.sub(pattern, html, text)
    return from_maybe_html(text)


def from_starred(text: str) -> Part:
    """Plain text, but for **bold**, which is how a chat's answer is pasted. A power such as 2**3**2 stays."""
    if "**" not in text:
        return from_plain(text)
    pieces = enumerate(_DOUBLE_STARS.split(text))
    return with_sound_tag(from_runs(Run(piece, frozenset(["bold"] * (at % 2))) for at, piece in pieces).cut())


def from_plain(text: str) -> Part:
    return with_sound_tag(Part(text.strip())) if "[sound:" in text else Part(text.strip())


def with_sound_tag(part: Part) -> Part:
    """Anki's `[sound:x.mp3]` works in any format."""
    if "[sound:" not in part.text or not (tags := list(_SOUND_TAG.finditer(part.text))):
        return part
    words = joined_parts(part.split(tags))
    return part._replace(text=words.text, spans=words.spans, sound=part.sound or File(tags[0][1].strip()))
