"""A room as its members and the list of rooms are told of it. Describing a room never changes it."""

from collections.abc import Mapping

from kermis_protocol import updates
from kermis_server.audience import permissions, roles, visibility
from kermis_server.delivery.peer import Peer
from kermis_server.rooms import playlist, pupils
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import MemberRecord


def describe_room(state: RoomState, peers: Mapping[str, Peer], reader: str, now_ms: int) -> updates.Room:
    """A `reader` who is no member any more gets what is public, and may do nothing."""
    record, member = state.record, state.roster.get(reader)
    viewer = reader if member else None
    with_typed_names = visibility.sees_typed_names(state, viewer)
    is_withheld = not visibility.sees_standings(state, viewer)
    table = None
    if record.playlist:
        with_points = visibility.sees_playlist_points(state, viewer)
        table = playlist.describe(record.playlist, with_points=with_points, with_typed_names=with_typed_names)
    return updates.Room(
        code=record.code,
        game=record.game,
        phase=record.phase,
        host=record.host,
        settings=record.settings,
        members=[_describe_member(state, peers, listed, with_typed_name=with_typed_names) for listed in state.listed],
        title=record.title,
        spectators=_count_spectators(state, peers),
        waiting=[waiting.player for waiting in state.queue],
        locked=record.locked,
        unlisted=record.unlisted,
        has_password=record.password_hash is not None,
        display=record.display,
        display_ready=record.display in state.ready_boards,
        stand_in=roles.has_stand_in(state) or (is_withheld and _is_old_host(state, peers.get(reader))),
        generated_names=record.generated_names,
        chat_off=record.chat_off,
        standings_hidden=record.standings_hidden,
        practice=record.practice,
        playlist=table,
        countdown_ms=max(0, state.countdown_ends_ms - now_ms) if record.phase == "countdown" else 0,
        note=record.note,
        owner=record.owner,
        allowed=permissions.allowed_requests(state, member) if member else [],
        editable=permissions.editable_fields(state, member) if member else [],
        standings_withheld=is_withheld,
        bot_caveat=_bot_caveat(state),
        class_id=record.class_id,
        class_name=state.school_class.name if state.school_class else "",
        roll=_roll(state, member) if member and state.school_class else [],
        needs_name=member is not None and state.needs_name(member),
        voting=record.voting,
        votes=_votes(state),
        suggestion=_suggestion(state),
        has_big_screen=any(projector in peers for projector in state.roster.projectors),
        finale_ms=None if state.finale_began_ms is None else now_ms - state.finale_began_ms,
    )


def describe_spectators(state: RoomState, peers: Mapping[str, Peer], reader: str) -> updates.Spectators:
    with_typed_names = visibility.sees_typed_names(state, reader)
    watching = (member for player in peers if (member := state.roster[player]).role == "spectator")
    return updates.Spectators(
        spectators=[_describe_member(state, peers, member, with_typed_name=with_typed_names) for member in watching]
    )


def summarise_room(state: RoomState, peers: Mapping[str, Peer]) -> updates.RoomSummary:
    record = state.record
    return updates.RoomSummary(
        code=record.code,
        game=record.game,
        phase=record.phase,
        title=record.title,
        players=len(state.roster.seated),
        seats=state.settings.seats,
        spectators=_count_spectators(state, peers),
        locked=record.locked,
        has_password=record.password_hash is not None,
    )


def _roll(state: RoomState, member: MemberRecord) -> list[updates.RollEntry]:
    if visibility.sees_whole_roll(state, member.player):
        return pupils.whole_roll(state)
    return pupils.free_names(state) if permissions.may_pick_name(state, member) else []


def _votes(state: RoomState) -> dict[str, list[str]]:
    votes: dict[str, list[str]] = {}
    for member in state.roster.seated + state.roster.waiting:
        if member.vote:
            votes.setdefault(member.vote, []).append(member.player)
    return votes


def _suggestion(state: RoomState) -> updates.Suggestion | None:
    better = state.kind.spec.for_a_crowd
    if better and len(state.roster.seated) > better.above:
        return updates.Suggestion(game=better.game, reason=better.reason)
    return None


def _bot_caveat(state: RoomState) -> str:
    seated, caveat = state.roster.seated, state.kind.spec.bot_caveat
    return max((caveat(state.settings, member.bot, len(seated)) for member in seated if member.bot), default="")


def _is_old_host(state: RoomState, peer: Peer | None) -> bool:
    """A client of revision 1 knows no heir. Unless it is told that it stands in, it draws withheld scores as real."""
    return peer is not None and peer.revision == 1 and peer.player == state.record.host


def _describe_member(
    state: RoomState, peers: Mapping[str, Peer], member: MemberRecord, *, with_typed_name: bool
) -> updates.Member:
    peer = peers.get(member.player)
    return updates.Member(
        player=member.player,
        name=member.name,
        role=member.role,
        connected=not state.is_away(member),
        ready=member.ready or not member.is_person,
        board=member.board,
        bot=member.bot,
        keyboard=member.keyboard,
        typed_name=member.typed_name if with_typed_name else None,
        ping_ms=peer.round_trip_ms if peer else None,
        audio=peer.audio if peer else None,
        look=member.look,
    )


def _count_spectators(state: RoomState, peers: Mapping[str, Peer]) -> int:
    return len(peers) - sum(member.player in peers for member in state.roster.seated)
