"""What every reader gives: questions as the file has them, not yet judged."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from kermis_content.pack import MOST_QUESTIONS, too_many_questions


class Part(NamedTuple):
    """A question's wording, or an answer."""

    text: str
    sound: str = ""
    """A file's name."""
    embedded: bytes | None = None
    """That file, if it came inside the question."""
    caption: str = ""
    has_picture: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.sound)


class Draft(NamedTuple):
    where: str
    stem: Part
    right: Sequence[Part]
    wrong: Sequence[Part]
    delay_ms: int | None = None


class Skip(NamedTuple):
    where: str
    reason: str
    kind: str = "faulty"
    """For saying what a file holds instead: "8 cloze questions"."""


class Reading(NamedTuple):
    format: str
    items: Iterable[Draft | Skip]
    title: str = ""
    warnings: Sequence[str] = ()
    """About the file as a whole."""
    needs_sounds: bool = False
    """Whether a missing sound makes a question unplayable, even if it has a text."""


def refuse_too_many(marks: Iterable[object]) -> None:
    """Counting a mark that each question has is far quicker than reading up to the limit. Raises `BadFile`."""
    if list(islice(marks, MOST_QUESTIONS, MOST_QUESTIONS + 1)):
        raise too_many_questions()


def joined(readings: Sequence[Reading]) -> Reading:
    items = chain.from_iterable(reading.items for reading in readings)
    return readings[0]._replace(items=items, warnings=[each for reading in readings for each in reading.warnings])


def other_kind(where: str, kind: str) -> Skip:
    return Skip(where, f"its type is {kind}, and only multiple choice and true/false can be played", kind)


def true_or_false(where: str, stem: Part, is_true: bool) -> Draft:
    return Draft(where, stem, [Part(str(is_true))], [Part(str(not is_true))])
