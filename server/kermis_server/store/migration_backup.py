"""The copy of the database that is made before it is migrated."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from kermis_content.disk_space import spare_bytes
from kermis_server.store.database import StoreError
from kermis_server.store.leftovers import BACKUP_DRAFT

_MIGRATION_BYTES = 256 * 2**10
"""For what the migration itself then writes."""


def back_up_before_migrating(database: Path, version: int, copy_to: Callable[[Path], None]) -> None:
    """It may use the journal's reserve, since no match is played without it. It gets its name only when whole."""
    folder = database.parent
    size = sum(file.stat().st_size for file in folder.glob(f"{database.name}*"))
    if (lacking := size + _MIGRATION_BYTES - spare_bytes(folder, of_reserve=1)) > 0:
        raise StoreError(
            f"The disk that holds {database} is too full for the copy that is made before an upgrade. "
            f"Free {int(lacking) // 2**20 + 1} MiB, and start again."
        )
    copy_to(draft := folder / BACKUP_DRAFT)
    names = (folder / f"kermis-v{version}-backup-{number}.db" for number in count(1))
    draft.replace(next(name for name in names if not name.exists()))
