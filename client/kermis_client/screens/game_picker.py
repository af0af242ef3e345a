"""Choosing a game by its poster."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message

from kermis_client.art.palette import GOLD, HAZE
from kermis_client.art.picture import Picture
from kermis_client.art.poster_wall import Bill, columns_for, frames, wall_picture
from kermis_client.connection import State
from kermis_client.games import GAME_SCREENS
from kermis_client.page import Page
from kermis_client.widgets.dialogs import Dialog
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests, updates
from kermis_protocol.games import SPECS


class GamePicker(Vertical, can_focus=True):
    """The posters with the room's votes on them, and a line about the one under the cursor."""

    BINDINGS = [
        key("left", "move(-1)", "Previous game", show=False),
        key("right", "move(1)", "Next game", show=False),
        key("up,down", "other_row", "The other row", show=False),
    ]

    class Clicked(Message):
        pass

    def __init__(self, games: Sequence[str], first: str | None, *, is_projected: bool = False) -> None:
        super().__init__()
        self._games = list(games)
        self.current = first if first in self._games else self._games[0]
        self._is_projected = is_projected
        self._bills: list[Bill] = []
        self._scene, self._about = Scene(self._paint), Line(classes="about")
        self._about.display = not is_projected

    def compose(self) -> ComposeResult:
        yield from (self._scene, self._about)

    def on_mount(self) -> None:
        self._point_at(self.current)

    def show(self, state: State | None) -> None:
        """Without `state` there are no votes."""
        room = state.room if state else None
        looks = {member.player: member.look for member in room.members} if room else {}
        bills = []
        for game in self._games:
            voters = room.votes.get(game, []) if room else []
            is_mine = state is not None and state.player in voters
            bills.append(Bill(SPECS[game].title, GAME_SCREENS[game].poster, [looks.get(v) for v in voters], is_mine))
        if bills != self._bills:
            self._bills = bills
            self._scene.repaint()

    def action_move(self, step: int) -> None:
        self._point_at(self._games[(self._games.index(self.current) + step) % len(self._games)])

    def action_other_row(self) -> None:
        index, columns = self._games.index(self.current), columns_for(len(self._games))
        self._point_at(self._games[min(len(self._games) - 1, (index + columns) % (2 * columns))])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (game := self._game_at(event)) and game != self.current:
            self._point_at(game)

    def on_click(self, event: events.Click) -> None:
        if game := self._game_at(event):
            self._point_at(game)
            self.post_message(self.Clicked())

    def _game_at(self, event: events.MouseEvent) -> str | None:
        x, row = event.screen_offset - self._scene.region.offset
        boxes = frames(self._scene.size.width, 2 * self._scene.size.height, len(self._games))
        return next((game for game, box in zip(self._games, boxes, strict=True) if box.holds(x, 2 * row)), None)

    def _point_at(self, game: str) -> None:
        self.current, spec = game, SPECS[game]
        needs = f"  For {spec.min_seats} or more." if spec.min_seats > 1 else ""
        self._about.set(Content.assemble((f"{spec.title}: ", f"bold {GOLD}"), spec.summary, (needs, HAZE)))
        self._scene.repaint()

    def _paint(self, width: int, height: int) -> Picture:
        cursor = None if self._is_projected else self._games.index(self.current)
        return wall_picture(width, height, self._bills, cursor, is_grand=self._is_projected)


class _GameChoice(Dialog[str]):
    BINDINGS = [key("enter", "choose", "Choose")]

    def __init__(self, heading: str, picker: GamePicker, state: State | None) -> None:
        super().__init__(heading)
        self.add_class("whole")
        self._picker, self._state = picker, state

    def body(self) -> ComposeResult:
        yield self._picker

    def on_mount(self) -> None:
        self.show_state()

    def show_state(self) -> None:
        self._picker.show(self._state)

    def on_game_picker_clicked(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.action_answer(self._picker.current)


async def choose_game(page: Page, heading: str = "Which game?", *, with_votes: bool = False) -> str | None:
    """Of those that both the server and this client have. With votes, the cursor begins on the favourite."""
    status, state = await page.visit.request(requests.AskStatus()), page.visit.state
    games = [name for name in SPECS if isinstance(status, updates.Status) and name in status.games]
    if not games:
        page.kermis.flash("This server has no game that your Kermis knows. Update it.")
        return None
    room = state.room if with_votes else None
    first = max(room.votes, key=lambda game: len(room.votes[game]), default=room.game) if room else None
    return await page.app.push_screen_wait(_GameChoice(heading, GamePicker(games, first), state if room else None))
