"""The race: all drivers, what each may see of the others, and who won."""

from collections.abc import Sequence

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import (
    BridgesCommand,
    BridgesDetails,
    BridgesMove,
    BridgesSettings,
    BridgesView,
    Car,
    Mistake,
    Report,
    Sign,
)
from kermis_protocol.model import GameData
from kermis_server.games.attendance import Attendance
from kermis_server.games.bridges.driver import Driver, deal
from kermis_server.games.bridges.packs import Drawn
from kermis_server.games.contract import DESERTED_MS, NEVER, Audience, Notice, Outcome, Record, When
from kermis_server.games.ranking import placed

RETURN_MS = 30_000
"""How long those who have finished wait for someone who has dropped."""
REFUEL_MS = 12_000
"""How long the host has to give more time to the last car that ran dry."""
ENDING_MS = 4000
"""How long the last ending is shown before the race is over."""


class Bridges:
    def __init__(self, settings: BridgesSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.drivers: dict[str, Driver] = {}
        self._dice = dice
        self._drawn = Drawn.model_validate(content)
        self._budget_ms = 1000 * settings.seconds_per_question * settings.questions
        self._attendance = Attendance()
        self._changed_at = 0
        self._over = False
        self._public: BridgesView | None = None
        for seat in seats:
            self._seat(seat, 0)

    @property
    def setup(self) -> GameData:
        return self._drawn.setup.model_dump()

    @property
    def due(self) -> int | None:
        if self._over:
            return None
        return min(self._closing_time(), *(driver.due for driver in self.drivers.values()))

    def play(self, seat: str, move: BridgesMove, when: When) -> None:
        self.drivers[seat].answer(move.step, move.side, when)
        self._touch(when.arrival)

    def wake(self, now: int) -> None:
        if now >= self._closing_time():
            self._close(now)
        for driver in self.drivers.values():
            if driver.due <= now:
                driver.wake(now)
        self._touch(now)

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        match event.kind, event.seat:
            case "left", str(seat):
                self.drivers[seat].end(now)
            case "joined", str(seat):
                self._seat(seat, now)
            case "command", _:
                self._obey(BridgesCommand.model_validate(event.details), now)
        self._touch(now)

    def view(self, seat: str | None) -> BridgesView:
        """The public and finishers get where each car is, and no text, sound or number of any question."""
        if self._public is None:
            cars = [driver.car for driver in self.drivers.values()]
            self._public = BridgesView(step=0, road=[car.rivers for car in cars], cars=sorted(cars, key=self._rank))
        if seat is None:
            return self._public
        if (car := self.drivers[seat].car).ending:
            return _with_own_car(self._public, car)
        return self._question_view(seat, self._public.road)

    def view_without_standings(self, seat: str | None) -> BridgesView:
        road = [driver.car.rivers if other == seat else 0 for other, driver in self.drivers.items()]
        if seat is None:
            return BridgesView(step=0, road=road)
        if (car := self.drivers[seat].car).ending:
            return _with_own_car(BridgesView(step=0, road=road, cars=[car]), car)
        return self._question_view(seat, road)

    def result(self, audience: Audience) -> Outcome:
        cars = self.view(None).cars
        by_seat = {car.player: car for car in cars}
        ranks = {seat: self._rank(car) for seat, car in by_seat.items()}
        placings = placed(ranks, lambda seat: by_seat[seat].rivers, lambda seat: _feat(by_seat[seat]))
        details = BridgesDetails(
            mistakes=self._mistakes(self.drivers[audience.seat]) if audience.seat else None,
            report=self._report() if audience.host else None,
        )
        return Outcome(placings, [self._record(car) for car in cars if car.ending != "stranded"], details.model_dump())

    def _question_view(self, seat: str, road: list[int]) -> BridgesView:
        car, showing = self.drivers[seat].car, self.drivers[seat].showing
        delay_ms = showing.question.delay_ms
        if delay_ms is None:
            delay_ms = round(1000 * self.settings.sound_delay_seconds)
        return BridgesView(
            step=car.step,
            opens_at=car.opens_at,
            question=showing.question.sign,
            left=showing.sign("left"),
            right=showing.sign("right"),
            sound_at=car.opens_at - self.settings.opens_at_ms + self.settings.card_at_ms + delay_ms,
            car=car,
            road=road,
        )

    def _seat(self, seat: str, now: int) -> None:
        showings = deal(seat, self._drawn.questions, self._dice, same_order=self.settings.same_order)
        self.drivers[seat] = Driver(seat, showings, self.settings, self._budget_ms, now)

    def _touch(self, now: int) -> None:
        self._changed_at, self._public = now, None

    def _obey(self, command: BridgesCommand, now: int) -> None:
        if command.kind == "finish":
            self._close(now)
            return
        if not self._budget_ms:
            raise Refusal(ErrorCode.BAD_MOVE, "This race is untimed, so there is no time to add.")
        helped = [
            driver
            for seat, driver in self.drivers.items()
            if command.player in (None, seat)
            and seat not in self._attendance.gone
            and (driver.ran_dry or not driver.car.ending)
        ]
        if not helped:
            raise Refusal(ErrorCode.NO_SUCH_MEMBER, "More time helps only someone who is driving or out of fuel.")
        if command.player is None:
            self._budget_ms += 1000 * command.seconds
        for driver in helped:
            driver.add_time(1000 * command.seconds, now)

    def _close(self, now: int) -> None:
        self._over = True
        for driver in self.drivers.values():
            driver.end(now)

    def _closing_time(self) -> int:
        cars = [driver.car for driver in self.drivers.values()]
        racing = [car.player for car in cars if not car.ending]
        if any(seat not in self._attendance.away_since for seat in racing):
            return NEVER
        is_anyone_waiting = any(
            seat not in self._attendance.away_since and seat not in self._attendance.gone for seat in self.drivers
        )
        patience_ms = RETURN_MS if is_anyone_waiting else DESERTED_MS
        return max(
            self._changed_at,
            *(car.changed_at + ENDING_MS for car in cars if car.ending),
            *(d.car.changed_at + REFUEL_MS for d in self.drivers.values() if d.ran_dry and len(cars) > 1),
            *(self._attendance.away_since[seat] + patience_ms for seat in racing),
        )

    def _rank(self, car: Car) -> tuple[int, int, int]:
        """Every arrival has all the rivers, so arrivals come first."""
        by_time = self.settings.ranking == "time" and car.rivers >= self.settings.rivers
        return -car.rivers, 0 if by_time else car.wrong, car.used_ms

    def _record(self, car: Car) -> Record:
        settings = self.settings
        rules = f"{settings.pack}, {settings.rivers} rivers in {settings.questions} questions, by {settings.ranking}"
        rules += "" if settings.direction == "forward" else f", cards {settings.direction}"
        return Record(rules, car.player, -self._rank(car)[1], car.used_ms, _feat(car))

    def _mistakes(self, driver: Driver) -> list[Mistake]:
        return [
            _mistake(s.question.sign, s.wrong, s.question.right)
            for s, was_right in zip(driver.showings, driver.verdicts, strict=False)
            if not was_right
        ]

    def _report(self) -> Report:
        report = Report(
            questions=[_words(question.sign) for question in self._drawn.questions],
            marks={seat: ["unanswered"] * self.settings.questions for seat in self.drivers},
            emphasis=[question.sign.emphasis for question in self._drawn.questions],
        )
        for seat, driver in self.drivers.items():
            for showing, was_right in zip(driver.showings, driver.verdicts, strict=False):
                report.marks[seat][showing.number] = "right" if was_right else "wrong"
        return report


def _with_own_car(field: BridgesView, car: Car) -> BridgesView:
    return field.model_copy(update={"step": car.step, "opens_at": car.opens_at, "car": car})


def _feat(car: Car) -> str:
    return f"{car.wrong} wrong, " + ("stranded" if car.ending == "stranded" else f"{car.used_ms / 1000:.1f} s")


def _mistake(question: Sign, chosen: Sign, right: Sign) -> Mistake:
    return Mistake(
        question=_words(question),
        chosen=_words(chosen),
        right=_words(right),
        question_emphasis=question.emphasis,
        chosen_emphasis=chosen.emphasis,
        right_emphasis=right.emphasis,
    )


def _words(sign: Sign) -> str:
    """The text comes first, so that its emphasis still fits."""
    return " ".join(filter(None, (sign.text, "♪" if sign.sound else "", sign.caption if sign.sound else "")))
