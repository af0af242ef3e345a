"""What an earlier server may have left in the data folder that is of no more use."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kermis_content.disk_space import has_room
from kermis_content.library import CACHE_FOLDER
from kermis_server.store.ballast import BALLAST_FILE

UPLOADS_FOLDER = "uploads"
UPLOAD_DRAFT = "draft"
BACKUP_DRAFT = "backup.draft"


def clear_leftovers(folder: Path) -> None:
    """With the folder's lock held, and before the database is opened, which needs room.

    On a disk with room, uploads and the cache are left to be tidied once the server listens.
    """
    _remove(folder.glob(f"{BACKUP_DRAFT}*"))
    if not has_room(folder, 0):
        _remove([folder / BALLAST_FILE])
        _remove(folder.glob(f"{UPLOADS_FOLDER}/*/{UPLOAD_DRAFT}*"))
        _remove(folder.glob(f"{CACHE_FOLDER}/*.draft"))
    if not has_room(folder, 0, of_reserve=3 / 4):  # only at a pinch, since there will be no room to make it again
        _remove(folder.glob(f"{CACHE_FOLDER}/*"))


def _remove(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
