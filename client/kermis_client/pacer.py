"""When a game's next frame is drawn: as often as the machine and the terminal can take without strain."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App
from textual.widget import Widget

USUAL_FRAME_SECONDS = 0.030
SMOOTH_FRAME_SECONDS = 0.016
"""Both are a little short of 30 and 60 frames a second, since a frame that equals the last is not sent."""
_MOST_OF_A_CORE = 0.31
_WEIGHING_SECONDS = 0.5
_LONGEST_GAP_SECONDS = 0.15
"""Even for a terminal that is behind, since a frame also renews a held key."""
_LEAST_REST_SECONDS = 0.004
"""A key passes through several of Textual's queues, and without a rest each would wait for a whole frame."""


class Pacer:
    """It goes from the usual pace up to that of `shortest_seconds`, as far as a third of a core reaches."""

    def __init__(self, shortest_seconds: float) -> None:
        self.frame_seconds = self._shortest_seconds = shortest_seconds
        self._weighed_at, self._cpu_seconds = time.perf_counter(), time.process_time()

    def start(self, widget: Widget, draw: Callable[[], None]) -> None:
        widget.run_worker(partial(self.run, widget, draw))  # type: ignore[arg-type]

    async def run(self, widget: Widget, draw: Callable[[], None]) -> None:
        """Until it is cancelled. A frame that is late is dropped, and input is heard between any two."""
        due = drawn_at = time.perf_counter()
        while True:
            now = time.perf_counter()
            self.weigh(now, time.process_time())
            due = max(now, due + self.frame_seconds)
            await asyncio.sleep(max(_LEAST_REST_SECONDS, due - now))
            if widget.is_running and (now - drawn_at > _LONGEST_GAP_SECONDS or not is_terminal_behind(widget.app)):
                drawn_at = now
                draw()

    def weigh(self, now: float, cpu_seconds: float) -> None:
        """Sets the pace by what the whole process has used of late."""
        if (elapsed := now - self._weighed_at) >= _WEIGHING_SECONDS:
            affordable = self.frame_seconds * (cpu_seconds - self._cpu_seconds) / elapsed / _MOST_OF_A_CORE
            self.frame_seconds = max(self._shortest_seconds, min(USUAL_FRAME_SECONDS, affordable))
            self._weighed_at, self._cpu_seconds = now, cpu_seconds


def is_terminal_behind(app: App[Any]) -> bool:
    """Whether it has yet to take the last frame. Textual would queue ten more, and a key's effect behind them.

    This is private to Textual. Where it has changed, or there is no terminal, nothing is behind.
    """
    try:
        return not app._driver._writer_thread._queue.empty()  # type: ignore[union-attr]
    except AttributeError:
        return False
