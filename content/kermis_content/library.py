"""The content that a server has: what ships, what is in the host's folders now, and a room's uploads."""

import copy
import json
from collections import ChainMap, deque
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from kermis_content.commentary import Commentary, load_commentary
from kermis_content.pack import BrokenPack, Hints, MediaKind, Pack
from kermis_content.pack_cache import CacheDamaged
from kermis_content.pack_folders import PackFolders, by_name, pack_files
from kermis_content.prepared import read_here
from kermis_content.readings import Reading, Readings, Source
from kermis_protocol.errors import ErrorCode, Refusal

SHIPPED = Path(__file__).parent / "data" / "packs"
CACHE_FOLDER = "pack-cache"
KEPT_FOLDER = "kept-packs"


class StillReading(Refusal):
    """Ask again when `ready` is done."""

    def __init__(self, ready: Future[Any]) -> None:
        super().__init__(ErrorCode.PACK_NOT_READY, "The pack has changed, and is being read. Try again in a moment.")
        self.ready = ready


class Receipt(NamedTuple):
    """Of an upload."""

    sender: str
    """Who is charged for reading it."""
    notes: tuple[str, ...] = ()
    """What its sender should know."""


class Library:
    """A pack is read again when it or one of its sounds has changed, so nothing needs a restart."""

    def __init__(
        self,
        folder: Path | None = None,
        *,
        files: Mapping[Path, Hints] | None = None,
        kept_folder: Path | None = None,
        cache_folder: Path | None = None,
    ) -> None:
        """With `cache_folder`, the host's packs are read in the background, and asking may raise `StillReading`."""
        self._folder = folder and folder.absolute()
        self._kept = kept_folder and kept_folder.absolute()
        self._hints = {path.absolute(): hints for path, hints in (files or {}).items()}
        self._given = by_name(self._hints)
        self._uploads: Path | None = None
        self._quotable: Collection[str] = ()
        self._receipts: Mapping[str, Receipt] = {}
        self._waits = cache_folder is None
        self._folders = PackFolders()
        self._readings = Readings(cache_folder)
        self._starter = ThreadPoolExecutor(1, "pack-starter")
        self._starting: deque[Future[Any]] = deque()
        """What was begun at the start. Until that is done, nobody knows which sounds there are."""

    def with_uploads(
        self, folder: Path, *, quotable: Collection[str] = (), receipts: Mapping[str, Receipt] | None = None
    ) -> "Library":
        """One that has the packs in `folder` too, and may quote those that are named. It shares what has been read."""
        view = copy.copy(self)
        view._uploads, view._quotable, view._receipts = folder.absolute(), quotable, receipts or {}
        return view

    def commentary(self, game: str) -> Commentary:
        return load_commentary(game, self._folder)

    def game_files(self, game: str, suffix: str) -> list[Path]:
        """In a folder with the game's name: those that ship, and then the host's own, each by file name."""
        folders = (SHIPPED.parent, self._folder)
        return [path for folder in folders if folder for path in sorted((folder / game).glob(f"[!.]*{suffix}"))]

    def names(self) -> list[str]:
        return list(self._files())

    def kept_files(self) -> Mapping[str, Path]:
        """Those that the teacher's desk keeps, each with its hints beside it."""
        return self._folders.packs_in(self._kept)

    def is_shipped(self, name: str) -> bool:
        """False also for a host's own pack that has taken a shipped one's name."""
        return name in _shipped_files() and self._files()[name] == _shipped_files()[name]

    def may_quote(self, name: str) -> bool:
        """Whether whoever this library was made for may be shown that file's rows and faulty questions."""
        return name in self._quotable and name in self._folders.packs_in(self._uploads)

    def notes_for_sender(self, name: str) -> list[str]:
        return list(self._receipts[name].notes) if name in self._receipts and self.may_quote(name) else []

    def pack(self, name: str) -> Pack | BrokenPack | None:
        """`name` is only ever looked up, never made into a path. Use the pack's contents within `mending`."""
        path = self._files().get(name)
        return self._outcome(self._begin(name, path)) if path else None

    def load_all(self) -> dict[str, Pack | BrokenPack]:
        begun = {name: self._begin(name, path) for name, path in self._files().items()}
        loaded = {name: self._outcome(begun[name]) for name in reversed(begun)}  # so as to wait once, for the last
        return {name: loaded[name] for name in begun}

    @contextmanager
    def mending(self, name: str) -> Iterator[None]:
        """If that pack's cache turns out to be damaged, it is made again, and this raises `StillReading`."""
        try:
            yield
        except CacheDamaged:
            self.pack(name)
            (at_once := Future[None]()).set_result(None)
            raise StillReading(at_once) from None

    def media(self, kind: MediaKind, wanted: str) -> bytes | None:
        """By its hash, from the packs that have been read. Raises `StillReading` if one that may have it is not."""
        while self._starting and self._starting[0].done():
            self._starting.popleft()
        awaited = [self._starting[0]] if self._starting else []
        for reading in self._readings.all():
            if wanted in reading.media:
                is_done = reading.result.done()
                if is_done and (data := _media_in(reading.result.result().outcome, kind, wanted)):
                    return data
                if (renewed := self._readings.of(reading.source)) is not reading or not is_done:
                    awaited.insert(0, renewed.result)
        for pack in map(_shipped, _shipped_files().values()):
            if data := _media_in(pack, kind, wanted):
                return data
        if awaited and not self._waits:
            raise StillReading(awaited[0])
        return None

    def read_ahead(self) -> None:
        """The host's own packs. It returns at once."""
        self._starting.append(self._starter.submit(lambda: self._read_ahead(self._files())))

    def restore_uploads(self, tidy: Callable[[], Collection[Path]]) -> None:
        """Returns at once. On a thread, `tidy` gives the folders that stay. The cache then loses its strays."""
        self._starting.append(self._starter.submit(self._restore_uploads, tidy))

    def forget(self, upload: Path, *, is_sent_again: bool = False) -> None:
        """Frees what was kept for a file that is gone or replaced. `is_sent_again` if its bytes are the same."""
        self._folders.forget(upload.absolute().parent)
        self._readings.forget(upload.absolute(), is_sent_again=is_sent_again)

    def close(self) -> None:
        """Stops the readers, and returns when they have gone."""
        self._starter.shutdown()
        self._readings.close()

    def _read_ahead(self, packs: Mapping[str, Path]) -> None:
        begun = [self._begin(name, path) for name, path in packs.items()]
        self._starting.extend([reading.result for reading in begun if isinstance(reading, Reading)])

    def _restore_uploads(self, tidy: Callable[[], Collection[Path]]) -> None:
        for view in map(self.with_uploads, tidy()):
            view._read_ahead(self._folders.packs_in(view._uploads))
        self._readings.remove_strays()

    def _files(self) -> Mapping[str, Path]:
        """A host's own pack takes the place of a shipped one of the same name."""
        packs_in = self._folders.packs_in
        groups: list[Any] = [
            packs_in(self._uploads),
            self._given,
            self.kept_files(),
            packs_in(self._folder),
            _shipped_files(),
        ]
        return ChainMap(*groups)

    def _begin(self, name: str, path: Path) -> Reading | Path:
        """A shipped pack needs no reader, and stays a path."""
        if path == _shipped_files().get(name):
            return path
        if self._uploads and path.parent == self._uploads:
            receipt = self._receipts.get(name)
            sender = receipt.sender if receipt else str(self._uploads)
            return self._readings.of(Source(path, partial(hints_beside, path), sender, is_restored=not receipt))
        if path.parent == self._kept:
            return self._readings.of(Source(path, partial(hints_beside, path)))
        return self._readings.of(Source(path, lambda: self._hints.get(path, Hints())))

    def _outcome(self, begun: Reading | Path) -> Pack | BrokenPack:
        if isinstance(begun, Path):
            return _shipped(begun)
        if not (self._waits or begun.result.done()):
            raise StillReading(begun.result)
        return begun.result.result().outcome


def _media_in(pack: Pack | BrokenPack, kind: MediaKind, wanted: str) -> bytes | None:
    with suppress(CacheDamaged):
        if isinstance(pack, Pack):
            return (pack.sounds if kind == "sounds" else pack.pictures).get(wanted)
    return None


def hints_file(upload: Path) -> Path:
    return upload.with_name(f"{upload.name}.hints")


def hints_beside(path: Path) -> Hints:
    """An upload's, which came with it."""
    with suppress(OSError, ValueError, TypeError):
        return Hints(*json.loads(hints_file(path).read_bytes())[: len(Hints._fields)])
    return Hints()


@cache
def _shipped_files() -> Mapping[str, Path]:
    return by_name(pack_files(SHIPPED))


@cache
def _shipped(path: Path) -> Pack | BrokenPack:
    return read_here(path, Hints()).outcome
