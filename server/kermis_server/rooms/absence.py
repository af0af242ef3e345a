"""What happens to those who have been away too long, and to a room that they have all left."""

from collections.abc import Iterable

from kermis_server.config import Config
from kermis_server.delivery.presence import Presence
from kermis_server.rooms import members
from kermis_server.rooms.state import RoomState

_RELOAD_SECONDS = 2
"""Whoever is back within this time, as after reloading a page, has not been away."""


def is_unattended(state: RoomState, presence: Presence) -> bool:
    if presence.is_anyone_awake or presence.quiet_seconds < _RELOAD_SECONDS:
        return False
    return not any(seat.board in state.ready_boards for seat in state.roster.seated)


def is_deserted(state: RoomState, connected: Iterable[str], quiet_seconds: float, config: Config) -> bool:
    """`quiet_seconds` is how long ago anyone left or dropped."""
    is_mid_match = state.has_running_match or state.was_left_mid_match
    patience_seconds = config.abandon_seconds if is_mid_match else config.absence_seconds
    return quiet_seconds >= patience_seconds and all(state.roster[player].projector for player in connected)


def deal_with_absentees(state: RoomState, now_ms: int, config: Config) -> bool:
    """Moves the host's role, frees seats, and forgets spectators. True if it did any of that."""
    has_changed, host = False, state.record.host
    has_old_key = state.is_taught and host not in state.key_holders and host not in state.away_since_ms
    if has_old_key and (teacher := members.next_host(state)):
        members.make_host(state, teacher)
        has_changed = True
    for player, since_ms in list(state.away_since_ms.items()):
        member, away_seconds = state.roster[player], (now_ms - since_ms) / 1000
        is_host_overdue = player == state.record.host and away_seconds >= config.host_grace_seconds
        if is_host_overdue and (successor := members.next_host(state)):
            members.make_host(state, successor)
            has_changed = True
        if member.role == "player" and away_seconds >= config.absence_seconds and not state.is_under_way:
            members.unseat(state, member, stays_in_queue=True)
            state.log(f"{member.name} is still away, so the seat is free")
            has_changed = True
        elif away_seconds >= config.abandon_seconds and state.is_dispensable(member):
            members.remove(state, member)
            has_changed = True
    return has_changed
