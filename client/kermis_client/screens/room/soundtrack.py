"""Which tune a room's screen plays."""

from kermis_client.connection import State
from kermis_client.games import GAME_SCREENS
from kermis_client.sound.scores import LOBBY_TUNE


def tune_for(state: State, panel: str, *, is_projector: bool) -> str | None:
    """A big screen plays for the whole room, and in a lesson thirty laptops must not all play the lobby's tune."""
    room = state.room
    if room is None or room.game not in GAME_SCREENS or panel == "finale" or (room.has_big_screen and not is_projector):
        return None
    is_pupil = (room.class_id is not None or state.is_classroom) and not (state.is_host or is_projector)
    lobby_tune = None if is_pupil else LOBBY_TUNE
    if panel == "vote" or (panel == "playlist" and room.playlist and room.playlist.is_over):
        return lobby_tune
    return GAME_SCREENS[room.game].MUSIC or (lobby_tune if panel in ("lobby", "playlist") else None)
