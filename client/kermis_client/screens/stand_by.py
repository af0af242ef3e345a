"""A projector that has no room: it shows the address, and goes in as soon as there is something to see."""

from contextlib import suppress

from textual.app import ComposeResult

from kermis_client.art.picture import Picture
from kermis_client.art.welcome import welcome_picture
from kermis_client.page import Page
from kermis_client.widgets.scene import Scene
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol import requests, updates
from kermis_protocol.errors import Refusal

_LOOK_SECONDS = 2


class StandByPage(Page):
    def __init__(self, *, may_roam: bool) -> None:
        """With `may_roam` it also leaves an idle room for one in which a match is being played."""
        super().__init__()
        self._may_roam = may_roam
        self._idle_looks = 0
        self._title_bar, self._scene = TitleBar("Waiting for a room to open"), Scene(self._paint)

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._scene)

    def show_state(self) -> None:
        self._title_bar.set(self._title_bar.heading, f"kermis join {self.visit.shared_address}")
        if self.is_current:
            self._scene.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._look)
        self.call_later(self._look)

    async def _look(self) -> None:
        if self.visit.state.room is None:
            await self.visit.ask_for_addresses()
        here = self.visit.state.room
        self._idle_looks = self._idle_looks + 1 if here and here.phase in ("lobby", "finished") else 0
        if here and (here.playlist or not self._may_roam or self._idle_looks * _LOOK_SECONDS < 20):
            return
        with suppress(Refusal):  # it looks again in a moment
            listing = await self.visit.request(requests.ListRooms())
            rooms = listing.rooms if isinstance(listing, updates.RoomList) else []
            open_rooms = [room for room in rooms if not (room.locked or room.has_password)]
            best = max(open_rooms, key=lambda room: (room.phase == "playing", room.players), default=None)
            if best and (here is None or (best.phase == "playing" and best.code != here.code)):
                if here:
                    await self.visit.request(requests.Leave())
                await self.visit.request(requests.JoinRoom(code=best.code, role="spectator", projector=True))

    def _paint(self, width: int, height: int) -> Picture:
        return welcome_picture(width, height, self.visit.invitation.address or self.visit.shared_address, "")
