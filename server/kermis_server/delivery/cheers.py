"""Passes cheers on in batches, so that a cheering crowd costs no more than one spectator."""

from collections import Counter

from kermis_protocol import updates
from kermis_server.clock import Clock, Throttle
from kermis_server.delivery.frames import frame
from kermis_server.delivery.presence import Presence

_INTERVAL_MS = 400
_MOST_NAMES = 3


class CheerRelay:
    def __init__(self, clock: Clock, presence: Presence) -> None:
        self._presence = presence
        self._throttle = Throttle(clock, _INTERVAL_MS, self._pass_on)
        self._cheers: Counter[str] = Counter()
        self._names: dict[str, str] = {}
        """By player."""

    def add(self, player: str, name: str, cheer: str) -> None:
        self._cheers[cheer] += 1
        self._names[player] = name
        self._throttle.ask()

    def cancel(self) -> None:
        self._throttle.cancel()

    def _pass_on(self) -> None:
        players = [*self._names][:_MOST_NAMES]
        names = [self._names[player] for player in players]
        self._presence.broadcast(frame(updates.Cheers(cheers=dict(self._cheers), names=names, players=players)))
        self._cheers.clear()
        self._names.clear()
