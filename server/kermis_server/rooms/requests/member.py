"""What any member of a room can ask for."""

from kermis_protocol import requests
from kermis_protocol.looks import Look
from kermis_protocol.model import Role
from kermis_server.rooms import admission, generated_names, loans, looks, members, pupils
from kermis_server.rooms.labels import checked_own_name
from kermis_server.rooms.services import Services
from kermis_server.rooms.state import RoomState
from kermis_server.store.identities import new_id
from kermis_server.store.open_rooms import MemberRecord


def carry_out(request: requests.BaseRequest, sender: MemberRecord, state: RoomState, services: Services) -> None:
    match request:
        case requests.Leave():
            loans.send_off(state, sender, services.clock.now_ms())
        case requests.SetRole():
            _set_role(state, sender, request.role)
        case requests.Ready():
            state.roster.update(sender, ready=request.ready)
        case requests.SetLook():
            _set_look(state, state.roster[request.seat or sender.player], request, services)
        case requests.Vote(game=None):
            state.roster.update(sender, vote=None)
        case requests.Vote(game=str(game)):
            state.roster.update(sender, vote=services.games.named(game).spec.name)
        case requests.PickName():
            pupils.pick(state, sender, request.pupil, services.config.max_name_length)
        case requests.AddGuest():
            _add_guest(state, sender, checked_own_name(request.name, services.config))
        case requests.RemoveGuest():
            members.remove(state, state.roster[request.player])


def _set_role(state: RoomState, member: MemberRecord, role: Role) -> None:
    if role == "spectator":
        members.unseat(state, member, stays_in_queue=False)
    elif not member.wants_to_play:
        state.roster.update(member, waiting=True, rank=state.roster.next_rank(), vote=None)
        looks.restore_look(state, member)


def _set_look(state: RoomState, member: MemberRecord, request: requests.SetLook, services: Services) -> None:
    looks.pick(state, member, look := Look(character=request.character, colour=request.colour))
    if not member.loan:
        services.store.identities.keep_look(member.player, look)


def _add_guest(state: RoomState, member: MemberRecord, name: str) -> None:
    admission.free_name(state, name)
    rank = state.roster.next_rank()
    guest = MemberRecord(player=new_id(), name=name, role="player", rank=rank, keyboard=member.player)
    state.roster.add(generated_names.for_newcomer(state, guest))
    state.log(f"{name} sat down at {member.name}'s keyboard")
