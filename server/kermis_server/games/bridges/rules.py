"""A race or a test: all drivers, what each may see of the others, and who won."""

from collections.abc import Sequence

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import SIDES, BridgesCommand, BridgesMove, BridgesSettings, BridgesView, Car
from kermis_protocol.model import GameData
from kermis_server.games.attendance import Attendance
from kermis_server.games.bridges.driver import Driver
from kermis_server.games.bridges.marking import Marking
from kermis_server.games.bridges.packs import Drawn
from kermis_server.games.bridges.showing import Dealer
from kermis_server.games.contract import DESERTED_MS, NEVER, Audience, Feat, Marks, Notice, Outcome, Record, When
from kermis_server.games.ranking import placed

RETURN_MS = 30_000
"""How long those who have finished wait for someone who has dropped."""
TEST_RETURN_MS = 600_000
"""The same in a test, for someone who has begun it. Their mark is worth the time to find another device."""
REFUEL_MS = 12_000
"""How long the host has to give more time to the last car that ran dry."""
ENDING_MS = 4000
"""How long the last ending is shown before the race is over."""


class Bridges:
    def __init__(self, settings: BridgesSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.drivers: dict[str, Driver] = {}
        self._drawn = Drawn.model_validate(content)
        self._dealer = Dealer(self._drawn.questions, dice, settings)
        self._budget_ms = 1000 * settings.seconds_per_question * settings.questions
        self._attendance = Attendance()
        self._changed_at = 0
        self._ends_at: int | None = None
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
        if move.kind == "go_on":
            self.drivers[seat].go_on(move.step, when.arrival)
        else:
            self.drivers[seat].answer(move, when)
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
            case "extra_time", str(seat) if event.details:
                self.drivers[seat].set_time_percent(event.details["time_percent"], now)
            case "command", _:
                self._obey(BridgesCommand.model_validate(event.details), now)
        self._touch(now)

    def view(self, seat: str | None) -> BridgesView:
        """The public and finishers get where each car is, and no text, sound or number of any question."""
        if self._public is None:
            cars = [driver.public_car for driver in self.drivers.values()]
            road = [car.rivers for car in cars]
            self._public = BridgesView(step=0, road=road, cars=sorted(cars, key=self._rank), ends_at=self._ends_at)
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
        marking = self._marking()
        if self.settings.mode == "test":
            return Outcome(marking.placings(), details=marking.details(audience))
        cars = self.view(None).cars
        by_seat = {car.player: car for car in cars}
        ranks = {seat: self._rank(car) for seat, car in by_seat.items()}
        placings = placed(ranks, lambda seat: by_seat[seat].rivers, lambda seat: _performance(by_seat[seat]))
        records = [self._record(car) for car in cars if car.ending != "stranded"]
        return Outcome(
            placings,
            records,
            marking.details(audience),
            [_know_it_all(car) for car in cars if car.ending != "stranded"],
        )

    def marks(self) -> Marks:
        return self._marking().marks(self.settings.mode)

    def _marking(self) -> Marking:
        answers = {seat: driver.answers for seat, driver in self.drivers.items()}
        return Marking(self._drawn, answers, self.settings.questions if self.settings.mode == "test" else None)

    def _question_view(self, seat: str, road: list[int]) -> BridgesView:
        driver, settings = self.drivers[seat], self.settings
        car = driver.car
        card_at = car.opens_at - settings.opens_at_ms + settings.card_at_ms
        view = driver.showing.view(
            settings,
            card_at,
            step=car.step,
            opens_at=car.opens_at,
            car=car,
            road=road,
            solution=driver.solution,
            ends_at=self._ends_at,
        )
        return view if self._drawn.revision > 1 else view.model_copy(update={"options": [], "solution": None})

    def _seat(self, seat: str, now: int) -> None:
        self.drivers[seat] = Driver(seat, self._dealer, self._budget_ms, now)

    def _touch(self, now: int) -> None:
        self._changed_at, self._public = now, None
        if self.settings.has_last_call and self._ends_at is None and self._is_anyone_at_the_beach():
            self._ends_at = now + 1000 * self.settings.last_call_seconds

    def _is_anyone_at_the_beach(self) -> bool:
        return any(driver.car.ending and driver.has_arrived for driver in self.drivers.values())

    def _obey(self, command: BridgesCommand, now: int) -> None:
        if command.kind == "finish":
            self._close(now)
            return
        if command.kind != "add_time":
            raise Refusal(ErrorCode.BAD_MOVE, "Everyone drives at their own pace. Only together does the host go on.")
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
        if self._ends_at is not None:
            self._ends_at += 1000 * command.seconds
        for driver in helped:
            driver.add_time(1000 * command.seconds, now)

    def _close(self, now: int) -> None:
        self._over = True
        for driver in self.drivers.values():
            driver.end(now)

    def _closing_time(self) -> int:
        return min(self._ends_at or NEVER, self._done_waiting_at())

    def _done_waiting_at(self) -> int:
        cars = [driver.car for driver in self.drivers.values()]
        racing = [car.player for car in cars if not car.ending]
        if any(seat not in self._attendance.away_since for seat in racing):
            return NEVER
        is_anyone_waiting = any(
            seat not in self._attendance.away_since and seat not in self._attendance.gone for seat in self.drivers
        )
        return max(
            self._changed_at,
            *(car.changed_at + ENDING_MS for car in cars if car.ending),
            *(d.car.changed_at + REFUEL_MS for d in self.drivers.values() if d.ran_dry and len(cars) > 1),
            *(self._attendance.away_since[seat] + self._patience_ms(seat, is_anyone_waiting) for seat in racing),
        )

    def _patience_ms(self, seat: str, is_anyone_waiting: bool) -> int:
        if not is_anyone_waiting:
            return DESERTED_MS
        return TEST_RETURN_MS if self.settings.mode == "test" and self.drivers[seat].answers else RETURN_MS

    def _rank(self, car: Car) -> tuple[int, int, int]:
        """Every arrival has all the rivers, so arrivals come first."""
        by_time = self.settings.ranking == "time" and car.rivers >= self.settings.goal
        return -car.rivers, 0 if by_time else car.wrong, car.used_ms

    def _record(self, car: Car) -> Record:
        settings = self.settings
        rules = f"{settings.pack}, {settings.rivers} rivers in {settings.questions} questions, by {settings.ranking}"
        rules += "" if settings.direction == "forward" else f", cards {settings.direction}"
        rules += f", {settings.answers} answers" if settings.answers > len(SIDES) else ""
        rules += ", missed ones again" if settings.asks_again else ""
        return Record(rules, car.player, -self._rank(car)[1], car.used_ms, _performance(car))


def _with_own_car(field: BridgesView, car: Car) -> BridgesView:
    return field.model_copy(update={"step": car.step, "opens_at": car.opens_at, "car": car})


def _performance(car: Car) -> str:
    return f"{car.wrong} wrong, " + ("stranded" if car.ending == "stranded" else f"{car.used_ms / 1000:.1f} s")


def _know_it_all(car: Car) -> Feat:
    """By the share of right answers, and then by their speed."""
    asked = car.rivers + car.wrong
    each_ms = car.used_ms // asked
    reason = f"{car.rivers} of {asked} right, in {each_ms / 1000:.1f} s each."
    return Feat("Know-it-all", car.player, 1_000_000 * (100 * car.rivers // asked) - each_ms, reason)
