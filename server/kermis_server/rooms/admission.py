"""Joining a room: who may come in, and under what name."""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.model import Role
from kermis_protocol.requests import JoinRoom
from kermis_protocol.text import name_key
from kermis_server.audience.permissions import can_be_lent, enters_freely
from kermis_server.delivery.peer import Peer
from kermis_server.rooms import generated_names, members, pupils
from kermis_server.rooms.passwords import password_fits
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import Loan, MemberRecord, RoomRecord

TOO_OLD = "This room needs a newer Kermis. Update yours, or open the server's address in a browser."


def join(state: RoomState, peer: Peer, request: JoinRoom, most_members: int, *, holds_key: bool) -> None:
    """Raises `Refusal`, or makes them a member."""
    require_revision(peer.revision, state)
    if not enters_freely(state, peer.player, holds_key=holds_key):
        _check_welcome(state.record, peer, request.password)
    wants_seat = request.role == "player" and not request.projector
    if wants_seat and not (state.has_free_seat or state.is_in_playlist):  # a playlist takes turns
        raise Refusal(ErrorCode.ROOM_FULL, f"{state.room_full_message} Watch it instead?", field="role")
    if state.school_class and wants_seat:
        name = pupils.newcomer_name(state)
    elif holds_key and state.is_taught:  # the teacher's other device
        name = members.unused_name(state, peer.name)
    else:
        _claim_name(state, name := peer.name)
    if len(state.roster) >= most_members:
        _make_room(state, most_members)
    add_person(state, peer, request.role, name, projector=request.projector)


def require_revision(revision: int, state: RoomState) -> None:
    if revision < state.revision:
        raise Refusal(ErrorCode.OLD_CLIENT, TOO_OLD)


def add_person(state: RoomState, peer: Peer, role: Role, name: str, *, projector: bool = False) -> None:
    """Without any check. Someone who wants to play goes into the queue for a seat."""
    wants_seat = role == "player" and not projector
    member = MemberRecord(
        player=peer.player,
        name=name,
        role="spectator",
        rank=state.roster.next_rank(),
        waiting=wants_seat,
        device_hash=peer.device_hash,
        projector=projector,
    )
    state.roster.add(generated_names.for_newcomer(state, member))
    state.log(f"{peer.name} came to {'play' if wants_seat else 'watch'}")


def free_name(state: RoomState, name: str) -> None:
    """Removes an absent spectator who has that name, and refuses a name that is really in use."""
    if holder := state.roster.named(name):
        if not state.is_dispensable(holder):
            message = f"The name {name} is taken in room {state.record.code}. Choose another."
            raise Refusal(ErrorCode.NAME_TAKEN, message, field="name")
        members.remove(state, holder)


def ban_marks(person: Peer | MemberRecord | Loan) -> set[str]:
    """Not the address, which a whole class may share."""
    name = (isinstance(person, MemberRecord) and person.typed_name) or person.name
    marks = {f"player:{person.player}", f"name:{name_key(name)}"}
    if isinstance(person, MemberRecord) and person.loan:
        marks |= ban_marks(person.loan)
    return marks | {f"device:{person.device_hash}"} if person.device_hash else marks


def _claim_name(state: RoomState, name: str) -> None:
    if (holder := state.roster.named(name)) and can_be_lent(state, holder):
        message = (
            f"{holder.name} has a seat in room {state.record.code}, but is away. If that is you, watch under "
            "another name, and ask the host to give you that seat."
        )
        raise Refusal(ErrorCode.NAME_TAKEN, message, field="name", seat_is_away=True)
    free_name(state, name)


def _check_welcome(record: RoomRecord, peer: Peer, password: str | None) -> None:
    code = record.code
    if not ban_marks(peer).isdisjoint(record.bans):
        raise Refusal(ErrorCode.BANNED, f"The host has banned you from room {code}.")
    if record.locked:
        raise Refusal(ErrorCode.ROOM_LOCKED, f"Room {code} is locked. Ask its host to unlock it.")
    if record.password_hash and not password:
        raise Refusal(ErrorCode.ROOM_PASSWORD, f"Room {code} has a password. Ask its host for it.", field="password")
    if record.password_hash and password and not password_fits(password, record.password_hash):
        raise Refusal(ErrorCode.ROOM_PASSWORD, f"That is not the password of room {code}.", field="password")


def _make_room(state: RoomState, most_members: int) -> None:
    absentees = (state.roster[player] for player in state.away_since_ms)
    if (dispensable := next(filter(state.is_dispensable, absentees), None)) is None:
        message = f"Room {state.record.code} has {most_members} members, which is all that it can hold."
        raise Refusal(ErrorCode.SERVER_FULL, message)
    members.remove(state, dispensable)
