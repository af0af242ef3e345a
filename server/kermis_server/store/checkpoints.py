"""Moves the write-ahead log into the database on a thread, because the sync that this needs would stall every room."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

MOST_LOG_PAGES = 10_000
"""The log only starts over at a quiet moment. If none comes, the writer itself checkpoints the little that is left."""
_INTERVAL_SECONDS = 0.5


@contextmanager
def checkpointing(connect: Callable[[], sqlite3.Connection]) -> Iterator[None]:
    stopping = threading.Event()

    def work() -> None:
        # A disk that is in trouble shows at the next commit, which is where that is dealt with.
        with suppress(sqlite3.Error), closing(connect()) as connection:
            while not stopping.wait(_INTERVAL_SECONDS):
                with suppress(sqlite3.Error):
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    (thread := threading.Thread(target=work, name="checkpoints", daemon=True)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
