"""The rules of the reaction game."""

from collections.abc import Sequence

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.lights import SHORTEST_DELAY_MS, LightsMove, LightsSettings, LightsView, Press
from kermis_protocol.model import GameData
from kermis_server.games.attendance import Attendance
from kermis_server.games.contract import MOST_CREDIT_MS, NEVER, Audience, LightShow, Notice, Outcome, When
from kermis_server.games.lights.elimination import (
    after_knock_out,
    after_sudden_death,
    is_decided,
    leaders,
    sudden_death_delay_ms,
)
from kermis_server.games.lights.score_cards import ScoreCard, outcome

LEAD_MS = 2000
REVEAL_MS = 2500
_GRACE_MS = 1000
"""How long a round waits for those who are out, once everyone else has pressed."""
_BOARD_DRIFT = 64
"""A board's clock may be slow by one part in so many."""


class Lights:
    def __init__(self, settings: LightsSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.presses: dict[str, Press] = {}
        self._dice = dice
        self._cards = {seat: ScoreCard() for seat in seats}
        self._attendance = Attendance()
        self._interrupted: set[str] = set()
        """Seats whose link has failed in this round."""
        self._over = False
        self._closes_at = NEVER
        self._round = self._new_round(step=0, number=1, delay_ms=settings.delay_ms, now=0)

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
        return min(self._closes_at, shown.ends_at + MOST_CREDIT_MS + (shown.ends_at - shown.starts_at) // _BOARD_DRIFT)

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
        number = shown.round + _was_played(shown)
        is_deserted = self._attendance.is_deserted([seat for seat in shown.scores if seat not in shown.out], now)
        self._over = is_deserted or is_decided(shown, self.settings, number, self._still_in)
        if not self._over:
            self.presses, self._interrupted = {}, set(self._attendance.away_since)
            self._announce(number, now)

    def notice(self, event: Notice, now: int) -> None:
        shown = self._round
        self._attendance.note(event, now)
        match event.kind, event.seat:
            case "dropped", str(seat):
                self._interrupted.add(seat)
            case "returned", str(seat) if now < shown.starts_at:
                self._interrupted.discard(seat)
            case "paused", _ if shown.revealed_at is None:  # nobody can pick up a rhythm in the middle
                self._announce(shown.round, now)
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
            lives={other: lives if other == seat else self.settings.lives for other, lives in shown.lives.items()},
            out=[other for other in shown.out if other == seat],
            fallen=[other for other in shown.fallen if other == seat],
        )

    def result(self, audience: Audience) -> Outcome:
        return outcome(self.settings, self._round, self._cards, self._attendance.remaining(self._cards))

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

    def _announce(self, number: int, now: int) -> None:
        """The round of that number, with the standings as they are."""
        settings, shown = self.settings, self._round
        delay_ms = _delay_ms(settings, number)
        if number > settings.rounds:
            delay_ms = sudden_death_delay_ms(shown, settings, number)
        update = {"scores": shown.scores, "lives": shown.lives, "out": self._out_of(number)}
        self._round = self._new_round(shown.step + 1, number, delay_ms, now).model_copy(update=update)
        self._closes_at = NEVER

    def _new_round(self, step: int, number: int, delay_ms: int, now: int) -> LightsView:
        settings, pattern = self.settings, self.settings.pattern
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
            scores=dict.fromkeys(self._cards, 0),
            lives=dict.fromkeys(self._cards, settings.lives) if settings.knock_out else {},
        )

    def _out_of(self, number: int) -> list[str]:
        shown = self._round
        if number > self.settings.rounds >= shown.round:
            tied = leaders(shown, self._still_in)
            return [seat for seat in shown.scores if seat not in tied]
        return shown.out + shown.fallen

    @property
    def _still_in(self) -> list[str]:
        shown = self._round
        return [seat for seat in self._attendance.remaining(self._cards) if seat not in shown.out + shown.fallen]

    def _reveal_if_complete(self, now: int) -> None:
        if not self.presses or self._round.revealed_at is not None:
            return
        awaited = set(self._attendance.remaining(self._cards)) - self.presses.keys() - self._interrupted
        if not awaited:
            self._reveal(now)
        elif awaited <= set(self._round.out):
            self._closes_at = min(self._closes_at, max(now, self._round.starts_at) + _GRACE_MS)

    def _reveal(self, now: int) -> None:
        shown, playing = self._round, self._still_in
        presses = {
            seat: self.presses.get(seat) or Press(verdict="void" if seat in self._interrupted else "none")
            for seat in shown.scores
            if seat in self.presses or (seat not in self._attendance.gone and seat not in shown.out)
        }
        won = {seat for seat, press in presses.items() if press.verdict == "win" and seat not in shown.out}
        scores = {seat: score + (seat in won) for seat, score in shown.scores.items()}
        shown = shown.model_copy(update={"revealed_at": now, "presses": presses, "scores": scores})
        if _was_played(shown):
            is_extra = shown.round > self.settings.rounds
            for seat, press in presses.items():
                self._cards[seat].note(press, shown, is_out=seat in shown.out, is_extra=is_extra)
            if is_extra:
                shown = after_sudden_death(shown, playing)
            elif self.settings.knock_out:
                excused = {seat for seat in playing if presses[seat].verdict == "void" and self._cards[seat].voids == 1}
                shown = after_knock_out(shown, playing, excused)
        for seat in shown.fallen:
            self._cards[seat].fell_in = shown.round
        self._round = shown


def _was_played(shown: LightsView) -> bool:
    return any(press.verdict != "void" for seat, press in shown.presses.items() if seat not in shown.out)


def _delay_ms(settings: LightsSettings, number: int) -> int:
    delay_ms = settings.delay_ms
    for _ in range(1, number):
        delay_ms = max(SHORTEST_DELAY_MS, delay_ms * (100 - settings.speed_up_percent) // 100)
    return delay_ms
