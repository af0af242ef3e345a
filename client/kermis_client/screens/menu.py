"""The main menu."""

from functools import partial

from textual.app import ComposeResult

from kermis_client.art.fairground import title_picture
from kermis_client.discovery.asking import Answer
from kermis_client.screens.discovering import DiscoveringPage
from kermis_client.screens.nearby import KEYS, Nearby, only_room
from kermis_client.widgets.keys import key
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.scene import Scene

_BEAT_SECONDS = 1.2
_LABELS = ("Play", "Watch", "High scores", "Hall of fame", "Replays", "Reports", "Options", "Instructions", "Credits")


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
        labels = [label for label in (*_LABELS, "Quit") if served.get(label, True)]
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
        if event.row == "Quit":
            self.action_back()
        else:
            self._open(event.row)

    def action_back(self) -> None:
        self.app.call_later(self.app.action_quit)

    async def _join(self, answer: Answer) -> None:
        if await self.enter(partial(self.connect, answer.address)) and not self.visit.state.room:
            if self.app.screen is self:
                self._open("Play")
            if room := only_room(answer):
                await self.visit.join(room.code, "player")

    def _open(self, label: str) -> None:
        from kermis_client.screens.menu_pages import page_for

        self.app.push_screen(page_for(label, has_server=self.visit.is_open))

    def _chase_lights(self) -> None:
        if self.is_active and self.visit.profile.preferences.animations:
            self._beat += 1
            self._scene.repaint()
