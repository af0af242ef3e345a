"""A pack of questions, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel

from kermis_protocol.games.bridges import Sign
from kermis_protocol.text import clean_text

MOST_QUESTIONS = 100_000
MOST_FILE_BYTES = 64 * 2**20
MOST_UNPACKED_BYTES = 256 * 2**20


class Question(BaseModel):
    """A journal keeps the drawn ones, so new fields need defaults."""

    sign: Sign
    right: Sign
    wrong: list[Sign]
    delay_ms: int | None = None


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
    """By hash."""
    sound_sizes: Mapping[str, int]


class Fault(NamedTuple):
    line: int
    """0 if it is in no one line."""
    cause: str

    def locate(self, file: object) -> str:
        return f"{file}, line {self.line}: {self.cause}" if self.line else f"{file}: {self.cause}"


class BadFile(Exception):
    """Raised by a reader that cannot go on."""

    def __init__(self, cause: str, line: int = 0, *, hint: str | None = None, details: Sequence[str] = ()) -> None:
        self.fault, self.hint, self.details = Fault(line, clean_text(cause)), hint, details


class BrokenPack(Exception):
    """It names the file but not its folder, so it may be shown to a client."""

    def __init__(
        self, file_name: str, faults: list[Fault], hint: str | None = None, details: Sequence[str] = ()
    ) -> None:
        self.faults = sorted(faults)
        self.hint = hint
        """The field of `Hints` that would settle it."""
        self.details = [clean_text(detail) for detail in details]
        """Such as the first rows."""
        super().__init__(self.faults[0].locate(clean_text(file_name)))


def too_many_questions() -> BadFile:
    return BadFile(f"it has more than {MOST_QUESTIONS:,} questions, which is the limit: split it")
