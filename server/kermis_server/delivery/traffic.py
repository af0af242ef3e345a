"""How much the server sends, so that what causes a lot can be made to wait."""

from collections.abc import Callable
from dataclasses import dataclass

from kermis_server.clock import Clock, Throttle, TokenBucket

_NEWS_BYTES_PER_SECOND = 200_000
_NEWS_BURST_BYTES = 1_000_000
_STALEST_MS = 20_000


@dataclass(slots=True)
class Traffic:
    """A running count of all that is sent. A request's share is what it adds."""

    bytes: int = 0
    frames: int = 0

    def count(self, size: int, readers: int = 1) -> None:
        self.bytes += size * readers
        self.frames += readers


class Pacer:
    """Sends news of which only the latest matters: at once, but less often the more bytes that takes.

    Since it keeps its own limit, what it sends is charged to nobody.
    """

    def __init__(self, clock: Clock, traffic: Traffic, interval_ms: int, send: Callable[[], None]) -> None:
        self._traffic = traffic
        self._send = send
        self._bucket = TokenBucket(clock, _NEWS_BYTES_PER_SECOND, _NEWS_BURST_BYTES)
        self._throttle = Throttle(clock, interval_ms, self._run)

    @property
    def is_rested(self) -> bool:
        return self._bucket.left >= _NEWS_BURST_BYTES - _NEWS_BYTES_PER_SECOND

    def ask(self) -> bool:
        """True if it was sent at once."""
        return self._throttle.ask()

    def cancel(self) -> None:
        self._throttle.cancel()

    def _run(self) -> None:
        traffic = self._traffic
        before = traffic.bytes, traffic.frames
        self._send()
        self._bucket.charge(traffic.bytes - before[0], _STALEST_MS)
        self._throttle.rest(self._bucket.debt_ms)
        traffic.bytes, traffic.frames = before
