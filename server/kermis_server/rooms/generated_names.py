"""Generated names, for a class in which nobody should know who is last, or choose a rude one."""

import random
from itertools import count

from kermis_server.rooms import members
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import MemberRecord

_MOODS = ("Brave", "Calm", "Dandy", "Eager", "Fancy", "Glad", "Happy", "Jolly", "Keen", "Lucky", "Merry", "Noble")
_ANIMALS = ("Bear", "Crane", "Deer", "Finch", "Gecko", "Heron", "Koala", "Lynx", "Moose", "Panda", "Robin", "Seal")
_PLAIN_TRIES = 30


def update_name(state: RoomState, member: MemberRecord) -> None:
    """Gives a member the kind of name that the room asks for now. Its owner and its bots keep their own."""
    is_wanted = state.record.generated_names and not member.bot and member.player != state.record.owner
    if is_wanted and member.typed_name is None:
        state.roster.update(member, name=_new_name(state), typed_name=member.name)
    elif not state.record.generated_names and (typed := member.typed_name):
        state.roster.update(member, name=members.unused_name(state, typed), typed_name=None)


def for_newcomer(state: RoomState, member: MemberRecord) -> MemberRecord:
    """For someone who is about to be added, so that the typed name is never in the room, not even for a moment."""
    if state.record.generated_names and member.player != state.record.owner:
        earlier = state.record.playlist.entrants.get(member.player) if state.record.playlist else None
        name = earlier.name if earlier and not state.roster.named(earlier.name) else _new_name(state)
        member.name, member.typed_name = name, member.name
    return member


def _new_name(state: RoomState) -> str:
    names = (
        f"{random.choice(_MOODS)} {random.choice(_ANIMALS)}" + (f" {tries}" if tries > _PLAIN_TRIES else "")
        for tries in count()
    )
    return next(name for name in names if not state.roster.named(name))
