"""The end of an evening, in step with every other screen in the room."""

from textual.app import ComposeResult
from textual.message import Message

from kermis_client.art.ceremony import ceremony_picture
from kermis_client.art.picture import Picture
from kermis_client.connection import State
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.people import ceremony_of, leaders
from kermis_client.screens.room.soundtrack import plays_for_the_room
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol.finale import FinaleStep, finale_step
from kermis_protocol.playlist import Playlist
from kermis_protocol.updates import Room

_FRAME_SECONDS = 0.08
_EFFECTS = {"opening": "check", "award": "coin", "drum_roll": "drum_roll", "reveal": "fanfare"}
_LATEST_CUE_MS = 600
"""A screen that comes in later than this keeps quiet until the next step, or it would drum through a reveal."""


def finale_is_on(state: State) -> bool:
    playlist, age_ms = state.room.playlist if state.room else None, state.finale_ms
    if playlist is None or age_ms is None or not playlist.is_over or playlist.is_secret:
        return False
    return finale_step(age_ms, len(playlist.awards), len(leaders(playlist))).kind != "over"


class Finale(Panel):
    HELP = "First the awards, and then third, second and first. Skipping it changes only your own screen."
    BINDINGS = [key("enter", "skip", "Skip to the table")]

    class Skipped(Message):
        pass

    def __init__(self, playlist: Playlist, *, is_projected: bool = False) -> None:
        super().__init__()
        self._is_projected = is_projected
        self._ceremony = ceremony_of(playlist)
        self._step: FinaleStep | None = None
        self._age_ms: int | None = None
        self._scene, self._headline = Scene(self._paint), Line(classes="headline")

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._headline)

    def on_mount(self) -> None:
        self.set_interval(_FRAME_SECONDS, self._tick)

    def show(self, room: Room) -> None:
        self._tick()

    def action_skip(self) -> None:
        self.post_message(self.Skipped())

    def _tick(self) -> None:
        if not self.is_attached or (age_ms := self.state.finale_ms) is None:
            return
        step = finale_step(age_ms, len(self._ceremony.prizes), len(self._ceremony.ranking))
        if step.kind == "over":
            self.page.kermis.refresh_state()
            return
        age_ms -= step.began_ms
        is_new, self._step = step != self._step, step
        if is_new and age_ms < _LATEST_CUE_MS and plays_for_the_room(self.state, is_projector=self._is_projected):
            self.page.kermis.speaker.effect(_EFFECTS[step.kind])
        self._age_ms = age_ms if self.page.visit.profile.preferences.animations else None
        if is_new or self._age_ms is not None:
            self._headline.set(self._ceremony.announcement(step))
            self._scene.repaint()

    def _paint(self, width: int, height: int) -> Picture | None:
        return ceremony_picture(width, height, self._ceremony, self._step, self._age_ms) if self._step else None
