"""The server's solved tables, grown by a worker process so that the event loop keeps its GIL.

There is one table for each pig number and no layer is solved twice, which bounds both the memory and all the work
that clients can ever ask for.
"""

import atexit
import logging
import subprocess
import sys
import threading
from typing import BinaryIO, cast

from kermis_protocol.dice import SIDES
from kermis_protocol.games.pig import PigSettings, why_unsolved
from kermis_server.games.pig import solver
from kermis_server.games.pig.solver import Odds, Table

_log = logging.getLogger(__name__)


class Oracle:
    def __init__(self, pig_number: int) -> None:
        self.table = Table(pig_number)
        self._wanted = 0
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._worker: subprocess.Popen[bytes] | None = None

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def prepare(self, goal: int) -> None:
        """Returns at once."""
        with self._lock:
            self._wanted = max(self._wanted, goal)
            if self._thread is None and self.table.reach < self._wanted:
                self._thread = threading.Thread(target=self._supervise, name="pig solver", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """What has been solved so far is kept."""
        with self._lock:
            self._wanted, thread, worker = 0, self._thread, self._worker
        if worker:
            worker.kill()
        if thread:
            thread.join()

    def _supervise(self) -> None:
        while goal := self._next_goal():
            try:
                self._run_worker(goal)
            except (OSError, subprocess.CalledProcessError) as error:
                if self._wanted:  # a slower server is better than a bot that waits for ever
                    _log.warning("Pig's solver has no process of its own, so play may lag for a moment: %s", error)
                while self.table.reach < self._wanted:
                    self.table.grow(self.table.reach + 1)

    def _next_goal(self) -> int | None:
        with self._lock:
            if self.table.reach < self._wanted:
                return self._wanted
            self._thread = self._worker = None
            return None

    def _run_worker(self, goal: int) -> None:
        command = [sys.executable, "-I", "-S", solver.__file__, str(self.table.pig_number), str(goal)]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is for the server, which then stops its worker
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as worker:
            with self._lock:
                self._worker = worker
                if not self._wanted:
                    worker.kill()
            with cast(BinaryIO, worker.stdin) as known:
                known.writelines(self.table.layers())
            self.table.read(cast(BinaryIO, worker.stdout))
        if self.table.reach < goal:
            raise subprocess.CalledProcessError(worker.returncode, command)


ORACLES = {face: Oracle(face) for face in range(1, SIDES + 1)}


def foresee(settings: PigSettings, seats: int) -> None:
    if not why_unsolved(settings, seats):
        ORACLES[settings.pig_number].prepare(settings.goal)


def is_solved(settings: PigSettings) -> bool:
    return ORACLES[settings.pig_number].table.reach >= settings.goal


def odds(settings: PigSettings, banked: int, rival: int, turn_total: int) -> Odds:
    """Only once `is_solved`."""
    return ORACLES[settings.pig_number].table.odds(settings.goal - banked, settings.goal - rival, turn_total)


@atexit.register
def _stop_all() -> None:
    for oracle in ORACLES.values():
        oracle.stop()
