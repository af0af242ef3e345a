"""A room's chat."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Input

from kermis_client.art.palette import HAZE, colour_of
from kermis_client.widgets.keys import key, name_keys
from kermis_client.widgets.line import Line
from kermis_protocol.looks import Look
from kermis_protocol.updates import Chat

_LINES = 60
_LONGEST = 300


class ChatBox(Vertical):
    """It has the keyboard only from when the player asks for it until Enter or Esc, so it steals no game key."""

    BINDINGS = [key("escape", "close", "Stop typing")]

    class Said(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    class Closed(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.input = Input(
            placeholder="Enter sends, Esc goes back", max_length=_LONGEST, compact=True, select_on_focus=False
        )
        self.input.display = False
        self._lines = Line(classes="prose")
        self._scroll = VerticalScroll(self._lines, can_focus=False)
        self._last: Chat | None = None
        self._looks: Mapping[str, Look] = {}
        self._is_off = False

    def compose(self) -> ComposeResult:
        yield from (self._scroll, self.input)

    def on_mount(self) -> None:
        self._scroll.anchor()

    def show(self, chat: Sequence[Chat], looks: Mapping[str, Look], *, is_off: bool) -> None:
        self._is_off = is_off
        if self._last is None:
            self._lines.set(
                Content.styled("The chat is off." if is_off else name_keys("Press <t> to chat.", "room"), HAZE)
            )
        if chat and (chat[-1] is not self._last or looks != self._looks):
            self._last, self._looks = chat[-1], looks
            lines = (
                Content.assemble((f"{line.name}: ", f"bold {colour_of(looks.get(line.player))}"), line.text)
                for line in list(chat)[-_LINES:]
            )
            self._lines.set(Content("\n").join(lines))

    def open(self) -> None:
        self.input.display = True
        self.screen.set_focus(self.input)

    def action_close(self) -> None:
        """A half-typed line stays for next time."""
        self.input.display = False
        self.post_message(self.Closed())

    def on_click(self, event: events.Click) -> None:
        if not self._is_off:
            self.open()

    def on_descendant_blur(self) -> None:
        if self.app.app_focus and self.screen.focused is not self.input:
            self.input.display = False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if event.value.strip():
            self.post_message(self.Said(event.value))
        self.input.clear()
        self.action_close()
