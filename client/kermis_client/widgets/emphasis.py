"""A sign's words with their emphasis, for a widget that shows text."""

from collections.abc import Mapping

from textual.content import Content, Span

from kermis_protocol.sign import Sign, Style

STYLES: Mapping[Style, str] = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underline",
    "strike": "strike",
    "highlight": "reverse",  # it shows on any paper, and without colours
}


def sign_words(sign: Sign) -> Content:
    """Emphasis that lies outside the text is dropped."""
    spans = (Span(each.start, min(each.end, len(sign.text)), STYLES[each.style]) for each in sign.emphasis)
    return Content(sign.words, [span for span in spans if span.start < span.end])
