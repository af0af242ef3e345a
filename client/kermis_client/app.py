"""The application: which screen is up, and getting in and out.

Pages other than the menu are imported where they are needed, since they would hold up its first paint.
"""

import asyncio
import gc
import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme

from kermis_client.art import palette
from kermis_client.base_app import BaseApp
from kermis_client.connection import State
from kermis_client.key_release import ReleasesHeard, with_releases
from kermis_client.keymap import Keymap, usual_key
from kermis_client.launch import Host, Join, Launch
from kermis_client.page import Page
from kermis_client.profile import Profile
from kermis_client.screens.menu import MenuPage
from kermis_client.sound.mixer import Mixer
from kermis_client.stopped_process import surviving_stops
from kermis_client.visit import Cancelled
from kermis_client.widgets.dialogs import Dialog
from kermis_protocol.codec import Unreadable
from kermis_protocol.errors import Refusal
from kermis_protocol.replay import Replay

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""A frame makes thousands, so at Python's usual 700 the collector takes a tenth of a game's time."""
_THEME = Theme(
    name="kermis",
    primary=palette.GOLD,
    secondary=palette.RED,
    accent=palette.PINK,
    success=palette.MINT,
    error=palette.RED,
    foreground=palette.CREAM,
    background=palette.NIGHT,
    surface=palette.BOOTH,
    panel=palette.RAIL,
    variables={"scrollbar": palette.RAIL, "scrollbar-background": palette.BOOTH, "text-disabled": palette.HAZE},
)


def _situation(state: State) -> object:
    """What a question about the room takes for granted."""
    if (room := state.room) is None:
        return None
    is_between_matches = room.phase in ("lobby", "finished")
    return is_between_matches, room.game, room.voting, room.finale_ms is None, state.is_host


class KermisApp(BaseApp):
    TITLE = "Kermis"
    CSS_PATH = "kermis.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-normal"), (156, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-medium"), (38, "-tall")]
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", "Quit Kermis", show=False, key_display="Ctrl+Q", priority=True)]

    def __init__(
        self, profile: Profile, *, name: str | None = None, launch: Launch = None, mixer: Mixer | None = None
    ) -> None:
        super().__init__(profile, name, mixer or Mixer())
        self._is_projector = isinstance(launch, Join) and launch.projector
        if self._is_projector and not name:  # or it would take over the player who is on the same machine
            self.visit.name = f"Projector {random.randrange(10, 100)}"
        self.hears_releases = False
        """Whether the terminal is known to report a key that is let go, as `KeyReleased`."""
        self.is_launching = launch is not None
        self._launch = launch
        self._stand_by: Callable[[], Page] | None = None
        self._is_quitting = False
        self._situation: object = None
        if isinstance(launch, Host):
            self.visit.server = launch.server
        self.register_theme(_THEME)
        self.set_reactive(BaseApp.theme, _THEME.name)  # assigning it would have every stylesheet parsed twice
        self.stylesheet.set_variables(self.get_css_variables())

    def get_driver_class(self) -> type[Driver]:
        return surviving_stops(with_releases(super().get_driver_class()))

    def get_default_screen(self) -> Screen[Any]:
        return MenuPage()

    def on_mount(self) -> None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self.set_sound()
        if self._launch:
            self.run_worker(self._begin())
        self.set_interval(1, self._mind_server)

    async def on_unmount(self) -> None:
        await self.visit.disconnect()

    @property
    def keymap(self) -> Keymap:
        return self.visit.profile.preferences.keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and self.screen_stack:
            if self._is_projector and not isinstance(self.screen, Dialog) and event.key not in ("ctrl+q", "ctrl+c"):
                return
            if (usual := usual_key(event.key, self.focused or self.screen, self.keymap)) != event.key:
                pressed_at, event = event.time, events.Key(usual, None)
                event.time = pressed_at
        await super().on_event(event)

    def on_releases_heard(self, message: ReleasesHeard) -> None:
        self.hears_releases = True
        if message.release and self.screen_stack:
            message.release.key = usual_key(message.release.key, focused := self.focused or self.screen, self.keymap)
            focused.post_message(message.release)

    async def push_screen_wait(self, screen: Screen[Any] | str, *, mode: str | None = None) -> Any:
        """Of two keys that arrive together, the second must not open a dialog over that of the first."""
        if isinstance(self.screen, Dialog) and not self.screen.is_mounted:
            return None
        return await super().push_screen_wait(screen, mode=mode)

    async def action_quit(self) -> None:
        async def leave() -> None:
            try:
                await self.visit.release_server()
                self.exit(self.visit.farewell)
            finally:
                self._is_quitting = False

        if not self._is_quitting:
            self._is_quitting = True
            self.attempt(leave)

    async def _begin(self) -> None:
        """What the command line asked for. If that fails, there is nothing to stay open for."""
        from kermis_client.screens.replay import ReplayPage
        from kermis_client.screens.rooms import RoomsPage
        from kermis_client.screens.stand_by import StandByPage

        launch, visit = self._launch, self.visit
        try:
            if isinstance(launch, Replay):
                await self.push_screen_wait(ReplayPage(launch))
                self.exit()
            elif isinstance(launch, Host):
                self.flash("Starting your server…")
                self.flash("" if await visit.host(launch) else "Your room from last time is still in use: here it is.")
            elif isinstance(launch, Join):
                self.flash(f"Connecting to {launch.address}…")
                if launch.owner_key:
                    visit.owner_keys[launch.address] = launch.owner_key
                await visit.connect(launch.address, launch.password, launch.trust)
                self.flash("")
                if launch.code:
                    await visit.join(launch.code, launch.role, projector=launch.projector)
                if launch.projector:
                    self._stand_by = partial(StandByPage, may_roam=not launch.code)
                    self.refresh_state()
                elif not visit.state.room:
                    await self.push_screen(RoomsPage(launch.role))
        except Refusal as refusal:
            self.exit(refusal.message, return_code=1)
        except Unreadable as error:
            self.exit(f"Cannot play that replay: {str(error).rstrip('.')}.", return_code=1)
        except Cancelled:
            self.flash("")
            self.screen.post_message(events.ScreenResume())
        self.is_launching = False

    async def catch_up(self) -> None:
        visit = self.visit
        if trouble := visit.profile.trouble:
            visit.profile.trouble = None
            self.flash(trouble)
        if visit.connection:
            await self._follow_room()
        else:
            await self._close_stale_questions(None)
        for screen in self.screen_stack:
            if isinstance(screen, Page) and screen.is_mounted and self.is_running:
                screen.catch_up()
            elif isinstance(screen, Dialog) and screen.is_mounted and self.is_running:
                screen.show_state()

    async def _follow_room(self) -> None:
        from kermis_client.screens.room.page import RoomPage
        from kermis_client.screens.room.projector import ProjectorPage
        from kermis_client.screens.stand_by import StandByPage

        room = self.visit.state.room if self.visit.is_open else None
        shown = next((screen for screen in self.screen_stack if isinstance(screen, RoomPage)), None)
        if shown and (room is None or room.code != shown.code):
            await self._close(shown)
            shown = None
        await self._close_stale_questions(shown)
        if stand_by := self._stand_by:  # underneath the room, for when that closes
            self._stand_by = None
            await self.push_screen(stand_by())
        is_due = not self._is_projector or isinstance(self.screen, StandByPage)
        if room and not shown and is_due and not isinstance(self.screen, Dialog):
            await self.push_screen((ProjectorPage if self._is_projector else RoomPage)(room.code))

    async def _close_stale_questions(self, room_page: Page | None) -> None:
        before, self._situation = self._situation, _situation(self.visit.state)
        for below, screen in pairwise(self.screen_stack):
            if isinstance(screen, Dialog):
                has_moved_on = below is room_page and before != self._situation
                if not screen.applies() if screen.applies else has_moved_on:
                    await self._close(screen)

    async def _close(self, screen: Screen[Any]) -> None:
        """With whatever lies over it."""
        while screen in self.screen_stack:
            await (self.screen.dismiss(None) if isinstance(self.screen, Dialog) else self.pop_screen())

    async def return_to_room(self) -> None:
        from kermis_client.screens.room.page import RoomPage

        while any(isinstance(screen, RoomPage) for screen in self.screen_stack[:-1]):
            await self._close(self.screen)
        if isinstance(self.screen, RoomPage):
            self.screen.show_lobby()

    def _mind_server(self) -> None:
        """A server of our own that crashed is started again, and its matches go on."""
        if (server := self.visit.server) and self.visit.is_open and server.has_crashed:
            server.restart()
            self.attempt(partial(asyncio.to_thread, server.wait_until_ready))
