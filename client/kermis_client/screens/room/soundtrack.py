"""Which screens play for the room, and which tune."""

from kermis_client.connection import State
from kermis_client.games import GAME_SCREENS
from kermis_client.screens.room.panel import PanelKind
from kermis_client.sound.scores import LOBBY_TUNE


def plays_for_the_room(state: State, *, is_projector: bool) -> bool:
    """A big screen plays for everybody, and in a lesson thirty laptops must not all drum or play the lobby's tune."""
    room = state.room
    if is_projector or room is None:
        return is_projector
    return not room.has_big_screen and (state.is_host or not (room.class_id or state.is_classroom))


def tune_for(state: State, panel: PanelKind, *, is_projector: bool) -> str | None:
    room = state.room
    if room is None or room.game not in GAME_SCREENS or panel == "finale" or (room.has_big_screen and not is_projector):
        return None
    lobby_tune = LOBBY_TUNE if plays_for_the_room(state, is_projector=is_projector) else None
    if panel == "vote" or (panel == "playlist" and room.playlist and room.playlist.is_over):
        return lobby_tune
    return GAME_SCREENS[room.game].MUSIC or (lobby_tune if panel in ("lobby", "playlist") else None)
