"""Generated names, for a class in which nobody should know who is last, or choose a rude one."""

import random
from itertools import count
from typing import TYPE_CHECKING

from kermis_server.store.open_rooms import MemberRecord

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room

_MOODS = ("Brave", "Calm", "Dandy", "Eager", "Fancy", "Glad", "Happy", "Jolly", "Keen", "Lucky", "Merry", "Noble")
_ANIMALS = ("Bear", "Crane", "Deer", "Finch", "Gecko", "Heron", "Koala", "Lynx", "Moose", "Panda", "Robin", "Seal")
_PLAIN_TRIES = 30


def dress(room: "Room", member: MemberRecord) -> None:
    """Gives a member the kind of name that the room asks for now. Its owner and its bots keep their own."""
    is_wanted = room.record.generated_names and not member.bot and member.player != room.record.owner
    if is_wanted and member.typed_name is None:
        room.roster.update(member, name=new_alias(room), typed_name=member.name)
    elif not room.record.generated_names and (typed := member.typed_name):
        names = (f"{typed} {number}" if number > 1 else typed for number in count(1))
        room.roster.update(member, name=next(name for name in names if not room.roster.named(name)), typed_name=None)


def named_for(room: "Room", member: MemberRecord) -> MemberRecord:
    """For someone who is about to be added, so that the typed name is never in the room, not even for a moment."""
    if room.record.generated_names and member.player != room.record.owner:
        earlier = room.record.playlist.entrants.get(member.player) if room.record.playlist else None
        alias = earlier.name if earlier and not room.roster.named(earlier.name) else new_alias(room)
        member.name, member.typed_name = alias, member.name
    return member


def new_alias(room: "Room") -> str:
    names = (
        f"{random.choice(_MOODS)} {random.choice(_ANIMALS)}" + f" {tries}" * (tries > _PLAIN_TRIES) for tries in count()
    )
    return next(name for name in names if not room.roster.named(name))
