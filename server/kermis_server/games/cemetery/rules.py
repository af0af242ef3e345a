"""Dark Cemetery: each racer has a world of their own, and all tick together."""

from collections.abc import Iterator

from kermis_protocol.dice import Dice
from kermis_protocol.games.cemetery import TICK_MS, CemeteryMove, CemeterySettings, CemeterySetup, CemeteryView
from kermis_protocol.model import GameData
from kermis_protocol.text import counted, stopwatch
from kermis_server.games.attendance import Attendance
from kermis_server.games.cemetery.course import Course
from kermis_server.games.cemetery.run import Run
from kermis_server.games.contract import Audience, Notice, Outcome, Record, When
from kermis_server.games.ranking import placed

_ALONE_MINUTES = 60


class Cemetery:
    def __init__(self, settings: CemeterySettings, seats: list[str], dice: Dice, content: GameData) -> None:
        self.course = Course.model_validate(content)
        self.runs = {seat: Run(settings, self.course, is_alone=len(seats) == 1) for seat in seats}
        self.at = 0
        self._settings = settings
        self._ends_at = 60_000 * (_ALONE_MINUTES if len(seats) == 1 else settings.minutes)
        self._attendance = Attendance()
        self._at_the_start = {seat: run.view() for seat, run in self.runs.items()}

    @property
    def due(self) -> int | None:
        is_awaited = not self._attendance.is_deserted((s for s, run in self.runs.items() if not run.is_over), self.at)
        return self.at + TICK_MS if is_awaited and self.at < self._ends_at else None

    @property
    def setup(self) -> GameData:
        levels = [solved.level for solved in self.course.levels]
        return CemeterySetup(first_level=self.course.first_level, levels=levels).model_dump(exclude_defaults=True)

    def play(self, seat: str, move: CemeteryMove, when: When) -> None:
        self.runs[seat].play(move, self.at, when.arrival)

    def wake(self, now: int) -> None:
        self.at = now
        for seat, run in self.runs.items():
            if seat not in self._attendance.away_since:  # a world waits, so that a dropped link costs no lives
                run.tick(now)

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        match event:
            case ("paused", _, _):
                for run in self.runs.values():
                    run.let_go()
            case ("dropped", str(seat), _):
                self.runs[seat].let_go()
            case ("command", _, _):
                self._ends_at = self.at
            case ("left", str(seat), _):
                self.runs[seat].retire(now)

    def view(self, seat: str | None) -> CemeteryView:
        racers = {seat: run.view() for seat, run in self.runs.items()}
        return CemeteryView(step=self.at // TICK_MS, at=self.at, ends_at=self._ends_at, racers=racers)

    def view_without_standings(self, seat: str | None) -> CemeteryView:
        racers = self._at_the_start | ({seat: self.runs[seat].view()} if seat else {})
        return CemeteryView(step=self.at // TICK_MS, at=self.at, ends_at=self._ends_at, racers=racers)

    def result(self, audience: Audience) -> Outcome:
        ranks = {seat: (-len(run.best_ms), run.last_clear_at) for seat, run in self.runs.items()}
        notes = {seat: f"in {stopwatch(run.last_clear_at)}" if run.best_ms else "" for seat, run in self.runs.items()}
        placings = placed(ranks, lambda seat: len(self.runs[seat].best_ms), notes.__getitem__)
        return Outcome(placings, list(self._records()))

    def _records(self) -> Iterator[Record]:
        settings = self._settings
        ranked = {seat: run for seat, run in self.runs.items() if run.is_ranked and run.best_ms}
        for seat, run in ranked.items():
            for number, best_ms in reversed(run.best_ms.items()):
                yield Record(f"Level {number}: {self.course[number].level.name}", seat, 0, best_ms, stopwatch(best_ms))
        for seat, run in ranked.items():
            yield Record(
                f"Levels {settings.first_level} to {settings.last_level}, {settings.difficulty}",
                seat,
                len(run.best_ms),
                run.last_clear_at,
                f"{counted(len(run.best_ms), 'level')} in {stopwatch(run.last_clear_at)}",
            )
