"""A match in real time: its clock, its timer and its bots."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TypeVarTuple

from kermis_protocol.errors import Refusal
from kermis_protocol.games.spec import TimedMove
from kermis_protocol.model import GameData
from kermis_server.clock import Clock, Timer
from kermis_server.games.contract import DESERTED_MS, MOST_CREDIT_MS, NEVER, Notice, NotReady, When
from kermis_server.matches.runner import Runner

_ASK_AGAIN_MS = 100
_GIVING_UP_STEP_MS = 10_000
_JITTER_MS = 60
_ROUND_TRIP_STEP_MS = 10
_Arguments = TypeVarTuple("_Arguments")


def believed_time(claimed: int, arrival: int, round_trip_ms: int | None) -> int:
    """The claimed time of an input if the link can explain the delay, and otherwise its arrival."""
    credit_ms = min(MOST_CREDIT_MS, (round_trip_ms or 0) + _JITTER_MS)
    return claimed if max(0, arrival - credit_ms) <= claimed <= arrival else arrival


class LiveMatch:
    """Begins halted. After each event it calls `on_change`, or `on_fault` if the game raised an exception."""

    def __init__(
        self,
        runner: Runner,
        clock: Clock,
        *,
        at_ms: int = 0,
        on_move: Callable[[], None],
        on_change: Callable[[], None],
        on_fault: Callable[[], None],
    ) -> None:
        self.runner = runner
        self._clock = clock
        self._count_move = on_move
        self._on_change = on_change
        self._on_fault = on_fault
        self._halted_at: int | None = at_ms
        self._waiting_at: int | None = None
        self._origin = 0
        self._timer: Timer | None = None
        self._timer_at = NEVER
        self._bots = {seat.player: runner.kind.bot(seat.bot, Random()) for seat in runner.header.seats if seat.bot}
        self._round_trips_ms: dict[str, int] = {}
        self._plans: dict[str, tuple[int, GameData]] = {}

    @property
    def now(self) -> int:
        if self._halted_at is not None:
            return self._halted_at
        return self._clock.now_ms() - self._origin if self._waiting_at is None else self._waiting_at

    @property
    def is_running(self) -> bool:
        return self._halted_at is None

    def run(self) -> None:
        self._origin = self._clock.now_ms() - self.now
        self._halted_at = None
        self.refresh()

    def halt(self) -> None:
        self._halted_at = self.now
        self._plans.clear()  # a pause may change what there is to do
        self._cancel_timer()

    def refresh(self) -> None:
        """An event in which nothing happens, for when those who look at the match have changed."""
        self._event(lambda: None)

    def play(self, seat: str, move: GameData, round_trip_ms: int | None) -> None:
        self._event(self._play, seat, move, round_trip_ms)

    def play_judged(self, seat: str, move: GameData, at: int) -> None:
        """For the server's own hardware, whose word on the time is taken as it is."""
        self._event(self._apply, seat, move, When(self.now, at))

    def note_round_trip(self, seat: str, round_trip_ms: int) -> None:
        if self.is_running and abs(round_trip_ms - self._round_trips_ms.get(seat, 0)) >= _ROUND_TRIP_STEP_MS:
            self._round_trips_ms[seat] = round_trip_ms
            self.notice(Notice("timed", seat, {"round_trip_ms": round_trip_ms}))

    def notice(self, event: Notice) -> None:
        self._event(self.runner.notice, event, self.now)

    def give_up(self) -> None:
        """For a halted match that nobody came back to: it ends as its rules end one whose seats all stay away."""
        self._event(self._run_out)

    def _run_out(self) -> None:
        for seat in self.runner.seats:
            if seat not in self.runner.away | self.runner.gone:
                self.runner.notice(Notice("dropped", seat), self.now)
        latest = self.now + 2 * DESERTED_MS
        while not self.runner.is_over and self.now < latest:
            self._halted_at = self.now + _GIVING_UP_STEP_MS
            self.runner.advance(self.now)

    def _play(self, seat: str, move: GameData, round_trip_ms: int | None) -> None:
        now = claimed = self.now
        if "at" in move and isinstance(parsed := self.runner.kind.spec.parse_move(move), TimedMove):
            claimed = believed_time(parsed.at, now, round_trip_ms)
        self._apply(seat, move, When(now, claimed))

    def _apply(self, seat: str, move: GameData, when: When) -> None:
        self.runner.play(seat, move, when)
        self._count_move()

    def _wake(self) -> None:
        self._cancel_timer()
        self._event(self._advance)

    def _advance(self) -> None:
        self.runner.advance(now := self.now)
        for seat, (at, move) in list(self._plans.items()):
            if at <= now:
                del self._plans[seat]
                with suppress(Refusal):  # the game has moved on, so the bot thinks again
                    self._play(seat, move, None)

    def _event(self, act: Callable[[*_Arguments], None], *arguments: *_Arguments) -> None:
        refusal = None
        try:
            try:
                act(*arguments)
            except Refusal as refused:
                refusal = refused  # waking up to a refused move may still have changed the views
            if self.is_running and (due := self.runner.game.due) is not None:
                self._look_ahead(due)
            self._on_change()
        except Exception:
            self._on_fault()
        if refusal:
            raise refusal

    def _look_ahead(self, due: int) -> None:
        if not self._bots:
            self._set_timer(due)
            return
        try:
            self._plan_bots()
        except NotReady:  # with the clock running, a timeout would make the bot's choice for it
            self._waiting_at = self.now
            self._set_timer(self._waiting_at + _ASK_AGAIN_MS)
            return
        if self._waiting_at is not None:
            self._origin, self._waiting_at = self._clock.now_ms() - self._waiting_at, None
        self._set_timer(min([due, *(at for at, _ in self._plans.values())]))

    def _plan_bots(self) -> None:
        now = self.now
        for seat, bot in self._bots.items():
            if seat in self.runner.gone:
                self._plans.pop(seat, None)
            elif seat not in self._plans and (plan := bot.plan(self.runner.game, seat, now)):
                self._plans[seat] = (now + max(1, plan.delay_ms), plan.move.model_dump())

    def _set_timer(self, at: int) -> None:
        # A timer that is too early just sets the next one, which is cheaper than a new timer for each move.
        if at < self._timer_at:
            self._cancel_timer()
            self._timer_at = at
            self._timer = self._clock.call_later(max(1, at - self.now), self._wake)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = None, NEVER
