"""One player's drive: their own order of questions, their clock, and how it ends."""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import OUTCOME_MS, BridgesMove, Car, Ending, Solution
from kermis_protocol.report import Answer
from kermis_server.games.bridges.showing import Dealer, Showing
from kermis_server.games.contract import NEVER, When


class Driver:
    """Its `car` has only what the player may be told."""

    def __init__(self, seat: str, dealer: Dealer, budget_ms: int, now: int) -> None:
        settings = dealer.settings
        self.showings = dealer.deal(seat)[: settings.goal if settings.asks_again else None]
        self.car = Car(seat, 0, 0, 0, 0, budget_ms, now + settings.opens_at_ms, None, None, now, None)
        self._dealer = dealer
        self._settings = settings
        self._answers: list[Answer] = []
        self._time_percent = 100
        self._has_seen_question = False
        """Whether the car stopped while a question was open."""
        self._leaves_at = NEVER
        """After a choice, for the next question. A mistake that is held has no such time yet."""

    @property
    def showing(self) -> Showing:
        return self.showings[self.car.step]

    @property
    def public_car(self) -> Car:
        """Extra time is nobody else's business, so that car's clock is shown, and ranked, as if it ran slower.

        Of a test, the others see how far somebody is, and not how well it goes.
        """
        car = self.car
        if self._time_percent != 100:
            budget_ms = max(car.budget_ms - self._extra_ms(self._time_percent), bool(car.budget_ms))
            used_ms = car.used_ms * budget_ms // car.budget_ms if budget_ms else car.used_ms * 100 // self._time_percent
            car = car._replace(used_ms=used_ms, budget_ms=budget_ms)
        if self._settings.every_answer_crosses:
            car = car._replace(wrong=0, was_right=None, ending="fine" if car.ending == "bad" else car.ending)
        return car

    @property
    def answers(self) -> list[Answer]:
        """With the question at which the car stopped, if that had opened."""
        if not self._has_seen_question:
            return self._answers
        return [*self._answers, self.showing.answer(None, self._unanswered_ms(self.car.used_ms))]

    @property
    def solution(self) -> Solution | None:
        if not (self.car.side and self._settings.tells_verdicts):
            return None
        is_explained = self._settings.holds_mistakes and not self.car.was_right
        return self.showing.solution(is_explained=is_explained, is_held=self.is_held)

    @property
    def is_held(self) -> bool:
        return self.car.side is not None and not self.car.ending and self._leaves_at == NEVER

    @property
    def has_arrived(self) -> bool:
        return self.car.rivers >= self._settings.goal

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
            return self._leaves_at
        return car.opens_at + car.budget_ms - car.used_ms if car.budget_ms else NEVER

    def answer(self, move: BridgesMove, when: When) -> None:
        car, showing, settings = self.car, self.showing, self._settings
        if move.step != car.step or car.side or car.ending:
            raise Refusal(ErrorCode.STALE_STEP, "That question is not open any more.")
        if when.arrival < car.opens_at:
            raise Refusal(ErrorCode.TOO_EARLY, "Wait until the card has been put down.")
        option, used_ms = showing.option_of(move), car.used_at(when.claimed)
        is_right = option == showing.right_option
        self._answers.append(showing.answer(option, self._unanswered_ms(used_ms)))
        if not is_right and settings.asks_again:
            self.showings.append(self._dealer.deal_again(showing, car.player, car.step))
        self._leaves_at = NEVER if not is_right and settings.holds_mistakes else when.arrival + OUTCOME_MS
        self.car = car._replace(
            rivers=car.rivers + (is_right or settings.every_answer_crosses),
            wrong=car.wrong + (not is_right and settings.tells_verdicts),
            used_ms=used_ms,
            was_right=is_right if settings.tells_verdicts else None,
            side=showing.bridge(option),
            changed_at=when.arrival,
        )

    def go_on(self, step: int, now: int) -> None:
        if step != self.car.step or not self.is_held:
            raise Refusal(ErrorCode.STALE_STEP, "No mistake is being held.")
        self._leaves_at = self.car.changed_at + OUTCOME_MS
        if self._leaves_at <= now:
            self.wake(now)

    def wake(self, now: int) -> None:
        if self.car.side and not self.has_arrived and len(self._answers) < len(self.showings):
            self._ask(self.car.step + 1, now)
        else:
            self.end(now)

    def end(self, now: int) -> None:
        if not (car := self.car).ending:
            self._has_seen_question = car.side is None and now >= car.opens_at
            self.car = car._replace(used_ms=car.used_at(now), changed_at=now, ending=self._ending())

    def add_time(self, extra_ms: int, now: int) -> None:
        """Someone whose tank ran dry gets the same question again."""
        if self.ran_dry:
            self._ask(self.car.step, now)
        self.car = self.car._replace(budget_ms=self.car.budget_ms + extra_ms)

    def set_time_percent(self, percent: int, now: int) -> None:
        """A pupil's own extra time. Taking it away leaves them what they have used."""
        car, more_ms = self.car, self._extra_ms(percent) - self._extra_ms(self._time_percent)
        if car.ending:
            return
        self._time_percent = percent
        if car.budget_ms:
            self.car = car._replace(budget_ms=max(car.budget_ms + more_ms, car.used_at(now) + 1))

    def _extra_ms(self, percent: int) -> int:
        return 10 * self._settings.seconds_per_question * self._settings.questions * (percent - 100)

    def _ask(self, step: int, now: int) -> None:
        opens_at, self._has_seen_question = now + self._settings.opens_at_ms, False
        self.car = self.car._replace(step=step, opens_at=opens_at, side=None, changed_at=now, ending=None)

    def _unanswered_ms(self, used_ms: int) -> int:
        """The part of that time which went into the present question."""
        return used_ms - sum(answer.took_ms for answer in self._answers)

    def _ending(self) -> Ending:
        car, settings = self.car, self._settings
        if not self.has_arrived:
            return "stranded"
        if settings.daylight_used(car.used_ms, car.budget_ms) >= 1:
            return "night"
        return "fine" if settings.weather(car.wrong) == "fine" else "bad"
