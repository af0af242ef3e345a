"""The live list of a server's rooms."""

from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel, Field, SecretStr
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.palette import GOLD, HAZE, MINT, PINK
from kermis_client.page import Page
from kermis_client.screens.game_picker import choose_game
from kermis_client.screens.servers import ServersPage
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Dialog, Prompt
from kermis_client.widgets.form import Form
from kermis_client.widgets.keys import key
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol import requests, updates
from kermis_protocol.errors import Refusal
from kermis_protocol.games import game_title
from kermis_protocol.model import Role

_NEW, _CODE = " new", " code"  # no room's code begins with a space


class RoomsPage(Page):
    HELP = (
        "These are the rooms on this server, as they change. An unlisted room is not here: enter it by its "
        "code. If you join during a match, you may have to watch it, and get a seat when it ends."
    )
    BINDINGS = [
        key("w", "watch", "Watch"),
        key("n", "new", "New room"),
        key("c", "code", "Code"),
        key("s", "servers", "Server"),
    ]

    def __init__(self, role: Role) -> None:
        super().__init__()
        self._role = role
        self._title_bar = TitleBar("Choose a room to play in" if role == "player" else "Choose a room to watch")
        columns = {"Code": 5, "Room": 0, "Game": 13, "Seats": 8, "Watching": 8, "Now": 17}
        self._listing = Listing(columns, classes="sheet")
        self._is_asking = False

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._listing)
        yield Skyline()

    def on_screen_resume(self) -> None:
        self.visit.state.rooms = None

    def on_unmount(self) -> None:
        self.kermis.attempt(partial(self._follow, live=False))

    def show_state(self) -> None:
        visit, rooms = self.visit, self.visit.state.rooms
        self._title_bar.set(self._title_bar.heading, f"{visit.name} at {visit.shared_address}")
        if rooms is not None:
            extras = {_NEW: ["", "Open a new room…"], _CODE: ["", "Enter a code…"]}
            if not visit.state.may_open_rooms:
                del extras[_NEW]
            rows = {room.code: _row(room) for room in rooms}
            self._listing.show(rows | {row: [*cells, "", "", "", ""] for row, cells in extras.items()})
        elif self.is_active and not self._is_asking and visit.is_connected:
            self._is_asking = True
            self.kermis.attempt(partial(self._follow, live=True))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new" or self.visit.state.may_open_rooms

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self._enter(event.row, self._role)

    def action_watch(self) -> None:
        self._enter(self._listing.current or _CODE, "spectator")

    def action_new(self) -> None:
        self._enter(_NEW, self._role)

    def action_code(self) -> None:
        self._enter(_CODE, self._role)

    def action_servers(self) -> None:
        self.app.switch_screen(ServersPage(then=partial(RoomsPage, self._role), role=self._role))

    def _enter(self, row: str, role: Role) -> None:
        self.kermis.attempt(partial(self._create, role) if row == _NEW else partial(self._join, row, role))

    async def _follow(self, *, live: bool) -> None:
        with suppress(Refusal):  # a lost link has the status line already
            await self.visit.request(requests.ListRooms(live=live))
        self._is_asking = False

    async def _join(self, row: str, role: Role) -> None:
        asked = Prompt("Room code", "It is on your host's screen.")
        code = await self.app.push_screen_wait(asked) if row == _CODE else row
        if code:
            await self.visit.join(code, role)

    async def _create(self, role: Role) -> None:
        question = NewRoom("spectator" if self.visit.state.is_classroom else role)
        if (game := await choose_game(self)) and (fields := await self.app.push_screen_wait(question)):
            role = "player" if fields.pop("plays") else "spectator"
            await self.visit.request(requests.CreateRoom(game=game, role=role, **fields))


class _NewRoomFields(BaseModel):
    title: str = Field("", title="Title", description="Leave it empty to name the room after yourself.")
    password: SecretStr = Field(SecretStr(""), title="Password", description="Everyone who enters must type it.")
    unlisted: bool = Field(False, title="Unlisted", description="Only those who know its code can find it.")
    plays: bool = Field(True, title="You play", description="Turn this off to run the room and only watch.")


class NewRoom(Dialog[dict[str, Any]]):
    BINDINGS = [key("o", "open", "Open the room")]

    def __init__(self, role: Role) -> None:
        super().__init__("A new room")
        self._form = Form(_NewRoomFields)
        self._form.values |= {"password": "", "plays": role == "player"}

    def body(self) -> ComposeResult:
        yield self._form
        with Horizontal(classes="buttons"):
            yield ActionButton("O  Open the room", "open")

    def action_open(self) -> None:
        self.action_answer(dict(self._form.values))


def _row(room: updates.RoomSummary) -> Cells:
    is_full = room.players >= room.seats
    if room.locked:
        now = Content.styled("locked", PINK)
    elif room.phase in ("lobby", "finished"):
        now = Content.styled("full", PINK) if is_full else Content.styled("open", MINT)
    else:
        now = Content.styled("paused" if room.phase == "paused" else "playing", GOLD)
    return [
        Content.styled(room.code, "bold"),
        room.title,
        game_title(room.game),
        f"{room.players} of {room.seats}",
        str(room.spectators or ""),
        now + Content.styled(", password" if room.has_password else "", HAZE),
    ]
