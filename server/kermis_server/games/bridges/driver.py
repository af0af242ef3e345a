"""One player's drive: their own order of questions, their clock, and how it ends."""

from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.pack import Question
from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import OUTCOME_MS, BridgesSettings, Car, Ending, Side, Sign
from kermis_server.games.contract import NEVER, When


class Showing(NamedTuple):
    """A question as one player gets it."""

    number: int
    """Its place among the drawn questions. Never sent: it would match one player's question to another's."""
    question: Question
    wrong: Sign
    right_side: Side

    def sign(self, side: Side) -> Sign:
        return self.question.right if side == self.right_side else self.wrong


def deal(seat: str, questions: Sequence[Question], dice: Dice, *, same_order: bool) -> list[Showing]:
    """Sides are each player's own even in the same order, so that watching a car tells nothing.

    The wrong answer is then shared, or two neighbours would see that the one they have in common is right.
    """
    showings = [
        Showing(
            number,
            question,
            question.wrong[dice.pick(f"wrong {'' if same_order else seat} {number}") % len(question.wrong)],
            "left" if dice.pick(f"side {seat} {number}") % 2 else "right",
        )
        for number, question in enumerate(questions)
    ]
    return showings if same_order else sorted(showings, key=lambda s: dice.pick(f"order {seat} {s.number}"))


class Driver:
    def __init__(self, seat: str, showings: list[Showing], settings: BridgesSettings, budget_ms: int, now: int) -> None:
        self.showings = showings
        self.verdicts: list[bool] = []
        self.car = Car(seat, 0, 0, 0, 0, budget_ms, now + settings.opens_at_ms, None, None, now, None)
        self._settings = settings

    @property
    def showing(self) -> Showing:
        return self.showings[self.car.step]

    @property
    def has_arrived(self) -> bool:
        return self.car.rivers >= self._settings.rivers

    @property
    def ran_dry(self) -> bool:
        car = self.car
        return car.ending == "stranded" and car.side is None and 0 < car.budget_ms <= car.used_ms

    @property
    def due(self) -> int:
        car = self.car
        if car.ending:
            return NEVER
        if car.side:
            return car.changed_at + OUTCOME_MS
        return car.opens_at + car.budget_ms - car.used_ms if car.budget_ms else NEVER

    def answer(self, step: int, side: Side, when: When) -> None:
        car = self.car
        if step != car.step or car.side or car.ending:
            raise Refusal(ErrorCode.STALE_STEP, "That question is not open any more.")
        if when.arrival < car.opens_at:
            raise Refusal(ErrorCode.TOO_EARLY, "Wait until the card has been put down.")
        is_right = side == self.showing.right_side
        self.verdicts.append(is_right)
        self.car = car._replace(
            rivers=car.rivers + is_right,
            wrong=car.wrong + (not is_right),
            used_ms=car.used_at(when.claimed),
            was_right=is_right,
            side=side,
            changed_at=when.arrival,
        )

    def wake(self, now: int) -> None:
        if self.car.side and not self.has_arrived and len(self.verdicts) < len(self.showings):
            self._ask(self.car.step + 1, now)
        else:
            self.end(now)

    def end(self, now: int) -> None:
        if not self.car.ending:
            self.car = self.car._replace(used_ms=self.car.used_at(now), changed_at=now, ending=self._ending())

    def add_time(self, extra_ms: int, now: int) -> None:
        """Someone whose tank ran dry gets the same question again."""
        if self.ran_dry:
            self._ask(self.car.step, now)
        self.car = self.car._replace(budget_ms=self.car.budget_ms + extra_ms)

    def _ask(self, step: int, now: int) -> None:
        opens_at = now + self._settings.opens_at_ms
        self.car = self.car._replace(step=step, opens_at=opens_at, side=None, changed_at=now, ending=None)

    def _ending(self) -> Ending:
        car, settings = self.car, self._settings
        if not self.has_arrived:
            return "stranded"
        if settings.daylight_used(car.used_ms, car.budget_ms) >= 1:
            return "night"
        return "fine" if settings.weather(car.wrong) == "fine" else "bad"
