"""From a room's seats to a match's: who plays a new one, and what a running one must hear of them since."""

import secrets
from collections.abc import Iterator
from random import Random

from kermis_content.library import Library
from kermis_protocol.dice import SEED_BYTES
from kermis_protocol.updates import Seat
from kermis_server.audience.roles import is_guarded
from kermis_server.games.contract import Notice
from kermis_server.matches.live_match import LiveMatch
from kermis_server.matches.runner import Header, Runner
from kermis_server.rooms import pupils
from kermis_server.rooms.state import RoomState
from kermis_server.store.identities import new_id


def draw_match(state: RoomState, library: Library) -> Header:
    """The first turn passes on with each match. Raises `Refusal` if the content cannot be drawn."""
    record, seated = state.record, state.roster.seated
    players = [member.player for member in seated]
    first = players.index(record.opener) + 1 if record.opener in players else secrets.randbelow(len(players))
    return Header(
        match=new_id(),
        game=record.game,
        rules_version=state.kind.rules_version,
        settings=record.settings,
        seats=[Seat(player=m.player, name=m.name, bot=m.bot, look=m.look) for m in seated[first:] + seated[:first]],
        seed=secrets.token_bytes(SEED_BYTES),
        content=state.kind.draw(state.settings, library, Random()),
        away=[member.player for member in seated if state.is_away(member)],
    )


def note_beginning(state: RoomState, header: Header) -> None:
    record, seated = state.record, state.roster.seated
    record.opener, record.renamed, record.was_guarded = header.seats[0].player, {}, is_guarded(state)
    record.last_match, record.pupils = header.match, {}
    record.typed_names = {member.player: member.typed_name for member in seated if member.typed_name}
    record.borrowers = [member.loan.player for member in state.roster if member.loan]
    for member in seated + state.roster.waiting:
        if member.ready or member.vote:
            state.roster.update(member, ready=False, vote=None)
    state.log(f"match {header.match} began: {state.kind.spec.title} with {', '.join(s.name for s in header.seats)}")


def has_place_for(state: RoomState, runner: Runner, player: str) -> bool:
    """Nobody gets a second start in one match, and leavers make way for only so many latecomers."""
    if not state.kind.takes_latecomers or state.is_in_playlist or player in runner.seats:
        return False
    return len(runner.seats.keys() | {member.player for member in state.roster.seated}) < 2 * state.settings.seats


def notices_due(state: RoomState, match: LiveMatch) -> Iterator[Notice]:
    """Who has left, joined, dropped or returned, or has extra time. Nobody misses anything in a pause."""
    runner, seated = match.runner, {member.player: member for member in state.roster.seated}
    for seat in list(runner.seats):
        if seat not in seated and seat not in runner.gone:
            yield Notice("left", seat)
    for seat, member in seated.items():
        if seat not in runner.seats:
            yield Notice("joined", seat, {"name": member.name, "look": member.look and member.look.model_dump()})
        if match.is_running and (is_away := state.is_away(member)) != (seat in runner.away):
            yield Notice("dropped" if is_away else "returned", seat)
        if state.kind.marks and (percent := pupils.time_percent(state, member)) != runner.time_percents.get(seat, 100):
            yield Notice("extra_time", seat, {"time_percent": percent})
