"""Choosing a server: one from before, a typed address, or one's own."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import HAZE
from kermis_client.child_server import ChildServer
from kermis_client.screens.page import Page
from kermis_client.widgets.awning import Awning, Skyline
from kermis_client.widgets.dialogs import Prompt
from kermis_client.widgets.keys import key
from kermis_client.widgets.listing import Listing
from kermis_protocol.address import Address
from kermis_protocol.text import clean_text

_TYPE, _HOST = " type", " host"  # no address begins with a space


class ServersPage(Page):
    HELP = (
        "To join a friend, type the address that their screen shows. If you host, your screen shows the "
        "address for the others. Everyone must be on the same network."
    )
    BINDINGS = [key("a", "type", "Type an address"), key("h", "host", "Host")]

    def __init__(self, then: Callable[[], Page]) -> None:
        super().__init__()
        self._then = then
        self._listing = Listing({"": 0}, classes="sheet")
        self._is_busy = False

    def body(self) -> ComposeResult:
        yield Awning("Where is the fair?", f"You are {self.visit.name}")
        yield self._listing
        yield Skyline()

    def on_mount(self) -> None:
        recent = {
            address: [Content.assemble(f"Join {clean_text(address)}", ("  (you were here before)", HAZE))]
            for address in self.visit.profile.preferences.recent
        }
        self._listing.show({**recent, _TYPE: ["Join a friend: type their address…"], _HOST: ["Host on this machine"]})

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self.kermis.attempt(partial(self._go, event.row))

    def action_type(self) -> None:
        self.kermis.attempt(partial(self._go, _TYPE))

    def action_host(self) -> None:
        self.kermis.attempt(partial(self._go, _HOST))

    async def _go(self, choice: str) -> None:
        if self._is_busy:
            return
        self._is_busy = True
        try:
            if choice == _HOST:
                self.kermis.flash("Starting your server…")
                await self.visit.enter_own_server(self.visit.server or ChildServer())
            elif address := await self._address(choice):
                self.kermis.flash(f"Connecting to {address}…", lasting=True)
                await self.visit.connect(address)
            else:
                return
        finally:
            self._is_busy = False
            self.kermis.flash("")
        if self.app.screen is self:
            self.app.switch_screen(self._then())

    async def _address(self, choice: str) -> Address | None:
        if choice == _TYPE or _objection(choice):
            prompt = Prompt("Server address", "It is on your host's screen.", check=_objection)
            typed = await self.app.push_screen_wait(prompt)
            return None if typed is None else Address.parse(typed)
        return Address.parse(choice)


def _objection(typed: str) -> str | None:
    try:
        Address.parse(typed)
    except ValueError:
        return "That is not a server's address. One looks like 192.168.1.20."
    return None
