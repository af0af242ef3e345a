"""Delivery to spectators, however many, without making the players wait."""

from kermis_server.clock import Clock, Throttle, Timer
from kermis_server.delivery.frames import Framed
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.traffic import Traffic

_INTERVAL_MS = 45
_SLICE = 64


class SpectatorFeed:
    """Everything arrives in order, except that a view is skipped when a newer one is ready.

    Frames go into one log, and each spectator has a place in it. A round brings all up to date, a slice for
    each turn of the event loop.
    """

    def __init__(self, clock: Clock, traffic: Traffic) -> None:
        self._traffic = traffic
        self._clock = clock
        self._throttle = Throttle(clock, _INTERVAL_MS, self._begin_round)
        self._places: dict[Peer, int] = {}
        self._log: list[bytes] = []
        self._log_start = 0
        self._newest_view = -1
        self._round: list[Peer] = []
        self._round_start = 0
        self._next_slice: Timer | None = None

    def __len__(self) -> int:
        return len(self._places)

    @property
    def _log_end(self) -> int:
        return self._log_start + len(self._log)

    def anyone(self) -> Peer:
        return next(iter(self._places))

    def add(self, peer: Peer) -> None:
        self._places.setdefault(peer, self._log_end)

    def discard(self, peer: Peer) -> None:
        """What the spectator had not been sent yet goes out first."""
        if peer in self._places:
            if unsent := b"".join(self._log[self._places[peer] - self._log_start :]):
                peer.send(Framed(unsent))
            del self._places[peer]

    def post(self, frames: Framed) -> None:
        if self._places:
            self._traffic.count(len(frames), len(self._places))
            self._log.append(frames)
            self._throttle.ask()

    def post_view(self, frames: Framed) -> None:
        if self._places:
            if self._newest_view >= self._log_start:
                self._log[self._newest_view - self._log_start] = b""
            self._newest_view = self._log_end
            self.post(frames)

    def close(self) -> None:
        self._throttle.cancel()
        if self._next_slice:
            self._next_slice.cancel()

    def _begin_round(self) -> None:
        if self._next_slice is None:
            self._round, self._round_start = list(self._places), self._log_end
            self._next_slice = self._clock.call_later(0, self._deliver_slice)

    def _deliver_slice(self) -> None:
        self._deliver(self._round[-_SLICE:])
        del self._round[-_SLICE:]
        if self._round:
            self._next_slice = self._clock.call_later(0, self._deliver_slice)
            return
        self._next_slice = None
        del self._log[: self._round_start - self._log_start]
        self._log_start = self._round_start
        if self._log:
            self._throttle.ask()

    def _deliver(self, peers: list[Peer]) -> None:
        end = self._log_end
        joined: dict[int, Framed] = {}
        for peer in peers:
            place = self._places.get(peer, end)
            if place < end:
                if place not in joined:
                    joined[place] = Framed(b"".join(self._log[place - self._log_start :]))
                peer.send_at_once(joined[place])
                self._places[peer] = end
