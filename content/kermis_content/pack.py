"""A pack of questions, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from kermis_protocol.report import ReportedQuestion
from kermis_protocol.sign import Sign
from kermis_protocol.text import clean_text

MOST_QUESTIONS = 100_000
MOST_FILE_BYTES = 64 * 2**20
MOST_UNPACKED_BYTES = 256 * 2**20
MediaKind = Literal["sounds", "pictures"]


class Card(BaseModel):
    """What a question has besides if it is a flashcard, which can also be asked from back to front."""

    group: str = ""
    """Its class, such as "noun"."""
    fronts: list[int] = []
    """The questions in the pack whose fronts are its wrong answers then."""


class Question(BaseModel):
    """A journal keeps the drawn ones, so new fields need defaults."""

    sign: Sign
    right: Sign
    wrong: list[Sign]
    delay_ms: int | None = None
    explanation: Sign | None = None
    card: Card | None = None

    @property
    def answers(self) -> list[Sign]:
        """The right one first."""
        return [self.right, *self.wrong]

    @classmethod
    def of(cls, reported: ReportedQuestion) -> Self:
        right, *wrong = reported.answers
        return cls(sign=reported.sign, right=right, wrong=wrong, explanation=reported.explanation)

    def reported(self) -> ReportedQuestion:
        return ReportedQuestion(sign=self.sign, answers=self.answers, explanation=self.explanation)


class Remark(NamedTuple):
    where: str
    reason: str


class Hints(NamedTuple):
    """What a user says about a file that cannot be told from its content."""

    columns: str | None = None
    separator: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Pack:
    format: str
    title: str
    questions: Sequence[Question]
    skipped: Sequence[Remark]
    warnings: Sequence[Remark]
    sounds: Mapping[str, bytes]
    """Mp3s, by hash."""
    sound_sizes: Mapping[str, int]
    pictures: Mapping[str, bytes]
    """JPEGs, by hash."""

    def backward(self, question: Question) -> Question | None:
        """A flashcard from its back to its front, if it has wrong answers that way."""
        if not (question.card and question.card.fronts):
            return None
        wrong = [self.questions[index].sign for index in question.card.fronts]
        return Question(sign=question.right, right=question.sign, wrong=wrong, explanation=question.explanation)


class Fault(NamedTuple):
    line: int
    """0 if it is in no one line."""
    cause: str
    """Anybody may be told this, so it holds nothing of any question."""
    quote: str = ""
    """What goes with the cause for the file's own user."""

    @property
    def in_full(self) -> str:
        return f"{self.cause} ({self.quote})" if self.quote else self.cause

    def locate(self, file: object) -> str:
        return f"{file}, line {self.line}: {self.in_full}" if self.line else f"{file}: {self.in_full}"


class Doubt(NamedTuple):
    """What the user could say to settle a file. A command turns it into a flag, and a client into a question."""

    hint: str
    """A field of `Hints`."""
    examples: Sequence[str]
    rows: Sequence[Sequence[str]] = ()
    """The first, for labelling its columns."""


class BadFile(Exception):
    """Raised by a reader that cannot go on."""

    def __init__(
        self, cause: str, line: int = 0, *, quote: str = "", doubt: Doubt | None = None, details: Sequence[str] = ()
    ) -> None:
        self.fault, self.doubt, self.details = Fault(line, clean_text(cause), clean_text(quote)), doubt, details


class BrokenPack(Exception):
    """It names the file but not its folder."""

    def __init__(
        self, file_name: str, faults: list[Fault], doubt: Doubt | None = None, details: Sequence[str] = ()
    ) -> None:
        self.faults = sorted(faults)
        self.doubt = doubt
        self.details = [clean_text(detail) for detail in details]
        """Such as the first rows."""
        self.for_anybody = self.faults[0]._replace(quote="").locate(clean_text(file_name))
        super().__init__(self.faults[0].locate(clean_text(file_name)))


def too_many_questions() -> BadFile:
    return BadFile(f"it has more than {MOST_QUESTIONS:,} questions, which is the limit: split it")
