"""Whose file is read next. Each payer gets a share of one core, so nobody can keep the readers busy."""

import threading
from collections.abc import Callable
from enum import Enum, auto
from time import monotonic

SHARE_OF_A_CORE = 0.1
BURST_SECONDS = 5
"""Of processor time, which a payer may be ahead of their share when a reading begins."""
MOST_WAIT_SECONDS = 10
_READERS = 2

Work = Callable[[float], float]
"""Returns the processor time that it took. If it is given the seconds until its payer's turn, it must only refuse."""


class Turn(Enum):
    AWAITED = auto()
    AT_ONCE = auto()
    """But it is paid for."""
    FREE = auto()


class ReadingQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[tuple[str, Work, Turn]] = []
        self._being_served: set[str] = set()
        self._paid_off_at: dict[str, float] = {}
        self._threads = 0

    def add(self, payer: str, work: Work, turn: Turn = Turn.AWAITED) -> None:
        with self._changed:
            self._waiting.append((payer, work, turn))
            self._changed.notify_all()
            if self._threads < _READERS:
                self._threads += 1
                threading.Thread(target=self._serve, name="pack-reader", daemon=True).start()

    def seconds_until_turn(self, payer: str) -> float:
        ahead = self._paid_off_at.get(payer, 0) - monotonic()
        return max(0, ahead - BURST_SECONDS / SHARE_OF_A_CORE)

    def drain(self) -> None:
        """Does all that waits without regard to turns, and returns when it is done."""
        with self._changed:
            while self._threads:
                self._paid_off_at = {}
                self._changed.notify_all()
                self._changed.wait(0.05)

    def _serve(self) -> None:
        while due := self._next():
            payer, work, turn, wait_seconds = due
            began = monotonic()
            cpu_seconds = work(wait_seconds)
            cost = 0 if turn is Turn.FREE else cpu_seconds / SHARE_OF_A_CORE
            with self._changed:
                debts = {other: end for other, end in self._paid_off_at.items() if end > began}
                self._paid_off_at = debts | {payer: debts.get(payer, began) + cost}
                self._being_served.remove(payer)
                self._changed.notify_all()

    def _next(self) -> tuple[str, Work, Turn, float] | None:
        """One payer never has both readers."""
        with self._changed:
            while self._waiting:
                soonest: float = MOST_WAIT_SECONDS
                for place, (payer, work, turn) in enumerate(self._waiting):
                    if payer in self._being_served:
                        continue
                    wait_seconds = self.seconds_until_turn(payer) if turn is Turn.AWAITED else 0
                    if 0 < wait_seconds <= MOST_WAIT_SECONDS:
                        soonest = min(soonest, wait_seconds)
                        continue
                    del self._waiting[place]
                    self._being_served.add(payer)
                    return payer, work, turn, wait_seconds
                self._changed.wait(soonest)
            self._threads -= 1
            self._changed.notify_all()
            return None
