"""Players' cursors, passed on in batches and never stored."""

from collections.abc import Callable

from kermis_protocol.updates import Cursors
from kermis_server.clock import Clock, Throttle
from kermis_server.delivery.frames import frame
from kermis_server.delivery.presence import Presence

_INTERVAL_MS = 60


class CursorRelay:
    def __init__(self, clock: Clock, presence: Presence, may_see: Callable[[str | None], bool]) -> None:
        """`may_see` takes a player id, or None for the public."""
        self._presence = presence
        self._may_see = may_see
        self._moved: dict[str, list[int]] = {}
        self._throttle = Throttle(clock, _INTERVAL_MS, self._pass_on)

    def move(self, player: str, x: int, y: int) -> None:
        self._moved[player] = [x, y]
        self._throttle.ask()

    def cancel(self) -> None:
        self._throttle.cancel()

    def _pass_on(self) -> None:
        moved, self._moved = self._moved, {}
        frames = frame(Cursors(cursors=moved))
        if self._may_see(None):
            self._presence.broadcast(frames)
            return
        for player, peer in self._presence.direct.items():
            if self._may_see(player):
                peer.send(frames)
