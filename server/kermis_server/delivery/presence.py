"""Which of a room's members are connected, and how each is reached."""

from collections.abc import Hashable

from kermis_server.clock import Clock
from kermis_server.delivery.frames import Framed
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.spectator_feed import SpectatorFeed


class Presence:
    """The seats and the host are served directly. Everybody else is in a feed, with those who get the same frames."""

    def __init__(self, clock: Clock) -> None:
        self.peers: dict[str, Peer] = {}
        self.direct: dict[str, Peer] = {}
        self._clock = clock
        self._feeds: dict[Hashable, SpectatorFeed] = {}
        self._feed_of: dict[str, SpectatorFeed] = {}
        self._last_departure_ms = clock.now_ms()

    @property
    def feeds(self) -> list[SpectatorFeed]:
        """Those that have anybody in them."""
        return [feed for feed in self._feeds.values() if feed]

    @property
    def crowd_size(self) -> int:
        return len(self._feed_of)

    @property
    def is_anyone_awake(self) -> bool:
        return any(peer.is_awake for peer in self.peers.values())

    @property
    def quiet_seconds(self) -> float:
        """Since anyone left or dropped."""
        return (self._clock.now_ms() - self._last_departure_ms) / 1000

    def add(self, peer: Peer) -> None:
        """Nothing reaches them until they are given a way, by one of the next two."""
        self.peers[peer.player] = peer

    def serve_directly(self, player: str) -> None:
        self._leave_feed(player)
        self.direct[player] = self.peers[player]

    def serve_by_feed(self, player: str, group: Hashable) -> None:
        if group not in self._feeds:
            self._feeds[group] = SpectatorFeed(self._clock)
        if self._feed_of.get(player) is not (feed := self._feeds[group]):
            self._leave_feed(player)
            self.direct.pop(player, None)
            self._feed_of[player] = feed
            feed.add(self.peers[player])

    def remove(self, player: str) -> Peer | None:
        self._leave_feed(player)
        self.direct.pop(player, None)
        if peer := self.peers.pop(player, None):
            self._last_departure_ms = self._clock.now_ms()
        return peer

    def flush(self, peer: Peer) -> None:
        """Sends what waits for them in a feed, so that it cannot follow something newer that is sent to them alone."""
        if feed := self._feed_of.get(peer.player):
            feed.discard(peer)
            feed.add(peer)

    def broadcast(self, frames: Framed) -> None:
        for peer in self.direct.values():
            peer.send(frames)
        for feed in self.feeds:
            feed.post(frames)

    def close(self) -> None:
        for feed in self._feeds.values():
            feed.close()

    def _leave_feed(self, player: str) -> None:
        if feed := self._feed_of.pop(player, None):
            feed.discard(self.peers[player])
