"""Moves the write-ahead log into the database on a thread, because the sync that this needs would stall every room."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

MOST_LOG_PAGES = 10_000
"""The log only starts over at a quiet moment. If none comes, the writer itself checkpoints the little that is left."""
_INTERVAL_SECONDS = 0.5
_SHORT_LOG_PAGES = 50
_SHORT_LOG_BYTES = 256 * 2**10
_one_checkpoint = threading.Lock()
"""SQLite does not let a second one wait for the first."""


def keep_log_short(writer: sqlite3.Connection) -> None:
    """For a full disk: the log starts over now and often, and hands back the rest of its space. Moves wait for it."""
    writer.execute(f"PRAGMA wal_autocheckpoint = {_SHORT_LOG_PAGES}")
    writer.execute(f"PRAGMA journal_size_limit = {_SHORT_LOG_BYTES}")
    with _one_checkpoint, suppress(sqlite3.Error):
        writer.execute("PRAGMA wal_checkpoint(RESTART)")


def allow_long_log(writer: sqlite3.Connection) -> None:
    writer.execute(f"PRAGMA wal_autocheckpoint = {MOST_LOG_PAGES}")
    writer.execute("PRAGMA journal_size_limit = -1")


@contextmanager
def checkpointing(connect: Callable[[], sqlite3.Connection]) -> Iterator[None]:
    stopping = threading.Event()

    def work() -> None:
        # A disk that is in trouble shows at the next commit, which is where that is dealt with.
        with suppress(sqlite3.Error), closing(connect()) as connection:
            while not stopping.wait(_INTERVAL_SECONDS):
                with _one_checkpoint, suppress(sqlite3.Error):
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    (thread := threading.Thread(target=work, name="checkpoints", daemon=True)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
