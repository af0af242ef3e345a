"""Which rooms there are, who is in which, and the live list of them."""

from collections import Counter
from typing import TYPE_CHECKING

from kermis_protocol.codec import encode
from kermis_server.clock import Clock, Throttle
from kermis_server.delivery.frames import Framed, frame_room_list
from kermis_server.delivery.spectator_feed import SpectatorFeed
from kermis_server.rooms.services import Peer

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room

_INTERVAL_MS = 300
_MOST_LISTED = 500


class Listing:
    def __init__(self, clock: Clock) -> None:
        self.rooms: dict[str, Room] = {}
        self.whereabouts: dict[str, Room] = {}
        self.rooms_by_address: Counter[str] = Counter()
        self._addresses: dict[str, str] = {}
        self._followers = SpectatorFeed(clock)
        self._throttle = Throttle(clock, _INTERVAL_MS, self._tell_followers)
        self._summaries: dict[str, bytes] = {}
        self._listing: Framed | None = None
        self._last_told: Framed | None = None

    def add(self, room: "Room", address: str = "") -> None:
        self.rooms[room.code] = room
        self.whereabouts.update((member.player, room) for member in room.roster if member.is_person)
        self._addresses[room.code] = address
        self.rooms_by_address[address] += 1

    def remove(self, room: "Room") -> None:
        del self.rooms[room.code]
        for member in room.roster:
            self.whereabouts.pop(member.player, None)
        self.rooms_by_address -= Counter([self._addresses.pop(room.code)])
        self.changed(room)

    def changed(self, room: "Room") -> None:
        self._summaries.pop(room.code, None)
        self._listing = None
        if self._followers:
            self._throttle.ask()

    def listing(self) -> Framed:
        if self._listing is None:
            listed = [room for room in self.rooms.values() if not room.record.unlisted]
            if len(listed) > _MOST_LISTED:  # deserted rooms must not crowd out those with people in them
                listed.sort(key=lambda room: not room.presence.peers)
            for room in listed[:_MOST_LISTED]:
                if room.code not in self._summaries:
                    self._summaries[room.code] = encode(room.crier.summary())
            self._listing = frame_room_list([self._summaries[room.code] for room in listed[:_MOST_LISTED]])
        return self._listing

    def follow(self, peer: Peer) -> None:
        self._followers.add(peer)
        self._last_told = None

    def unfollow(self, peer: Peer) -> None:
        self._followers.discard(peer)

    def close(self) -> None:
        self._throttle.cancel()
        self._followers.close()

    def _tell_followers(self) -> None:
        if (listing := self.listing()) != self._last_told:
            self._last_told = listing
            self._followers.post_view(listing)
