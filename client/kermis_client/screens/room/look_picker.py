"""A player picks their character and their colour."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.palette import HAZE
from kermis_client.art.picture import Picture
from kermis_client.art.wardrobe import places, wardrobe_picture
from kermis_client.page import Page
from kermis_client.screens.room.people import in_colour, looks_in
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol import requests
from kermis_protocol.looks import CHARACTERS, COLOURS, Look, look_of_seat
from kermis_protocol.updates import Member, Room


def taken_colours(room: Room, player: str) -> dict[str, str]:
    """With who has each. A bot gives way, and once all are in use they are shared."""
    bots, looks = {member.player for member in room.members if member.bot}, looks_in(room)
    names = {row.player: row.name for row in (room.playlist.table if room.playlist else ())}
    names |= {member.player: member.name for member in room.members}
    taken = {look.colour: names[other] for other, look in looks.items() if other != player and other not in bots}
    own = looks[player].colour if player in looks else None
    return {} if len(taken) >= len(COLOURS) else {colour: name for colour, name in taken.items() if colour != own}


class LookPage(Page):
    HELP = (
        "You keep your character and your colour in every game and table, and this server remembers them for "
        "your next room. A colour with a cross is somebody else's."
    )
    BINDINGS = [
        key("left", "character(-1)", "Previous character", show=False),
        key("right", "character(1)", "Next character", show=False),
        key("up", "colour(-1)", "Previous colour", show=False),
        key("down", "colour(1)", "Next colour", show=False),
        key("enter", "keep", "Keep"),
        key("g", "next_seat", "The next at this keyboard"),
    ]

    def __init__(self, room: Room, player: str) -> None:
        super().__init__()
        self._room, self._seat = room, player
        self._look = self._worn
        self._taken = taken_colours(room, player)
        self._scene, self._words = Scene(self._paint), Line(classes="verdict")

    def body(self) -> ComposeResult:
        yield from (TitleBar("Who are you tonight?"), self._scene, self._words)
        yield Horizontal(ActionButton("Enter  That's me!", "keep"), classes="buttons")

    def show_state(self) -> None:
        state = self.visit.state
        if state.room is None or not state.may(requests.SetLook):
            self.action_back()
            return
        self._room, self._taken = state.room, taken_colours(state.room, self._seat)
        member, look = self._room.member(self._seat), self._look
        who = in_colour(f"{member.name if member else state.name}, the {look.colour} {look.character}", look)
        self._words.set(Content.assemble(("← → character     ", HAZE), who, ("     ↑ ↓ colour", HAZE)))
        self._scene.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_seat" or bool(self._guests)

    def action_character(self, step: int) -> None:
        self._try_on(character=_next(CHARACTERS, self._look.character, step))

    def action_colour(self, step: int) -> None:
        free = [colour for colour in COLOURS if colour not in self._taken or colour == self._look.colour]
        self._try_on(colour=_next(free, self._look.colour, step))

    def action_keep(self) -> None:
        async def keep() -> None:
            await self._send()
            self.action_back()

        self.kermis.attempt(keep)

    def action_next_seat(self) -> None:
        async def go_on() -> None:
            await self._send()
            self._seat = _next([self.visit.state.player, *(guest.player for guest in self._guests)], self._seat, 1)
            self._look = self._worn
            self.show_state()

        self.kermis.attempt(go_on)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, row = event.screen_offset - self._scene.region.offset
        boxes = places(self._scene.size.width, 2 * self._scene.size.height)
        name = next((name for name, box in boxes.items() if box.holds(x, 2 * row)), None)
        if name in self._taken:
            self.kermis.flash(f"{self._taken[name]} is {name} already.")
        elif name:
            self._try_on(**{"character" if name in CHARACTERS else "colour": name})

    @property
    def _guests(self) -> list[Member]:
        return [member for member in self._room.members if member.keyboard == self.visit.state.player]

    @property
    def _worn(self) -> Look:
        look = looks_in(self._room).get(self._seat)
        return look if look and look.character in CHARACTERS and look.colour in COLOURS else look_of_seat(0)

    def _try_on(self, **changes: str) -> None:
        self._look = self._look.model_copy(update=changes)
        self.show_state()

    async def _send(self) -> None:
        seat = None if self._seat == self.visit.state.player else self._seat
        await self.visit.request(requests.SetLook.model_validate(self._look.model_dump() | {"seat": seat}))

    def _paint(self, width: int, height: int) -> Picture:
        return wardrobe_picture(width, height, self._look, self._taken)


def _next(choices: Sequence[str], current: str, step: int) -> str:
    return choices[(choices.index(current) + step) % len(choices)] if current in choices else choices[0]
