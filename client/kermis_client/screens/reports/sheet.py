"""A scrolling text with a margin, which is laid out for the width that it has."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from kermis_client.screens.reports.drawing import Entry, laid_out
from kermis_client.widgets.dialogs import Reader
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line


class Sheet(Reader):
    BINDINGS = [key("up", "scroll_up", "Up", show=False), key("down", "scroll_down", "Down", show=False)]

    def __init__(self, entries: Callable[[int], Sequence[Entry]]) -> None:
        """`entries` is given the width."""
        super().__init__(classes="sheet filling")
        self._entries = entries
        self._text = Line(classes="prose")

    def compose(self) -> ComposeResult:
        yield self._text

    def on_resize(self) -> None:
        self.lay_out()

    def lay_out(self) -> None:
        if self.size.width:
            width = self.size.width - 2  # the scroll bar, and a gap before it
            self._text.set(laid_out(self._entries(width), width))
