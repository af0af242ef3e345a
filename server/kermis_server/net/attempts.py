"""The brake on guessing room codes and passwords."""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.clock import Allowance, Clock


class Attempts:
    """So many wrong attempts a minute for each guesser, which is an address or a player id."""

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._clock = clock
        self._per_minute = per_minute
        self._allowances: dict[str, Allowance] = {}

    def require_left(self, guesser: str) -> None:
        if guesser in self._allowances and self._allowances[guesser].left < 1:
            raise Refusal(ErrorCode.TOO_MANY_ATTEMPTS, "Too many wrong codes or passwords. Wait a minute.")

    def count_wrong(self, guesser: str) -> None:
        if guesser not in self._allowances:
            self._allowances[guesser] = Allowance(self._clock, self._per_minute / 60, self._per_minute)
        self._allowances[guesser].take()

    def sweep(self) -> None:
        self._allowances = {guesser: left for guesser, left in self._allowances.items() if not left.is_full}
