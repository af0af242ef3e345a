"""What has been read of each question file, and when a file is read again. Any thread may ask."""

import hashlib
import logging
import math
import os
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import monotonic

from kermis_content.pack import BrokenPack, Hints, Pack
from kermis_content.pack_cache import Prepared, stamp
from kermis_content.prepared import DRAFT_SUFFIX, prepare, read_here, setback
from kermis_content.reading_queue import MOST_WAIT_SECONDS, ReadingQueue, Turn
from kermis_protocol.text import clean_text, counted

MOST_CACHED_UPLOAD_BYTES = 1024 * 2**20
"""Of all rooms together. What is read from a zip can be hundreds of times its size."""
_FIRST_RETRY_SECONDS = 1
_MOST_DOUBLINGS = 12
_MOST_PROMPT_RETRIES = 3
"""After a full disk. A pack may be too large ever to fit."""
_FEW_STAMPS = 50
_MANY_STAMPS_SECONDS = 2
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    path: Path
    hints: Callable[[], Hints] = Hints
    sender: str | None = None
    """Of an upload: who is charged for reading it. Any other file is charged to itself."""
    is_restored: bool = False
    """An upload from before a restart, whose sender has paid."""


@dataclass
class Reading:
    source: Source
    media: Collection[str] = ()
    """The sounds and pictures that the pack had when it last could be played, which a running match may need."""
    setbacks: int = 0
    """In a row."""
    turn: Turn = Turn.AWAITED
    retry_at: float = 0
    checked_at: float = 0
    result: Future[Prepared] = field(default_factory=Future)
    unwanted: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.result.set_running_or_notify_cancel()  # so that one who stops waiting cannot cancel it for all

    def is_outdated(self) -> bool:
        if not self.result.done():
            return False
        prepared, now, path = self.result.result(), monotonic(), str(self.source.path)
        if prepared.is_mended and (now >= self.retry_at or prepared.is_mended()):
            return True
        if (prepared.cache and not prepared.cache.is_intact) or stamp(path) != prepared.stamps[path]:
            return True
        if self.source.sender is not None:  # its sounds are inside it
            return False
        if len(prepared.stamps) > _FEW_STAMPS and now < self.checked_at + _MANY_STAMPS_SECONDS:
            return False
        self.checked_at = now
        return not prepared.is_current

    def next_turn(self) -> Turn:
        """Of one that is outdated. Nobody waits for what went wrong with the server's disk."""
        if not (prepared := self.result.result()).is_current:
            return Turn.AWAITED
        if prepared.cache:
            return Turn.FREE
        return Turn.AT_ONCE if prepared.lacked_room and self.setbacks <= _MOST_PROMPT_RETRIES else Turn.AWAITED

    @property
    def has_doubt(self) -> bool:
        outcome = self.result.result().outcome if self.result.done() else None
        return isinstance(outcome, BrokenPack) and outcome.doubt is not None


class Readings:
    def __init__(self, cache_folder: Path | None) -> None:
        """Without a folder, a file is read in this process, with no cap."""
        self._cache_folder = cache_folder
        self._by_path: dict[Path, Reading] = {}
        self._answered: set[Path] = set()
        """Uploads that were sent again to settle a doubt, and are yet to be read."""
        self._lock = threading.RLock()
        self._queue = ReadingQueue()
        self._is_closed = False

    def of(self, source: Source) -> Reading:
        """The one that holds for the file as it is now, which may only just have begun."""
        with self._lock:
            earlier = self._by_path.get(source.path)
            if earlier and (self._is_closed or not earlier.is_outdated()):
                return earlier
            if earlier:
                reading = Reading(source, earlier.media, earlier.setbacks, earlier.next_turn())
            else:
                reading = Reading(source, turn=self._first_turn(source))
            self._by_path[source.path] = reading
            if self._is_closed:
                reading.unwanted.set()
        cache = earlier.result.result().cache if earlier else None
        payer = source.sender or str(source.path)
        self._queue.add(payer, partial(self._read, reading, payer, bool(cache and not cache.is_intact)), reading.turn)
        return reading

    def all(self) -> list[Reading]:
        with self._lock:
            return list(self._by_path.values())

    def forget(self, path: Path, *, is_sent_again: bool = False) -> None:
        """Of a file that is gone or replaced. A reader that is at it is stopped."""
        with self._lock:
            self._answered.discard(path)
            if reading := self._by_path.pop(path, None):
                reading.unwanted.set()
                if is_sent_again and reading.has_doubt and reading.turn is not Turn.AT_ONCE:
                    self._answered.add(path)
        self._remove_cache(path)

    def remove_strays(self) -> None:
        """From the cache: what is of no file that has been asked for, and the drafts of an earlier server."""
        if not (folder := self._cache_folder):
            return
        for file in set(folder.glob("*")) - {cache_file(folder, reading.source.path) for reading in self.all()}:
            if not file.name.endswith(DRAFT_SUFFIX):
                with suppress(OSError):
                    file.unlink()

    def close(self) -> None:
        """Returns when no reader is left."""
        with self._lock:
            self._is_closed = True
            for reading in self._by_path.values():
                reading.unwanted.set()
        self._queue.drain()

    def _first_turn(self, source: Source) -> Turn:
        if source.path in self._answered:
            self._answered.remove(source.path)
            return Turn.AT_ONCE
        return Turn.FREE if source.is_restored else Turn.AWAITED

    def _read(self, reading: Reading, payer: str, is_cache_damaged: bool, wait_seconds: float) -> float:
        path = reading.source.path
        try:
            if is_cache_damaged:
                self._remove_cache(path)
            prepared = self._attempt(reading, payer, wait_seconds)
        except Exception:
            _log.exception("A fault while reading %s", clean_text(path.name))
            prepared = setback(path, Hints(), "the server failed at reading it, and its log says why")
        if not reading.unwanted.is_set():
            _tell_log(path, prepared.outcome)
        elif path not in self._by_path:
            self._remove_cache(path)
        if isinstance(prepared.outcome, Pack):
            reading.media = {*prepared.outcome.sounds, *prepared.outcome.pictures}
        reading.retry_at = monotonic() + _FIRST_RETRY_SECONDS * 2**reading.setbacks
        reading.setbacks = min(reading.setbacks + 1, _MOST_DOUBLINGS) if prepared.is_mended else 0
        reading.result.set_result(prepared)
        return prepared.cpu_seconds

    def _attempt(self, reading: Reading, payer: str, wait_seconds: float) -> Prepared:
        path, hints = reading.source.path, reading.source.hints()
        if reading.unwanted.is_set():
            return setback(path, hints, "it is no longer wanted")
        if wait_seconds:
            minutes = counted(math.ceil(wait_seconds / 60), "minute")
            culprit = "files from the same computer" if reading.source.sender else "its earlier versions"
            cause = f"{culprit} took long to read, so it must wait: choose it again in {minutes}"
            return setback(path, hints, cause, lambda: self._queue.seconds_until_turn(payer) < MOST_WAIT_SECONDS)
        if reading.source.sender and not self._has_room_for_uploads():
            cause = f"the server's uploads unpack to over {MOST_CACHED_UPLOAD_BYTES // 2**20} MiB, so try again later"
            return setback(path, hints, cause, self._has_room_for_uploads)
        if self._cache_folder:
            return prepare(path, hints, cache_file(self._cache_folder, path), reading.unwanted)
        return read_here(path, hints)

    def _has_room_for_uploads(self) -> bool:
        done = [reading.result.result() for reading in self.all() if reading.source.sender and reading.result.done()]
        return sum(prepared.cache.size for prepared in done if prepared.cache) < MOST_CACHED_UPLOAD_BYTES

    def _remove_cache(self, path: Path) -> None:
        if self._cache_folder:
            with suppress(OSError):
                cache_file(self._cache_folder, path).unlink()


def cache_file(folder: Path, source: Path) -> Path:
    return folder / f"{hashlib.sha256(os.fsencode(source)).hexdigest()[:24]}.db"


def _tell_log(path: Path, pack: Pack | BrokenPack) -> None:
    if isinstance(pack, BrokenPack):
        _log.warning("A pack cannot be played: %s", pack)
    elif pack.skipped:
        _log.warning("%s: %d skipped; `pack show` lists them", clean_text(path.name), len(pack.skipped))
