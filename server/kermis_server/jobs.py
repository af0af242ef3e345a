"""The games' slow work, done in another process so that the event loop keeps the interpreter to itself."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

from kermis_server.games.contract import Job

_log = logging.getLogger(__name__)


class Jobs:
    """One job at a time, each in a process that ends with it. A script that starts a server needs a main guard."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1, "jobs")
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)

    def start(self, needed_job: Callable[[], Job | None]) -> None:
        """Returns at once. `needed_job` is asked again when its turn comes, since an earlier job may have done it."""
        if needed_job():
            self._queue.submit(self._do, needed_job).add_done_callback(_log_fault)

    def close(self) -> None:
        """Ends a job that is under way, without waiting for its outcome."""
        self._our_end.close()
        self._queue.shutdown(cancel_futures=True)
        self._lifeline.close()

    def _do(self, needed_job: Callable[[], Job | None]) -> None:
        if (job := needed_job()) is None:
            return
        spawn = multiprocessing.get_context("spawn")  # a fork would share the sockets and the lock on the data
        try:
            with ProcessPoolExecutor(1, spawn, _serve_until_closed, (self._lifeline,)) as worker:
                job.keep(worker.submit(job.work).result())
        except (OSError, NotImplementedError, BrokenExecutor) as error:
            if not self._our_end.closed:  # a slower server is better than a bot that waits for ever
                _log.warning("A game's slow work has no process of its own, so play may lag for a moment: %s", error)
                job.keep(job.work())


def _log_fault(outcome: Future[None]) -> None:
    if not outcome.cancelled() and (fault := outcome.exception()):
        _log.error("A fault in a game's slow work", exc_info=fault)


def _serve_until_closed(lifeline: Connection) -> None:
    """In the worker. The pipe closes however the server ends, also by kill -9, which the pool would never notice."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    threading.Thread(target=wait, daemon=True).start()
