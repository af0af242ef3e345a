"""What the main menu and the list of servers share: they look around the LAN while they are on top."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial

from textual.content import Content
from textual.worker import Worker

from kermis_client.art.palette import HAZE, PINK
from kermis_client.discovery.asking import Answer
from kermis_client.discovery.lookout import Lookout, Sighting
from kermis_client.page import Page
from kermis_protocol import PROTOCOL
from kermis_protocol.address import Address
from kermis_protocol.games import game_title
from kermis_protocol.text import counted
from kermis_protocol.updates import RoomSummary


class DiscoveringPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self._watching: Worker[None] | None = None
        self._is_busy = False

    @cached_property
    def lookout(self) -> Lookout:
        """One for the whole app, kept by the page at the bottom."""
        bottom = self.app.screen_stack[0]
        if bottom is not self and isinstance(bottom, DiscoveringPage):
            return bottom.lookout
        return Lookout(lambda: self.visit.profile.preferences.recent)

    def show_sightings(self) -> None:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._start_looking)

    def on_screen_suspend(self) -> None:
        if self._watching:
            self._watching.cancel()
            self._watching = None

    async def enter(self, reach: Callable[[], Awaitable[bool]]) -> bool:
        """Runs one attempt to get onto a server at a time. False if there was none, or the player backed out."""
        if self._is_busy:
            return False
        self._is_busy = True
        try:
            return await reach()
        finally:
            self._is_busy = False
            self.kermis.flash("")

    async def connect(self, address: Address) -> bool:
        self.kermis.flash(f"Connecting to {address}…", lasting=True)
        if self._is_own(address) and self.visit.server:
            await self.visit.enter_own_server(self.visit.server)
        else:
            await self.visit.connect(address)
        return True

    def _is_own(self, address: Address) -> bool:
        """Reached by its LAN address, the player's own server would be taken for another, and be stopped."""
        return any(
            self.visit.server and self.visit.server.shared in map(str, sighting.announcement.addresses)
            for sighting in self.lookout.sightings
            if address in sighting.announcement.addresses
        )

    def _start_looking(self) -> None:
        if self.is_active and not (self._watching or self.kermis.is_launching):
            self.show_sightings()
            self._watching = self.run_worker(partial(self.lookout.watch, self.show_sightings))


def room_facts(room: RoomSummary) -> str:
    facts = [game_title(room.game), f"{room.players} of {room.seats}"]
    if room.locked:
        facts.append("locked")
    elif room.phase not in ("lobby", "finished"):
        facts.append("playing")
    return " · ".join([*facts, "password"] if room.has_password else facts)


def server_facts(sighting: Sighting) -> Content:
    if sighting.answer is None:
        return Content.styled("no answer: its firewall?", PINK)
    poster = sighting.answer.poster
    if poster.protocol != PROTOCOL:
        return Content.styled("another version of Kermis", PINK)
    if poster.has_password:
        return Content.styled("needs a password", HAZE)
    return Content.styled(counted(poster.room_count, "room") if poster.room_count else "no rooms yet", HAZE)


def ping(answer: Answer | None) -> Content:
    return Content.styled(f"{max(1, round(answer.ping_ms)):>4} ms" if answer else "", HAZE)
