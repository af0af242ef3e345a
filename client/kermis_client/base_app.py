"""What the application offers to every screen: the server, the sound, the status line, and a way to run work."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from textual.app import App

from kermis_client.art.photo import Album
from kermis_client.profile import Profile
from kermis_client.sound.mixer import Mixer
from kermis_client.sound.speaker import Speaker
from kermis_client.visit import Cancelled, Visit
from kermis_protocol import updates
from kermis_protocol.codec import Unreadable
from kermis_protocol.errors import ErrorCode, Refusal

_FLASH_SECONDS = 6
_MOST_THREADS = 64
"""On Windows each of Textual's timers holds a thread of asyncio's pool while it waits, and one that finds none stalls.

A small laptop's pool has six, which the steady timers can fill. So the pool is larger, and what the server can set off
again and again waits on the event loop's own timers, which hold no thread.
"""


class BaseApp(App[str]):
    """It knows no screen, so that screens can import it. It exits with the text to print afterwards, if any."""

    def __init__(self, profile: Profile, name: str | None, mixer: Mixer) -> None:
        super().__init__()
        self.visit = Visit(self, profile, name, self._hear)
        self.speaker = Speaker(mixer, profile.folder / "sounds", self.visit.fetch_sound)
        self.album = Album(self.visit.fetch_picture)
        self.flash_text = ""
        self.is_launching = False
        """While the command line's wish is being carried out, and the menu is only passed through."""
        self._flash_timer: asyncio.TimerHandle | None = None
        self._refresh_timer: asyncio.TimerHandle | None = None
        self._is_stale = False
        self._player = ""

    def on_load(self) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MOST_THREADS))

    def flash(self, text: str, *, lasting: bool = False) -> None:
        """A sentence on the status line: for a few seconds, or until the next one."""
        self.flash_text = text
        if self._flash_timer:
            self._flash_timer.cancel()
        if text and not lasting:
            self._flash_timer = asyncio.get_running_loop().call_later(_FLASH_SECONDS, self.flash, "")
        self.refresh_state()

    def set_sound(self, **changes: int | bool) -> None:
        """Keeps any changes to `volume`, `muted` and `music`, and applies them all."""
        if changes:
            self.visit.profile.change(**changes)
        preferences = self.visit.profile.preferences
        self.speaker.mixer.volume = 0 if preferences.muted else (preferences.volume / 10) ** 2  # as the ear hears it
        self.speaker.allow_music(preferences.music)
        self.refresh_state()

    def attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        """Runs something that talks to the server or asks a question, and shows the reason if it is refused."""

        async def run() -> None:
            try:
                await work()
            except Refusal as refusal:
                if refusal.code != ErrorCode.STALE_STEP:  # a key that was pressed twice needs no scolding
                    self.flash(refusal.message)
            except Unreadable as error:
                self.flash(f"That cannot be shown: {str(error).rstrip('.')}.")
            except Cancelled:
                self.refresh_state()

        self.run_worker(run())

    def _hear(self, update: updates.Update | None) -> None:
        connection = self.visit.connection
        match update:
            case updates.Left(message=message) | updates.Error(message=message, ref=None) if message:
                self.flash(message)
            case updates.Welcome(player=player, name=name, room=str()) if player != self._player != "":
                self.flash(f"The host has given you {name}'s seat.")
            case None if connection and connection.status == "closed" and connection.problem:
                self.flash(connection.problem.message, lasting=True)
        self._player = self.visit.state.player
        self.refresh_state()

    def refresh_state(self) -> None:
        """Many updates in a burst make one repaint."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._refresh)

    def refresh_within(self, delay_ms: float) -> None:
        """Only the soonest wish is kept, so whoever is still waiting for a time asks again at each refresh."""
        loop = asyncio.get_running_loop()
        due = loop.time() + delay_ms / 1000
        if self._refresh_timer:
            due = min(due, self._refresh_timer.when())
            self._refresh_timer.cancel()
        self._refresh_timer = loop.call_at(due, self._refresh_on_time)

    def _refresh_on_time(self) -> None:
        self._refresh_timer = None
        self.refresh_state()

    async def catch_up(self) -> None:
        """Makes the screens show the present state."""
        raise NotImplementedError

    async def return_to_room(self) -> None:
        """Closes whatever lies over the room's screen."""
        raise NotImplementedError

    async def _refresh(self) -> None:
        self._is_stale = False
        if self.is_running:  # or the screens are being taken down
            await self.catch_up()
