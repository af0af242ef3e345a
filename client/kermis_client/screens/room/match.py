"""A match in a room: its countdown, its game's screen, and the sign over a pause."""

import math
from functools import partial

from textual.app import ComposeResult

from kermis_client.art.fairground import marquee_picture
from kermis_client.art.picture import Picture
from kermis_client.connection.clock import local_ms
from kermis_client.games import GAME_SCREENS, guide_to
from kermis_client.games.game_screen import GameScreen, Moment
from kermis_client.pacer import USUAL_FRAME_SECONDS, Pacer, is_terminal_behind
from kermis_client.screens.room import host_menu
from kermis_client.screens.room.how_to import how_to
from kermis_client.screens.room.panel import Panel
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests
from kermis_protocol.updates import Match, Room

_ANSWER_MS = 80
_PRACTICE = "A practice round: it counts for nothing."
_HIDDEN = ("HUSH!", "The match is on. Its standings are hidden until the end.")


def _count(countdown_ms: int) -> str:
    return str(min(999, math.ceil(countdown_ms / 1000)) or "GO!")


class Countdown(Panel):
    """Before a match has a view."""

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._scene = Scene(self._paint)

    def compose(self) -> ComposeResult:
        yield from (self._scene, Line(how_to(self._room), classes="how-to"))

    def on_mount(self) -> None:
        self.set_interval(0.1, self._scene.repaint)

    @property
    def help_text(self) -> str:
        return GAME_SCREENS[self._room.game].name_keys(guide_to(self._room).instructions)

    def show(self, room: Room) -> None:
        self._room = room

    def _paint(self, width: int, height: int) -> Picture:
        room, left_ms = self._room, self.state.countdown_ms
        beat = left_ms // 250 if self.page.visit.profile.preferences.animations else 0
        word = "PAUSED" if room.phase == "paused" else _count(left_ms)
        return marquee_picture(
            width, height, beat, word, room.note or (_PRACTICE if room.practice else guide_to(room).summary)
        )


class MatchPanel(Panel, can_focus=False):
    BLANK = True  # the game's screen covers it

    def __init__(self, room: Room, match: Match, speaker: Speaker, *, is_projected: bool = False) -> None:
        super().__init__()
        self._is_projected = is_projected
        self._room = room
        self._members = {member.player: member for member in room.members}
        self._game = GAME_SCREENS[match.game].for_match(match, speaker)
        self._sign = Scene(self._paint_sign, classes="sign")
        self._sign.display = False
        self._sign_words = ("", "")
        self._me: str | None = None
        self._moved_at = -math.inf

    def compose(self) -> ComposeResult:
        yield from (self._game, self._sign)

    def on_mount(self) -> None:
        Pacer(self._game.FRAME_SECONDS).start(self, self._tick)

    @property
    def help_text(self) -> str:
        return self._game.name_keys(guide_to(self._game.match).instructions)

    def take_focus(self) -> None:
        self.screen.set_focus(self._game)

    def show(self, room: Room) -> None:
        """In a smooth game a view can wait for the next frame, unless it may be the answer to a move."""
        can_wait = self._game.FRAME_SECONDS < USUAL_FRAME_SECONDS and local_ms() > self._moved_at + _ANSWER_MS
        if room is not self._room:
            self._room, self._members = room, {member.player: member for member in room.members}
        if not (can_wait or is_terminal_behind(self.app)):
            self._tick()

    def on_game_screen_moved(self, event: GameScreen.Moved) -> None:
        self._moved_at = local_ms()
        self.page.send(
            requests.Play(move=event.move.model_dump(), seat=None if self._me == self.state.player else self._me)
        )

    def on_game_screen_commanded(self, event: GameScreen.Commanded) -> None:
        self.page.send(requests.Command(command=event.command))

    def on_game_screen_pointed(self, event: GameScreen.Pointed) -> None:
        self.page.send(requests.Point(x=event.x, y=event.y))

    def on_game_screen_stop_wanted(self) -> None:
        self.page.kermis.attempt(partial(host_menu.stop, self.page))

    def on_game_screen_games_wanted(self) -> None:
        """The games are the host's to choose. For anyone else, they are in the list of rooms."""
        may_choose = self.state.may(requests.Stop) or self.state.may(requests.Configure)
        self.page.kermis.attempt(partial(host_menu.change_game, self.page) if may_choose else self.page.visit.leave)

    def on_game_screen_your_turn(self) -> None:
        if self.page.visit.profile.preferences.bell:
            self.app.bell()

    def _tick(self) -> None:
        if not self.is_attached:
            return
        state, room = self.state, self._room
        if state.view is None or state.match is None or state.match.match != self._game.match.match:
            return
        self._game.match = state.match  # it gains a seat with each latecomer
        guests = [member.player for member in room.members if member.keyboard == state.player]
        mover = self._game.mover(state.view)
        self._me = mover if mover in guests else state.player if state.is_seated else None
        moment = Moment(
            state.view,
            state.now,
            self._me,
            can_move=self._me is not None and state.may(requests.Play) and self.page.visit.is_connected,
            members=self._members,
            animated=self.page.visit.profile.preferences.animations,
            may_stop=state.may(requests.Stop),
            may_command=state.may(requests.Command) and room.phase == "playing" and not self._is_projected,
            is_projected=self._is_projected,
            cursors=state.cursors,
            shared=guests and [state.player, *guests],
            hides_standings=room.standings_withheld,
            aside=state.aside,
        )
        self._game.show(moment)
        has_nothing_to_see = room.standings_withheld and self._me is None and not self._game.SHOWS_MORE_THAN_STANDINGS
        self._sign.set_class(self._game.HIDDEN_IN_PAUSE or has_nothing_to_see, "whole")
        words = {
            "playing": _HIDDEN if has_nothing_to_see else ("", ""),
            "paused": ("PAUSED", room.note or "The host has paused the match."),
            "countdown": (_count(state.countdown_ms), room.note or "Play is about to go on."),
        }.get(room.phase, ("", ""))
        if words != self._sign_words:
            self._sign_words = words
            self._sign.display = bool(words[0])
            self._sign.repaint()

    def _paint_sign(self, width: int, height: int) -> Picture:
        return marquee_picture(width, height, 0, *self._sign_words)
