"""Lending an absent person's seat to a newcomer, who is mostly the same person without their token.

The borrower goes by the seat's player id in this room, and nowhere else. So a host cannot give an identity away.
"""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.audience.permissions import can_be_lent
from kermis_server.rooms import members
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import Loan, MemberRecord

MOVED = "moved"
"""The reason of a departure that is none to the client: it comes straight back in another seat."""
_NOBODY = ""


def lend(state: RoomState, seat: MemberRecord, newcomer: MemberRecord, now_ms: int) -> None:
    """Raises `Refusal`. The seat stays away until the newcomer has said hello again."""
    if not can_be_lent(state, seat):
        why = "owns the room" if seat.player == state.record.owner else "is not a person who is away from a seat"
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, f"{seat.name} {why}, so there is nothing to give.", field="seat")
    if (
        newcomer.role == "player"
        or not members.is_here_in_person(state, newcomer)
        or newcomer.player == state.record.owner
    ):
        message = f"{newcomer.name} cannot take it: choose a person who is here and has no seat."
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, message, field="player")
    name = newcomer.typed_name or newcomer.name
    loan = newcomer.loan or Loan(player=newcomer.player, name=name, device_hash=newcomer.device_hash)
    state.roster.remove(newcomer, MOVED, "")
    state.roster.update(seat, loan=loan)
    state.away_since_ms[seat.player] = now_ms
    state.record.borrowers = sorted({*state.record.borrowers, loan.player})
    _drop_what_it_had_as_host(state, seat.player)
    state.log(f"{newcomer.name} was given {seat.name}'s seat")


def end_loan(state: RoomState, member: MemberRecord) -> None:
    """For the token that the seat belongs to."""
    if member.loan:
        state.roster.update(member, loan=None)
        _drop_what_it_had_as_host(state, member.player)
        state.log(f"{member.name} has their own seat again")


def send_off(state: RoomState, member: MemberRecord, now_ms: int, reason: str = "left", message: str = "") -> None:
    """Whoever sits there goes. A lent seat is not theirs to take along: it stays, and is away again."""
    if not member.loan:
        members.remove(state, member, reason, message)
        return
    state.roster.remove(member, reason, message)
    member.loan, member.ready = None, False
    state.roster.add(member)
    state.away_since_ms[member.player] = now_ms
    _drop_what_it_had_as_host(state, member.player)
    if member.player == state.record.host and (successor := members.next_host(state)):
        members.make_host(state, successor)
    state.log(f"{member.name}'s seat is no longer lent")


def _drop_what_it_had_as_host(state: RoomState, player: str) -> None:
    """A host's report and question files are not part of the seat, whichever way that changes hands."""
    record = state.record
    record.uploaders = {name: record.owner if sender == player else sender for name, sender in record.uploaders.items()}
    if record.chooser == player:
        record.chooser = None
    if record.starting_heir == player:
        record.starting_heir = _NOBODY  # None would say that the owner started it
