"""What a room's title bar says."""

from kermis_client.connection import State
from kermis_protocol.games import game_title
from kermis_protocol.updates import Room


def heading(room: Room, state: State) -> str:
    marks = {
        "practice": room.practice,
        "you stand in": room.stand_in and state.is_host,
        "you play next": state.player in room.waiting and not room.needs_name,
        f"{room.spectators} watching": room.spectators > 0,
        "display on" if room.display_ready else "display unplugged": room.display is not None,
        "locked": room.locked,
        "unlisted": room.unlisted and not room.class_id,
        "password": room.has_password,
    }
    names = filter(None, [room.class_name, room.title or game_title(room.game)])
    return " · ".join([*names, *(mark for mark, holds in marks.items() if holds)])
