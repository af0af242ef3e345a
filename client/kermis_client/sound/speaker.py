"""What a game's screen plays sounds on: it fetches them by hash, keeps them, and minds the volume."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from pathlib import Path

from kermis_client.sound.effects import KNOCKS, effect
from kermis_client.sound.mixer import Mixer, decode
from kermis_client.sound.music import tune
from kermis_protocol.errors import Refusal

_CACHE_BYTES = 200 * 2**20


class Speaker:
    def __init__(self, mixer: Mixer, cache: Path, fetch: Callable[[str], Awaitable[bytes]]) -> None:
        self.mixer = mixer
        self._cache = cache
        self._fetch = fetch
        self._missing: set[str] = set()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._wanted_tune: str | None = None
        self._playing_tune: str | None = None
        self._is_music_allowed = True

    @property
    def is_audible(self) -> bool:
        return self.mixer.has_device and self.mixer.volume > 0

    def can_say(self, sound: str) -> bool:
        """If not, show its caption."""
        return self.is_audible and sound not in self._missing

    def effect(self, name: str) -> None:
        if self.is_audible:
            self.mixer.play("knock" if name in KNOCKS else "effect", effect(name))

    def music(self, name: str | None) -> None:
        """Loops that tune until another is named, or None. Naming the same one again changes nothing."""
        self._wanted_tune = name
        self._mind_music()

    def allow_music(self, is_allowed: bool) -> None:
        """The wanted tune is remembered meanwhile."""
        self._is_music_allowed = is_allowed
        self._mind_music()

    def say(self, sound: str) -> None:
        """It interrupts whatever was being said."""
        self.hush()
        if self.is_audible:
            self._start("speech", self._say(sound))

    def hush(self) -> None:
        self._stop("speech")

    def fetch_ahead(self, queue: str, sounds: Iterable[str]) -> None:
        """In the background, in place of what that queue was still fetching."""
        if self.mixer.has_device:
            self._start(queue, self._fetch_all(list(sounds)))

    def _start(self, name: str, work: Coroutine[None, None, None]) -> None:
        if earlier := self._tasks.get(name):
            earlier.cancel()
        self._tasks[name] = asyncio.create_task(work)

    def _stop(self, channel: str) -> None:
        if task := self._tasks.pop(channel, None):
            task.cancel()
        self.mixer.stop(channel)

    def _mind_music(self) -> None:
        name = self._wanted_tune if self._is_music_allowed and self.mixer.has_device else None
        if name != self._playing_tune:
            self._playing_tune = name
            self._stop("music")
            if name:
                self._start("music", self._loop(name))

    async def _loop(self, name: str) -> None:
        self.mixer.play("music", await asyncio.to_thread(tune, name), loop=True)

    async def _say(self, sound: str) -> None:
        if mp3 := await self._load(sound):
            if samples := await asyncio.to_thread(decode, mp3):
                self.mixer.play("speech", samples)
            else:
                self._missing.add(sound)

    async def _fetch_all(self, sounds: list[str]) -> None:
        await asyncio.to_thread(self._trim)
        for sound in sounds:
            await self._load(sound)

    async def _load(self, sound: str) -> bytes | None:
        """`sound` is 64 hexadecimal digits, and only bytes with that hash are kept under it."""
        path = self._cache / f"{sound}.mp3"
        with suppress(OSError):
            if hashlib.sha256(mp3 := path.read_bytes()).hexdigest() == sound:
                return mp3
        with suppress(Refusal):
            if hashlib.sha256(mp3 := await self._fetch(sound)).hexdigest() == sound:
                self._missing.discard(sound)
                with suppress(OSError):
                    self._cache.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(mp3)
                return mp3
        self._missing.add(sound)
        return None

    def _trim(self) -> None:
        with suppress(OSError):
            kept_bytes = 0
            for path in sorted(self._cache.glob("*.mp3"), key=lambda path: -path.stat().st_mtime):
                if (kept_bytes := kept_bytes + path.stat().st_size) > _CACHE_BYTES:
                    path.unlink()
