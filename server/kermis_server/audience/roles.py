"""Who is who. A room's host is one of three, and everybody else is a player or a spectator:

- The owner made the room, or was handed it. They see everything, and may do everything.
- An heir hosts once the owner has left. They may do everything, but see what a player sees, and the reports of the
  matches that they start.
- A stand-in hosts while the owner's link is down, and sees what a player sees. In a guarded room, which is one with
  a class switch or a host's own pack, they only keep the matches going.

A taught room, which is a class's or any in a classroom, has neither: only a holder of the owner key can take it over.
"""

from collections.abc import Hashable
from typing import Protocol

from kermis_server.games.contract import GameKind
from kermis_server.store.open_rooms import MemberRecord, RoomRecord

CLASS_SWITCHES = ("generated_names", "chat_off", "standings_hidden")


class RoomFacts(Protocol):
    """What the policy reads of a room."""

    record: RoomRecord
    kind: GameKind
    has_own_pack: bool
    key_holders: set[str]

    @property
    def is_taught(self) -> bool: ...
    @property
    def is_under_way(self) -> bool: ...
    @property
    def has_running_match(self) -> bool: ...
    @property
    def has_enough_players(self) -> bool: ...
    @property
    def has_free_seat(self) -> bool: ...
    @property
    def has_its_owner(self) -> bool: ...
    @property
    def is_in_playlist(self) -> bool: ...
    @property
    def awaits_next_game(self) -> bool: ...
    @property
    def host_name(self) -> str: ...
    @property
    def room_full_message(self) -> str: ...
    @property
    def too_few_players_message(self) -> str: ...
    @property
    def absent_seats(self) -> list[MemberRecord]: ...
    def needs_name(self, member: MemberRecord) -> bool: ...
    def guests_of(self, player: str) -> list[MemberRecord]: ...


def is_room_owner(room: RoomFacts, player: str | None) -> bool:
    return player == room.record.owner == room.record.host


def has_stand_in(room: RoomFacts) -> bool:
    return room.record.host != room.record.owner and room.has_its_owner


def has_heir(room: RoomFacts) -> bool:
    return not room.has_its_owner


def is_guarded(room: RoomFacts) -> bool:
    return room.has_own_pack or room.is_taught or _has_class_switch(room)


def has_all_powers(room: RoomFacts, player: str) -> bool:
    return player == room.record.host and not has_stand_in(room)


def manages(room: RoomFacts, player: str) -> bool:
    """Whether they may change the room, and not only keep its matches going.

    To a stand-in, an upload that is not being played guards the room too, and what they brought themselves does not.
    """
    record = room.record
    if player != record.host or not has_stand_in(room):
        return player == record.host
    has_anothers_pack = room.has_own_pack and record.chooser != player
    has_anothers_upload = any(sender != player for sender in record.uploaders.values())
    return not (_has_class_switch(room) or has_anothers_pack or has_anothers_upload)


def update_group(room: RoomFacts, member: MemberRecord) -> Hashable:
    """Equal for members who may see and do the same, so that one update serves them all."""
    has_guests = room.kind.spec.shares_keyboard and bool(room.guests_of(member.player))
    is_host = member.player == room.record.host
    return is_host, member.role, member.waiting, member.projector, has_guests, room.needs_name(member)


def _has_class_switch(room: RoomFacts) -> bool:
    return any(getattr(room.record, switch) for switch in CLASS_SWITCHES)
