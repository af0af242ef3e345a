"""The vote on the next game: every screen's panel until the host has chosen."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.crowd import Figure, crowd_picture
from kermis_client.art.palette import PINK
from kermis_client.games import GAME_SCREENS
from kermis_client.page import Page
from kermis_client.screens.game_picker import GamePicker, choose_game
from kermis_client.screens.room import host_menu
from kermis_client.screens.room.inviting import InvitationCard, InvitationLine, arrivals, show_way_in
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.party_keys import PartyKeys
from kermis_client.screens.room.people import figures
from kermis_client.screens.room.playlist_editor import choose_playlist
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests
from kermis_protocol.updates import Room


async def ask_for_vote(page: Page) -> None:
    """From the lobby or the results, where no vote has been called."""
    if game := await choose_game(page, "Vote for the next game", with_votes=True):
        await _cast(page, game)


async def _cast(page: Page, game: str) -> None:
    """A second vote for the same game takes the first back."""
    state = page.visit.state
    has_voted = state.room is not None and state.player in state.room.votes.get(game, ())
    await page.visit.request(requests.Vote(game=None if has_voted else game))


class Voting(Panel, can_focus=False):
    HELP = (
        "Everyone votes for a game with the arrows and <enter>, or with a click, and the host chooses. The host's "
        "<enter> opens that game's lobby, with its options and bots, and <s> starts it at once. <l> lines up a "
        "whole evening instead."
    )
    KEY_SCOPE = "vote"
    BINDINGS = [
        key("enter", "choose", "Choose"),
        key("enter", "cast", "Vote"),
        key("s", "start", "Start"),
        key("l", "playlist", "Playlist"),
        key("v", "cast_too", "Vote"),
        key("w", "sit_down", "Take a seat"),
    ]

    def __init__(self, room: Room, *, is_projected: bool = False) -> None:
        super().__init__()
        self._room = room
        self._is_projected = is_projected
        self._picker = GamePicker(list(GAME_SCREENS), room.game, is_projected=is_projected)
        self._people: list[Figure] = []
        self._crowd = Scene(lambda width, height: crowd_picture(width, height, self._people), classes="tall-only crowd")
        self._advice, self._party_keys = Line(classes="advice"), PartyKeys()
        self._buttons = {
            "choose": ActionButton("<enter>  Choose", "choose"),
            "cast": ActionButton("<enter>  Vote", "cast"),
            "start": ActionButton("<s>  Start!", "start"),
            "playlist": ActionButton("<l>  Playlist", "playlist", classes="quiet"),
            "sit_down": ActionButton("<w>  Take a seat", "sit_down"),
        }

    def compose(self) -> ComposeResult:
        yield from (InvitationCard(), InvitationLine(), self._picker, self._crowd, self._advice)
        if not self._is_projected:
            yield Horizontal(*self._buttons.values(), classes="buttons")
            yield self._party_keys

    def on_resize(self) -> None:
        show_way_in(self, self._room.code, insists_on_card=self._is_projected)

    def take_focus(self) -> None:
        self.screen.set_focus(self._picker)

    def show(self, room: Room) -> None:
        self._room = room
        self._picker.show(self.state)
        self.on_resize()
        if (people := figures(room.seated)) != self._people:
            self._people = people
            self._crowd.repaint()
        what_to_check = self.page.visit.invitation.what_to_check if self.state.is_host else ""
        self._advice.set(Content.styled(what_to_check, PINK) if what_to_check else arrivals(room, most_names=6))
        if not self._is_projected:
            self._party_keys.show(room)
            self.show_offered(self._buttons)

    def offers(self) -> dict[str, bool]:
        may = self.state.may
        chooses = may(requests.Configure)
        return {
            "choose": chooses,
            "cast": may(requests.Vote) and not chooses,
            "cast_too": may(requests.Vote) and chooses,
            "start": chooses or may(requests.Start),
            "playlist": may(requests.SetPlaylist),
            "sit_down": may(requests.SetRole) and not may(requests.Vote),
        }

    def on_game_picker_clicked(self) -> None:
        if self.offers()["choose"]:
            self.action_choose()
        elif self.offers()["cast"]:
            self.action_cast()

    def action_choose(self) -> None:
        self.page.kermis.attempt(partial(host_menu.set_game, self.page, self._picker.current))

    def action_cast(self) -> None:
        self.page.kermis.attempt(partial(_cast, self.page, self._picker.current))

    def action_cast_too(self) -> None:
        self.action_cast()

    def action_start(self) -> None:
        """If the game cannot start yet, its lobby says why. A stand-in can only start the game that the room has."""
        page, game = self.page, self._picker.current

        async def start() -> None:
            if game != self._room.game or page.visit.state.may(requests.Configure):
                await host_menu.set_game(page, game)
            await host_menu.start(page)

        page.kermis.attempt(start)

    def action_playlist(self) -> None:
        self.page.kermis.attempt(partial(choose_playlist, self.page, self._room.playlist))

    def action_sit_down(self) -> None:
        self.page.send(requests.SetRole(role="player"))
