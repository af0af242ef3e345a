"""The list of a server's rooms, and those who follow it live."""

from collections.abc import Mapping

from kermis_protocol.codec import encode
from kermis_protocol.updates import RoomSummary
from kermis_server.clock import Clock
from kermis_server.delivery.frames import Framed, frame_room_list
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.spectator_feed import SpectatorFeed
from kermis_server.delivery.traffic import Pacer, Traffic
from kermis_server.rooms.description import summarise_room
from kermis_server.rooms.room import Room

_INTERVAL_MS = 300
_MOST_LISTED = 500


class Listing:
    def __init__(self, clock: Clock, traffic: Traffic, rooms: Mapping[str, Room]) -> None:
        self._rooms = rooms
        self._followers = SpectatorFeed(clock, traffic)
        self._pacer = Pacer(clock, traffic, _INTERVAL_MS, self._tell_followers)
        self._summaries: dict[str, bytes] = {}
        self._frames: Framed | None = None
        self._last_told: Framed | None = None

    def changed(self, code: str) -> None:
        self._summaries.pop(code, None)
        self._frames = None
        if self._followers:
            self._pacer.ask()

    def busiest(self, most: int) -> tuple[list[RoomSummary], int]:
        """So many rooms, those with people in them first, and how many are listed in all."""
        listed = self._listed()
        return [_summary(room) for room in _occupied_first(listed)[:most]], len(listed)

    def send_to(self, peer: Peer, *, live: bool) -> None:
        self.unfollow(peer)
        peer.send(self._current())
        if live:
            self._followers.add(peer)
            self._last_told = None

    def unfollow(self, peer: Peer) -> None:
        self._followers.discard(peer)

    def close(self) -> None:
        self._pacer.cancel()
        self._followers.close()

    def _listed(self) -> list[Room]:
        return [room for room in self._rooms.values() if not room.state.record.unlisted]

    def _current(self) -> Framed:
        if self._frames is None:
            listed = self._listed()
            if len(listed) > _MOST_LISTED:  # deserted rooms must not crowd out those with people in them
                listed = _occupied_first(listed)[:_MOST_LISTED]
            for room in listed:
                if room.code not in self._summaries:
                    self._summaries[room.code] = encode(_summary(room))
            self._frames = frame_room_list([self._summaries[room.code] for room in listed])
        return self._frames

    def _tell_followers(self) -> None:
        if (frames := self._current()) != self._last_told:
            self._last_told = frames
            self._followers.post_view(frames)


def _occupied_first(rooms: list[Room]) -> list[Room]:
    return sorted(rooms, key=lambda room: not room.presence.peers)


def _summary(room: Room) -> RoomSummary:
    return summarise_room(room.state, room.presence.peers)
