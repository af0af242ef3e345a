"""Sends a room's members its description, without a frame for each of many quick changes."""

from collections.abc import Callable, Hashable

from kermis_protocol import updates
from kermis_server.clock import Clock, Throttle
from kermis_server.delivery.frames import Framed, frame
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.presence import Presence

_INTERVAL_MS = 100
_PING_STEP_MS = 5
_CROWD = 50


class RoomUpdates:
    def __init__(
        self,
        clock: Clock,
        presence: Presence,
        *,
        describe: Callable[[str], updates.Room],
        likeness: Callable[[str], Hashable],
    ) -> None:
        """Both take a member's player id. Members of one likeness get one description."""
        self._presence = presence
        self._describe = describe
        self._likeness = likeness
        self._throttle = Throttle(clock, _INTERVAL_MS, self._broadcast)
        self._headline: object = None
        self._is_count_stale = False
        self._pings_ms: dict[str, int | None] = {}

    @property
    def has_small_news(self) -> bool:
        """What is worth an update once a second at most: pings, and the size of a crowd."""
        return self._is_count_stale or any(
            _differs(peer.round_trip_ms, self._pings_ms.get(player)) for player, peer in self._presence.direct.items()
        )

    def announce(self, headline: object, cause: Peer | None, *, is_arrival: bool) -> None:
        """A new `headline` reaches everybody at once, and any change reaches whoever caused it at once.

        Other changes that follow each other closely go out as one, so a crowd's arrival costs linear traffic.
        """
        presence, is_sent = self._presence, False
        if headline != self._headline:
            self._headline, is_sent = headline, True
            self._throttle.run_now()
        elif is_arrival and cause and cause.player not in presence.direct and presence.crowd_size > _CROWD:
            self._is_count_stale = True  # one more in a crowd is no news
        else:
            is_sent = self._throttle.ask()
        if cause and cause.player in presence.peers:
            presence.flush(cause)
            if not is_sent:
                cause.send(frame(self._describe(cause.player)))

    def cancel(self) -> None:
        self._throttle.cancel()

    def _broadcast(self) -> None:
        presence, self._is_count_stale = self._presence, False
        self._pings_ms = {player: peer.round_trip_ms for player, peer in presence.direct.items()}
        frames: dict[Hashable, Framed] = {}

        def frame_for(player: str) -> Framed:
            if (likeness := self._likeness(player)) not in frames:
                frames[likeness] = frame(self._describe(player))
            return frames[likeness]

        for player, peer in presence.direct.items():
            peer.send(frame_for(player))
        for feed in presence.feeds:
            feed.post(frame_for(feed.anyone().player))


def _differs(ping_ms: int | None, announced_ms: int | None) -> bool:
    if ping_ms is None or announced_ms is None:
        return ping_ms != announced_ms
    return abs(ping_ms - announced_ms) >= max(_PING_STEP_MS, announced_ms // 5)
