"""In a class's room, a pupil's choice of their own name from the class's list."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from kermis_client.art.fairground import marquee_picture
from kermis_client.art.picture import Picture
from kermis_client.screens.room.panel import Panel
from kermis_client.widgets.dialogs import Choose
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests
from kermis_protocol.updates import RollEntry, Room


def matching(roll: Sequence[RollEntry], typed: str) -> list[RollEntry]:
    """Whatever the case, accents and order. Whole words come first, then beginnings, then other parts of a name."""
    wanted = _words(typed)

    def distance(entry: RollEntry) -> tuple[bool, bool]:
        words = _words(entry.name)
        begin = all(any(word.startswith(part) for word in words) for part in wanted)
        return not begin, not set(wanted) <= set(words)

    found = [entry for entry in roll if all(part in "".join(_words(entry.name)) for part in wanted)]
    return sorted(found, key=distance)


def likeliest(roll: Sequence[RollEntry], name: str) -> RollEntry | None:
    """Of someone who came in under that name."""
    wanted = _words(name)
    best = next(iter(matching(roll, name)), None) if wanted else None
    return best if best and any(word.startswith(wanted[0]) for word in _words(best.name)) else None


def _words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return [word for word in re.split(r"[\s,.'’-]+", plain) if word]


class _Search(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "question_mark" and super().check_consume_key(key, character)


class NamePicker(Panel, can_focus=False):
    HELP = (
        "Your answers count for the name that you pick, so pick your own. Type some of it, or use the arrow keys. "
        "If somebody else has taken it, tell your teacher, who can free it."
    )
    BINDINGS = [
        key("enter", "pick", "That is me", priority=True),
        key("question_mark,f1", "screen.help", "Help", priority=True),
        key("up", "move(-1)", "Up"),
        key("down", "move(1)", "Down"),
    ]

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._input = _Search(placeholder="Type to find your name", max_length=60, compact=True)
        self._input.cursor_blink = False
        self._advice = Line(classes="advice")
        self._names = Listing({"": 0})
        self._names.options.can_focus = False
        self._shown: list[RollEntry] = []

    def compose(self) -> ComposeResult:
        yield Scene(self._paint, classes="tall-only")
        question = Line(f"Who are you in {self._room.class_name}?", classes="question")
        yield Vertical(question, self._input, self._advice, self._names, classes="picker")

    def take_focus(self) -> None:
        self.screen.set_focus(self._input)

    def show(self, room: Room) -> None:
        """A name that is taken from under the cursor does not leave it on somebody else's."""
        self._room, current, had_names = room, self._names.current, bool(self._shown)
        if self._list():
            guess = likeliest(self._shown, self._input.value or self.page.visit.name)
            self._point_at(current if had_names or guess is None else guess.pupil)

    def offers(self) -> dict[str, bool]:
        return {"move": bool(self._shown)}

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._list()
        self._point_at(self._shown[0].pupil if self._shown and event.value.strip() else None)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self.action_pick()

    def action_move(self, rows: int) -> None:
        options = self._names.options
        (options.action_cursor_down if rows > 0 else options.action_cursor_up)()

    def action_pick(self) -> None:
        if entry := next((entry for entry in self._shown if entry.pupil == self._names.current), None):
            self.page.kermis.attempt(partial(self._confirm, entry))

    async def _confirm(self, entry: RollEntry) -> None:
        page, choices = self.page, {"yes": "Yes, that is me", "no": "No, back to the list"}
        question = Choose(f"You are {entry.name}?", choices, "Your answers will count for this name.")
        if await page.app.push_screen_wait(question) == "yes":
            await page.visit.request(requests.PickName(pupil=entry.pupil))

    def _list(self) -> bool:
        """Whether the names have changed."""
        before, self._shown = self._shown, matching(self._room.roll, self._input.value)
        if not self._room.roll:
            self._advice.set("Your teacher is not letting people in now, or no name is free. Wait here, or ask them.")
        elif not self._shown:
            self._advice.set("No free name is like that. If somebody has taken yours, tell your teacher.")
        self._advice.display = not self._shown
        if self._shown != before:
            self._names.show({entry.pupil: [entry.name] for entry in self._shown})
            self.refresh_bindings()
        return self._shown != before

    def _paint(self, width: int, height: int) -> Picture:
        return marquee_picture(width, height, 0, "WELCOME", self._room.title or self._room.class_name)

    def _point_at(self, pupil: str | None) -> None:
        rows = (row for row, entry in enumerate(self._shown) if entry.pupil == pupil)
        self._names.options.highlighted = next(rows, None)
