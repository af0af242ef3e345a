"""The servers on the LAN, on the main menu: a line each, with the key that joins it."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.widget import Widget

from kermis_client.art.palette import GOLD, HAZE, NIGHT
from kermis_client.discovery.asking import Answer
from kermis_client.discovery.lookout import Sighting
from kermis_client.screens.discovering import ping, room_facts, server_facts
from kermis_client.widgets.line import fit
from kermis_protocol.updates import RoomSummary

KEYS = ("j", "k", "l")
_WIDTH = 72


class Nearby(Widget):
    DEFAULT_CSS = f"""
    Nearby {{
        layer: over;
        position: absolute;
        width: {_WIDTH};
        height: auto;
        background: $surface;
        text-wrap: nowrap;
    }}
    """

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self.answers: list[Answer] = []
        """One for each key that is shown."""
        self._text = Content()

    def show(self, sightings: Sequence[Sighting]) -> None:
        shown = [sighting for sighting in sightings if sighting.answer][: len(KEYS)]
        self.answers = [sighting.answer for sighting in shown if sighting.answer]
        text = Content("\n").join(_line(key, sighting) for key, sighting in zip(KEYS, shown, strict=False))
        if not text.is_same(self._text):
            is_new_shape = text.plain.count("\n") != self._text.plain.count("\n")
            self._text, self.display = text, bool(shown)
            self.refresh(layout=is_new_shape)

    def place(self, screen_width: int, top: int) -> None:
        self.styles.offset = ((screen_width - _WIDTH) // 2, top)

    def render(self) -> Content:
        return self._text

    def on_click(self, event: events.Click) -> None:
        if event.y < len(self.answers):
            self.app.simulate_key(KEYS[event.y])


def only_room(answer: Answer | None) -> RoomSummary | None:
    """The room that a key leads straight into, if there is nothing to choose."""
    rooms = answer.poster.rooms if answer else []
    return rooms[0] if len(rooms) == 1 and not rooms[0].locked else None


def _line(key: str, sighting: Sighting) -> Content:
    name = sighting.announcement.name
    if room := only_room(sighting.answer):
        what = Content.assemble((room.title, "bold"), (f"  {room_facts(room)} · on {name}", HAZE))
    else:
        what = Content.assemble((name, "bold"), "  ", server_facts(sighting))
    chip = Content.styled(f" {key.upper()}  Join ", f"bold {NIGHT} on {GOLD}")
    return Content.assemble(chip, " ", fit(what, _WIDTH - 18), ping(sighting.answer))
