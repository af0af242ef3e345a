"""A sign's emphasis as a terminal's styles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Span

from kermis_client.widgets.emphasis import STYLES as STYLES
from kermis_protocol.sign import Emphasis, Style

# Not every terminal can draw these three, so on a card each also has an ink, which survives 16 colours.
ON_PAPER: Mapping[Style, str] = {
    **STYLES,
    "bold": "bold #a00000",
    "italic": "italic #0020b0",
    "strike": "strike #900090",
}


class Phrase(NamedTuple):
    """Text with styles. Unlike Rich's `Text`, it can be a cache's key."""

    text: str = ""
    spans: tuple[Span, ...] = ()

    def lightened(self) -> "Phrase":
        """Bold only where a span says so."""
        return Phrase(self.text, (Span(0, len(self.text), "not bold"), *self.spans))


def spans_of(text: str, emphasis: Sequence[Emphasis], styles: Mapping[Style, str]) -> tuple[Span, ...]:
    """Whatever lies outside the text is dropped."""
    spans = (Span(each.start, min(each.end, len(text)), styles[each.style]) for each in emphasis)
    return tuple(span for span in spans if span.start < span.end)


def has_bold(emphasis: Sequence[Emphasis]) -> bool:
    return any(each.style == "bold" for each in emphasis)
