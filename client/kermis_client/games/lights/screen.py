"""The reaction game's screen, put together."""

import math
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, NIGHT, PINK
from kermis_client.art.picture import Picture
from kermis_client.connection.clock import local_ms
from kermis_client.connection.state import read_game_data
from kermis_client.games.game_screen import GameScreen, Moment
from kermis_client.games.lights.ring import Ring, lit_at, ring_picture
from kermis_client.games.lights.tally import Entry, tally, timing
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.lights import LightsMove, LightsSettings, LightsView, Press
from kermis_protocol.updates import Match


class LightsScreen(GameScreen):
    INSTRUCTIONS = (
        "Eight lights blink in a repeating pattern. Press Space, or click, while the target is on: it is the "
        "square one. You have one press in each round. If you catch it, all the lights blink twice; if not, only "
        "the target stays lit.\n\n"
        "Most rounds won wins, and then whoever was nearest the middle of the target's time. The lights run on "
        "your own machine and your press is stamped there, so a ping of up to half a second costs you nothing."
    )
    CONTROLS = {"press": "Space or click"}
    KEY_SCOPE = "lights"
    BINDINGS = [key("space,enter", "press", "Press")]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._rounds = read_game_data(LightsSettings, match.settings).rounds
        self._banner = Line(classes="banner")
        self._tally = Line(classes="tally")
        self._ring: Ring | None = None
        self._own: tuple[int, Press] | None = None
        """A step and our press in it, shown until the server's verdict is there."""
        self._edge: Timer | None = None
        self._edge_at = -1
        self._text: object = None

    def compose(self) -> ComposeResult:
        yield self._banner
        yield Horizontal(self.scene, self._tally)

    def draw(self, moment: Moment, before: Moment | None) -> None:
        if (ring := self._ring_for(moment)) != self._ring:
            self._ring = ring
            self.scene.repaint()
        if (text := (moment.view, moment.members, self._tally.size)) != self._text:
            self._text = text
            self._show_text(moment)
        self._await_edge(moment)

    def offers(self, moment: Moment) -> dict[str, bool]:
        return {"press": moment.can_move and moment.view.revealed_at is None and not self._own_press(moment)}

    def action_press(self) -> None:
        self._press(self.last_key.time)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._press(event.time)

    def _press(self, event_seconds: float) -> None:
        """Stamped with the time of the input itself, but never later than the step that was on the screen."""
        if (moment := self.moment) is None or not self.check_action("press", ()):
            return
        view: LightsView = moment.view
        at = min(moment.time_of(event_seconds), _next_edge(view, moment.now) - 1)
        if view.starts_at <= at < view.ends_at:
            self._own = view.step, view.judge(at)
            self.post_message(self.Moved(LightsMove(kind="press", step=view.step, at=at)))
            self._catch_up()

    def _await_edge(self, moment: Moment) -> None:
        """The next light must come on at its millisecond, and not at the next frame."""
        edge = _next_edge(moment.view, moment.now)
        if moment.can_move and edge != self._edge_at and edge <= moment.view.ends_at:
            if self._edge:
                self._edge.stop()
            self._edge_at, self._edge = edge, self.set_timer((edge - moment.now + 1) / 1000, self._catch_up)

    def _catch_up(self) -> None:
        if (moment := self.moment) and moment.can_move:
            taken_at = local_ms()
            self.show(replace(moment, now=moment.now + round(taken_at - moment.taken_at), taken_at=taken_at))

    def _own_press(self, moment: Moment) -> Press | None:
        view: LightsView = moment.view
        return view.mine or (self._own[1] if self._own and self._own[0] == view.step else None)

    def _ring_for(self, moment: Moment) -> Ring:
        view: LightsView = moment.view
        press = view.presses.get(moment.me or "") or self._own_press(moment)
        colours = self.colours
        marks = tuple((p.light, colours.get(seat, CREAM)) for seat, p in view.presses.items() if p.light is not None)
        if press:
            figure, ink = {"win": ("HIT", MINT), "lose": ("NO", PINK)}.get(press.verdict, ("", HAZE))
            lit = lit_at(view, press, moment.now, animated=moment.animated)
            return Ring(lit, view.target, figure, timing(press), ink, marks)
        if view.revealed_at is not None:
            hits = sum(p.verdict == "win" for p in view.presses.values())
            outcome = Press(verdict="win" if hits else "lose", at=view.revealed_at)
            lit = lit_at(view, outcome, moment.now, animated=moment.animated)
            return Ring(lit, view.target, str(hits), "caught it", GOLD, marks)
        if moment.now < view.starts_at:
            seconds = min(99, math.ceil((view.starts_at - moment.now) / 1000))
            return Ring(frozenset(), view.target, str(seconds), "get ready", CREAM)
        return Ring(
            lit_at(view, None, moment.now, animated=True), view.target, caption=f"catch {view.target}", ink=GOLD
        )

    def paint(self, moment: Moment, width: int, height: int) -> Picture | None:
        return ring_picture(width, height, self._ring) if self._ring else None

    def _show_text(self, moment: Moment) -> None:
        view: LightsView = moment.view
        digits = ((digit, f"bold {NIGHT} on {GOLD}" if digit == str(view.target) else "bold") for digit in view.pattern)
        self._banner.set(
            Content.assemble((f" Round {view.round} of {self._rounds}", f"bold {GOLD}"), "   Pattern ", *digits)
            + Content(f"   {view.delay_ms} ms a step")
        )
        colours = self.colours
        entries = [
            Entry(
                name=name,
                colour=colours[player],
                is_me=player == moment.me,
                score=view.scores.get(player, 0),
                press=view.presses.get(player) or (view.mine if player == moment.me else None),
                has_pressed=player in view.pressed,
                aside=self.aside(moment, player),
            )
            for player, name in self.names(moment).items()
            if player == moment.me or not moment.hides_standings
        ]
        self._tally.set(tally(entries, *self._tally.size))


def _next_edge(view: LightsView, now: int) -> int:
    """When the lights next change."""
    return view.starts_at + max(0, (now - view.starts_at) // view.delay_ms + 1) * view.delay_ms
