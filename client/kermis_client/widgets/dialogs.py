"""Questions that lie over a screen. Each gives None if it is closed without an answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from kermis_client.art.palette import GOLD
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import ActiveKey, KeyBar, key
from kermis_client.widgets.line import Line, fit
from kermis_client.widgets.listing import Listing

Answer = TypeVar("Answer")
Check = Callable[[str], str | None]
"""Says what is wrong with an answer, if anything is."""


def too_small_notice() -> Line:
    """Every screen has one. The stylesheet shows it, over everything else, when the window is too small."""
    return Line("Kermis needs a window of at least 80 by 24. Please make this one larger.", classes="too-small")


class Reader(VerticalScroll):
    BINDINGS = [key("up", "scroll_up", "Up"), key("down", "scroll_down", "Down")]


class Dialog(ModalScreen[Answer | None]):
    BINDINGS = [key("escape", "answer(None)", "Back")]

    def __init__(self, heading: str, text: str = "") -> None:
        super().__init__()
        self._heading = heading
        self._text = text
        self.applies: Callable[[], object] | None = None
        """It closes once this is false. Without it, one that lies over a room closes when the room moves on."""

    def only_while(self, applies: Callable[[], object]) -> Self:
        self.applies = applies
        return self

    def show_state(self) -> None:
        """Called whenever anything may have changed."""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Line(self._heading, classes="dialog-heading")
            if self._text:
                yield Line(self._text, classes="dialog-text")
            yield from self.body()
        yield KeyBar()
        yield too_small_notice()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def action_answer(self, answer: Answer | None) -> None:
        if self.app.screen is self:  # a double click must not close the screen underneath as well
            self.dismiss(answer)


class Choose(Dialog[str]):
    """`choices` maps each answer to its wording. The cursor begins on `first`, or else at the top."""

    def __init__(self, heading: str, choices: Mapping[str, str], text: str = "", *, first: str | None = None) -> None:
        super().__init__(heading, text)
        self._listing = Listing({"": 0})
        self._choices = choices
        self._first = first
        self.set_class(not text, "untold")

    def body(self) -> ComposeResult:
        yield self._listing

    def on_mount(self) -> None:
        self._listing.show({answer: [wording] for answer, wording in self._choices.items()})
        if self._first and self._first in self._choices:
            self._listing.options.highlighted = list(self._choices).index(self._first)

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self.action_answer(event.row)


class Prompt(Dialog[str]):
    def __init__(
        self,
        heading: str,
        text: str = "",
        value: str = "",
        *,
        secret: bool = False,
        check: Check = lambda _: None,
        longest: int = 200,
    ) -> None:
        super().__init__(heading, text)
        self._input = Input(value, password=secret, max_length=longest, compact=True)
        self._check = check
        self._objection = Line(classes="objection")

    def body(self) -> ComposeResult:
        yield from (self._input, self._objection)
        with Horizontal(classes="buttons"):
            yield ActionButton("Enter  OK", "submit")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if objection := self._check(self._input.value):
            self._objection.set(objection)
            self._input.select_all()
        else:
            self.action_answer(self._input.value)


class Report(Dialog[None]):
    BINDINGS = [key("enter", "answer(None)", "OK")]

    def __init__(self, text: str, lines: Sequence[str | Content], *, heading: str = "About this file") -> None:
        super().__init__(heading, text)
        self._content = Content("\n").join(Content(line) if isinstance(line, str) else line for line in lines)

    def body(self) -> ComposeResult:
        with Reader():
            yield Line(self._content, classes="prose")


class Help(Dialog[None]):
    BINDINGS = [key("escape,question_mark", "answer(None)", "Back")]

    def __init__(self, text: str, keys: Sequence[ActiveKey]) -> None:
        super().__init__("Help")
        lines = [Content.assemble(fit(Content.styled(k.label, f"bold {GOLD}"), 8), k.description) for k in keys]
        self._content = Content("\n").join([Content(text), Content(), *lines])

    def body(self) -> ComposeResult:
        with Reader():
            yield Line(self._content, classes="prose")
