"""Long work on the event loop, done in slices so that it holds up no room."""

from collections import deque
from collections.abc import Callable, Iterator

from kermis_server.clock import Clock, Timer

_SLICE_MS = 2


class NotYet(Exception):
    """A request has to wait, and nothing has changed. `then` takes what to call when it is worth trying again."""

    def __init__(self, then: Callable[[Callable[[], None]], object]) -> None:
        self.then = then


class Waiters:
    """Those who wait for one thing."""

    def __init__(self) -> None:
        self._callbacks: list[Callable[[], None]] = []

    def not_yet(self) -> NotYet:
        return NotYet(self._callbacks.append)

    def release(self) -> None:
        callbacks = self._callbacks.copy()
        self._callbacks.clear()
        for callback in callbacks:
            callback()


class Chores:
    """A chore is a generator that yields wherever it may be interrupted.

    Each turn of the event loop has one slice, and the chores take turns, so that a short one is soon done.
    """

    def __init__(self, clock: Clock) -> None:
        self.on_fault: Callable[[Exception], None] = _raise
        """Gets what a chore has raised, which is the end of that chore."""
        self._clock = clock
        self._chores: deque[Iterator[None]] = deque()
        self._timer: Timer | None = None

    def add(self, chore: Iterator[None]) -> None:
        """Does its first slice at once."""
        stop_at = self._clock.now_ms() + _SLICE_MS
        try:
            for _ in chore:
                if self._clock.now_ms() >= stop_at:
                    self._chores.append(chore)
                    break
        except Exception as fault:
            self.on_fault(fault)
        if self._chores and self._timer is None:
            self._timer = self._clock.call_later(0, self._go_on)

    def cancel(self) -> None:
        self._chores.clear()

    def _go_on(self) -> None:
        self._timer = None
        if self._chores:
            self.add(self._chores.popleft())


def _raise(fault: Exception) -> None:
    raise fault
