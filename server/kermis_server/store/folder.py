"""The data folder: locking it, and checking, migrating and copying the database in it."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from kermis_protocol.address import Address
from kermis_protocol.command_line import at_home
from kermis_server.store.checkpoints import MOST_LOG_PAGES, checkpointing
from kermis_server.store.database import Database, StoreError, damaged, diagnose
from kermis_server.store.leftovers import clear_leftovers
from kermis_server.store.migration_backup import back_up_before_migrating
from kermis_server.store.schema import APPLICATION_ID, MIGRATIONS, OLDEST_FOR_COMMANDS

_CHECKED_FIRST_BYTES = 16 * 2**20
"""A larger database takes so long to check that this is done while the server runs."""


class DataFolder:
    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = at_home(path).absolute()
        self.database_path = self.path / "kermis.db"
        self._pid_path = self.path / "server.pid"
        self._addresses_path = self.path / "server.addresses"
        self._migrations = migrations

    @contextmanager
    def serve(self) -> Iterator[Database]:
        """The database for the one server that may run here: created, or checked and brought up to date."""
        with self._diagnosed():
            self.path.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock = self._lock()
        if lock is None:
            raise StoreError(
                f"Another Kermis server is using {self.path}. "
                "Join that one, end it with 'kermis-server stop', or choose another --data folder."
            )
        try:
            with self._diagnosed():
                clear_leftovers(self.path)
                self._require_writable()
                version = self._inspect()
                if version and (version < len(self._migrations) or not self._is_large):
                    self._check()
                self._pid_path.write_text(str(os.getpid()))
                database = self._migrate(version)
            with closing(database), checkpointing(partial(self._connect, "rw")), database.ballast.kept():
                yield database
        finally:
            with suppress(OSError):
                self._pid_path.unlink()
                self._addresses_path.unlink()
            lock.release()

    @contextmanager
    def visit(self) -> Iterator[Database]:
        """The database for an owner's command, whether or not a server is running on it."""
        with self._diagnosed():
            if self._existing_version() < OLDEST_FOR_COMMANDS:
                raise StoreError(f"{self.database_path} is from an older Kermis. Start the server once first.")
            connection = self._connect("rw")
        with closing(Database(connection, self.database_path)) as database:
            yield database

    def check_meanwhile(self, on_damage: Callable[[StoreError], object]) -> None:
        """Checks a database that was too large for `serve` to check. `on_damage` is called on another thread."""

        def check() -> None:
            try:
                with self._diagnosed():
                    self._check()
            except StoreError as error:
                with suppress(RuntimeError):  # whoever asked has stopped
                    on_damage(error)

        if self._is_large:
            threading.Thread(target=check, name="database check", daemon=True).start()

    def back_up(self, target: Path) -> None:
        """A consistent copy, also of a database in use. It never overwrites, and leaves no half a copy."""
        with self._diagnosed():
            self._existing_version()
        try:
            target.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            raise StoreError(f"{target} exists already. Choose another name.") from None
        except OSError as error:
            raise StoreError(f"Cannot write {target}: {error.strerror}.") from error
        try:
            with closing(self._connect("ro")) as source, closing(sqlite3.connect(target)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            target.unlink()
            raise StoreError(f"Cannot copy {self.database_path} to {target}: {error}.") from error

    def server_pid(self) -> int | None:
        """The process id of the server that is running here."""
        if not self._pid_path.exists():
            return None
        with self._diagnosed():
            if lock := self._lock():
                lock.release()
                return None
        with suppress(OSError, ValueError):
            return int(self._pid_path.read_text())
        return None

    def note_addresses(self, addresses: Sequence[Address]) -> None:
        """Where the server listens, for the commands. Without them they go by the options."""
        with suppress(OSError):
            self._addresses_path.write_text("\n".join(address.url for address in dict.fromkeys(addresses)))

    def server_addresses(self) -> list[Address]:
        """Of the server that is running here: from this machine first, and then from others."""
        with suppress(OSError, ValueError):
            if self.server_pid():
                return [Address.parse(url) for url in self._addresses_path.read_text().split()]
        return []

    def _lock(self) -> FileLock | None:
        lock = FileLock(self.path / "server.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock

    def _require_writable(self) -> None:
        """Before SQLite sees it, which would leave side files that stay read-only when the database is mended."""
        try:
            with suppress(FileNotFoundError):
                self.database_path.open("r+b").close()
        except OSError as error:
            raise StoreError(f"{self.database_path} is read-only ({error.strerror}). Check its permissions.") from error

    def _existing_version(self) -> int:
        if not (version := self._inspect()):
            raise StoreError(f"There is no Kermis database in {self.path}. Name its folder with --data.")
        return version

    def _inspect(self) -> int:
        """The database's version, or 0 if there is none. Reads only, so that what it refuses stays intact."""
        path = self.database_path
        if not _has_content(path):
            if _has_content(path.with_name(path.name + "-wal")):
                raise damaged(path, "only its -wal file is there")
            return 0
        with closing(self._connect("ro")) as connection:
            [(application,)] = connection.execute("PRAGMA application_id")
            [(version,)] = connection.execute("PRAGMA user_version")
            [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
            if tables and application != APPLICATION_ID:
                raise StoreError(f"{path} is not a Kermis database. Choose another --data folder.")
            if version > len(self._migrations):
                raise StoreError(
                    f"{path} is from a newer Kermis (its version is {version}, and this one reads up to "
                    f"{len(self._migrations)}). Update Kermis, or choose another --data folder."
                )
        return int(version)

    @property
    def _is_large(self) -> bool:
        return self.database_path.stat().st_size > _CHECKED_FIRST_BYTES

    def _check(self) -> None:
        with closing(self._connect("ro")) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise damaged(self.database_path, "it fails SQLite's check")

    def _migrate(self, version: int) -> Database:
        latest = len(self._migrations)
        if 0 < version < latest:
            back_up_before_migrating(self.database_path, version, self.back_up)
        connection = self._connect("rwc")
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute(f"PRAGMA wal_autocheckpoint = {MOST_LOG_PAGES}")
            # Run even with nothing to migrate: it proves now, and not mid-match, that we can write.
            connection.executescript(
                f"BEGIN IMMEDIATE; {';'.join(self._migrations[version:])};"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {latest}; COMMIT;"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return Database(connection, self.database_path)

    def _connect(self, mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(f"{self.database_path.as_uri()}?mode={mode}", uri=True, isolation_level=None)
        # One damaged text should spoil one room or row, not every read that passes it.
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # or a deleted pupil could be read from the free pages
        return connection

    @contextmanager
    def _diagnosed(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise diagnose(error, self.database_path) from error
        except OSError as error:
            raise diagnose(error, self.path) from error


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
