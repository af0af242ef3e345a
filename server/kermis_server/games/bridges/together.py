"""Together: one question for all, at the host's pace. Each is answered in secret, and then revealed."""

from collections.abc import Sequence

from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.bridges import BridgesCommand, BridgesMove, BridgesSettings, BridgesView, Poll
from kermis_protocol.model import GameData
from kermis_protocol.report import RIGHT, Answer
from kermis_server.games.attendance import Attendance
from kermis_server.games.bridges.marking import Marking
from kermis_server.games.bridges.packs import Drawn
from kermis_server.games.bridges.showing import Dealer, Showing
from kermis_server.games.contract import DESERTED_MS, MOST_CREDIT_MS, NEVER, Audience, Marks, Notice, Outcome, When


class Together:
    def __init__(self, settings: BridgesSettings, seats: Sequence[str], dice: Dice, content: GameData) -> None:
        self.settings = settings
        self.step = 0
        self.opens_at = 0
        self._drawn = Drawn.model_validate(content)
        self._showings = Dealer(self._drawn.questions, dice, settings).deal_to_all()
        self._answers: dict[str, list[Answer]] = {seat: [] for seat in seats}
        """To the questions that have been revealed."""
        self._rights = dict.fromkeys(seats, 0)
        self._choices: dict[str, tuple[int, int]] = {}
        """At this question: the option, and how long it took."""
        self._time_percents: dict[str | None, int] = {}
        self._attendance = Attendance()
        self._revealed = 0
        self._counted = 0
        """The revealed questions at which anybody was here."""
        self._began_at = self._limit_ms = self._changed_at = 0
        self._over = False
        self._ask(0, 0)

    @property
    def setup(self) -> GameData:
        return self._drawn.setup.model_dump()

    @property
    def showing(self) -> Showing:
        return self._showings[self.step]

    @property
    def due(self) -> int | None:
        if self._over:
            return None
        if self._is_revealed or not self._limit_ms:
            return self._deserted_at()
        longest_ms = max(self._limit_of(seat) for seat in (None, *filter(self.awaits, self._expected())))
        return min(max(self.opens_at + longest_ms + MOST_CREDIT_MS, self._changed_at), self._deserted_at())

    def awaits(self, seat: str) -> bool:
        return not self._is_revealed and seat not in self._choices

    def play(self, seat: str, move: BridgesMove, when: When) -> None:
        if move.kind == "go_on":
            raise Refusal(ErrorCode.BAD_MOVE, "Together, it is the host who goes on.")
        took_ms = max(0, when.claimed - self.opens_at)
        if move.step != self.step or not self.awaits(seat) or 0 < self._limit_of(seat) < took_ms:
            raise Refusal(ErrorCode.STALE_STEP, "That question is not open any more.")
        if when.arrival < self.opens_at:
            raise Refusal(ErrorCode.TOO_EARLY, "Read the question first.")
        self._choices[seat] = self.showing.option_of(move), took_ms
        self._changed_at = when.arrival
        if len(self._choices) == len(self._expected()):
            self._reveal(when.arrival)

    def wake(self, now: int) -> None:
        if now >= self._deserted_at():
            self._finish(now)
        else:
            self._reveal(now)

    def notice(self, event: Notice, now: int) -> None:
        """A link that drops reveals nothing, since it may be back in a moment."""
        self._attendance.note(event, now)
        self._changed_at = now
        match event.kind, event.seat:
            case "joined", str(seat):
                self._answers[seat], self._rights[seat] = [], 0
            case "extra_time", str(seat) if event.details:
                self._time_percents[seat] = event.details["time_percent"]
            case "command", _:
                self._obey(BridgesCommand.model_validate(event.details), now)

    def view(self, seat: str | None) -> BridgesView:
        """Nobody is told how another is doing, so there are no standings to hide."""
        return self._view(seat, [right if other == seat else 0 for other, right in self._rights.items()])

    view_without_standings = view

    def result(self, audience: Audience) -> Outcome:
        marking = self._marking()
        return Outcome(marking.placings(), details=marking.details(audience))

    def marks(self) -> Marks:
        return self._marking().marks(self.settings.mode)

    @property
    def _is_revealed(self) -> bool:
        return self._revealed > self.step

    def _marking(self) -> Marking:
        return Marking(self._drawn, self._answers, self._counted)

    def _view(self, seat: str | None, road: list[int]) -> BridgesView:
        showing, chosen = self.showing, [option for option, _ in self._choices.values()]
        poll = Poll(
            answered=len(chosen),
            expected=len(self._expected()),
            closes_at=self._limit_ms and self.opens_at + self._limit_of(seat),
            chosen=self._choices[seat][0] if seat in self._choices else None,
            spread=[chosen.count(option) for option in range(len(showing.offered))] if self._is_revealed else [],
        )
        return showing.view(
            self.settings,
            self._began_at,
            step=self.step,
            opens_at=self.opens_at,
            road=road,
            solution=showing.solution(is_explained=True) if self._is_revealed else None,
            poll=poll,
        )

    def _limit_of(self, seat: str | None) -> int:
        return self._limit_ms * self._time_percents.get(seat, 100) // 100

    def _expected(self) -> list[str]:
        absent = self._attendance.away_since.keys() | self._attendance.gone
        return [seat for seat in self._answers if seat in self._choices or seat not in absent]

    def _obey(self, command: BridgesCommand, now: int) -> None:
        """`reveal` and `next` are two, so that a press which crosses the last answer cannot skip the solution."""
        match command.kind:
            case "reveal":
                self._reveal(now)
            case "next" if not self._is_revealed:
                raise Refusal(ErrorCode.TOO_EARLY, "Show the answer first.")
            case "next" if self.step + 1 < len(self._showings):
                self._ask(self.step + 1, now)
            case "next" | "finish":
                self._finish(now)
            case "add_time":
                if command.player or self._is_revealed or not self._limit_ms:
                    raise Refusal(ErrorCode.BAD_MOVE, "Together, more time is for everyone, while a clock is running.")
                self._limit_ms += 1000 * command.seconds

    def _ask(self, step: int, now: int) -> None:
        self.step, self._began_at, self._choices = step, now, {}
        self.opens_at = now + round(1000 * self.settings.card_seconds)
        self._limit_ms = 1000 * self.settings.seconds_per_question

    def _reveal(self, now: int) -> None:
        if self._is_revealed:
            return
        self._revealed += 1
        self._counted += bool(self._expected())
        for seat in self._expected():
            open_ms = max(0, min(now - self.opens_at, self._limit_of(seat) or NEVER))
            self._answers[seat].append(answer := self.showing.answer(*self._choices.get(seat, (None, open_ms))))
            self._rights[seat] += answer.chosen == RIGHT

    def _finish(self, now: int) -> None:
        """A question that nobody has answered yet counts for nothing."""
        if self._choices:
            self._reveal(now)
        self._over = True

    def _deserted_at(self) -> int:
        remaining, away_since = self._attendance.remaining(self._answers), self._attendance.away_since
        if any(seat not in away_since for seat in remaining):
            return NEVER
        return max([self._changed_at, *(away_since[seat] + DESERTED_MS for seat in remaining)])
