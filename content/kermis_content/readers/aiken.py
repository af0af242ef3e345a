"""Aiken: a question, lettered options, and `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from kermis_content.readers.drafts import Draft, Part, Reading, Skip, refuse_too_many
from kermis_content.readers.keys import point

_OPTION = re.compile(r"\(?([A-Za-z])\s?[.)]\s*(.*)")
_KEY = re.compile(
    r"(?:(?:correct|right|juiste?|goede?|richtige|bonne|poprawna) )?"
    r"(?:ans|answer|antwoord|antwort|lösung|r[ée]ponse|respuesta|resposta|gabarito|risposta|odpowied[zź]|svar)"
    r"(?: (?:correct[ae]|corrett?a|esatta))?(?:\s*+[:=]\s*+|\s++(?=[a-z]$))(.*)",
    re.IGNORECASE,
)
_AFTERWORD = re.compile(
    r"(?:explanation|feedback|why|rationale|hint|points?|uitleg|erklärung|explica\w+|spiegazione)\s*+:", re.IGNORECASE
)
_LETTERS = re.compile(r"[A-Za-z][.)]?(?:(?:[,;&/ ]|and)++[A-Za-z][.)]?)++")
_LETTER_AND_WORDS = re.compile(r"\(?([A-Za-z])(?:(?:\s?[.):]|\s[-–]|\s(?=\())\s*+(.*))?")


@dataclass
class _Open:
    line: int
    stem: list[str]
    options: list[str] = field(default_factory=list)

    def expects(self, line: str) -> bool:
        return _letter(line) == chr(ord("A") + len(self.options))


def is_aiken(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    return any(_KEY.fullmatch(line) and any(map(_letter, lines[max(0, at - 3) : at])) for at, line in enumerate(lines))


def read_aiken(text: str) -> Reading:
    refuse_too_many(re.finditer(r"\nANSWER:", text, re.IGNORECASE))
    return Reading("aiken", _items(text))


def _letter(line: str) -> str | None:
    return option[1].upper() if (option := _OPTION.fullmatch(line)) else None


def _items(text: str) -> Iterator[Draft | Skip]:
    lines = ((number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    question, last_number, is_first = None, 0, True
    for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
        is_after_gap, last_number = number > last_number + 1, number
        if key := _KEY.fullmatch(line):
            if question:
                yield _close(question, key[1])
            question, is_first = None, False
        elif not (question or is_first) and _AFTERWORD.match(line) and _letter(following) != "A":
            continue
        elif question and question.expects(line) and not (_letter(line) == _letter(following) == "A"):
            question.options.append(_OPTION.sub(r"\2", line))
        elif question and question.options and (question.expects(following) or _KEY.fullmatch(following)):
            if _letter(line):
                question.options.clear()
                question.stem.clear()  # so that it is refused, and no key can point at the wrong option
            else:
                question.options[-1] += f" {line}"
        elif question and not question.options and not is_after_gap:
            question.stem.append(line)
        else:
            if question and (question.options or not is_first):  # else it was the file's title
                yield Skip(f"line {question.line}", "it has no line with ANSWER:")
            question = _Open(number, [line])
    if question:
        yield Skip(f"line {question.line}", "it has no line with ANSWER:")


def _close(question: _Open, key: str) -> Draft | Skip:
    where, options = f"line {question.line}", [Part(option) for option in question.options]
    if not (question.stem and options):
        return Skip(where, "it needs a question, and then options lettered from A in order")
    right = _named_by(key, question.options)
    if len(right) > 1 or (not right and _LETTERS.fullmatch(key)):
        return Skip(where, "it has several right answers, and needs one")
    if not right:
        return Skip(where, f"its answer, '{key[:30]}', is not the letter of an option")
    return Draft(where, Part(" ".join(question.stem)), [options.pop(right[0])], options)


def _named_by(key: str, options: list[str]) -> list[int]:
    """By its letter, its words or both. In "B. Paris" the two can disagree."""
    if not (lettered := _LETTER_AND_WORDS.fullmatch(key)):
        return point("text", key, options)
    named = point("letter", lettered[1], options)
    if words := lettered[2]:
        by_words = point("text", key, options) or point("text", words, options)
        named = [] if _LETTERS.fullmatch(key) and not by_words else named + by_words
    return list({options[at]: at for at in named}.values())
