"""The brake on guessing room codes, passwords and the owner key."""

from collections.abc import Iterator
from contextlib import contextmanager

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.clock import Clock, TokenBucket
from kermis_server.config import Config

_WRONG_GUESSES = (ErrorCode.NO_SUCH_ROOM, ErrorCode.ROOM_PASSWORD)


class GuessLimit:
    """So many wrong guesses a minute for each guesser, which is an address or a player id."""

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
        self._buckets = {guesser: bucket for guesser, bucket in self._buckets.items() if not bucket.is_full}


class GuessLimits:
    def __init__(self, clock: Clock, config: Config) -> None:
        self.by_player = GuessLimit(clock, config.max_wrong_attempts)
        self.by_address = GuessLimit(clock, config.max_wrong_attempts_per_address)
        self.of_owner_key = GuessLimit(clock, config.max_wrong_attempts)
        """By address, since a hello has no player yet. It is apart, so that wrong codes never keep a teacher out."""

    @contextmanager
    def guessing(self, player: str, address: str, *, is_secret: bool) -> Iterator[None]:
        """Around a try at a room, counting it if it is refused as wrong.

        What is no secret is not braked, so one pupil's guessing cannot keep the class out of an open room.
        """
        limits = ((self.by_player, player), (self.by_address, address))
        for limit, guesser in limits if is_secret else ():
            limit.require_left(guesser)
        try:
            yield
        except Refusal as refusal:
            for limit, guesser in limits if refusal.code in _WRONG_GUESSES else ():
                limit.count_wrong(guesser)
            raise

    def sweep(self) -> None:
        self.by_player.sweep()
        self.by_address.sweep()
        self.of_owner_key.sweep()
