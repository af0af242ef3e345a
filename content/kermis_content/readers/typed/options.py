"""Which lines of a typed test are options: those with letters, or else with bullets, numbers or nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

from kermis_content.readers.labels import LETTER, position_of
from kermis_content.readers.marks import TICKS, ticked_or_starred
from kermis_content.readers.parts import Part
from kermis_content.readers.typed.lines import ANSWER_LINE, ASIDE, EXPLANATION, Line, opening

_BULLET = r"[-–•●○◦▪■□‣·\uf0a7\uf0b7]\s++|o\t"
_STAR = rf"[*{TICKS}]\ufe0f?\s?"
_LETTERED = re.compile(
    rf"(?:{_BULLET})?(?:{_STAR})?[(\[]?({LETTER})(\s?(?:\.?\)\.?|[\]:：、．）]|\.(?![a-zA-Z]\.))|\t| [-–—] )\s*+"
)
_INLINE = re.compile(
    rf"(?<!\S)(?:[*{TICKS}]|(?<=\s\s){_STAR})?\(?({LETTER})([.):、．])(?:\s++|\Z|(?<=[)、．])|(?=[A-Z][a-z]))"
)
"""A star with a space on both sides belongs to the option before it."""
_WIDE = re.compile(r"\t|\s\s")
_KEY_AFTERWARDS = re.compile(r"(?<=\s)\(?(?:(?:Correct )?(?:Answer|ANSWER|ANS|Ans)|Correct answer|Explanation):")
_BULLETED = re.compile(rf"{_BULLET}|(?=[☐☑☒]|\[[ xX]?\])|[*+] ")
_SERIES = {
    r"\(?(\d\d?)(?:\)|\.(?!\d)|\t)": [str(number) for number in range(1, 21)],
    r"\(?([ivx]{1,4})[.)]": ["i", "ii", "iii", "iv", "v", "vi"],
    r"([①-⑥])": list("①②③④⑤⑥"),
    r"([A-F]) ": list("ABCDEF"),
}
"""Labels that are labels only in a row."""
_SECOND_FIVE = "FGHJK"
"""Some tests letter every other question so."""
_ERROR_HUNT = re.compile(r"[^?_]*\w \(A\) .*\.")
"""He (A) go to (B) school."""


class Token(NamedTuple):
    """A line, which may be an option."""

    line: Line
    position: int | None = None
    """Among its question's options, from 0."""
    label_length: int = 0
    shape: str = ""
    """How its label is written, such as "a)" or "A."."""
    name: str = ""
    """What a key calls it, in lower case."""

    @property
    def label(self) -> Part:
        return self.line.part.cut(0, self.label_length)

    @property
    def words(self) -> Part:
        return self.line.part.cut(self.label_length)


Tokenizer = Callable[[Sequence[Line]], Iterator[Token]]


def lettered(lines: Sequence[Line]) -> Iterator[Token]:
    is_second_five, before = False, None
    for token, following in pairwise(chain(_lettered_tokens(lines), [Token(Line("", Part()))])):
        if token.name == "f":
            is_second_five = following.name == "g" and before != "e"
        is_second_five &= token.name != "" and token.name.upper() in _SECOND_FIVE
        yield token._replace(position=_SECOND_FIVE.index(token.name.upper())) if is_second_five else token
        before = token.name or before


def _lettered_tokens(lines: Sequence[Line]) -> Iterator[Token]:
    """Also several on one line, if the first two are."""
    between: str | None = None
    for at, line in enumerate(lines):
        token, following = _lettered(line), lines[at + 1] if at + 1 < len(lines) else None
        labels = list(_INLINE.finditer(line.text, token.label_length))
        if not token.position or ANSWER_LINE.match(line.text):
            between = _spacing(token, labels, _lettered(following).position if following and labels else None)
        cuts = _cuts(token, labels, between) if between else []
        if token.position is not None or cuts or opening(line):
            cuts += [key.start() for key in _KEY_AFTERWARDS.finditer(line.text, max(cuts, default=4))]
        yield from map(_lettered, line.cut_at(cuts)) if cuts else [token]


def _lettered(line: Line) -> Token:
    if not (label := _LETTERED.match(line.text)) or (position := position_of(label[1])) < 0 or label[1] == "Q":
        return Token(line)
    shape = ("A" if label[1].isupper() else "a") + label[2].strip()
    return Token(line, position, label.end(), shape, label[1].lower())


def _spacing(token: Token, labels: list[re.Match[str]], following: int | None) -> str | None:
    """What stands between the options on a question's first line: "wide" spaces, "narrow" ones, or None."""
    if not labels or ANSWER_LINE.match(token.line.text) or EXPLANATION.match(token.line.text) or following == 0:
        return None
    positions = [position_of(label[1]) for label in labels]
    if token.position is None and (0 not in positions or _ERROR_HUNT.fullmatch(token.line.text[:2000])):
        return None
    if token.position is None and 1 not in positions:  # only the first is on the question's line, or it is Q: and A:
        is_answer = token.line.text.startswith("Q") and labels[positions.index(0)][2] == ":"
        return "narrow" if following == 1 or is_answer else None
    if any(position > 0 and _is_after_wide_space(label) for position, label in zip(positions, labels, strict=True)):
        return "wide"
    return "narrow" if 1 in positions and following != 1 else None


def _is_after_wide_space(label: re.Match[str]) -> bool:
    return _WIDE.search(label.string, max(0, label.start() - 2), label.start()) is not None


def _cuts(token: Token, labels: list[re.Match[str]], between: str) -> list[int]:
    """A letter that comes twice is cut at too, as in "C. Franklin D. Roosevelt D. Truman", which spoils the order."""
    last, cuts = -1 if token.position is None else token.position, []
    shape = token.shape[:1] + token.shape[-1:]
    for label in labels:
        position, own = position_of(label[1]), ("A" if label[1].isupper() else "a") + label[2]
        if last < 0:
            fits, shape = position == 0, own
        elif between == "wide":
            fits = own == shape and _is_after_wide_space(label)
        else:
            fits = own == shape and position in (last, last + 1) and position > 0
        if fits:
            last = position
            cuts.append(label.start())
    return cuts


def bulleted(lines: Sequence[Line]) -> Iterator[Token]:
    count = 0
    for line in lines:
        bullet = _BULLETED.match(line.text)
        yield Token(line, count, bullet.end(), "•") if bullet else Token(line)
        count = count + 1 if bullet else 0


def _in_series(pattern: str, names: list[str], lines: Sequence[Line]) -> Iterator[Token]:
    """A line before a first label is a question, whatever its own number."""
    label_pattern, count = re.compile(rf"(?:{_STAR})?{pattern}\s*+"), 0
    labels = [label_pattern.match(line.text) for line in lines]
    places = [names.index(label[1]) if label and label[1] in names else None for label in labels]
    for at, (line, label, following) in enumerate(zip(lines, labels, [*places[1:], None], strict=False)):
        is_option = at > 0 and places[at] == count and following != 0 and (count > 0 or following == 1)
        yield Token(line, count, label.end(), names[0], label[1].lower()) if is_option and label else Token(line)
        count = count + 1 if is_option else 0


def unmarked(lines: Sequence[Line]) -> Iterator[Token]:
    """A paragraph is a question and then its options. Without empty lines, each question must look like one."""
    has_gaps, paragraph = sum(line.is_after_gap for line in lines) > len(lines) // 10, list[Line]()
    for line in lines:
        is_about = any(pattern.match(line.text) for pattern in (ANSWER_LINE, EXPLANATION, ASIDE))
        if is_about or line.is_after_gap or (not has_gaps and (line.is_like_a_question or opening(line))):
            yield from _paragraph(paragraph)
            paragraph = []
        if is_about:
            yield Token(line)
        else:
            paragraph.append(line)
    yield from _paragraph(paragraph)


def _paragraph(lines: list[Line]) -> Iterator[Token]:
    asking = [at for at, line in enumerate(lines[:-2]) if line.is_like_a_question]
    marked, _ = ticked_or_starred([line.part for line in lines])
    are_all_questions = any(line.is_like_a_question for line in lines[-2:])
    first = 1 if are_all_questions or not asking else min(asking[-1] + 1, *(max(1, at) for at in marked), len(lines))
    yield from (Token(line, at - first if at >= first else None) for at, line in enumerate(lines))


UNLETTERED: list[Tokenizer] = [bulleted, *(partial(_in_series, *series) for series in _SERIES.items()), unmarked]
"""The surest first."""
