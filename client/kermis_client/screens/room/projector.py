"""A room on a projector: no controls, large type, and always the way in."""

from collections.abc import Callable
from functools import partial

from PIL import Image
from textual.app import ComposeResult

from kermis_client.art.large_type import for_browsers, invitation_picture, scan_picture, table_picture, write_large
from kermis_client.art.palette import CREAM, GOLD, NIGHT
from kermis_client.art.picture import Picture
from kermis_client.art.podium import CONFETTI_MS, podium_picture
from kermis_client.connection.clock import local_ms
from kermis_client.games import guide_to
from kermis_client.screens.room.how_to import how_to
from kermis_client.screens.room.match import MatchPanel
from kermis_client.screens.room.page import RoomPage
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.playlist_table import leaders, programme, verdict
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol.playlist import TEAMS
from kermis_protocol.updates import Room

_PODIUM_MS = 7000


def _has_table(room: Room) -> bool:
    return room.playlist is not None and room.playlist.played > 0 and not room.playlist.is_secret


class ProjectorPage(RoomPage):
    """`kermis watch --projector`. Only Ctrl+Q works, so that a stray key cannot spoil the show."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._banner = Scene(self._paint_banner, classes="way-in tall-only")
        self._banner_address = ""

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._banner, self._holder)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False

    def show_state(self) -> None:
        super().show_state()
        self.set_class(self._panel_key[0] == "poster" and _Poster.is_invitation(self.visit.state.room), "inviting")
        self.set_class(self.visit.invitation.address is not None, "scannable")
        if self._address != self._banner_address:
            self._banner_address = self._address
            self._banner.repaint()

    @property
    def _address(self) -> str:
        address = self.visit.invitation.address
        return for_browsers(address) if address else self.visit.shared_address

    def _wanted_panel(self, room: Room) -> tuple[tuple[str, str], Callable[[], Panel]]:
        panel_key, make_panel = super()._wanted_panel(room)
        if panel_key[0] in ("lobby", "playlist", "results"):
            return ("poster", str(panel_key)), partial(_Poster, room)
        if panel_key[0] == "match" and (match := self.visit.state.match):
            return panel_key, partial(MatchPanel, room, match, self.kermis.speaker, is_projected=True)
        return panel_key, make_panel

    def _paint_banner(self, width: int, height: int) -> Picture:
        picture = Picture(Image.new("RGB", (width, height), NIGHT))
        write_large(picture, self._address, CREAM, (width * 0.38, height / 2), (width * 0.74, height))
        write_large(picture, self.code, GOLD, (width * 0.87, height / 2), (width * 0.24, height))
        return picture


class _Poster(Panel, can_focus=False):
    """Whatever is not a match: the invitation, a podium and then its standings, or the playlist's table."""

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._began = local_ms()
        self._scene = Scene(self._paint)
        self._headline, self._how_to = Line(classes="headline"), Line(how_to(room), classes="how-to")

    @staticmethod
    def is_invitation(room: Room | None) -> bool:
        return room is not None and room.phase == "lobby" and not _has_table(room)

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._headline, self._how_to)

    def on_mount(self) -> None:
        if not self.is_invitation(self._room):
            self.set_interval(0.15, self._scene.repaint)

    def show(self, room: Room) -> None:
        self._room, playlist = room, room.playlist
        self._how_to.set(how_to(room))
        self._how_to.display = room.phase == "lobby" and not (playlist and playlist.is_over)
        if room.phase != "lobby":
            self._headline.set("That was practice: it counts for nothing." if room.practice else "That was the match.")
        elif playlist:
            self._headline.set(verdict(playlist) if playlist.is_over else programme(playlist))
        else:
            self._headline.set(f"In a terminal, type: kermis join {self.page.visit.shared_address} {room.code}")
        self._scene.repaint()

    def _paint(self, width: int, height: int) -> Picture:
        room, playlist, result = self._room, self._room.playlist, self.state.result
        age_ms = round(local_ms() - self._began)
        if room.phase == "finished" and result:
            podium, heading = result.standings, "The marks are in" if result.withheld else "Result"
            guide = guide_to(self.state.match or room)
            rows = [(standing.place, standing.name, guide.score(standing.score)) for standing in result.standings]
        elif playlist and _has_table(room):
            podium, heading = leaders(playlist) * playlist.is_over, f"After game {playlist.played}"
            rows = [(row.place, TEAMS[row.team], f"{row.points:g}") for row in playlist.team_table]
            rows = rows or [(row.place, row.name, str(row.points)) for row in playlist.table]
        else:
            names = [member.name for member in room.seated]
            if address := self.page.visit.invitation.address:
                return scan_picture(width, height, address, room.code, names)
            return invitation_picture(width, height, self.page.visit.shared_address, room.code, names)
        if not podium or age_ms // _PODIUM_MS % 2:
            return table_picture(width, height, heading, rows)
        is_animated = self.page.visit.profile.preferences.animations
        picture = podium_picture(width, height, podium, age_ms % _PODIUM_MS if is_animated else CONFETTI_MS + 100)
        if height >= 60 and [leader.place for leader in podium[:2]] != [1, 1]:
            write_large(picture, podium[0].name, GOLD, (width / 2, height * 0.2), (width - 4, height * 0.2))
        return picture
