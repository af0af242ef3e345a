"""A room on a projector: no controls, large type, and always the way in."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from textual.app import ComposeResult

from kermis_client.art.ceremony import Prize, prize_picture
from kermis_client.art.league_table import table_picture
from kermis_client.art.picture import Picture
from kermis_client.art.podium import CONFETTI_MS, Ranked, podium_picture, sky_over_podium
from kermis_client.art.welcome import for_browsers, welcome_picture
from kermis_client.art.words import write_words
from kermis_client.connection.clock import local_ms
from kermis_client.games import guide_to
from kermis_client.screens.room.how_to import how_to
from kermis_client.screens.room.page import RoomPage
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.people import figures, leaders, prizes, ranking_of
from kermis_client.screens.room.playlist_table import programme, verdict
from kermis_client.screens.room.stage import Wanted
from kermis_client.screens.room.ticker import Ticker
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol.updates import Room

_FRAME_SECONDS = 0.12
_SLIDE_MS = 5000
_GREETING_MS = 2500
_still_table = lru_cache(maxsize=1)(table_picture)

Slide = Callable[[int, int, int | None], Picture]
"""Given the size, and its own age unless animations are off."""


def _has_table(room: Room) -> bool:
    return room.playlist is not None and room.playlist.played > 0 and not room.playlist.is_secret


def _is_invitation(room: Room) -> bool:
    return room.phase == "lobby" and not (_has_table(room) or room.voting)


class ProjectorPage(RoomPage):
    """`kermis watch --projector`. Only Ctrl+Q works, so that a stray key cannot spoil the show."""

    IS_PROJECTOR = True

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._ticker = Ticker(code)

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._holder, self._ticker)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False

    def show_state(self) -> None:
        super().show_state()
        visit = self.visit
        self.set_class(visit.state.room is not None and _is_invitation(visit.state.room), "inviting")
        self.set_class(visit.invitation.address is not None, "scannable")
        way_in = f"Join at {for_browsers(visit.invitation.address or visit.shared_address)}"
        self._ticker.show(visit.state, way_in, is_still=not visit.profile.preferences.animations)

    def _wanted_panel(self, room: Room) -> Wanted:
        panel_key, make_panel = super()._wanted_panel(room)
        return panel_key, partial(_Poster, room) if panel_key.kind in ("lobby", "playlist", "results") else make_panel


class _Poster(Panel, can_focus=False):
    """The invitation, or in turn a podium, its table and each award."""

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._began, self._greets_until = local_ms(), 0.0
        self._slides: list[Slide] = []
        self._scene = Scene(self._paint)
        self._headline, self._how_to = Line(classes="headline"), Line(how_to(room), classes="how-to")

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._headline, self._how_to)

    def on_mount(self) -> None:
        self.set_interval(_FRAME_SECONDS, self._tick)

    def show(self, room: Room) -> None:
        if len(room.seated) > len(self._room.seated):
            self._greets_until = local_ms() + _GREETING_MS
        self._room, playlist = room, room.playlist
        self._how_to.set(how_to(room))
        self._how_to.display = room.phase == "lobby" and not (playlist and playlist.is_over)
        if room.phase != "lobby":
            self._headline.set("That was practice: it counts for nothing." if room.practice else "That was the match.")
        elif playlist:
            self._headline.set(verdict(playlist) if playlist.is_over else programme(playlist))
        else:
            self._headline.set(f"In a terminal, type: kermis join {self.page.visit.shared_address} {room.code}")
        self._slides = self._line_up()
        self._scene.repaint()

    def _line_up(self) -> list[Slide]:
        room, playlist, result = self._room, self._room.playlist, self.state.result
        if room.phase == "finished" and result:
            ranking = ranking_of(result.standings, "%" if guide_to(self.state.match or room).is_marked else "")
            if result.withheld or not ranking:
                return [partial(_table, "The marks are in", ranking)]
            podium, table = partial(_podium, ranking), partial(_table, "Result", ranking)
            return [podium, table, *(partial(_prize, each) for each in prizes(result.awards, result.standings))]
        if playlist is None or not _has_table(room):
            return [self._welcome]
        if not playlist.is_over:
            return [partial(_table, f"After game {playlist.played}", leaders(playlist))]
        podium, table = partial(_podium, leaders(playlist)), partial(_table, "The evening", leaders(playlist))
        return [podium, table, *(partial(_prize, each) for each in prizes(playlist.awards, playlist.table))]

    def _tick(self) -> None:
        if len(self._slides) > 1 or local_ms() < self._greets_until + 1000:
            self._scene.repaint()

    def _paint(self, width: int, height: int) -> Picture | None:
        if not self._slides:
            return None
        number, age_ms = divmod(round(local_ms() - self._began), _SLIDE_MS)
        is_animated = self.page.visit.profile.preferences.animations
        return self._slides[number % len(self._slides)](width, height, age_ms if is_animated else None)

    def _welcome(self, width: int, height: int, age_ms: int | None) -> Picture:
        visit, is_greeting = self.page.visit, age_ms is not None and local_ms() < self._greets_until
        hop = round(4 * abs(math.sin(local_ms() / 160))) if is_greeting else 0
        address = visit.invitation.address or visit.shared_address
        return welcome_picture(width, height, address, self._room.code, figures(self._room.seated), hop)


def _podium(ranking: list[Ranked], width: int, height: int, age_ms: int | None) -> Picture:
    picture = podium_picture(width, height, ranking, CONFETTI_MS + 100 if age_ms is None else age_ms)
    if len(winners := [each for each in ranking if each.place == 1]) == 1 and len(ranking) > 1:
        words = f"{winners[0].name} win{'' if winners[0].is_team else 's'}!"
        write_words(picture, words, winners[0].colour, sky_over_podium(picture))
    return picture


def _table(heading: str, ranking: list[Ranked], width: int, height: int, age_ms: int | None) -> Picture:
    return _still_table(width, height, heading, tuple(ranking))


def _prize(prize: Prize, width: int, height: int, age_ms: int | None) -> Picture:
    return prize_picture(width, height, prize, age_ms)
