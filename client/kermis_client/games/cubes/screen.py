"""The target game's screen, put together."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, NIGHT, PINK, RED
from kermis_client.art.picture import Picture
from kermis_client.art.score_race import Racer
from kermis_client.connection.state import read_game_data
from kermis_client.games.cubes.aim import Aim
from kermis_client.games.cubes.drawing import BURST_MS, Burst, draw_cursor, preview_picture
from kermis_client.games.cubes.field import Field
from kermis_client.games.cubes.projector import HURRY_MS, projector_picture
from kermis_client.games.cubes.viewport import Viewport
from kermis_client.games.cubes.words import CallOut, call_out, how_to_play, more_instructions
from kermis_client.games.game_screen import GameScreen, Guide, Moment
from kermis_client.pacer import SMOOTH_FRAME_SECONDS
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.cube_geometry import struck
from kermis_protocol.games.cubes import HOT_STREAK, OLDEST_FRAME_MS, CubesMove, CubesSettings, CubesSetup, CubesView
from kermis_protocol.games.spec import GameSpec
from kermis_protocol.model import GameData
from kermis_protocol.updates import Match

_EFFECTS = {"golden": "coin", "bomb": "boom"}
_CURSOR_MS = 60
_COLUMNS_A_STEP = 40
"""An arrow key crosses the field in so many steps."""


class CubesScreen(GameScreen):
    INSTRUCTIONS = (
        "Click the cube, and the next appears at once, until time is up. Every second miss costs a point, so aim. "
        "With no mouse, <left> <right> <up> <down> move a crosshair and <space> fires.\n\n"
        "In a sprint everyone gets the same cubes, each at their own pace. In a duel there is one cube for all, "
        "and the earliest click takes it, however slow that player's connection is."
    )
    HIDDEN_IN_PAUSE = True
    CONTROLS = {"aim": "Mouse, <left><right><up><down>", "click": "Click or <space>"}
    KEY_SCOPE = "cubes"
    FRAME_SECONDS = SMOOTH_FRAME_SECONDS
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
        self._aim = Aim(read_game_data(CubesSetup, match.setup), self._settings)
        self._rivals, self._gauges = Line(classes="rivals interface"), Line(classes="gauges interface")
        self._remarks = Line(classes="rivals interface")
        self._buttons = {
            "stop": ActionButton("<s>  Stop", "stop", classes="interface"),
            "games": ActionButton("<g>  Back", "games", classes="quiet interface"),
            "hide": ActionButton("<h>  Hide/show", "hide", classes="quiet"),
        }
        self._cell: tuple[int, int] | None = None
        self._told: tuple[tuple[int, int] | None, int] = (None, 0)
        self._bursts: list[Burst] = []
        self._call_out: CallOut | None = None

    @classmethod
    def guide(cls, spec: GameSpec, settings: GameData) -> Guide:
        chosen = read_game_data(CubesSettings, settings)
        return Guide(spec.summary, how_to_play(chosen), cls.INSTRUCTIONS + more_instructions(chosen), ())

    @staticmethod
    def preview(settings: Any, width: int, height: int, now: int) -> Picture:
        return preview_picture(width, height, settings, now)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._rivals, self._gauges, classes="bar")
        yield self.scene
        yield Horizontal(self._remarks, *self._buttons.values(), classes="bar")

    def draw(self, moment: Moment, before: Moment | None) -> None:
        offered = self.offers(moment)
        for action, button in self._buttons.items():
            button.display = offered.get(action, True)
        self.set_class(moment.is_projected, "projected")
        if moment.is_projected:
            self._call_out = call_out(moment.view, self._call_out, moment.now)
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
        self.screen.set_class(self.has_class("bare"), "bare")

    def action_stop(self) -> None:
        self.post_message(self.StopWanted())

    def action_games(self) -> None:
        self.post_message(self.GamesWanted())

    def on_mount(self) -> None:
        self._page = self.screen

    def on_unmount(self) -> None:
        self._page.remove_class("bare")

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
        age_ms = max(0, min(OLDEST_FRAME_MS, at - moment.now))
        if not (targets := self._aim.targets(view, moment.me, min(at, moment.now), at - age_ms)) or at >= view.ends_at:
            return
        points = [self._viewport.aim(*self._cell, shape) for shape in targets.values()]
        x, y = next((p for p, shape in zip(points, targets.values(), strict=True) if shape.covers(*p)), points[0])
        step = self._aim.step(view, moment.me, moment.now)
        self.post_message(self.Moved(CubesMove(kind="click", step=step, at=at, x=x, y=y, frame_age_ms=age_ms)))
        colour, words = self.colours[moment.me], ""
        if target := struck(targets, x, y):
            x, y = round(targets[target].x), round(targets[target].y)
        if target == "bomb":
            colour, words = RED, "BOOM"
        elif target:
            worth = self._aim.hit(view, moment.me, at, is_golden=target == "golden")
            colour, words = GOLD if target == "golden" else colour, f"+{worth}" if worth > 1 and not view.cube else ""
        if self.speaker and target in _EFFECTS:
            self.speaker.effect(_EFFECTS[target])
        self._bursts = [burst for burst in self._bursts if at - burst.at < BURST_MS]
        self._bursts.append(Burst(x, y, moment.now, colour, target is not None, words))
        self.scene.repaint()

    def paint(self, moment: Moment, width: int, height: int) -> Picture:
        view: CubesView = moment.view
        names, colours, looks = self.names(moment), self.colours, self.looks
        field = Field(self._settings, self._aim, colours, names, self._bursts, has_labels=not self.has_class("bare"))
        if not moment.is_projected:
            picture = field.picture(moment, Viewport(width, height))
            if self._cell and moment.can_move:
                draw_cursor(picture.image, self._cell[0], 2 * self._cell[1], CREAM, 3)
            return picture
        racers = [
            Racer(name, looks[seat], view.clickers[seat].score, "×2" if self._is_hot(moment, seat) else "")
            for seat, name in names.items()
            if seat in view.clickers
        ]
        said = self._call_out
        news = (f"{names[said.seat]} {said.words}", colours[said.seat]) if said and said.seat in names else None
        left_ms = max(0, view.ends_at - moment.now)
        return projector_picture(
            (width, height), left_ms, racers, news, lambda *size: field.picture(moment, Viewport(*size))
        )

    def _is_hot(self, moment: Moment, seat: str) -> bool:
        return self._settings.is_hot(self._aim.streak(moment.view, seat, moment.now))

    def _show_text(self, moment: Moment) -> None:
        view: CubesView = moment.view
        names, colours, me = self.names(moment), self.colours, moment.me
        scores = {
            player: view.clickers[player].score
            for player in names
            if player in view.clickers and player != me and not moment.hides_standings
        }
        self._rivals.set(
            Content().join(
                Content.styled(f" {names[player][:8]} {score} ", f"bold {colours[player]}")
                for player, score in sorted(scores.items(), key=lambda entry: -entry[1])
            )
        )
        left_ms = max(0, view.ends_at - moment.now)
        gauges = Content.styled(f"{left_ms / 1000:5.1f} s ", f"bold {PINK if left_ms < HURRY_MS else CREAM}")
        remarks = Content()
        if me and me in view.clickers:
            gauges += Content.styled(f" Score {self._aim.score(view, me, moment.now):>3} ", f"bold {GOLD}")
            remarks += " x {:<4}  y {:<4}".format(*self._viewport.aim(*self._cell, None) if self._cell else "--")
            if self._is_hot(moment, me):
                remarks += Content.assemble("  ", (" On fire! ×2 ", f"bold {NIGHT} on {GOLD}"))
            elif self._settings.streaks:
                streak = self._aim.streak(view, me, moment.now)
                remarks += Content.styled(f"   Streak {'●' * streak:·<{HOT_STREAK}}", GOLD)
        self._gauges.set(gauges)
        self._remarks.set(remarks)
