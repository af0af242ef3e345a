"""The account of a match of two: each change in the winning chances is booked to a decision or to the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kermis_protocol.games.pig import MOST_POINTS, SLIPS_KEPT, PigAccount, PigDetails, PigSettings, PigSlip
from kermis_server.games.pig import tables

_BATCH = 256
_TIE = 1e-9


class Entry(NamedTuple):
    """A move, with the position before it."""

    seat: str
    kind: str
    points: int
    banked: int
    rival: int
    turn_total: int


@dataclass
class _Account:
    luck: float = 0
    cost: float = 0
    slips: int = 0
    costliest: list[PigSlip] = field(default_factory=list)


class Ledger:
    """Entries wait until they are asked for or many, so a move stays cheap and so does the end of a long match."""

    def __init__(self, settings: PigSettings, seats: Sequence[str]) -> None:
        self._settings = settings
        self._first = seats[0]
        self._accounts = {seat: _Account() for seat in seats}
        self._waiting: list[Entry] = []
        self._moves = 0
        self._stride = 1
        self._curve: list[float] = []
        self._latest = 0.0

    def note(self, entry: Entry) -> None:
        self._waiting.append(entry)
        if len(self._waiting) >= _BATCH:
            self._catch_up()

    def details(self) -> PigDetails | None:
        """None if nobody has moved, or the table is not ready."""
        self._catch_up()
        if not self._moves:
            return None
        accounts = [
            PigAccount(player=seat, luck=kept.luck, cost=kept.cost, slips=kept.slips, costliest=kept.costliest)
            for seat, kept in self._accounts.items()
        ]
        return PigDetails(moves=self._moves, stride=self._stride, curve=[*self._curve, self._latest], accounts=accounts)

    def _catch_up(self) -> None:
        if tables.is_solved(self._settings):
            for entry in self._waiting:
                self._book(entry)
            self._waiting.clear()

    def _book(self, entry: Entry) -> None:
        odds = tables.odds(self._settings, entry.banked, entry.rival, entry.turn_total)
        if entry.kind == "roll":
            chosen = odds.roll
            after = tables.odds(self._settings, entry.banked, entry.rival, entry.turn_total + entry.points).best
        elif entry.kind == "pig":
            chosen, after = odds.roll, tables.odds(self._settings, entry.banked, entry.rival, 0).hold
        else:
            chosen = after = odds.hold
        account = self._accounts[entry.seat]
        account.luck += after - chosen
        account.cost += (cost := odds.best - chosen)
        if cost > _TIE:
            slip = PigSlip(
                move=self._moves,
                kind="roll" if entry.kind == "pig" else entry.kind,
                banked=entry.banked,
                rival=entry.rival,
                turn_total=entry.turn_total,
                cost=cost,
            )
            account.slips += 1
            account.costliest = sorted([*account.costliest, slip], key=lambda slip: -slip.cost)[:SLIPS_KEPT]
        self._plot(*((odds.best, after) if entry.seat == self._first else (1 - odds.best, 1 - after)))

    def _plot(self, before: float, after: float) -> None:
        if self._moves % self._stride == 0:
            self._curve.append(before)
        if len(self._curve) >= MOST_POINTS:
            self._curve, self._stride = self._curve[::2], 2 * self._stride
        self._moves += 1
        self._latest = after
