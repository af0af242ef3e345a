"""What every reader gives: questions as the file has them, not yet judged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from kermis_content.pack import MOST_QUESTIONS, too_many_questions
from kermis_content.readers.parts import Part


class Draft(NamedTuple):
    where: str
    stem: Part
    right: Sequence[Part]
    wrong: Sequence[Part]
    explanation: Part = Part()
    card: str | None = None
    """Only for a flashcard: its class, which may be empty. Without wrong answers of its own, it borrows them."""
    delay_ms: int | None = None


class Skip(NamedTuple):
    where: str
    reason: str
    kind: str = "faulty"
    """For saying what a file holds instead: "8 cloze questions"."""


@dataclass(frozen=True)
class Reading:
    format: str
    items: Iterable[Draft | Skip]
    title: str = ""
    warnings: list[str] = field(default_factory=list)
    """About the file as a whole. It may grow while the items are gone through."""
    is_exact: bool = False
    """Whether it was written for Kermis: nothing is tidied away, and no sound may be missing."""


def refuse_too_many(marks: Iterable[object]) -> None:
    """Counting a mark that each question has is far quicker than reading up to the limit. Raises `BadFile`."""
    if list(islice(marks, MOST_QUESTIONS, MOST_QUESTIONS + 1)):
        raise too_many_questions()


def joined(readings: Sequence[Reading]) -> Reading:
    items = chain.from_iterable(reading.items for reading in readings)
    return Reading(readings[0].format, items, warnings=[each for reading in readings for each in reading.warnings])


def other_kind(where: str, kind: str) -> Skip:
    return Skip(where, f"its type is {kind}, and only multiple choice and true/false can be played", kind)


def true_or_false(where: str, stem: Part, is_true: bool) -> Draft:
    return Draft(where, stem, [Part(str(is_true))], [Part(str(not is_true))])


def flashcard(where: str, front: Part, back: Part, group: str = "") -> Draft | Skip:
    if front.is_blank or back.is_blank:
        return Skip(where, f"the card's {'front' if front.is_blank else 'back'} has no text, sound or picture")
    return Draft(where, front, [back], [], card=group)
