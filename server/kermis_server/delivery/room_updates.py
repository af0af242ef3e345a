"""Sends a room's members its description, without a frame for each of many quick changes."""

from collections.abc import Callable, Hashable, Iterable

from kermis_protocol import updates
from kermis_server.clock import Clock
from kermis_server.delivery.frames import Framed, frame
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.presence import Presence
from kermis_server.delivery.spectator_feed import SpectatorFeed
from kermis_server.delivery.traffic import Pacer, Traffic

_INTERVAL_MS = 100
_PING_STEP_MS = 5
_CROWD = 50


class RoomUpdates:
    """A description goes to each of many and grows with their number, so in a large room it is sent less often.

    The seats and the crowd have a pace each. So have the few who must not wait for them: the host, the projectors,
    and those whom a change was about.
    """

    def __init__(
        self,
        clock: Clock,
        traffic: Traffic,
        presence: Presence,
        *,
        describe: Callable[[str], updates.Room],
        update_group: Callable[[str], Hashable],
        is_in_front: Callable[[str], bool],
    ) -> None:
        """All three take a member's player id. Members of one group get one description."""
        self._presence = presence
        self._describe = describe
        self._update_group = update_group
        self._is_in_front = is_in_front
        self._front, self._seats, self._crowd = self._pacers = [
            Pacer(clock, traffic, _INTERVAL_MS, tell) for tell in (self._tell_front, self._tell_seats, self._tell_crowd)
        ]
        self._headline: object = None
        self._concerned: set[str] = set()
        self._told: set[str] = set()
        """Those served one by one who have the latest description."""
        self._is_count_stale = False
        self._pings_ms: dict[str, int | None] = {}

    def announce(self, headline: object, cause: Peer | None, concerned: Iterable[str], *, is_arrival: bool) -> None:
        """A new `headline` reaches everybody at once, and any change reaches whoever caused it at once.

        Other changes that follow each other closely go out as one, so a crowd's arrival costs linear traffic.
        """
        presence = self._presence
        self._told.clear()
        if headline != self._headline:
            self._headline = headline
            self._tell_everybody()
        elif is_arrival and cause and cause.player not in presence.direct and presence.crowd_size > _CROWD:
            self._is_count_stale = True  # one more in a crowd is no news
        else:
            self._concerned.update(player for player in concerned if not (cause and player == cause.player))
            for pacer in self._pacers:
                pacer.ask()
        if cause and cause.player in presence.peers:
            self._tell([cause.player])

    def announce_small_news(self) -> None:
        """Once a second: pings, and the size of a crowd. They must leave a large room its share for real news."""
        pings = ((peer.round_trip_ms, self._pings_ms.get(player)) for player, peer in self._presence.direct.items())
        if self._is_count_stale or any(_differs(*pair) for pair in pings):
            self._told.clear()
            for pacer in self._pacers:
                if pacer is self._front or pacer.is_rested:
                    pacer.ask()

    def cancel(self) -> None:
        for pacer in self._pacers:
            pacer.cancel()

    def _tell_everybody(self) -> None:
        self.cancel()
        self._concerned.clear()
        self._tell_front()
        self._tell_seats()
        self._tell_crowd()

    def _tell_front(self) -> None:
        presence, self._is_count_stale = self._presence, False
        self._pings_ms = {player: peer.round_trip_ms for player, peer in presence.direct.items()}
        concerned, self._concerned = self._concerned & presence.peers.keys(), set()
        self._post(feed for feed in presence.feeds if self._is_in_front(feed.anyone().player))
        self._tell([*filter(self._is_in_front, presence.direct), *concerned])

    def _tell_seats(self) -> None:
        self._tell(self._presence.direct)

    def _tell_crowd(self) -> None:
        self._post(feed for feed in self._presence.feeds if not self._is_in_front(feed.anyone().player))

    def _tell(self, players: Iterable[str]) -> None:
        frames: dict[Hashable, Framed] = {}
        for player in players:
            if player not in self._told:
                self._told.add(player)
                if (update_group := self._update_group(player)) not in frames:
                    frames[update_group] = frame(self._describe(player))
                self._presence.flush(peer := self._presence.peers[player])
                peer.send(frames[update_group])

    def _post(self, feeds: Iterable[SpectatorFeed]) -> None:
        for feed in feeds:
            feed.post(frame(self._describe(feed.anyone().player)))


def _differs(ping_ms: int | None, announced_ms: int | None) -> bool:
    if ping_ms is None or announced_ms is None:
        return ping_ms != announced_ms
    return abs(ping_ms - announced_ms) >= max(_PING_STEP_MS, announced_ms // 5)
