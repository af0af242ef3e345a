"""The main menu."""

from collections.abc import Callable

from textual.app import ComposeResult

from kermis_client.art.fairground import title_picture
from kermis_client.screens.history import HistoryPage
from kermis_client.screens.options import OptionsPage
from kermis_client.screens.page import Page
from kermis_client.screens.reading import credits_page, instructions_page
from kermis_client.screens.rooms import RoomsPage
from kermis_client.screens.scores import ScoresPage
from kermis_client.screens.servers import ServersPage
from kermis_client.widgets.keys import key
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.scene import Scene

_BEAT_SECONDS = 1.2
_NEEDS_SERVER: dict[str, Callable[[], Page]] = {
    "Play": lambda: RoomsPage("player"),
    "Watch": lambda: RoomsPage("spectator"),
    "High scores": ScoresPage,
    "Replays": HistoryPage,
}
_LOCAL: dict[str, Callable[[], Page]] = {
    "Options": OptionsPage,
    "Instructions": instructions_page,
    "Credits": credits_page,
}


class MenuPage(Page):
    HELP = "One of you hosts a server, and the others join it over the network. Choose Play to do either."
    BINDINGS = [key("escape", "back", "Quit")]

    def __init__(self) -> None:
        super().__init__()
        self._beat = 0
        self._scene = Scene(lambda width, height: title_picture(width, height, self._beat))
        self._menu = Listing({"": 0}, classes="menu")

    def body(self) -> ComposeResult:
        yield from (self._scene, self._menu)

    def on_mount(self) -> None:
        self._menu.show({label: [label.center(16)] for label in (*_NEEDS_SERVER, *_LOCAL, "Quit")})
        self.set_interval(_BEAT_SECONDS, self._chase_lights)

    def on_resize(self) -> None:
        self._menu.styles.offset = ((self.size.width - 18) // 2, self.size.height * 11 // 24)

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if event.row in _LOCAL:
            self.app.push_screen(_LOCAL[event.row]())
        elif event.row not in _NEEDS_SERVER:
            self.action_back()
        elif self.visit.is_open:
            self.app.push_screen(_NEEDS_SERVER[event.row]())
        else:
            self.app.push_screen(ServersPage(then=_NEEDS_SERVER[event.row]))

    def action_back(self) -> None:
        self.app.call_later(self.app.action_quit)

    def _chase_lights(self) -> None:
        if self.is_active and self.visit.profile.preferences.animations:
            self._beat += 1
            self._scene.repaint()
