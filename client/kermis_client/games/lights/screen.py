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
from kermis_client.games.game_screen import GameScreen, Guide, Moment
from kermis_client.games.lights.projector import headline, projector_picture, round_to_review
from kermis_client.games.lights.ring import Ring, lit_at, ring_picture
from kermis_client.games.lights.tally import Entry, tally, timing
from kermis_client.games.lights.words import call_at, heading, how_to_play, is_out, lives_left, more_instructions, news
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.lights import LightsMove, LightsSettings, LightsView, Press
from kermis_protocol.games.spec import GameSpec
from kermis_protocol.model import GameData
from kermis_protocol.updates import Match


class LightsScreen(GameScreen):
    INSTRUCTIONS = (
        "Eight lights blink in a repeating pattern. Press <space>, or click, while the target is on: it is the "
        "square one. You have one press in each round. If you catch it, all the lights blink twice; if not, only "
        "the target stays lit.\n\n"
        "Most rounds won wins, and then whoever was nearest the middle of the target's time. The lights run on "
        "your own machine and your press is stamped there, so a ping of up to half a second costs you nothing."
    )
    CONTROLS = {"press": "<space> or click"}
    KEY_SCOPE = "lights"
    BINDINGS = [key("space,enter", "press", "Press")]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._settings = read_game_data(LightsSettings, match.settings)
        self._banner = Line(classes="banner")
        self._tally = Line(classes="tally")
        self._ring: Ring | None = None
        self._own: tuple[int, Press] | None = None
        """A step and our press in it, shown until the server's verdict is there."""
        self._edge: Timer | None = None
        self._edge_at = -1
        self._text: object = None
        self._last_ended: LightsView | None = None
        self._projected: object = None

    @classmethod
    def guide(cls, spec: GameSpec, settings: GameData) -> Guide:
        chosen = read_game_data(LightsSettings, settings)
        return Guide(spec.summary, how_to_play(chosen), cls.INSTRUCTIONS + more_instructions(chosen), ())

    def compose(self) -> ComposeResult:
        yield self._banner
        yield Horizontal(self.scene, self._tally)

    def draw(self, moment: Moment, before: Moment | None) -> None:
        self.set_class(moment.is_projected, "projected")
        if moment.view.revealed_at is not None:
            self._last_ended = moment.view
        ring, projected = self._ring_for(moment), moment.is_projected and (moment.view, *self._for_the_room(moment))
        if (ring, projected) != (self._ring, self._projected):
            self._ring, self._projected = ring, projected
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
        if moment.me in view.fallen:
            return Ring(frozenset([view.target]), view.target, "OUT", timing(press) if press else "", PINK, marks)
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
            calls = news(view, self._settings)
            call = call_at(calls, view.starts_at - moment.now) if calls else "get ready"
            return Ring(frozenset(), view.target, str(seconds), call, GOLD if calls else CREAM)
        return Ring(
            lit_at(view, None, moment.now, animated=True), view.target, caption=f"catch {view.target}", ink=GOLD
        )

    def paint(self, moment: Moment, width: int, height: int) -> Picture | None:
        if self._ring is None:
            return None
        if not moment.is_projected:
            return ring_picture(width, height, self._ring)
        review, words = self._for_the_room(moment)
        subject = review or self._ring
        return projector_picture((width, height), moment.view, subject, words, self.looks, self.names(moment))

    def _for_the_room(self, moment: Moment) -> tuple[LightsView | None, tuple[str, str]]:
        review = round_to_review(moment.view, self._last_ended, moment.now)
        return review, headline(moment.view, self._settings, self.names(moment), moment.now)

    def _show_text(self, moment: Moment) -> None:
        view: LightsView = moment.view
        digits = ((digit, f"bold {NIGHT} on {GOLD}" if digit == str(view.target) else "bold") for digit in view.pattern)
        banner = Content.styled(f" {heading(view, self._settings)}   ", f"bold {GOLD}")
        if is_out(view, moment.me):
            banner += Content(self.name_keys("Out! Press on for Fastest finger, or cheer with <room:1> to <room:4>."))
        else:
            banner += Content.assemble("Pattern ", *digits, f"   {view.window_ms} ms to catch it")
        self._banner.set(banner)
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
                lives=lives_left(view, player),
                is_out=is_out(view, player),
            )
            for player, name in self.names(moment).items()
            if player == moment.me or not moment.hides_standings
        ]
        self._tally.set(tally(entries, *self._tally.size))


def _next_edge(view: LightsView, now: int) -> int:
    """When the lights next change."""
    return view.starts_at + max(0, (now - view.starts_at) // view.delay_ms + 1) * view.delay_ms
