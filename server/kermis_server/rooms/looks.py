"""Who has which character and colour in a room. A colour is one player's own, while there are enough."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cache

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.looks import CHARACTERS, COLOURS, Look
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import Entrant, MemberRecord

_shared_look = cache(Look)


def hand_out(state: RoomState, picked_before: Callable[[str], Look | None]) -> None:
    """To each who wants to play and has none: the one that they had in this playlist, or picked in an earlier room."""
    entrants = _entrants(state)
    for member in state.roster.seated + state.roster.waiting:
        if member.look is None:
            wish = entrants[member.player].look if member.player in entrants else None
            if wish is None and not state.record.generated_names:  # or a look would tell who is behind a name
                wish = picked_before(member.player)
            _dress(state, member, wish)


def pick(state: RoomState, member: MemberRecord, look: Look) -> None:
    """A bot gives way. Raises `Refusal` if a person has it."""
    bots = [other for other in state.roster.seated + state.roster.waiting if other.bot]
    former_bots = (player for player, entrant in _entrants(state).items() if entrant.is_bot)
    people = _worn(state, but={member.player, *(bot.player for bot in bots), *former_bots})
    if not _is_free(look, people.values()) and not _keeps_colour(member, look, people.values()):
        raise Refusal(
            ErrorCode.LOOK_TAKEN, f"Someone else is {look.colour} already. Pick another colour.", field="colour"
        )
    state.roster.update(member, look=look)
    for bot in bots:
        if bot.look and bot.look.colour == look.colour:
            _dress(state, bot, bot.look)


def restore_look(state: RoomState, member: MemberRecord) -> None:
    """For a spectator who wants to play again, and whose colour may have gone to someone else meanwhile."""
    if member.look:
        _dress(state, member, member.look)


def take_all_away(state: RoomState) -> None:
    """With names that are generated from now on, so that no look tells who is behind one."""
    for entrant in _entrants(state).values():
        entrant.look = None
    for member in [member for member in state.roster if member.look]:
        state.roster.update(member, look=None)


def _entrants(state: RoomState) -> dict[str, Entrant]:
    return state.record.playlist.entrants if state.record.playlist else {}


def _dress(state: RoomState, member: MemberRecord, wish: Look | None) -> None:
    worn = _worn(state, but={member.player}).values()
    state.roster.update(member, look=wish if wish and _is_free(wish, worn) else _rarest(worn, wish))


def _worn(state: RoomState, but: Collection[str]) -> dict[str, Look]:
    """Also by those who have left a playlist, since they are still in its table."""
    looks = {player: entrant.look for player, entrant in _entrants(state).items()}
    looks |= {member.player: member.look for member in state.roster.seated + state.roster.waiting}
    return {player: look for player, look in looks.items() if look and player not in but}


def _is_free(look: Look, worn: Collection[Look]) -> bool:
    colours = {other.colour for other in worn}
    return look not in worn and (look.colour not in colours or len(colours) >= len(COLOURS))


def _keeps_colour(member: MemberRecord, look: Look, worn: Collection[Look]) -> bool:
    """One that has been shared since the room was fuller."""
    return member.look is not None and member.look.colour == look.colour and look not in worn


def _rarest(worn: Collection[Look], wish: Look | None) -> Look:
    colours, characters = Counter(look.colour for look in worn), Counter(look.character for look in worn)
    colour = min(COLOURS, key=colours.__getitem__)
    taken = {look.character for look in worn if look.colour == colour}
    wished = wish.character if wish else None
    return _shared_look(
        character=min(CHARACTERS, key=lambda c: (c in taken, c != wished, characters[c])), colour=colour
    )
