"""Who may come into a room, and under what name."""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import JoinRoom
from kermis_protocol.text import name_key
from kermis_server.rooms.passwords import password_fits
from kermis_server.rooms.room import Room
from kermis_server.rooms.services import Peer
from kermis_server.store.open_rooms import MemberRecord


def let_in(room: Room, peer: Peer, request: JoinRoom) -> None:
    if peer.player != room.record.owner:
        _check_welcome(room, peer, request.password)
    if request.role == "player" and not (request.projector or room.party.is_on):  # a playlist takes turns
        room.require_free_seat("Watch it instead?")
    displaced = name_holder(room, peer.name) or _member_too_many(room)
    if displaced:
        room.remove(displaced)
    room.admit(peer, request.role, projector=request.projector)


def name_holder(room: Room, name: str) -> MemberRecord | None:
    """The absent spectator who must go if `name` is to be used. Refuses a name that is really in use."""
    holder = room.roster.named(name)
    if holder and not room.is_dispensable(holder):
        raise Refusal(ErrorCode.NAME_TAKEN, f"The name {name} is taken in room {room.code}. Choose another.")
    return holder


def ban_marks(person: Peer | MemberRecord) -> set[str]:
    """Not the address, which a whole class may share."""
    name = (isinstance(person, MemberRecord) and person.typed_name) or person.name
    marks = {f"player:{person.player}", f"name:{name_key(name)}"}
    return marks | {f"device:{person.device_hash}"} if person.device_hash else marks


def _check_welcome(room: Room, peer: Peer, password: str | None) -> None:
    record = room.record
    if not ban_marks(peer).isdisjoint(record.bans):
        raise Refusal(ErrorCode.BANNED, f"The host has banned you from room {room.code}.")
    if record.locked:
        raise Refusal(ErrorCode.ROOM_LOCKED, f"Room {room.code} is locked. Ask its host to unlock it.")
    if record.password_hash and not password:
        raise Refusal(ErrorCode.ROOM_PASSWORD, f"Room {room.code} has a password. Ask its host for it.")
    if record.password_hash and password and not password_fits(password, record.password_hash):
        raise Refusal(ErrorCode.ROOM_PASSWORD, f"That is not the password of room {room.code}.")


def _member_too_many(room: Room) -> MemberRecord | None:
    if len(room.roster) < (most := room.services.config.max_members):
        return None
    for player in room.presence.away_since:
        if room.is_dispensable(room.roster[player]):
            return room.roster[player]
    raise Refusal(ErrorCode.SERVER_FULL, f"Room {room.code} has {most} members, which is all that it can hold.")
