"""An open database. Writes wait in memory, and one commit makes them all durable or none."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kermis_server.store.ballast import Ballast
from kermis_server.store.checkpoints import allow_long_log, keep_log_short

_OUT_OF_SPACE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_log = logging.getLogger(__name__)


class StoreError(Exception):
    """One sentence on why the database cannot be used, and what to do about it."""


def diagnose(error: sqlite3.Error | OSError, path: Path) -> StoreError:
    if isinstance(error, OSError):
        return StoreError(f"Cannot use {path}: {error.strerror}. Mend that, or choose another --data folder.")
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return StoreError(f"The disk that holds {path} is full. Free some space, and start again.")
        case sqlite3.SQLITE_IOERR:
            return StoreError(f"The disk that holds {path} is full or failing. Check it, and start again.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StoreError(f"{path} is read-only or out of reach. Check its permissions and its folder's.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path, str(error))
        case sqlite3.SQLITE_BUSY:
            return StoreError(f"Another program keeps {path} locked. Close that, and start again.")
    return StoreError(f"Cannot use {path}: {error}.")


def damaged(path: Path, detail: str) -> StoreError:
    return StoreError(
        f"{path} is damaged ({detail}) and was left as it is. Restore a backup, or choose another --data folder."
    )


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        self.on_write: Callable[[], None] = lambda: None
        """Told of each write, so that whoever owns the loop can plan a commit."""
        self.ballast = Ballast(path.parent)
        self._connection = connection
        self._is_cramped = False
        self._pending: list[tuple[str, Sequence[Any]]] = []

    def write(self, sql: str, *values: Any) -> None:
        """Cannot fail: storage errors all surface in `commit`, before anyone has seen the effect."""
        self._pending.append((sql, values))
        self.on_write()

    def has_table(self, name: str) -> bool:
        """For the owner's commands, which leave an older database as it is."""
        return self.read_one("SELECT 1 FROM sqlite_master WHERE name = ?", name) is not None

    def read(self, sql: str, *values: Any) -> Iterator[Any]:
        """Rows as of the last commit."""
        try:
            yield from self._connection.execute(sql, values)
        except sqlite3.Error as error:
            raise diagnose(error, self.path) from error

    def read_one(self, sql: str, *values: Any) -> Any:
        """The first row, or None."""
        rows = list(self.read(sql, *values))
        return rows[0] if rows else None

    def commit(self) -> None:
        pending, self._pending = self._pending, []
        if not pending:
            return
        try:
            if self._is_cramped and self.ballast.is_laid:
                self._is_cramped = False
                allow_long_log(self._connection)
            try:
                self._execute(pending)
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", None) not in _OUT_OF_SPACE:
                    raise
                self._make_room()
                self._execute(pending)
        except sqlite3.Error as error:
            raise diagnose(error, self.path) from error

    def close(self) -> None:
        self._connection.close()

    def _execute(self, pending: list[tuple[str, Sequence[Any]]]) -> None:
        with self._connection as connection:
            if len(pending) > 1:  # one statement is a transaction already
                connection.execute("BEGIN IMMEDIATE")
            for sql, values in pending:
                connection.execute(sql, values)

    def _make_room(self) -> None:
        if not self._is_cramped:
            _log.warning("The disk that holds %s is full. Play goes on for now, but free some space.", self.path)
        self._is_cramped = True
        self.ballast.give_up()
        keep_log_short(self._connection)
