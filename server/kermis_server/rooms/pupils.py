"""A class's room: which pupil of the class's list each member is."""

from itertools import count

from kermis_protocol.desk_updates import Pupil, SchoolClass
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.updates import RollEntry
from kermis_server.audience.permissions import can_be_lent
from kermis_server.rooms import generated_names, loans, members
from kermis_server.rooms.state import RoomState
from kermis_server.store.classes import NOBODY
from kermis_server.store.open_rooms import MemberRecord


def set_class(state: RoomState, school_class: SchoolClass | None) -> None:
    """The room is unlisted, since its code is what opens the list."""
    record, class_id = state.record, school_class.class_id if school_class else None
    if class_id != record.class_id:
        for member in _holders(state).values():
            _free(state, member)
    record.class_id, state.school_class = class_id, school_class
    if school_class:
        record.unlisted = record.is_teachers = True


def follow_list(state: RoomState, school_class: SchoolClass, longest_name: int) -> None:
    """After the teacher has changed it."""
    before, state.school_class = _pupils(state), school_class
    for pupil, member in _holders(state).items():
        if (now := _pupils(state).get(pupil)) is None:
            members.remove(state, member, "kicked", "Your name is no longer on this class's list.")
        elif now.name != before[pupil].name:
            _give_name(state, member, now, longest_name)
    if (playlist := state.record.playlist) and before.keys() - _pupils(state).keys():
        playlist.entrants = {
            player: entrant for player, entrant in playlist.entrants.items() if state.roster.get(player)
        }
        playlist.feats = {
            title: best for title, best in playlist.feats.items() if best.award.player in playlist.entrants
        }


def whole_roll(state: RoomState) -> list[RollEntry]:
    players = {pupil: member.player for pupil, member in _holders(state).items() if _holds_name(state, member)}
    return [RollEntry(pupil=p.pupil, name=p.name, player=players.get(p.pupil)) for p in _pupils(state).values()]


def free_names(state: RoomState) -> list[RollEntry]:
    """Never that of a seat in the running match, which would give another's answers, or a second start."""
    taken = {pupil for pupil, member in _holders(state).items() if _holds_name(state, member)}
    taken.update(state.record.pupils.values() if state.has_running_match else ())
    return [RollEntry(pupil=p.pupil, name=p.name) for p in _pupils(state).values() if p.pupil not in taken]


def pick(state: RoomState, member: MemberRecord, pupil: str, longest_name: int) -> None:
    if all(entry.pupil != pupil for entry in free_names(state)):
        message = "That name is not free. If it is yours, tell your teacher."
        raise Refusal(ErrorCode.NAME_TAKEN, message, field="pupil")
    if absentee := _holders(state).get(pupil):
        members.remove(state, absentee)
    _give_name(state, member, _pupils(state)[pupil], longest_name)


def identify(state: RoomState, member: MemberRecord, pupil: str | None, longest_name: int, now_ms: int) -> None:
    """Someone who is back on another device in mid-match plays on in their own seat."""
    if not member.is_person or member.projector or member.player == state.record.owner:
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, f"{member.name} cannot be a pupil.", field="player")
    if pupil is not None and pupil not in _pupils(state):
        raise Refusal(ErrorCode.NOT_FOUND, "That pupil is not on this class's list.", field="pupil")
    seat = next((seat for seat, held in state.record.pupils.items() if held == pupil), None)
    if pupil and seat and state.has_running_match and member.role != "player":
        loans.lend(state, _lendable(state, seat, _pupils(state)[pupil].name), member, now_ms)
    else:
        assign(state, member, pupil, longest_name)


def assign(state: RoomState, member: MemberRecord, pupil: str | None, longest_name: int) -> None:
    """Whoever had that name picks again, and so does the member without one."""
    if holder := _holders(state).get(pupil) if pupil else member:
        _free(state, holder)
    if pupil:
        _give_name(state, member, _pupils(state)[pupil], longest_name)


def bench_the_nameless(state: RoomState) -> None:
    """Nobody begins a match without a name, or away: they come in late, with all their time.

    A running match remembers whose its seats are, also once they leave.
    """
    pupils = state.record.pupils
    for member in state.roster.seated if state.school_class else ():
        if not state.has_running_match:
            if state.needs_name(member) or (member.pupil and state.is_away(member)):
                members.unseat(state, member, stays_in_queue=True)
        elif pupils.get(member.player) != member.pupil:
            for player in [seat for seat, pupil in pupils.items() if pupil == member.pupil or seat == member.player]:
                del pupils[player]
                if state.roster.get(player) is None:  # it has left, under a name that was not its own
                    state.record.renamed[player] = NOBODY
                    state.record.typed_names.pop(player, None)
            pupils |= {member.player: member.pupil} if member.pupil else {}


def newcomer_name(state: RoomState) -> str:
    return next(name for number in count(1) if not state.roster.named(name := f"Newcomer {number}"))


def time_percent(state: RoomState, member: MemberRecord) -> int:
    pupils = state.school_class.pupils if state.school_class and member.pupil else ()
    return next((pupil.time_percent for pupil in pupils if pupil.pupil == member.pupil), 100)


def _holds_name(state: RoomState, member: MemberRecord) -> bool:
    """Someone who is away without a seat may be back on another device."""
    return member.role == "player" or not state.is_away(member)


def _lendable(state: RoomState, seat: str, name: str) -> MemberRecord:
    """A fresh start would take the place of the answers that this pupil has given."""
    holder = state.roster.get(seat)
    if holder and can_be_lent(state, holder):
        return holder
    if holder is None:
        message = f"{name} has left this match. Their answers so far count, and nobody starts twice."
    else:
        message = (
            f"{name}'s seat is still connected. If that is somebody else, say who they are first. "
            "If its device has died, try again in 20 seconds."
        )
    raise Refusal(ErrorCode.IN_USE, message, field="pupil")


def _pupils(state: RoomState) -> dict[str, Pupil]:
    return {pupil.pupil: pupil for pupil in state.school_class.pupils} if state.school_class else {}


def _holders(state: RoomState) -> dict[str, MemberRecord]:
    return {member.pupil: member for member in state.roster if member.pupil}


def _give_name(state: RoomState, member: MemberRecord, pupil: Pupil, longest_name: int) -> None:
    words = pupil.name.split()
    short = pupil.name if len(pupil.name) <= longest_name else f"{words[0]} {words[-1][0]}."[:longest_name]
    state.roster.update(member, pupil=pupil.pupil)
    _rename(state, member, members.unused_name(state, short, member))


def _free(state: RoomState, member: MemberRecord) -> None:
    state.roster.update(member, pupil=None)
    _rename(state, member, newcomer_name(state))


def _rename(state: RoomState, member: MemberRecord, name: str) -> None:
    """A generated name stays as it is, or the room could tell who picked what."""
    if member.typed_name and state.record.generated_names:
        state.roster.update(member, typed_name=name)
    else:
        state.roster.update(member, name=name, typed_name=None)
        generated_names.update_name(state, member)
    if state.has_running_match and member.role == "player":
        state.record.renamed[member.player] = member.name
        if member.typed_name:
            state.record.typed_names[member.player] = member.typed_name
