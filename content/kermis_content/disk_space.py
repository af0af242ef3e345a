"""The room on a disk that is kept for the journal. Whatever else the server writes asks here first."""

import errno
import math
from itertools import chain
from pathlib import Path
from shutil import disk_usage

RESERVE_BYTES = 64 * 2**20
"""Enough for SQLite's write-ahead log at its longest, and for many evenings of moves and results."""
_SMALL_DISK_SHARE = 4
"""No more than a quarter of a small disk is kept back."""


class NoRoom(OSError):
    """`strerror` is a clause, which can follow a colon."""

    def __init__(self) -> None:
        super().__init__(errno.ENOSPC, "the disk is too full, and its last space is kept for the matches")


def reserve_bytes(folder: Path) -> int:
    return _reserve_and_free(folder)[0]


def spare_bytes(folder: Path, *, of_reserve: float = 0) -> float:
    """What may still be written there, with that share of the reserve. It is negative once that is eaten into."""
    reserve, free = _reserve_and_free(folder)
    return free - (1 - of_reserve) * reserve


def has_room(folder: Path, size: int, *, of_reserve: float = 0) -> bool:
    return size <= spare_bytes(folder, of_reserve=of_reserve)


def require_room(folder: Path, size: int, *, of_reserve: float = 0) -> None:
    if not has_room(folder, size, of_reserve=of_reserve):
        raise NoRoom


def _reserve_and_free(folder: Path) -> tuple[int, float]:
    for place in chain([folder], folder.parents):  # it may not have been made yet
        try:
            total, _, free = disk_usage(place)
        except OSError:
            continue
        if total:
            return min(RESERVE_BYTES, total // _SMALL_DISK_SHARE), free
        break
    return RESERVE_BYTES, math.inf  # some file systems give no figures, and then only a write can tell
