"""The main menu."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from kermis_client.art.fairground import title_picture
from kermis_client.discovery.asking import Answer
from kermis_client.page import Page
from kermis_client.screens.discovering import DiscoveringPage
from kermis_client.screens.hall_of_fame import HallOfFamePage
from kermis_client.screens.history import HistoryPage
from kermis_client.screens.nearby import KEYS, Nearby, only_room
from kermis_client.screens.options import OptionsPage
from kermis_client.screens.reading import credits_page, instructions_page
from kermis_client.screens.reports.lessons import LessonsPage
from kermis_client.screens.rooms import RoomsPage
from kermis_client.screens.scores import ScoresPage
from kermis_client.screens.servers import ServersPage
from kermis_client.widgets.keys import key
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.scene import Scene
from kermis_protocol.model import Role

_BEAT_SECONDS = 1.2
_NEEDS_SERVER: dict[str, Callable[[], Page]] = {
    "Play": lambda: RoomsPage("player"),
    "Watch": lambda: RoomsPage("spectator"),
    "High scores": ScoresPage,
    "Hall of fame": HallOfFamePage,
    "Replays": HistoryPage,
    "Reports": LessonsPage,
}
_ROLES: dict[str, Role] = {"Play": "player", "Watch": "spectator"}
_LOCAL: dict[str, Callable[[], Page]] = {
    "Options": OptionsPage,
    "Instructions": instructions_page,
    "Credits": credits_page,
}


class MenuPage(DiscoveringPage):
    HELP = (
        "One of you hosts a server: choose Play. It then appears under this menu for everyone on the same network, "
        "with a key to join it. Play also lets you type an address."
    )
    BINDINGS = [
        key("escape", "back", "Quit"),
        *(key(name, f"join({row})", "Join", show=row == 0) for row, name in enumerate(KEYS)),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._beat = 0
        self._scene = Scene(lambda width, height: title_picture(width, height, self._beat))
        self._menu = Listing({"": 0}, classes="menu")
        self._labels: list[str] = []
        self._nearby = Nearby()

    def body(self) -> ComposeResult:
        yield from (self._scene, self._menu, self._nearby)

    def on_mount(self) -> None:
        self.show_state()
        self.set_interval(_BEAT_SECONDS, self._chase_lights)

    def on_resize(self) -> None:
        bottom = self.size.height * 11 // 24 + 8
        self._menu.styles.height = len(self._labels)
        self._menu.styles.offset = ((self.size.width - 18) // 2, bottom - len(self._labels))
        self._nearby.place(self.size.width, bottom + 1)

    def show_state(self) -> None:
        state = self.visit.state
        served = {"Reports": state.may_see_reports, "Hall of fame": state.revision > 1} if self.visit.is_open else {}
        labels = [label for label in (*_NEEDS_SERVER, *_LOCAL, "Quit") if served.get(label, True)]
        if labels != self._labels:
            self._labels = labels
            self._menu.show({label: [label.center(16)] for label in labels})
            self.on_resize()

    def show_sightings(self) -> None:
        before = len(self._nearby.answers)
        self._nearby.show(self.lookout.sightings)
        if len(self._nearby.answers) != before:
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "join" or parameters[0] in range(len(self._nearby.answers))

    def action_join(self, row: int) -> None:
        self.kermis.attempt(partial(self._join, self._nearby.answers[row]))

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if event.row in _LOCAL:
            self.app.push_screen(_LOCAL[event.row]())
        elif event.row not in _NEEDS_SERVER:
            self.action_back()
        elif self.visit.is_open:
            self.app.push_screen(_NEEDS_SERVER[event.row]())
        else:
            self.app.push_screen(ServersPage(_NEEDS_SERVER[event.row], _ROLES.get(event.row)))

    def action_back(self) -> None:
        self.app.call_later(self.app.action_quit)

    async def _join(self, answer: Answer) -> None:
        if await self.enter(partial(self.connect, answer.address)) and not self.visit.state.room:
            if self.app.screen is self:
                self.app.push_screen(RoomsPage("player"))
            if room := only_room(answer):
                await self.visit.join(room.code, "player")

    def _chase_lights(self) -> None:
        if self.is_active and self.visit.profile.preferences.animations:
            self._beat += 1
            self._scene.repaint()
