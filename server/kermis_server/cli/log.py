"""The log, written by a thread so that a terminal that stops reading cannot stop the games."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from logging.handlers import QueueHandler, RotatingFileHandler
from pathlib import Path
from queue import Full, Queue

from kermis_content.disk_space import has_room

_MOST_WAITING = 10_000
_FILE_BYTES = 5 * 2**20
_LAST_LINES_SECONDS = 1


class _DroppingHandler(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            super().enqueue(record)


class _SparingFileHandler(RotatingFileHandler):
    """A warning may take some of the journal's reserve, since it is what tells of the full disk."""

    def emit(self, record: logging.LogRecord) -> None:
        share = 1 / 2 if record.levelno >= logging.WARNING else 0
        if has_room(Path(self.baseFilename).parent, len(record.getMessage()), of_reserve=share):
            super().emit(record)


@contextmanager
def logging_to(file: Path | None) -> Iterator[None]:
    """To standard output if there is no file."""
    queue: Queue[logging.LogRecord | None] = Queue(_MOST_WAITING)
    handler = _DroppingHandler(queue)
    handler.setFormatter(logging.Formatter("%(asctime)s  %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("websockets").setLevel(logging.WARNING)
    writer = threading.Thread(target=_write, args=[queue, file], daemon=True)
    writer.start()
    try:
        yield
    finally:
        with suppress(Full):
            queue.put_nowait(None)
        writer.join(_LAST_LINES_SECONDS)


def _write(queue: Queue[logging.LogRecord | None], file: Path | None) -> None:
    if file:
        emit = _SparingFileHandler(file, maxBytes=_FILE_BYTES, backupCount=1, encoding="utf-8", delay=True).emit
    else:
        emit = partial(_print, sys.stdout.fileno())
    for record in iter(queue.get, None):
        with suppress(OSError):
            emit(record)


def _print(descriptor: int, record: logging.LogRecord) -> None:
    # Not through sys.stdout, whose lock a blocked write would still hold when Python wants to exit.
    with open(descriptor, "w", encoding=sys.stdout.encoding, errors="backslashreplace", closefd=False) as stream:
        print(record.getMessage(), file=stream)
