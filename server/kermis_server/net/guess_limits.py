"""The brake on guessing room codes and passwords."""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.clock import Clock, TokenBucket


class Attempts:
    """So many wrong attempts a minute for each guesser, which is an address or a player id."""

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._clock = clock
        self._per_minute = per_minute
        self._buckets: dict[str, TokenBucket] = {}

    def require_left(self, guesser: str) -> None:
        if guesser in self._buckets and self._buckets[guesser].left < 1:
            raise Refusal(ErrorCode.TOO_MANY_ATTEMPTS, "Too many wrong codes or passwords. Wait a minute.")

    def count_wrong(self, guesser: str) -> None:
        if guesser not in self._buckets:
            self._buckets[guesser] = TokenBucket(self._clock, self._per_minute / 60, self._per_minute)
        self._buckets[guesser].take()

    def sweep(self) -> None:
        self._buckets = {guesser: left for guesser, left in self._buckets.items() if not left.is_full}
