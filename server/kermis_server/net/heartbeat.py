"""Timing a connection with pings, and noticing when it has died."""

import secrets
from statistics import median_low

from kermis_server.clock import Clock

_SAMPLES = 5
_TIMED_PING_MS = 2000
_OTHER_PING_MS = 10_000


class Heartbeat:
    __slots__ = (
        "_clock",
        "_pinged_at",
        "_samples",
        "_token",
        "_unanswered_since",
        "heard_count",
        "is_in_doubt",
        "round_trip_ms",
    )

    def __init__(self, clock: Clock) -> None:
        self.round_trip_ms: int | None = None
        self.heard_count = 0
        self.is_in_doubt = False
        self._clock = clock
        self._samples: list[int] = []
        self._token: bytes | None = None
        self._pinged_at = 0
        self._unanswered_since: int | None = None

    @property
    def silent_ms(self) -> int:
        return 0 if self._unanswered_since is None else self._clock.now_ms() - self._unanswered_since

    def is_due(self, *, is_timed: bool, is_alone: bool = False) -> bool:
        """Where moves are timed, a new connection is pinged at every chance, so that its round trip is soon known.

        So is one that is alone with a running match, which should soon stand still if they fall asleep.
        """
        is_urgent = is_alone or (is_timed and len(self._samples) < _SAMPLES)
        interval_ms = _TIMED_PING_MS if is_timed else _OTHER_PING_MS
        return (is_urgent and self._token is None) or self._clock.now_ms() - self._pinged_at >= interval_ms

    def doubt(self) -> None:
        """After the server has slept: what was on its way then proves nothing, and only a new ping's answer does."""
        self.is_in_doubt, self._token, self._pinged_at = True, None, self._clock.now_ms() - _OTHER_PING_MS

    def ping(self) -> bytes:
        """The payload for a ping. It is random, so nobody can answer before the ping has arrived."""
        self._token, self._pinged_at = secrets.token_bytes(4), self._clock.now_ms()
        if self._unanswered_since is None:
            self._unanswered_since = self._pinged_at
        return self._token

    def heard(self) -> None:
        self.heard_count += 1
        self._unanswered_since = None

    def pong(self, payload: bytes) -> None:
        if payload == self._token:
            self._token, self.is_in_doubt = None, False
            self._samples = [*self._samples[1 - _SAMPLES :], self._clock.now_ms() - self._pinged_at]
            self.round_trip_ms = median_low(self._samples)
