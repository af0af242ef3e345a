"""Choosing a server: one on the LAN, one from before, a typed address, or one's own."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import HAZE, MINT
from kermis_client.child_server import ChildServer
from kermis_client.discovery.lookout import Sighting
from kermis_client.local_network import with_permission_advice
from kermis_client.page import Page
from kermis_client.screens.discovering import DiscoveringPage, ping, room_facts, server_facts
from kermis_client.widgets.dialogs import Prompt
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.address import Address, parse_link
from kermis_protocol.model import Role
from kermis_protocol.text import clean_text

_TYPE, _HOST = " type", " host"  # no address begins with a space
_IN = "\n"  # between an address and a room's code
_MOST_ROOMS = 4


class ServersPage(DiscoveringPage):
    """With a `role`, the rooms of the servers on the LAN are listed too."""

    HELP = (
        "Servers on your network appear here by themselves, with their rooms. If your friend's does not, type the "
        "address that their screen shows; kermis doctor says what is in the way. Everyone must be on the same network."
    )
    BINDINGS = [key("a", "type", "Type an address"), key("h", "host", "Host")]
    DEFAULT_CSS = """
    ServersPage .outlook { margin: 1 3 0 3; color: $text-disabled; }
    ServersPage.-wide .outlook { margin: 1 21 0 21; }
    """

    def __init__(self, then: Callable[[], Page], role: Role | None = None) -> None:
        super().__init__()
        self._then = then
        self._role = role
        self._outlook = Line(classes="outlook prose")
        self._listing = Listing({"": 0, " ": 31, "  ": 7}, classes="sheet")
        self._has_found = False

    def body(self) -> ComposeResult:
        yield TitleBar("Where is the fair?", f"You are {self.visit.name}")
        yield from (self._outlook, self._listing)
        yield Skyline()

    def on_mount(self) -> None:
        self._listing.query_one(".heading").display = False
        self.show_sightings()

    def show_sightings(self) -> None:
        found: dict[str, Cells] = {}
        for sighting in sorted(self.lookout.sightings, key=lambda sighting: sighting.answer is None):
            found |= {row: cells for row, cells in self._rows(sighting).items() if row not in found}
        recent: dict[str, Cells] = {
            address: [f"Join {clean_text(address)}", Content.styled("you were here before", HAZE), ""]
            for address in self.visit.profile.preferences.recent
            if address not in found
        }
        extras = {_TYPE: ["Type a friend's address…", "", ""], _HOST: ["Host on this machine", "", ""]}
        was_at_top = not self._listing.options.highlighted
        self._listing.show({**found, **recent, **extras})
        if found and was_at_top and not self._has_found:
            self._listing.options.highlighted = next((i for i, row in enumerate(list(found)[:2]) if _IN in row), 0)
        self._has_found |= bool(found)
        if found:
            self._outlook.set("On this network now:")
        elif trouble := self.lookout.trouble:
            self._outlook.set(f"{trouble} To join, press A and type the address on your host's screen.")
        else:
            looking = "Looking on this network… If no server appears, press A and type its address."
            self._outlook.set(with_permission_advice(looking))

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self.kermis.attempt(partial(self._go, event.row))

    def action_type(self) -> None:
        self.kermis.attempt(partial(self._go, _TYPE))

    def action_host(self) -> None:
        self.kermis.attempt(partial(self._go, _HOST))

    def _rows(self, sighting: Sighting) -> dict[str, Cells]:
        answer, announcement = sighting.answer, sighting.announcement
        address = str(answer.address if answer else announcement.addresses[0])
        name = Content.assemble((announcement.name, f"bold {MINT}"), (f"  {address}", HAZE))
        rows: dict[str, Cells] = {address: [name, server_facts(sighting), ping(answer)]}
        for room in answer.poster.rooms[:_MOST_ROOMS] if answer and self._role else ():
            title = Content.assemble("  ", (room.code, "bold"), f"  {room.title}")
            rows[f"{address}{_IN}{room.code}"] = [title, room_facts(room), ""]
        return rows

    async def _go(self, row: str) -> None:
        choice, _, code = row.partition(_IN)
        if await self.enter(partial(self._reach, choice)):
            visit = self.visit
            if self.app.screen is self:
                self.app.switch_screen(self._then())
            if code and self._role:
                await visit.join(code, self._role)

    async def _reach(self, choice: str) -> bool:
        if choice == _HOST:
            self.kermis.flash("Starting your server…")
            await self.visit.enter_own_server(self.visit.server or ChildServer())
            return True
        if choice == _TYPE or _objection(choice):
            prompt = Prompt("Server address", "It is on your host's screen.", check=_objection)
            typed = await self.app.push_screen_wait(prompt)
            return typed is not None and await self.connect(parse_link(typed)[0])
        return await self.connect(Address.parse(choice))


def _objection(typed: str) -> str | None:
    try:
        parse_link(typed)
    except ValueError:
        return "That is not a server's address. One looks like 192.168.1.20."
    return None
