"""A room's members coming and going: their seats, and which of them is the host."""

from collections.abc import Callable
from itertools import count

from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import MemberRecord


def connect(state: RoomState, player: str) -> None:
    """The owner is the host whenever they are here."""
    state.away_since_ms.pop(player, None)
    if player == state.record.owner != state.record.host and state.has_its_owner:
        make_host(state, state.roster[player])


def disconnect(state: RoomState, player: str, now_ms: int) -> None:
    state.log(f"{state.roster[player].name} lost the connection")
    state.away_since_ms[player] = now_ms
    state.was_left_mid_match = state.has_running_match


def remove(state: RoomState, member: MemberRecord, reason: str = "left", message: str = "") -> None:
    """`reason` and `message` are those of the `left` update."""
    _remove_guests(state, member)
    state.roster.remove(member, reason, message)
    state.away_since_ms.pop(member.player, None)
    state.key_holders.discard(member.player)
    state.log(f"{member.name} {'left' if reason == 'left' else 'was ' + reason}")
    if member.player == state.record.host:
        heir = next_host(state) or (None if state.is_taught else any_person(state))
        if heir:
            make_host(state, heir)


def unseat(state: RoomState, member: MemberRecord, *, stays_in_queue: bool) -> None:
    _remove_guests(state, member)
    state.roster.update(member, role="spectator", waiting=stays_in_queue, ready=False)


def seat_the_queue(state: RoomState, has_place_for: Callable[[str], bool]) -> None:
    """`has_place_for` says whether a running match would take that player."""
    for member in state.queue:
        if len(state.roster.seated) < state.settings.seats and has_place_for(member.player):
            state.roster.update(member, role="player", waiting=False)
            if state.has_running_match and member.typed_name:
                state.record.typed_names[member.player] = member.typed_name


def make_host(state: RoomState, member: MemberRecord) -> None:
    state.record.host = member.player
    if state.is_taught and member.player in state.key_holders:
        state.record.owner = member.player
    state.log(f"{member.name} is the host")


def is_here_in_person(state: RoomState, member: MemberRecord) -> bool:
    return member.is_person and not member.projector and member.player not in state.away_since_ms


def can_host(state: RoomState, member: MemberRecord) -> bool:
    return is_here_in_person(state, member) and (not state.is_taught or member.player in state.key_holders)


def unused_name(state: RoomState, name: str, member: MemberRecord | None = None) -> str:
    """With a number after it, if anyone but `member` has that name."""
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if (state.roster.named(name) or member) is member)


def next_host(state: RoomState) -> MemberRecord | None:
    """Someone who is here, and a player before a spectator."""
    candidates = (member for group in (state.roster.seated, state.roster) for member in group)
    return next((member for member in candidates if can_host(state, member)), None)


def any_person(state: RoomState) -> MemberRecord | None:
    """Someone for whom the room stays open, here or not."""
    return next((member for member in state.roster if member.is_person and not member.projector), None)


def _remove_guests(state: RoomState, member: MemberRecord) -> None:
    for guest in state.guests_of(member.player):
        remove(state, guest)
