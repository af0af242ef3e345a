"""From everybody's answers to their marks, their mistakes and the host's report."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from kermis_protocol.games.bridges import BridgesDetails, Mistake, Report
from kermis_protocol.model import GameData
from kermis_protocol.report import RIGHT, Answer, first_answers, percent_of
from kermis_server.games.bridges.packs import Drawn
from kermis_server.games.contract import Audience, Marks, Placing, SeatMarks
from kermis_server.games.ranking import placed


class Marking:
    """A mark is the share of first answers that were right, out of `questions`, or else of those that were asked."""

    def __init__(self, drawn: Drawn, answers: Mapping[str, Sequence[Answer]], questions: int | None) -> None:
        self._drawn = drawn
        self._answers = answers
        self._first = {seat: first_answers(own) for seat, own in answers.items()}
        self._questions = questions

    def placings(self) -> list[Placing]:
        """Equal marks share a place, since a test is no race."""
        return placed(
            {seat: (-self._right(seat),) for seat in self._answers},
            lambda seat: self._percent(seat) or 0,
            lambda seat: f"{self._right(seat)} of {self._out_of(seat)} right",
        )

    def details(self, audience: Audience) -> GameData:
        return BridgesDetails(
            mistakes=list(self._mistakes(audience.seat)) if audience.seat else None,
            report=self._report() if audience.host else None,
        ).model_dump()

    def marks(self, mode: str) -> Marks:
        seats = {seat: SeatMarks(self._percent(seat), answers) for seat, answers in self._answers.items()}
        return Marks(self._drawn.setup.title, mode, self._drawn.questions, seats)

    def _right(self, seat: str) -> int:
        return sum(answer.chosen == RIGHT for answer in self._first[seat].values())

    def _out_of(self, seat: str) -> int:
        return len(self._first[seat]) if self._questions is None else self._questions

    def _percent(self, seat: str) -> int | None:
        return percent_of(self._right(seat), self._out_of(seat))

    def _mistakes(self, seat: str) -> Iterator[Mistake]:
        for answer in self._first[seat].values():
            if answer.chosen is not None and answer.chosen != RIGHT:
                question = self._drawn.questions[answer.question]
                signs = {"question": question.sign, "chosen": question.answers[answer.chosen], "right": question.right}
                fields: GameData = {"explanation": question.explanation}
                for name, sign in signs.items():
                    fields |= {name: sign.words, f"{name}_emphasis": sign.emphasis, f"{name}_picture": sign.picture}
                yield Mistake(**fields)

    def _report(self) -> Report:
        questions = self._drawn.questions
        return Report(
            questions=[question.sign.words for question in questions],
            marks={seat: [_mark(first.get(n)) for n in range(len(questions))] for seat, first in self._first.items()},
            emphasis=[question.sign.emphasis for question in questions],
        )


def _mark(answer: Answer | None) -> Literal["right", "wrong", "unanswered"]:
    if answer is None or answer.chosen is None:
        return "unanswered"
    return "right" if answer.chosen == RIGHT else "wrong"
