"""Dark Cemetery: each racer has a world of their own, and all tick together."""

from collections import Counter
from collections.abc import Iterator

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.cemetery import (
    HAUNT_MS,
    TICK_MS,
    CemeteryMove,
    CemeterySettings,
    CemeterySetup,
    CemeteryView,
    Haunt,
    Racer,
)
from kermis_protocol.model import GameData
from kermis_protocol.text import counted, stopwatch
from kermis_server.games.attendance import Attendance
from kermis_server.games.cemetery.course import Course
from kermis_server.games.cemetery.run import Run
from kermis_server.games.contract import Audience, Feat, Notice, Outcome, Record, When
from kermis_server.games.ranking import placed

_ALONE_MINUTES = 60
_FEWEST_FOR_AN_AWARD = 3


class Cemetery:
    def __init__(self, settings: CemeterySettings, seats: list[str], dice: Dice, content: GameData) -> None:
        self.course = Course.model_validate(content)
        self.runs = {seat: Run(settings, self.course, is_alone=len(seats) == 1) for seat in seats}
        self.at = 0
        self._settings = settings
        self._time_limit = 60_000 * (_ALONE_MINUTES if len(seats) == 1 else settings.minutes)
        self._last_call_at: int | None = None
        self._haunts: list[Haunt] = []
        self._hauntings: Counter[str] = Counter()
        self._attendance = Attendance()
        self._at_the_start = {seat: run.view() for seat, run in self.runs.items()}

    @property
    def due(self) -> int | None:
        is_awaited = not self._attendance.is_deserted((s for s, run in self.runs.items() if not run.is_over), self.at)
        return self.at + TICK_MS if is_awaited and self.at < self._ends_at else None

    @property
    def setup(self) -> GameData:
        levels = [solved.level for solved in self.course.levels]
        setup = CemeterySetup(first_level=self.course.first_level, levels=levels, has_haunting=len(self.runs) > 1)
        return setup.model_dump(exclude_defaults=True)

    def play(self, seat: str, move: CemeteryMove, when: When) -> None:
        if move.kind == "haunt" and move.target not in self.runs.keys() - {seat}:
            raise Refusal(ErrorCode.BAD_MOVE, "Name another racer to haunt, as `target`.")
        self.runs[seat].play(move, self.at, when.arrival)
        if move.kind == "haunt" and move.target and all(haunt.by != seat for haunt in self._haunts):
            self._haunts.append(Haunt(by=seat, target=move.target, at=when.arrival))
            self._hauntings[seat] += 1

    def wake(self, now: int) -> None:
        self.at = now
        for seat, run in self.runs.items():
            if seat not in self._attendance.away_since:  # a world waits, so that a dropped link costs no lives
                run.tick(now)
        self._haunts = [haunt for haunt in self._haunts if now < haunt.at + HAUNT_MS]
        self._last_call_at = (self._last_call_at or now) if self._is_last_call() else None

    def notice(self, event: Notice, now: int) -> None:
        self._attendance.note(event, now)
        match event:
            case ("paused", _, _):
                for run in self.runs.values():
                    run.let_go()
            case ("dropped", str(seat), _):
                self.runs[seat].let_go()
            case ("command", _, _):
                self._time_limit = self.at
            case ("left", str(seat), _):
                self.runs[seat].retire(now)

    def view(self, seat: str | None) -> CemeteryView:
        return self._view({seat: run.view() for seat, run in self.runs.items()}, self._haunts)

    def view_without_standings(self, seat: str | None) -> CemeteryView:
        """Without the hauntings, which would tell whose run is over."""
        return self._view(self._at_the_start | ({seat: self.runs[seat].view()} if seat else {}), [])

    def result(self, audience: Audience) -> Outcome:
        ranks = {seat: _rank(run) for seat, run in self.runs.items()}
        placings = placed(ranks, lambda seat: len(self.runs[seat].best_ms), lambda seat: _note(self.runs[seat]))
        return Outcome(placings, list(self._records()), feats=list(self._feats()))

    @property
    def _ends_at(self) -> int:
        if self._last_call_at is None:
            return self._time_limit
        return min(self._time_limit, self._last_call_at + 1000 * self._settings.last_call_seconds)

    def _is_last_call(self) -> bool:
        """Also while the race waits only for the idle, who can lift that by steering."""
        if not self._settings.last_call_seconds or len(self.runs) == 1:
            return False
        runs = self.runs.values()
        waits_for_the_idle = any(r.is_over for r in runs) and all(r.is_over or r.is_idle(self.at) for r in runs)
        return waits_for_the_idle or any(run.phase == "done" for run in runs)

    def _view(self, racers: dict[str, Racer], haunts: list[Haunt]) -> CemeteryView:
        return CemeteryView(
            step=self.at // TICK_MS,
            at=self.at,
            ends_at=self._ends_at,
            racers=racers,
            last_call_at=self._last_call_at,
            haunts=haunts,
        )

    def _feats(self) -> Iterator[Feat]:
        for seat, run in self.runs.items():
            if run.steered_at is None:
                continue
            if run.deaths >= _FEWEST_FOR_AN_AWARD:
                yield Feat("Gravedigger's friend", seat, run.deaths, f"Died {run.deaths} times in one race.")
            if run.is_ranked and run.best_ms:
                best_ms, level = min((best_ms, level) for level, best_ms in run.best_ms.items())
                yield Feat("Bat out of hell", seat, -best_ms, f"Cleared level {level} in {best_ms / 1000:.2f} s.")
            if (hauntings := self._hauntings[seat]) >= _FEWEST_FOR_AN_AWARD:
                yield Feat("Poltergeist", seat, hauntings, f"Haunted the living {hauntings} times.")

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


def _rank(run: Run) -> tuple[int, ...]:
    """Whoever never steered is last. Of those who cleared nothing, the one who tried for longest goes first."""
    return run.steered_at is None, -len(run.best_ms), run.last_clear_at if run.best_ms else -run.steered_ms


def _note(run: Run) -> str:
    if run.steered_at is None:
        return "never steered"
    return f"in {stopwatch(run.last_clear_at)}" if run.best_ms else ""
