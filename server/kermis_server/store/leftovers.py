"""What an earlier server may have left in the data folder that is of no more use."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kermis_content.disk_space import has_room, spare_bytes
from kermis_content.library import CACHE_FOLDER
from kermis_server.store.ballast import BALLAST_FILE

UPLOADS_FOLDER = "uploads"
UPLOAD_DRAFT = "draft"
BACKUP_DRAFT = "backup.draft"
_START_BYTES = 2**20


def clear_leftovers(folder: Path) -> None:
    """With the folder's lock held, and before the database is opened, which needs room.

    On a disk with room, uploads and the cache are left to be tidied once the server listens.
    """
    _remove(folder.glob(f"{BACKUP_DRAFT}*"))
    if not has_room(folder, 0):
        _remove([folder / BALLAST_FILE])
        _remove(folder.glob(f"{UPLOADS_FOLDER}/*/{UPLOAD_DRAFT}*"))
        _remove(folder.glob(f"{CACHE_FOLDER}/*.draft"))
        _shrink_cache(folder / CACHE_FOLDER, _START_BYTES - spare_bytes(folder, of_reserve=1))


def _shrink_cache(cache: Path, lacking_bytes: float) -> None:
    """As few packs as will do, since there is no room to read them again.

    It counts what it frees, because some file systems are slow to show that.
    """
    for file in sorted(cache.glob("*"), key=_size, reverse=True):
        if lacking_bytes <= 0:
            return
        with suppress(OSError):
            size = _size(file)
            file.unlink()
            lacking_bytes -= size


def _size(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0


def _remove(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
