"""The client's estimate of match time."""

import time
from collections import deque

_SAMPLES = 16
_DRIFT_MS = 10


def local_ms() -> float:
    """Monotonic, so the date on this machine does not matter."""
    return time.perf_counter() * 1000


class MatchClock:
    """Each `sync` exchange bounds the offset from both sides, and it takes the middle of what they all allow."""

    def __init__(self) -> None:
        self._offset = 0.0
        self._stopped_at: float | None = 0.0
        self._since = 0.0
        self._samples: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)

    def at(self, local: float) -> int:
        return round(local + self._offset if self._stopped_at is None else self._stopped_at)

    def set_running(self, running: bool, local: float) -> None:
        if running == (self._stopped_at is None):
            return
        now = self.at(local)
        self._offset, self._stopped_at = now - local, None if running else now
        self._since = local
        self._samples.clear()

    def saw(self, now: int, local: float) -> None:
        """A view's time, which can only lie in the past."""
        if self._stopped_at is not None:
            self._stopped_at = now
        elif not self._samples or now > self.at(local):
            self._offset = now - local

    def synced(self, sent: float, now: int, local: float) -> None:
        if not self._since <= sent <= local:
            return
        if self._stopped_at is not None:
            self._stopped_at = now
        else:
            self._samples.append((now - local, now - sent))
            # Match time was `now` at some moment between sending and receiving, for every sample alike.
            earliest, latest = max(low for low, _ in self._samples), min(high for _, high in self._samples)
            self._offset = (earliest + latest) / 2
            if earliest > latest + _DRIFT_MS:  # they cannot all be true, so a clock has jumped
                self._samples = deque([self._samples[-1]], maxlen=_SAMPLES)
                self._offset = sum(self._samples[0]) / 2
