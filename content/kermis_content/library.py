"""The content that a server has: what ships, what is in the host's packs folder now, and a room's uploads."""

import copy
import hashlib
import json
import logging
import os
from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from kermis_content.commentary import Commentary, load_commentary
from kermis_content.pack import BrokenPack, Hints, Pack
from kermis_content.prepared import Prepared, prepare, read_here
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.text import clean_text, pack_name

SHIPPED = Path(__file__).parent / "data" / "packs"
HINTS_SUFFIX = ".hints"
CACHE_FOLDER = "pack-cache"
_SUFFIXES = (".xml", ".gift", ".txt", ".csv", ".tsv", ".xlsx", ".json", ".zip", ".xls", ".ods", ".docx", ".apkg")
"""The last four cannot be read, but are listed with advice on how to save them."""
_log = logging.getLogger(__name__)


class StillReading(Refusal):
    """Ask again when `ready` is done."""

    def __init__(self, ready: Future[Prepared]) -> None:
        super().__init__(ErrorCode.PACK_NOT_READY, "The pack has changed, and is being read. Try again in a moment.")
        self.ready = ready


class Library:
    """A pack is read again when it or one of its sounds has changed, so nothing needs a restart."""

    def __init__(
        self, folder: Path | None = None, *, files: Mapping[Path, Hints] | None = None, cache_folder: Path | None = None
    ) -> None:
        """With `cache_folder`, the host's packs are read in the background, and asking may raise `StillReading`."""
        self._folder = folder
        self._given = {path.absolute(): hints for path, hints in (files or {}).items()}
        self._uploads: Path | None = None
        self._quotable: Collection[str] = ()
        self._cache_folder = cache_folder
        self._jobs: dict[Path, Future[Prepared]] = {}
        self._readers = ThreadPoolExecutor(2, "pack-reader")

    def with_uploads(self, folder: Path, *, quotable: Collection[str] = ()) -> "Library":
        """One that has the packs in `folder` too, and may quote those that are named. It shares what has been read."""
        view = copy.copy(self)
        view._uploads, view._quotable = folder.absolute(), quotable
        return view

    def commentary(self, game: str) -> Commentary:
        return load_commentary(game, self._folder)

    def game_files(self, game: str, suffix: str) -> list[Path]:
        """In a folder with the game's name: those that ship, and then the host's own, each by file name."""
        folders = (SHIPPED.parent, self._folder)
        return [path for folder in folders if folder for path in sorted((folder / game).glob(f"[!.]*{suffix}"))]

    def names(self) -> list[str]:
        return list(self._files())

    def is_shipped(self, name: str) -> bool:
        """False also for a host's own pack that has taken a shipped one's name."""
        return self._folder_of(name) == SHIPPED

    def may_quote(self, name: str) -> bool:
        """Whether whoever this library was made for may be shown that file's rows and faulty questions."""
        return name in self._quotable and self._folder_of(name) == self._uploads

    def pack(self, name: str) -> Pack | BrokenPack | None:
        """`name` is only ever looked up, never made into a path."""
        return self._load(path) if (path := self._files().get(name)) else None

    def load_all(self) -> dict[str, Pack | BrokenPack]:
        self.read_ahead()
        files = self._files()
        loaded = {name: self._load(files[name]) for name in reversed(files)}  # so as to wait once, for the last
        return {name: loaded[name] for name in files}

    def read_ahead(self) -> None:
        for path in self._files().values():
            if path.parent != SHIPPED:
                self._job(path)

    def sound(self, wanted: str) -> bytes | None:
        """By its hash, from the packs that have been read."""
        done = [job.result().outcome for job in self._jobs.values() if job.done() and not job.cancelled()]
        for pack in (*done, *map(_shipped, sorted(SHIPPED.glob("*.xml")))):
            if isinstance(pack, Pack) and wanted in pack.sound_sizes and (data := pack.sounds.get(wanted)):
                return data
        return None

    def forget_missing(self) -> None:
        """Frees what was kept for files that are gone."""
        for path in [path for path, job in self._jobs.items() if job.done() and not path.exists()]:
            del self._jobs[path]
        if self._cache_folder:
            wanted = {cache_file(self._cache_folder, path).stem for path in self._jobs}
            with suppress(OSError):
                for file in self._cache_folder.iterdir():
                    if file.name.partition(".")[0] not in wanted:
                        file.unlink()

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)

    def _folder_of(self, name: str) -> Path | None:
        return path.parent if (path := self._files().get(name)) else None

    def _files(self) -> dict[str, Path]:
        """A host's own pack takes the place of a shipped one of the same name."""
        groups = (_listed(SHIPPED), _listed(self._folder), list(self._given), _listed(self._uploads))
        files: dict[str, Path] = {}
        for group in groups:
            own: dict[str, Path] = {}
            for path in group:  # of two with one name, the second keeps its ending
                own[clean_text(path.name) if pack_name(path.name) in own else pack_name(path.name)] = path
            files |= own
        return files

    def _load(self, path: Path) -> Pack | BrokenPack:
        if path.parent == SHIPPED:
            return _shipped(path)
        if not (job := self._job(path)).done() and self._cache_folder:
            raise StillReading(job)
        return job.result().outcome

    def _job(self, path: Path) -> Future[Prepared]:
        hints, job = self._given.get(path) or _hints_beside(path), self._jobs.get(path)
        if job is None or (job.done() and not job.result().is_current(hints)):
            job = self._jobs[path] = self._readers.submit(self._read, path, hints)
        return job

    def _read(self, path: Path, hints: Hints) -> Prepared:
        if self._cache_folder:
            with suppress(OSError):
                self._cache_folder.mkdir(exist_ok=True)
            prepared = prepare(path, hints, cache_file(self._cache_folder, path))
        else:
            prepared = read_here(path, hints)
        if isinstance(pack := prepared.outcome, BrokenPack):
            _log.warning("A pack cannot be played: %s", pack)
        elif pack.skipped:
            _log.warning("%s: %d skipped; `pack show` lists them", clean_text(path.name), len(pack.skipped))
        return prepared


def cache_file(folder: Path, source: Path) -> Path:
    return folder / f"{hashlib.sha256(os.fsencode(source)).hexdigest()[:24]}.db"


def _listed(folder: Path | None) -> list[Path]:
    """Kermis's own format first, so that an imported pack goes before the file that it was made from."""
    try:
        paths = [path for path in folder.absolute().iterdir() if path.suffix.lower() in _SUFFIXES] if folder else []
    except OSError:
        return []
    visible = [path for path in paths if not path.name.lower().startswith((".", "~$", "readme.")) and path.is_file()]
    return sorted(visible, key=lambda path: (path.stem, path.suffix.lower() != ".xml", path.name))


def _hints_beside(path: Path) -> Hints:
    """An upload's, which came with it."""
    with suppress(OSError, ValueError, TypeError):
        return Hints(*json.loads(path.with_name(path.name + HINTS_SUFFIX).read_bytes()))
    return Hints()


@cache
def _shipped(path: Path) -> Pack | BrokenPack:
    return read_here(path, Hints()).outcome
