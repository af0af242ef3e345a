"""Which panel a room's screen shows: it follows from the room, and from what this player has put away."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from kermis_client.connection import State
from kermis_client.connection.clock import local_ms
from kermis_client.games import GAME_SCREENS
from kermis_client.screens.room.finale import Finale, finale_is_on
from kermis_client.screens.room.lobby import Lobby
from kermis_client.screens.room.match import Countdown, MatchPanel
from kermis_client.screens.room.name_picker import NamePicker
from kermis_client.screens.room.panel import Panel, PanelKind
from kermis_client.screens.room.playlist_table import PlaylistTable
from kermis_client.screens.room.results import Results
from kermis_client.screens.room.voting import Voting
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.line import Line
from kermis_protocol.updates import Room

_LAST_LOOK_MS = 2000
"""How long the final view stays before the standings come."""


class PanelKey(NamedTuple):
    """A panel stays for as long as its key does."""

    kind: PanelKind
    subject: str = ""


Wanted = tuple[PanelKey, Callable[[], Panel]]


class Notice(Panel):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield Line(self._text, classes="advice")

    def show(self, room: Room) -> None:
        pass


class Stage:
    def __init__(self, lasts: Callable[[float], bool], *, is_projected: bool) -> None:
        """`lasts` says whether a local time is still to come, and sees to it that this is asked again then."""
        self.dismissed_result = ""
        self.lobby_wanted_for: int | None = None
        """The game of the playlist whose lobby is shown in place of the table."""
        self.has_skipped_finale = False
        self._lasts = lasts
        self._is_projected = is_projected
        self._ended_at: float | None = None

    def wanted(self, state: State, room: Room, speaker: Speaker, shown: PanelKind) -> Wanted:
        match, result, is_projected = state.match, state.result, self._is_projected
        if room.game not in GAME_SCREENS:
            advice = "This room plays a game that your Kermis does not have. Update it."
            return PanelKey("unknown", room.game), partial(Notice, advice)
        if room.needs_name:
            return PanelKey("name", room.class_id or ""), partial(NamePicker, room)
        self.has_skipped_finale &= room.finale_ms is not None
        if room.playlist and finale_is_on(state) and not self.has_skipped_finale:
            return PanelKey("finale"), partial(Finale, room.playlist, is_projected=is_projected)
        if room.voting and room.phase == "lobby":
            return PanelKey("vote"), partial(Voting, room, is_projected=is_projected)
        is_over = self._is_past_the_last_look(room, shown)
        if result and _ends_on_title(state, room):
            self.dismissed_result = result.match
        if is_over and result and result.match != self.dismissed_result:
            return PanelKey("results", result.match), partial(Results, result, room.game)
        if is_over or room.phase == "lobby":
            return self._between_matches(room)
        if match and state.view:
            return PanelKey("match", match.match), partial(MatchPanel, room, match, speaker, is_projected=is_projected)
        return PanelKey("countdown", room.game), partial(Countdown, room)

    def _is_past_the_last_look(self, room: Room, shown: PanelKind) -> bool:
        if room.phase != "finished":
            self._ended_at = None
            return False
        if self._ended_at is None:
            self._ended_at = local_ms() if shown == "match" else -_LAST_LOOK_MS
        return not self._lasts(self._ended_at + _LAST_LOOK_MS)

    def _between_matches(self, room: Room) -> Wanted:
        if (playlist := room.playlist) and (playlist.is_over or playlist.played != self.lobby_wanted_for):
            subject = f"{room.game} {playlist.played} {playlist.teams}"
            return PanelKey("playlist", subject), partial(PlaylistTable, room, playlist)
        return PanelKey("lobby", f"{room.game} {room.class_id}"), partial(Lobby, room)


def _ends_on_title(state: State, room: Room) -> bool:
    is_own_match = state.is_seated and not room.playlist
    return is_own_match and state.view is not None and GAME_SCREENS[room.game].ends_on_title(state.view)
