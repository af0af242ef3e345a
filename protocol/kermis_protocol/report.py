"""The report of a match with questions: what each pupil was asked, what was offered, and what they chose."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import Field

from kermis_protocol.model import Count, Identifier, Milliseconds, Model, Timestamp
from kermis_protocol.sign import Sign

Mark = Literal["right", "wrong", "unanswered", "not asked", "absent"]
RIGHT = 0
"""The place of the right one among a question's `answers`."""


class ReportedQuestion(Model):
    sign: Sign
    answers: list[Sign] = Field(min_length=1, description="The right one first.")
    explanation: Sign | None = None


class Answer(NamedTuple):
    """A list on the wire, because a report has thousands."""

    question: Count
    """Its place in the report's `questions`."""
    offered: list[Count]
    """Places in that question's `answers`, from the left bridge to the right one."""
    chosen: Count | None
    """A place in that question's `answers`; None if it was left unanswered."""
    took_ms: Milliseconds


class PupilReport(Model):
    player: Identifier
    name: str = Field(description="The real one, also where the room showed a generated name.")
    percent: Count | None = Field(description="Their mark. Nil for someone who was absent or was asked nothing.")
    absent: bool = False
    answers: list[Answer] = Field([], description="In the order asked. A question that came again is there again.")
    pupil: Identifier | None = Field(None, description="Who they are on the class's list.")

    def marks(self, questions: int) -> list[Mark]:
        if self.absent:
            return ["absent"] * questions
        first = first_answers(self.answers)
        return [mark_of(first.get(question)) for question in range(questions)]


class ReportSummary(Model):
    match: Identifier
    finished_at: Timestamp
    room: str = Field(description="The room's title.")
    pack: str = Field(description="The pack's title.")
    mode: str
    pupils: Count = Field(description="How many have a mark.")
    percent: Count | None = Field(description="The average of their marks.")
    class_id: Identifier | None = None
    class_name: str = ""


class Tally(NamedTuple):
    """How a question went, by each pupil's first answer to it."""

    number: int
    """Its place in the report's `questions`."""
    question: ReportedQuestion
    chosen: list[int]
    """How many chose each of its answers."""
    offered: list[int]
    unanswered: int

    @property
    def asked(self) -> int:
        return sum(self.chosen) + self.unanswered

    @property
    def percent(self) -> int | None:
        return percent_of(self.chosen[RIGHT], self.asked)


class MatchReport(Model):
    """A finished match's report."""

    type: Literal["report"] = "report"
    summary: ReportSummary
    questions: list[ReportedQuestion]
    pupils: list[PupilReport] = Field(description="By name. Bots are left out.")

    def tallies(self) -> list[Tally]:
        answers = [answer for pupil in self.pupils for answer in first_answers(pupil.answers).values()]
        chosen = Counter((answer.question, answer.chosen) for answer in answers)
        offered = Counter((answer.question, place) for answer in answers for place in answer.offered)
        return [
            Tally(
                number,
                question,
                [chosen[number, place] for place in range(len(question.answers))],
                [offered[number, place] for place in range(len(question.answers))],
                chosen[number, None],
            )
            for number, question in enumerate(self.questions)
        ]

    def hardest_first(self) -> list[Tally]:
        """Those that nobody was asked come last."""
        return sorted(self.tallies(), key=lambda tally: tally.chosen[RIGHT] / tally.asked if tally.asked else 2)

    def missed(self) -> list[Tally]:
        """Hardest first: those that a fifth of the pupils got wrong or left, or else those that anybody did.

        In a full class somebody slips on nearly every question.
        """
        by_anybody = [tally for tally in self.hardest_first() if tally.chosen[RIGHT] < tally.asked]
        return [tally for tally in by_anybody if 5 * tally.chosen[RIGHT] <= 4 * tally.asked] or by_anybody


def first_answers(answers: Iterable[Answer]) -> dict[int, Answer]:
    """By question, in the order asked. Only these count towards a mark."""
    first: dict[int, Answer] = {}
    for answer in answers:
        first.setdefault(answer.question, answer)
    return first


def mark_of(answer: Answer | None) -> Mark:
    if answer is None:
        return "not asked"
    return "unanswered" if answer.chosen is None else "right" if answer.chosen == RIGHT else "wrong"


def percent_of(part: int, whole: int) -> int | None:
    """Rounded as at school, where a half goes up."""
    return (200 * part + whole) // (2 * whole) if whole else None
