"""The content that a server has: what ships, and what is in the host's packs folder now."""

import logging
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kermis_content.commentary import Commentary, load_commentary
from kermis_content.levels import LEVEL_SUFFIX, SolvedLevel, read_level
from kermis_content.native import NativeReader
from kermis_content.pack import BrokenPack, Pack
from kermis_content.sounds import read_sound, sound_hash
from kermis_protocol.games.cemetery import MOST_LEVELS
from kermis_protocol.text import clean_text

SHIPPED = Path(__file__).parent / "data" / "packs"
_log = logging.getLogger(__name__)


class _Loaded(NamedTuple):
    outcome: Pack | BrokenPack
    files: list[Path]
    stamps: list[tuple[int, int] | None]


class Library:
    """A pack is read again when it or one of its sounds has changed, so nothing needs a restart."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._loaded: dict[Path, _Loaded] = {}

    def commentary(self, game: str) -> Commentary:
        return load_commentary(game, self._folder)

    def levels(self) -> list[SolvedLevel | BrokenPack]:
        """Dark Cemetery's: those that ship, and then the host's own, by file name."""
        own = sorted((self._folder / "cemetery").glob(f"[!.]*{LEVEL_SUFFIX}")) if self._folder else []
        paths = [*sorted((SHIPPED.parent / "cemetery").glob(f"*{LEVEL_SUFFIX}")), *own]
        return [_level(path, _stamp(path)) for path in paths[:MOST_LEVELS]]

    def names(self) -> list[str]:
        return list(self._files())

    def pack(self, name: str) -> Pack | BrokenPack | None:
        """`name` is only ever looked up, never made into a path."""
        return self._load(path) if (path := self._files().get(name)) else None

    def load_all(self) -> dict[str, Pack | BrokenPack]:
        files = self._files()
        self._loaded = {path: self._loaded[path] for path in files.values() if path in self._loaded}
        return {name: self._load(path) for name, path in files.items()}

    def sound(self, wanted: str) -> bytes | None:
        """By its hash, from the packs that have been loaded."""
        for loaded in self._loaded.values():
            if isinstance(loaded.outcome, Pack) and (file := loaded.outcome.sounds.get(wanted)):
                with suppress(OSError, ValueError):
                    if sound_hash(data := read_sound(file.path)) == wanted:
                        return data
        return None

    def _files(self) -> dict[str, Path]:
        """A host's own pack takes the place of a shipped one of the same name."""
        files = {}
        for folder in filter(None, (SHIPPED, self._folder)):
            with suppress(OSError):
                for path in sorted(folder.iterdir()):
                    if path.suffix.lower() == ".xml" and not path.name.startswith(".") and path.is_file():
                        files[clean_text(path.stem)] = path
        return files

    def _load(self, path: Path) -> Pack | BrokenPack:
        known = self._loaded.get(path)
        if known and (path.parent == SHIPPED or known.stamps == list(map(_stamp, known.files))):
            return known.outcome
        reader, stamp = NativeReader(path), _stamp(path)
        outcome: Pack | BrokenPack
        try:
            outcome = reader.read()
        except BrokenPack as broken:
            _log.warning("A pack cannot be played: %s", clean_text(str(broken)))
            outcome = broken
        self._loaded[path] = _Loaded(outcome, reader.touched, [stamp, *map(_stamp, reader.touched[1:])])
        return outcome


@lru_cache(maxsize=2 * MOST_LEVELS)
def _level(path: Path, stamp: object) -> SolvedLevel | BrokenPack:
    try:
        return read_level(path)
    except BrokenPack as broken:
        return broken


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
