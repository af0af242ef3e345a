"""The screen of one question for all, at the host's pace."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, PINK
from kermis_client.art.picture import Picture
from kermis_client.games.bridges.dashboard import poll_gauges, seconds_left
from kermis_client.games.bridges.poll import Votes, poll_picture
from kermis_client.games.bridges.poll_layout import PollLayout, poll_layout
from kermis_client.games.bridges.quiz_screen import QuizScreen
from kermis_client.games.bridges.timeline import eased, share
from kermis_client.games.game_screen import Moment
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.bridges import BridgesView, Poll
from kermis_protocol.updates import Match

SETTLE_MS = 700
"""A press this soon after the screen has changed was meant for the one before, and would skip something."""
_GROW_MS = 800
_NO_POLL = Poll(answered=0, expected=0, closes_at=0)


class TogetherScreen(QuizScreen):
    SHOWS_MORE_THAN_STANDINGS = True
    BINDINGS = [
        key("up", "step(-1)", "Up", show=False),
        key("down", "step(1)", "Down, or the next page of a long text", show=False),
    ]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._advice = Line(classes="own")
        self._button = ActionButton("", "pace")
        self._entered_at = 0.0
        """On the local clock, which also runs while a replay is paused."""

    def compose(self) -> ComposeResult:
        yield from (self._dashboard, self.scene, Horizontal(self._advice, self._button, classes="strip"))

    def draw(self, moment: Moment, before: Moment | None) -> None:
        view: BridgesView = moment.view
        if self.enter((view.step, view.solution is None), moment):
            self._entered_at = moment.taken_at
        if moment.me or moment.may_command or moment.is_projected:
            self._cues.follow_poll(view, moment.now)
        self._dashboard.set(poll_gauges(view, view.poll or _NO_POLL, self._settings, moment.now))
        self._advice.set(Content(" ") + self._advise(moment))
        is_last = view.step + 1 >= self._settings.questions
        label = "Show the answer" if view.solution is None else "Finish" if is_last else "Next question"
        self._button.relabel(f"<g>  {label}")
        self._button.display = moment.may_command
        self.scene.repaint()

    def paint(self, moment: Moment, width: int, height: int) -> Picture:
        view: BridgesView = moment.view
        poll = view.poll or _NO_POLL
        votes = Votes(self._selected if poll.chosen is None else poll.chosen)
        if view.solution:
            grown = eased(share(moment.taken_at, self._entered_at, _GROW_MS)) if moment.animated else 1
            votes = Votes(poll.chosen, view.solution.option, poll.spread, grown)
        else:
            seconds = seconds_left(view, poll, moment.now)
            votes = votes._replace(notices=[f"{poll.answered}/{poll.expected}", *[f"{seconds} s"] * (seconds > 0)])
        return self.paint_enlarged(moment, width, height) or poll_picture(
            self._layout(), self._faces, votes, self.reading(moment), moment.now * moment.animated
        )

    def offers(self, moment: Moment) -> dict[str, bool]:
        has_sound = self.speaker is not None and self.spoken(moment.view).sound is not None
        return super().offers(moment) | {"pace": moment.may_command, "repeat": has_sound}

    def is_answering(self, moment: Moment) -> bool:
        view: BridgesView = moment.view
        return moment.can_move and view.poll is not None and view.poll.chosen is None and view.solution is None

    def is_open(self, moment: Moment) -> bool:
        view: BridgesView = moment.view
        has_closed = view.poll is None or 0 < view.poll.closes_at < moment.now
        return self.is_answering(moment) and moment.now >= view.opens_at and not has_closed

    def is_readable(self, moment: Moment) -> bool:
        return True

    def option_at(self, column: int, row: int) -> int | None:
        return self._layout().option_at(column, row)

    def click_elsewhere(self, column: int, row: int) -> None:
        """Whoever has no answer to give can play one that is a sound, as a host does for the class."""
        if self.moment and (option := self.option_at(column, row)) is not None:
            self._cues.say(self.moment.view.signs[option])
        elif self._layout().card.contains(column, row) and self.check_action("enlarge", ()):
            self.action_enlarge()
        elif row < self.scene.size.height:  # below it is the host's button
            self.action_repeat()
            self.action_turn_page()

    def action_step(self, step: int) -> None:
        """The answers are rows, so these keys point too. Pages turn by themselves meanwhile."""
        if self.check_action("point", ()):
            self.action_point(-step if self._selected is None else step)
        elif step > 0:
            self.action_turn_page()

    def action_pace(self) -> None:
        if (moment := self.moment) and moment.taken_at - self._entered_at >= SETTLE_MS:
            self.post_message(self.Commanded({"kind": "next" if moment.view.solution else "reveal"}))

    def _layout(self) -> PollLayout:
        width, rows = self.scene.size
        return poll_layout(width, 2 * rows, self._faces, has_notices=not (self.moment and self.moment.view.solution))

    def _advise(self, moment: Moment) -> Content:
        view: BridgesView = moment.view
        poll, solution, seats = view.poll or _NO_POLL, view.solution, [seat.player for seat in self.match.seats]
        if moment.me not in seats:
            return Content.styled(self._setup.title, HAZE)
        if solution:
            rights = dict(zip(seats, view.road, strict=False)).get(moment.me, 0)
            words, ink = ("✓ Right!", MINT) if poll.chosen == solution.option else ("✗ Wrong.", PINK)
            verdict = ("You gave no answer.", CREAM) if poll.chosen is None else (words, f"bold {ink}")
            return Content.assemble(verdict, f" You have {rights} right so far.")
        if poll.chosen is not None:
            return Content.styled(f"Answer {poll.chosen + 1} is taken. Wait for the others.", CREAM)
        if moment.now < view.opens_at:
            return Content.styled("Read the question first.", HAZE)
        if 0 < poll.closes_at < moment.now:
            return Content.styled("Your time is up.", PINK)
        return Content.styled(self.name_keys(f"Choose: press <1> to <{len(view.signs)}>, or click."), f"bold {GOLD}")
