"""Where newcomers wait their turn, so that a crowd that arrives holds up no move."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

_TURN_SECONDS = 0.0002


class NewcomerQueue:
    """In each turn of the event loop, it serves newcomers for a fifth of a millisecond, which is one or two of them."""

    def __init__(self) -> None:
        self._queue: deque[Callable[[], None]] = deque()

    def wait(self, serve: Callable[[], None]) -> None:
        if not self._queue:
            asyncio.get_running_loop().call_soon(self._serve_some)
        self._queue.append(serve)

    def _serve_some(self) -> None:
        stop_at = perf_counter() + _TURN_SECONDS
        try:
            while self._queue:
                self._queue.popleft()()
                if perf_counter() >= stop_at:
                    break
        finally:
            if self._queue:
                asyncio.get_running_loop().call_soon(self._serve_some)
