"""The rules of the reaction game."""

from collections.abc import Sequence

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.lights import SHORTEST_DELAY_MS, LightsMove, LightsSettings, LightsView, Press
from kermis_protocol.model import GameData
from kermis_protocol.text import counted
from kermis_server.games.attendance import Attendance
from kermis_server.games.contract import (
    DESERTED_MS,
    MOST_CREDIT_MS,
    Audience,
    LightShow,
    Notice,
    Outcome,
    Record,
    When,
)
from kermis_server.games.ranking import placed

LEAD_MS = 2000
REVEAL_MS = 2500
_BOARD_DRIFT = 64
"""A board's clock may be slow by one part in so many."""


class Lights:
    def __init__(self, settings: LightsSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.presses: dict[str, Press] = {}
        self._dice = dice
        self._misses_ms: dict[str, list[int]] = {seat: [] for seat in seats}
        """How far from the middle, for each round that counted."""
        self._attendance = Attendance()
        self._interrupted: set[str] = set()
        """Seats whose link has failed in this round."""
        self._over = False
        self._round = self._announce(step=0, number=1, scores=dict.fromkeys(seats, 0), now=0)

    @property
    def setup(self) -> GameData:
        return {}

    @property
    def due(self) -> int | None:
        shown = self._round
        if self._over:
            return None
        if shown.revealed_at is not None:
            return shown.revealed_at + REVEAL_MS
        return shown.ends_at + MOST_CREDIT_MS + (shown.ends_at - shown.starts_at) // _BOARD_DRIFT

    def play(self, seat: str, move: LightsMove, when: When) -> None:
        shown = self._round
        if move.step != shown.step or shown.revealed_at is not None or when.claimed >= shown.ends_at:
            raise Refusal(ErrorCode.STALE_STEP, "That round is over.")
        if seat in self.presses:
            raise Refusal(ErrorCode.STALE_STEP, "You have had your press in this round.")
        if when.claimed < shown.starts_at:
            raise Refusal(ErrorCode.TOO_EARLY, "The lights have not started yet.")
        self.presses[seat] = shown.judge(when.claimed)
        self._reveal_if_complete(when.arrival)

    def wake(self, now: int) -> None:
        shown = self._round
        if shown.revealed_at is None:
            self._reveal(now)
            return
        # A round that nobody could play is played again.
        number = shown.round + any(press.verdict != "void" for press in shown.presses.values())
        self._over = number > self.settings.rounds or self._attendance.is_deserted(shown.scores, now)
        if not self._over:
            self.presses, self._interrupted = {}, set(self._attendance.away_since)
            self._round = self._announce(shown.step + 1, number, shown.scores, now)

    def notice(self, event: Notice, now: int) -> None:
        shown = self._round
        self._attendance.note(event, now)
        match event.kind, event.seat:
            case "dropped", str(seat):
                self._interrupted.add(seat)
            case "returned", str(seat) if now < shown.starts_at:
                self._interrupted.discard(seat)
            case "paused", _ if shown.revealed_at is None:  # nobody can pick up a rhythm in the middle
                self._round = self._announce(shown.step + 1, shown.round, shown.scores, now)
        self._reveal_if_complete(now)

    def view(self, seat: str | None) -> LightsView:
        return self._round.model_copy(update={"pressed": list(self.presses), "mine": self.presses.get(seat or "")})

    def view_without_standings(self, seat: str | None) -> LightsView:
        """Not even who has pressed, since the moment of a press gives its verdict away."""
        shown = self._round
        return LightsView(
            step=shown.step,
            round=shown.round,
            starts_at=shown.starts_at,
            ends_at=shown.ends_at,
            delay_ms=shown.delay_ms,
            pattern=shown.pattern,
            target=shown.target,
            scores={other: score if other == seat else 0 for other, score in shown.scores.items()},
            pressed=[other for other in self.presses if other == seat],
            mine=self.presses.get(seat or ""),
            revealed_at=shown.revealed_at,
            presses={other: press for other, press in shown.presses.items() if other == seat},
        )

    def result(self, audience: Audience) -> Outcome:
        scores, settings = self._round.scores, self.settings
        ranks = {seat: (-score, self._mean_miss_ms(seat)) for seat, score in scores.items()}
        placings = placed(ranks, scores.__getitem__, self._feat)
        pattern = f"{'shuffled ' * settings.random_patterns}{settings.pattern}"
        faster = f", {settings.speed_up_percent}% faster" * bool(settings.speed_up_percent)
        rules = f"{settings.delay_ms} {pattern} {settings.target}, {counted(settings.rounds, 'round')}{faster}"
        records = [
            Record(rules, seat, scores[seat], ranks[seat][1], f"{scores[seat]} won, {ranks[seat][1]} ms off")
            for seat in self._attendance.remaining(self._misses_ms)
            if len(self._misses_ms[seat]) == settings.rounds
        ]
        return Outcome(placings, records)

    def light_show(self) -> LightShow:
        shown = self._round
        is_won = any(press.verdict == "win" for press in shown.presses.values())
        return LightShow(
            step=shown.step,
            starts_at=shown.starts_at,
            delay_ms=shown.delay_ms,
            pattern=shown.pattern,
            target=shown.target,
            steps=self.settings.laps * len(shown.pattern),
            pressed=tuple(self.presses),
            is_won=None if shown.revealed_at is None else is_won,
            press=lambda at: LightsMove(kind="press", step=shown.step, at=at),
        )

    def _announce(self, step: int, number: int, scores: dict[str, int], now: int) -> LightsView:
        settings, pattern, delay_ms = self.settings, self.settings.pattern, self.settings.delay_ms
        for _ in range(1, number):
            delay_ms = max(SHORTEST_DELAY_MS, delay_ms * (100 - settings.speed_up_percent) // 100)
        if settings.random_patterns:
            order = sorted(range(len(pattern)), key=lambda place: self._dice.pick(f"pattern {number} {place}"))
            pattern = "".join(pattern[place] for place in order)
        return LightsView(
            step=step,
            round=number,
            starts_at=now + LEAD_MS,
            ends_at=now + LEAD_MS + settings.laps * len(pattern) * delay_ms,
            delay_ms=delay_ms,
            pattern=pattern,
            target=settings.target,
            scores=scores,
        )

    def _reveal_if_complete(self, now: int) -> None:
        is_awaited = any(
            seat not in self.presses and seat not in self._interrupted
            for seat in self._attendance.remaining(self._misses_ms)
        )
        if self.presses and not is_awaited and self._round.revealed_at is None:
            self._reveal(now)

    def _reveal(self, now: int) -> None:
        shown = self._round
        presses = {
            seat: self.presses.get(seat) or Press(verdict="void" if seat in self._interrupted else "none")
            for seat in shown.scores
            if seat in self.presses or seat not in self._attendance.gone
        }
        for seat, press in presses.items():
            if press.verdict != "void":  # no press counts as a whole lap off, so that holding back never pays
                lap_ms = len(shown.pattern) * shown.delay_ms
                self._misses_ms[seat].append(lap_ms if press.late_ms is None else abs(press.late_ms))
        won = {seat for seat, press in presses.items() if press.verdict == "win"}
        scores = {seat: score + (seat in won) for seat, score in shown.scores.items()}
        self._round = shown.model_copy(update={"revealed_at": now, "presses": presses, "scores": scores})

    def _mean_miss_ms(self, seat: str) -> int:
        misses = self._misses_ms[seat]
        return sum(misses) // len(misses) if misses else DESERTED_MS * 10

    def _feat(self, seat: str) -> str:
        counted_rounds = len(self._misses_ms[seat])
        return f"of {counted_rounds}, {self._mean_miss_ms(seat)} ms off" if counted_rounds else "no round counted"
