"""Which of a room's members are connected, and how to reach them."""

from kermis_server.clock import Clock
from kermis_server.delivery.frames import Framed
from kermis_server.delivery.spectator_feed import SpectatorFeed
from kermis_server.rooms.services import Peer


class Presence:
    """The seats and the host are in the front row, which is served at once. The rest are in the gallery."""

    def __init__(self, clock: Clock) -> None:
        self.peers: dict[str, Peer] = {}
        self.front_row: dict[str, Peer] = {}
        self.gallery = SpectatorFeed(clock)
        self.away_since: dict[str, int] = {}
        self._clock = clock
        self._last_departure = clock.now_ms()

    def connect(self, peer: Peer) -> None:
        self.peers[peer.player] = peer
        self.gallery.add(peer)

    def disconnect(self, player: str) -> None:
        self.forget(player)
        self.away_since[player] = self._clock.now_ms()

    def forget(self, player: str) -> None:
        self.away_since.pop(player, None)
        self.front_row.pop(player, None)
        if peer := self.peers.pop(player, None):
            self.gallery.discard(peer)
            self._last_departure = self._clock.now_ms()

    def arrange(self, front: list[str]) -> None:
        """Puts these players in the front row, and everybody else in the gallery."""
        before = self.front_row
        self.front_row = {player: self.peers[player] for player in front if player in self.peers}
        for player in before.keys() - self.front_row.keys():
            self.gallery.add(before[player])
        for player in self.front_row.keys() - before.keys():
            self.gallery.discard(self.front_row[player])

    def away_seconds(self, player: str) -> float:
        """Below 0 for someone who is not away."""
        since = self.away_since.get(player)
        return -1 if since is None else (self._clock.now_ms() - since) / 1000

    @property
    def quiet_seconds(self) -> float:
        """Since anyone left or dropped."""
        return (self._clock.now_ms() - self._last_departure) / 1000

    def broadcast(self, frames: Framed) -> None:
        for peer in self.front_row.values():
            peer.send(frames)
        self.gallery.post(frames)
