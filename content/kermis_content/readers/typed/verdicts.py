"""Which option of a typed question is right. All that the test says about it must agree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.readers.keys import point
from kermis_content.readers.labels import LETTER, position_of
from kermis_content.readers.marks import TICKS, Marks, standing_out, starred, ticked
from kermis_content.readers.parts import Part
from kermis_content.readers.typed.options import Token

_LABEL = rf"(?:{LETTER}|\d\d?)"
_LABELS = re.compile(rf"\(?{_LABEL}[.)]?(?:(?:[,;&/+ ]|and|or)++\(?{_LABEL}[.)]?)++\.?")
_LABEL_AND_WORDS = re.compile(
    rf"(?i:option |choice )?[(\[]?({_LABEL})(?:\s?[.):\],]++(?!\d)|\s[-–—]|\s(?=[(\s]|[A-Z]{{3}}:|because)|\t|\Z)\s*+"
)
_REASON = re.compile(r"[\s.,;:)(—–-]*+(?i:(?:explanation|reason|rationale):\s*+)?")


class Marked(NamedTuple):
    """What the options themselves say."""

    ticks: Marks
    """With a star before the label, too."""
    stars: Marks
    by_style: list[int]

    @property
    def has_any(self) -> bool:
        return bool(self.ticks.positions or self.stars.positions or self.by_style)


class Named(NamedTuple):
    """What a key says."""

    positions: list[int]
    reason: Part = Part()


def marks_on(options: Sequence[Token]) -> Marked:
    ticks, labels = ticked([option.words for option in options]), [option.label for option in options]
    by_label = [at for at, label in enumerate(labels) if re.search(f"[*{TICKS}]", label.text)]
    ticks.positions.extend(by_label if len(by_label) < len(options) else [])
    stars = starred(ticks.options)
    return Marked(ticks, stars, standing_out(stars.options) or standing_out(labels))


def named_by(key: Part, options: Sequence[str], *, has_numbers: bool) -> Named:
    """By its label, its words or both. In "B. Paris" the two can disagree, and then both are given."""
    by_words = point("text", key.text, options)
    label = _LABEL_AND_WORDS.match(key.text) or re.match(rf"({LETTER}) (?=.)", key.text)
    if not label or (label[1].isdecimal() and not has_numbers) or not 0 <= (at := position_of(label[1])) < len(options):
        return Named(by_words)
    rest = key.cut(label.end())
    if _LABELS.fullmatch(key.text) and not by_words and not point("text", rest.text, options):
        return Named([position_of(each) for each in re.findall(rf"\b{_LABEL}\b", key.text)])
    if not rest.text:
        return Named([at, *by_words] if has_numbers else [at])
    by_rest = point("text", rest.text, options) or point("text", rest.text.strip("()"), options)
    if label.re is not _LABEL_AND_WORDS:  # "A cat" is more often an answer than option A
        return Named(by_words or [each for each in by_rest if each == at])
    if by_words or by_rest:
        return Named([at, *(by_words or by_rest)])
    return _with_reason(at, rest, options)


def _with_reason(at: int, words: Part, options: Sequence[str]) -> Named:
    """As in "B. Paris, because …"."""
    text = words.text.lstrip("(")
    repeated = [n for n, option in enumerate(options) if option and re.match(rf"{re.escape(option)}(?! ?\w)", text)]
    start = len(words.text) - len(text) + len(options[at]) if at in repeated else 0
    reason = words.cut(match.end() if (match := _REASON.match(words.text, start)) else start)
    if reason.text.count(")") > reason.text.count("("):
        reason = reason.cut(0, reason.text.rindex(")"))
    return Named([at] if at in repeated else [at, *repeated], Part() if re.match("[A-Z]{3}:", reason.text) else reason)
