"""The server's one source of time, so that tests can pass their own."""

import asyncio
import math
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, Protocol, TypeVar

_Item = TypeVar("_Item")

# On each system, a fine clock that goes on while the machine sleeps. Only so can a sleep be noticed.
if sys.platform == "linux":
    _now_ns = partial(time.clock_gettime_ns, time.CLOCK_BOOTTIME)
elif sys.platform == "darwin":
    _now_ns = partial(time.clock_gettime_ns, time.CLOCK_MONOTONIC_RAW)
else:
    _now_ns = time.perf_counter_ns  # not `monotonic`, which ticks only every 16 ms on Windows before Python 3.13


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now_ms(self) -> int:
        """Monotonic: setting the machine's date moves no deadline."""

    def call_later(self, delay_ms: int, callback: Callable[[], None]) -> Timer: ...


class LoopClock:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()

    def now_ms(self) -> int:
        return _now_ns() // 1_000_000

    def call_later(self, delay_ms: int, callback: Callable[[], None]) -> Timer:
        return self._loop.call_later(delay_ms / 1000, callback)


class Throttle:
    """Runs an action as soon as it is asked for, but at most once in an interval."""

    def __init__(self, clock: Clock, interval_ms: int, action: Callable[[], None]) -> None:
        self._clock = clock
        self._interval_ms = interval_ms
        self._action = action
        self._free_at = 0
        self._timer: Timer | None = None

    def ask(self) -> bool:
        """True if it ran at once."""
        wait_ms = self._free_at - self._clock.now_ms()
        if wait_ms <= 0:
            self.run_now()
        elif self._timer is None:
            self._timer = self._clock.call_later(wait_ms, self.run_now)
        return wait_ms <= 0

    def run_now(self) -> None:
        self.cancel()
        self._free_at = self._clock.now_ms() + self._interval_ms
        self._action()

    def rest(self, duration_ms: int) -> None:
        """For the action to call, when it should wait longer than the interval this time."""
        self._free_at = max(self._free_at, self._clock.now_ms() + duration_ms)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


class TokenBucket:
    """A token bucket: `burst` at once, refilled at `per_second`."""

    __slots__ = ("_burst", "_clock", "_counted_at", "_left", "_per_ms")

    def __init__(self, clock: Clock, per_second: float, burst: float) -> None:
        self._clock = clock
        self._per_ms = per_second / 1000
        self._burst = self._left = burst
        self._counted_at = clock.now_ms()

    @property
    def left(self) -> float:
        now = self._clock.now_ms()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_ms)
        self._counted_at = now
        return self._left

    @property
    def is_full(self) -> bool:
        return self.left >= self._burst

    def take(self, amount: float = 1) -> bool:
        if self.left < amount:
            return False
        self._left -= amount
        return True

    def charge(self, amount: float, most_debt_ms: int) -> None:
        """For a cost that is known only afterwards, and may be more than is left."""
        self._left = max(self.left - amount, -most_debt_ms * self._per_ms)

    @property
    def debt_ms(self) -> int:
        """How long it takes to make up for what was charged beyond what was left."""
        return 0 if self._left >= 0 else max(0, math.ceil(-self.left / self._per_ms))


class StaggeredVisits(Generic[_Item]):
    """Visits each of a changing crowd once a second, a few at a time, so that no move waits for them all."""

    _SLICES = 200
    _SMALLEST_SLICE = 2

    def __init__(self, clock: Clock, crowd: Callable[[], Iterable[_Item]], visit: Callable[[_Item], None]) -> None:
        """`visit` may get someone who has left since the round began."""
        self._clock = clock
        self._crowd = crowd
        self._visit = visit
        self._waiting: list[_Item] = []
        self._slice = 0
        self._due_ms = 0
        self._timer: Timer | None = None

    def begin_round(self) -> None:
        """Unless the last is still going."""
        if not self._waiting:
            self._waiting = list(self._crowd())[::-1]
            self._slice = max(self._SMALLEST_SLICE, -(-len(self._waiting) // self._SLICES))
            self._due_ms = self._clock.now_ms()
            self._go_on()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _go_on(self) -> None:
        due, self._waiting[-self._slice :] = self._waiting[-self._slice :], []
        self._due_ms += 800 // self._SLICES  # not from now, or late timers would add up to more than the second
        delay_ms = max(0, self._due_ms - self._clock.now_ms())
        self._timer = self._clock.call_later(delay_ms, self._go_on) if self._waiting else None
        for item in reversed(due):
            self._visit(item)
