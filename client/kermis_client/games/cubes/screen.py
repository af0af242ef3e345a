"""The target game's screen, put together."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, NIGHT, PINK
from kermis_client.art.picture import Caption, Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.cubes.aim import Aim
from kermis_client.games.cubes.drawing import (
    BURST_MS,
    CUBE_COLOUR,
    Burst,
    backdrop,
    cube_colour,
    draw_burst,
    draw_cube,
    draw_cursor,
    preview_picture,
)
from kermis_client.games.cubes.viewport import Viewport
from kermis_client.games.game_screen import GameScreen, Moment
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import OLDEST_FRAME_MS, CubesMove, CubesSettings, CubesSetup, CubesView
from kermis_protocol.updates import Match

_CURSOR_MS = 60
_COLUMNS_A_STEP = 40
"""An arrow key crosses the field in so many steps."""


class CubesScreen(GameScreen):
    INSTRUCTIONS = (
        "Click the cube, and the next appears at once, until time is up. Every second miss costs a point, so aim. "
        "With no mouse, the arrows move a crosshair and Space fires.\n\n"
        "In a sprint everyone gets the same cubes, each at their own pace. In a duel there is one cube for all, "
        "and the earliest click takes it, however slow that player's connection is."
    )
    HIDDEN_IN_PAUSE = True
    CONTROLS = {"aim": "Mouse, arrows", "click": "Click or Space"}
    KEY_SCOPE = "cubes"
    BINDINGS = [
        key("left", "nudge(-1, 0)", "Crosshair left", show=False),
        key("right", "nudge(1, 0)", "Crosshair right", show=False),
        key("up", "nudge(0, -1)", "Crosshair up", show=False),
        key("down", "nudge(0, 1)", "Crosshair down", show=False),
        key("space", "fire", "Fire"),
        key("h", "hide", "Hide or show the interface", show=False),
        key("s", "stop", "Stop", show=False),
        key("g", "games", "Back to the games", show=False),
    ]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._settings = read_game_data(CubesSettings, match.settings)
        self._aim = Aim(read_game_data(CubesSetup, match.setup).cubes)
        self._rivals, self._gauges = Line(classes="rivals interface"), Line(classes="gauges interface")
        self._coordinates = Line(classes="rivals interface")
        self._buttons = {
            "stop": ActionButton("S  Stop", "stop", classes="interface"),
            "games": ActionButton("G  Back", "games", classes="quiet interface"),
            "hide": ActionButton("H  Hide/show", "hide", classes="quiet"),
        }
        self._cell: tuple[int, int] | None = None
        self._told: tuple[tuple[int, int] | None, int] = (None, 0)
        self._bursts: list[Burst] = []

    @staticmethod
    def preview(settings: Any, width: int, height: int, now: int) -> Picture:
        return preview_picture(width, height, settings, now)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._rivals, self._gauges, classes="bar")
        yield self.scene
        yield Horizontal(self._coordinates, *self._buttons.values(), classes="bar")

    def draw(self, moment: Moment, before: Moment | None) -> None:
        offered = self.offers(moment)
        for action, button in self._buttons.items():
            button.display = offered.get(action, True)
        self.scene.repaint()
        self._show_text(moment)
        if moment.can_move and self._cell != self._told[0] and moment.now - self._told[1] >= _CURSOR_MS and self._cell:
            self._told = self._cell, moment.now
            self.post_message(self.Pointed(*self._viewport.aim(*self._cell, None)))

    def offers(self, moment: Moment) -> dict[str, bool]:
        can_move = moment.can_move
        return {"nudge": can_move, "fire": can_move, "stop": moment.may_stop, "games": self.speaker is not None}

    def action_nudge(self, across: int, down: int) -> None:
        width, height = self.scene.size
        column, row = self._cell or self._middle
        stride = max(1, width // _COLUMNS_A_STEP)
        self._cell = (
            max(0, min(width - 1, column + across * stride)),
            max(0, min(height - 1, row + down * max(1, stride // 2))),
        )
        if self.moment:
            self.show(self.moment)

    def action_fire(self) -> None:
        self._cell = self._cell or self._middle
        self._fire(self.last_key.time)

    def action_hide(self) -> None:
        self.toggle_class("bare")

    def action_stop(self) -> None:
        self.post_message(self.StopWanted())

    def action_games(self) -> None:
        self.post_message(self.GamesWanted())

    def on_resize(self) -> None:
        self._cell = None

    def on_mouse_move(self, event: events.MouseEvent) -> bool:
        if is_inside := self.scene.region.contains(*event.screen_offset):
            self._cell = self.cell_at(event)
        return is_inside

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.on_mouse_move(event) and event.button == 1:
            self._fire(event.time)

    @property
    def _middle(self) -> tuple[int, int]:
        return self.scene.size.width // 2, self.scene.size.height // 2

    @property
    def _viewport(self) -> Viewport:
        return Viewport(max(1, self.scene.size.width), max(1, 2 * self.scene.size.height))

    def _fire(self, event_seconds: float) -> None:
        """Judged against the frame that is on the screen, and timed by the input itself."""
        moment = self.moment
        if not (moment and moment.can_move and moment.me and self._cell):
            return
        view, at = moment.view, max(0, moment.time_of(event_seconds))
        if (cube := self._aim.cube(view, moment.me, min(at, moment.now))) is None or at >= view.ends_at:
            return
        age_ms = max(0, min(OLDEST_FRAME_MS, at - moment.now))
        shape = shape_at(cube, self._settings, at - age_ms)
        x, y = self._viewport.aim(*self._cell, shape)
        step = self._aim.step(view, moment.me, moment.now)
        self.post_message(self.Moved(CubesMove(kind="click", step=step, at=at, x=x, y=y, frame_age_ms=age_ms)))
        if is_hit := shape.covers(x, y):
            self._aim.hit(view, moment.me, at)
            x, y = round(shape.x), round(shape.y)
        self._bursts = [b for b in self._bursts if at - b.at < BURST_MS] + [
            Burst(x, y, moment.now, CUBE_COLOUR, is_hit)
        ]
        self.scene.repaint()

    def paint(self, moment: Moment, width: int, height: int) -> Picture:
        view: CubesView = moment.view
        viewport, now, names = Viewport(width, height), moment.now, self.names(moment)
        picture, colours = Picture(backdrop(viewport).copy()), self.colours
        rivals = {
            player: clicker
            for player, clicker in view.clickers.items()
            if player != moment.me and player in names and not moment.hides_standings
        }
        bursts = [Burst(c.x, c.y, c.clicked_at, colours[p], c.was_hit) for p, c in rivals.items() if c.hits + c.misses]
        sees_all = moment.me is None or view.cube is not None
        for burst in (*self._bursts, *(bursts if sees_all else ())) if moment.animated else ():
            draw_burst(picture.image, viewport, burst, now)
        # In a sprint, a spectator sees each player's cube in that player's colour.
        seats = list(rivals) if moment.me is None and view.cube is None else [moment.me or ""]
        for cube, seat in {self._aim.cube(view, seat, now): seat for seat in seats}.items():
            if cube:
                shape = shape_at(cube, self._settings, now)
                colour = colours[seat] if len(seats) > 1 else cube_colour(shape, self._settings)
                draw_cube(picture.image, viewport, shape, colour)
        for player, clicker in rivals.items():
            x, y = viewport.to_pixel(*moment.cursors.get(player, (clicker.x, clicker.y)))
            draw_cursor(picture.image, x, y, colours[player], 1)
            if not self.has_class("bare"):
                label = names[player][: 1 if moment.me else 8]  # a player's view must stay clear
                picture.captions.append(Caption(int(x), int(y) // 2 + 2, label, colours[player], NIGHT))
        if self._cell and moment.can_move:
            draw_cursor(picture.image, self._cell[0], 2 * self._cell[1], CREAM, 3)
        if now >= view.ends_at:
            picture.captions.append(Caption(width // 2, height // 4, "  Time is up!  ", NIGHT, GOLD))
        return picture

    def _show_text(self, moment: Moment) -> None:
        view: CubesView = moment.view
        names, colours = self.names(moment), self.colours
        scores = {
            player: view.clickers[player].score
            for player in names
            if player in view.clickers and player != moment.me and not moment.hides_standings
        }
        self._rivals.set(
            Content().join(
                Content.styled(f" {names[player][:8]} {score} ", f"bold {colours[player]}")
                for player, score in sorted(scores.items(), key=lambda entry: -entry[1])
            )
        )
        left_ms = max(0, view.ends_at - moment.now)
        gauges = Content.styled(f"{left_ms / 1000:5.1f} s ", f"bold {PINK if left_ms < 5000 else CREAM}")
        if moment.me in view.clickers and moment.me:
            ahead = self._aim.unconfirmed(view, moment.me, moment.now) if view.cube is None else 0
            gauges += Content.styled(f" Score {view.clickers[moment.me].score + ahead:>3} ", f"bold {GOLD}")
        self._gauges.set(gauges)
        self._coordinates.set(
            " x {}  y {}".format(*self._viewport.aim(*self._cell, None)) if self._cell else " x -  y -"
        )
