"""Choosing other keys."""

from collections.abc import Iterator
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from kermis_client.art.palette import GOLD
from kermis_client.games import GAME_SCREENS
from kermis_client.keymap import RESERVED, rebound
from kermis_client.page import Page
from kermis_client.screens.room.lobby import Lobby
from kermis_client.screens.room.page import RoomPage
from kermis_client.screens.room.playlist_table import PlaylistTable
from kermis_client.screens.room.results import Results
from kermis_client.screens.room.voting import Voting
from kermis_client.widgets.dialogs import Dialog
from kermis_client.widgets.keys import key, key_label
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.games import game_title

_PLACES: dict[str, type[Widget]] = {
    **{game_title(game): screen for game, screen in GAME_SCREENS.items()},
    "Any room": RoomPage,
    "Lobby": Lobby,
    "Vote": Voting,
    "Playlist": PlaylistTable,
    "End screen": Results,
}


class _Capture(Dialog[str]):
    def body(self) -> ComposeResult:
        yield from ()

    def on_key(self, event: events.Key) -> None:
        if event.key not in RESERVED:
            event.stop()
            self.action_answer(event.key.lower())


class KeysPage(Page):
    HELP = (
        "Choose a row, and press the key that you want for it. If something else in that place has that key, the "
        "two swap. Buttons, instructions and the bar at the bottom of each screen then name your keys. The usual "
        "ones still work, unless you have given them away."
    )
    BINDINGS = [key("x", "reset", "All back to normal")]

    def __init__(self) -> None:
        super().__init__()
        self._listing = Listing({"Where": 14, "What": 0, "Key": 20}, classes="sheet")

    def body(self) -> ComposeResult:
        yield from (TitleBar("Keys"), self._listing, Skyline())

    def show_state(self) -> None:
        keymap, rows = self.visit.profile.preferences.keys, {}
        for place, scope, usual, description in _controls():
            own = keymap.get(scope, {}).get(usual, usual)
            label = Content.styled(key_label(own), f"bold {GOLD}") + f"  (was {key_label(usual)})" * (own != usual)
            rows[f"{scope} {usual}"] = [Content(place), Content(description), label]
        self._listing.show(rows)

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self.kermis.attempt(partial(self._rebind, *event.row.split()))

    def action_reset(self) -> None:
        self.visit.profile.change(keys={})
        self.show_state()

    async def _rebind(self, scope: str, usual: str) -> None:
        if not (own := await self.app.push_screen_wait(_Capture("Press the new key"))):
            return
        keymap = self.visit.profile.preferences.keys
        keys = {each: each for _, its, each, _ in _controls() if its == scope} | keymap.get(scope, {})
        for place, its, each, description in _controls():
            shares_a_screen = (its == RoomPage.KEY_SCOPE) != (scope == RoomPage.KEY_SCOPE)
            if shares_a_screen and own != usual and keymap.get(its, {}).get(each, each) == own:
                self.kermis.flash(f"{key_label(own)} is taken by {description} ({place}). Move that first.")
                return
        self.visit.profile.change(keys=keymap | {scope: rebound(keys, usual, own)})
        self.show_state()


def _controls() -> Iterator[tuple[str, str, str, str]]:
    """Place, scope, usual key and description. Of two actions on one key, the first stands for both."""
    for place, widget in _PLACES.items():
        bindings = [binding for binding in widget.BINDINGS if isinstance(binding, Binding) and binding.description]
        firsts = {binding.key.split(",")[0]: binding for binding in reversed(bindings)}
        for binding in bindings:
            if firsts[usual := binding.key.split(",")[0]] is binding and usual not in RESERVED:
                yield place, getattr(widget, "KEY_SCOPE", ""), usual, binding.description
