"""A file that only takes up space, which the journal gets when another program has filled the disk."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kermis_content.disk_space import has_room, reserve_bytes

BALLAST_FILE = "ballast"
_MOST_BYTES = 4 * 2**20
_INTERVAL_SECONDS = 5


class Ballast:
    def __init__(self, folder: Path) -> None:
        self.is_laid = False
        self._path = folder / BALLAST_FILE

    @contextmanager
    def kept(self) -> Iterator[None]:
        """A thread lays it, and lays it again when there is room after it was given up."""
        stopping = threading.Event()

        def work() -> None:
            self._lay()
            while not stopping.wait(_INTERVAL_SECONDS):
                self._lay()

        (thread := threading.Thread(target=work, name="ballast", daemon=True)).start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
            self.give_up()

    def give_up(self) -> None:
        self.is_laid = False
        with suppress(OSError):
            self._path.unlink()

    def _lay(self) -> None:
        folder = self._path.parent
        size = min(_MOST_BYTES, reserve_bytes(folder) // 4)
        if self.is_laid or not has_room(folder, size, of_reserve=3 / 4):
            return
        try:
            if not (self._path.exists() and self._path.stat().st_size == size):  # as a killed server leaves it
                self._path.write_bytes(os.urandom(size))  # a disk that compresses would keep no space for zeros
            self.is_laid = True
        except OSError:
            self.give_up()
