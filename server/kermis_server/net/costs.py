"""What each player's requests have cost the server lately, in time and in traffic."""

from functools import partial
from typing import NamedTuple

from kermis_server.chores import NotYet
from kermis_server.clock import Clock, StaggeredVisits, TokenBucket
from kermis_server.delivery.traffic import Traffic

# What counts as one message. At the usual 200 a second, that makes 5% of a core or 400 kB a second.
_MS_A_MESSAGE = 0.25
_BYTES_A_MESSAGE = 2000
_FRAMES_A_MESSAGE = 20
"""Each is written to its socket only after the request has been timed."""
_DEAREST_MOVE = 5
"""So that even on a slow machine with a great crowd, everybody has 40 moves a second."""
_BURST_SECONDS = 4
_SWEEPS_A_ROUND = 15
_LONGEST_WAIT_MS = 6000
"""Less than a client waits for an answer, also if it hosts a room that no network could serve quickly."""
_LONGEST_NEWCOMER_WAIT_MS = 4000
"""Less than a client waits for its welcome."""


class Accounts(NamedTuple):
    """Apart, so that nobody's moves wait for what else they have asked."""

    moves: TokenBucket
    others: TokenBucket


class Costs:
    """Accounts go by identity, so that dialling again settles no debt. A new identity waits for its address's."""

    def __init__(self, clock: Clock, traffic: Traffic, messages_per_second: int) -> None:
        self._clock = clock
        self._traffic = traffic
        self._rate = messages_per_second
        self._accounts: dict[str, Accounts] = {}
        self._sweeps = 0
        self._upkeep = StaggeredVisits(clock, self._accounts.keys, self._close_if_full)

    def reading(self) -> float:
        """A meter that runs while the server works and sends. Two readings differ by a cost, in messages."""
        sent = self._traffic.bytes / _BYTES_A_MESSAGE + self._traffic.frames / _FRAMES_A_MESSAGE
        return sent + self._clock.now_ms() / _MS_A_MESSAGE

    def charge(self, identity: str, messages: float, *, is_move: bool) -> None:
        accounts = self._accounts.get(identity) or self._open(identity)
        if is_move:
            accounts.moves.charge(min(messages, _DEAREST_MOVE), _LONGEST_WAIT_MS)
        else:
            accounts.others.charge(messages, _LONGEST_WAIT_MS)

    def leave_to_address(self, identity: str, address: str) -> None:
        """What someone who goes has spent and not yet made up for."""
        if accounts := self._accounts.get(identity):
            spent = _BURST_SECONDS * self._rate - accounts.others.left
            (self._accounts.get(address) or self._open(address)).others.charge(spent, _LONGEST_NEWCOMER_WAIT_MS)

    def require_credit(self, identity: str, *, is_move: bool) -> None:
        """Raises `NotYet`."""
        if (accounts := self._accounts.get(identity)) and (
            debt_ms := (accounts.moves if is_move else accounts.others).debt_ms
        ):
            raise NotYet(partial(self._clock.call_later, debt_ms))

    def sweep(self) -> None:
        """Once a second. An account that is full again is as good as none, but those who play soon need it anew."""
        self._sweeps += 1
        if self._sweeps % _SWEEPS_A_ROUND == 0:
            self._upkeep.begin_round()

    def cancel_sweep(self) -> None:
        self._upkeep.cancel()

    def _open(self, holder: str) -> Accounts:
        buckets = (TokenBucket(self._clock, self._rate, _BURST_SECONDS * self._rate) for _ in Accounts._fields)
        accounts = self._accounts[holder] = Accounts(*buckets)
        return accounts

    def _close_if_full(self, identity: str) -> None:
        if all(bucket.is_full for bucket in self._accounts[identity]):
            del self._accounts[identity]
