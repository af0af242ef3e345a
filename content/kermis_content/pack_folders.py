"""Which packs a folder holds. It is listed again only when it may have changed."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic, time_ns
from typing import NamedTuple

from kermis_content.pack_cache import Stamp, stamp
from kermis_protocol.text import clean_text, pack_name

READ_SUFFIXES = (".xml", ".gift", ".txt", ".csv", ".tsv", ".json", ".xlsx", ".xls", ".ods", ".docx")
_SUFFIXES = (*READ_SUFFIXES, ".zip", ".apkg")
"""The last cannot be read, but is listed with advice on how to save it."""
_TRUSTED_SECONDS = 1
"""FAT and network drives do not always give a folder that has changed a new date."""
_CLOCK_TICK_NS = 20_000_000
"""Two changes within one tick give a folder the same date."""


class _Listing(NamedTuple):
    stamp: Stamp
    trusted_until: float
    packs: Mapping[str, Path]


class PackFolders:
    def __init__(self) -> None:
        self._listings: dict[Path, _Listing] = {}

    def packs_in(self, folder: Path | None) -> Mapping[str, Path]:
        if folder is None or (current := stamp(folder)) is None:
            return {}
        known = self._listings.get(folder)
        if known is None or known.stamp != current or monotonic() >= known.trusted_until:
            is_settled = abs(time_ns() - current[0]) > _CLOCK_TICK_NS
            until = monotonic() + (_TRUSTED_SECONDS if is_settled else 0)
            known = self._listings[folder] = _Listing(current, until, by_name(pack_files(folder)))
        return known.packs

    def forget(self, folder: Path) -> None:
        self._listings.pop(folder, None)


def by_name(paths: Iterable[Path]) -> dict[str, Path]:
    """Of two with one name, the second keeps its ending."""
    named: dict[str, Path] = {}
    for path in paths:
        named[clean_text(path.name) if (name := pack_name(path.name)) in named else name] = path
    return named


def pack_files(folder: Path) -> list[Path]:
    """Kermis's own format first, so that an imported pack goes before the file that it was made from."""
    paths = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if (name := entry.name.lower()).endswith(_SUFFIXES) and not name.startswith((".", "~$", "readme.")):
                with suppress(OSError):  # such as a link that goes round in a circle
                    paths += [folder / entry.name] if entry.is_file() else []
    return sorted(paths, key=lambda path: (path.stem, path.suffix.lower() != ".xml", path.name))
