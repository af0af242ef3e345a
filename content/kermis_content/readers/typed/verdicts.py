"""Which option of a typed question is right. All that the test says about it must agree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.readers.keys import point
from kermis_content.readers.labels import LETTER, position_of
from kermis_content.readers.marks import TICKS, Marks, standing_out, starred, ticked
from kermis_content.readers.parts import Part
from kermis_content.readers.typed.options import Token

_LABEL = rf"(?:i[iv]i?|{LETTER}|\d\d?|[①-⑥])"
_LABELS = re.compile(rf"\(?{_LABEL}[.)]?(?:(?:[,;&/+ ]|and|or)++\(?{_LABEL}[.)]?)++\.?")
_LABEL_AND_WORDS = re.compile(
    rf"(?i:option |choice )?[(\[]?({_LABEL})"
    r"(?:\s?[.):\],]++(?!\d)|\s[-–—]|\s(?=[(\s]|[A-Z]{3}:|because|\d\Z)|\t|\Z)\s*+"
)
_POINTS = re.compile(r"(?:\s\s\[\d\]|\s[(\[]\d (?:marks?|points?|pts?)[)\]])\Z")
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
    """Several if its label and its words disagree."""
    as_words: Sequence[int] = ()
    """For a bare label that is also an option's text, such as "a"."""
    reason: Part = Part()


def marks_on(options: Sequence[Token]) -> Marked:
    ticks, labels = ticked([_without_points(option.words) for option in options]), [option.label for option in options]
    by_label = [at for at, label in enumerate(labels) if re.search(f"[*+{TICKS}]", label.text)]
    ticks.positions.extend(by_label if len(by_label) < len(options) else [])
    stars = starred(ticks.options)
    return Marked(ticks, stars, standing_out(stars.options) or standing_out(labels))


def _without_points(option: Part) -> Part:
    return option.cut(0, found.start()) if (found := _POINTS.search(option.text, len(option.text) - 14)) else option


def named_by(key: Part, options: Sequence[str], names: Sequence[str]) -> Named:
    """By its label, its words or both. `names` are the options' labels, or empty texts."""

    def places(*labels: str) -> list[int]:
        if any(names):
            return [names.index(label.lower()) for label in labels if label.lower() in names]
        return [at for label in labels if label.isalpha() and 0 <= (at := position_of(label)) < len(options)]

    by_words = point("text", key.text, options)
    label = _LABEL_AND_WORDS.match(key.text) or re.match(rf"({LETTER}) (?=.)", key.text)
    if not label or not (by_label := places(label[1])):
        return Named(by_words)
    if not (rest := key.cut(label.end())).text:
        return Named(by_label, by_words) if any(names) or not by_words else Named(by_words)
    if by_words:  # A. A. Milne
        return Named(by_words)
    by_rest = point("text", rest.text, options) or point("text", rest.text.strip("()"), options)
    if _LABELS.fullmatch(key.text) and not by_rest:
        return Named(places(*re.findall(rf"\b{_LABEL}\b", key.text)))
    if not by_rest and len(rest.text) < 40 and (others := places(*re.findall(rf"\b({LETTER})\)", rest.text))):
        return Named(by_label + others)
    if label.re is not _LABEL_AND_WORDS:  # "A cat" is more often an answer than option A
        return Named(by_rest if by_label == by_rest or label[1] in "Aa" else [])
    return Named(by_label + by_rest) if by_rest else _with_reason(by_label[0], rest, options)


def _with_reason(at: int, words: Part, options: Sequence[str]) -> Named:
    """As in "B. Paris, because …"."""
    text = words.text.lstrip("(")
    repeated = [n for n, option in enumerate(options) if option and re.match(rf"{re.escape(option)}(?! ?\w)", text)]
    start = len(words.text) - len(text) + len(options[at]) if at in repeated else 0
    reason = words.cut(match.end() if (match := _REASON.match(words.text, start)) else start)
    if reason.text.count(")") > reason.text.count("("):
        reason = reason.cut(0, reason.text.rindex(")"))
    if at not in repeated and len(text.split()) < 4:  # C. S. Lewis
        words_in = set(re.findall(r"\w{3,}", text.lower()))
        repeated += [n for n, option in enumerate(options) if words_in & set(re.findall(r"\w{3,}", option.lower()))]
    is_reason = not re.match(r"[A-Z]{3}:|\d\Z", reason.text)
    return Named([at] if at in repeated else [at, *repeated], reason=reason if is_reason else Part())
