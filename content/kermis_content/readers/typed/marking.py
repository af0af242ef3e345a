"""From a typed test's questions to drafts, by the way in which the test as a whole gives its answers."""

import re
from collections import deque
from collections.abc import Iterator

from kermis_content.readers.drafts import Draft, Skip, flashcard, other_kind, true_or_false
from kermis_content.readers.headings import truth
from kermis_content.readers.marks import Marks
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.answer_key import is_letter
from kermis_content.readers.typed.options import Token
from kermis_content.readers.typed.outline import Item, stem_of
from kermis_content.readers.typed.verdicts import Marked, Named, marks_on, named_by

_UNLETTERED = "it needs a question, and then options lettered from A in order"
_CODE = re.compile(r"(?:int|char|void|float|double|SELECT|[A-Za-z]|.*[(,])\Z")
"""What a star can follow without being a mark."""
_KEY_IN_STEM = re.compile(r"\A_++([A-Ha-h])_|[(（\[] ?([A-H]|(?i:true|false)|T) ?[)）\]][.。]?\Z")


def take_keys_from_stems(items: list[Item]) -> None:
    """As in "__B__ 1. Which …" and "Ice floats. (True)", if most questions have that and there is no other key."""
    found = [(item, key) for item in items if item.lines and (key := _KEY_IN_STEM.search(item.lines[-1].text))]
    if 2 * len(found) > len(items) and not any(item.keys or marks_on(item.options).has_any for item in items):
        for item, key in found:
            item.keys.append(Part(key[1] or key[2]))
            last = item.lines[-1]
            item.lines[-1] = last._replace(part=last.part.cut(0, key.start())) if key[2] else last


class Marking:
    """A star, a tick or bold type can be part of an option. It is a mark where half of the questions have one."""

    def __init__(self, items: list[Item]) -> None:
        self._items = deque((item, marks_on(item.options)) for item in items)
        choices = [marked for item, marked in self._items if len(item.options) > 1]
        self._has_ticks = 2 * sum(bool(marked.ticks.positions) for marked in choices) >= len(choices)
        self._has_stars = 2 * sum(bool(m.stars.positions) and not _is_code(m) for m in choices) >= len(choices)
        self._has_styles = 2 * sum(bool(marked.by_style) for marked in choices) >= len(choices)
        self._is_numbered = 2 * sum(item.number is not None for item in items) >= len(items)
        keys = [(key.text, item.options) for item in items for key in item.keys]
        self._has_labels = any(key.lower() in _names(own) and key not in _texts(own) for key, own in keys)
        self._has_words = any(key.lower() not in _names(own) and key in _texts(own) for key, own in keys)
        open_keys = [key for key, options in keys if not options]
        self._has_truths = all(truth(key) is not None for key in open_keys)
        are_words = 2 * sum(truth(key) is None and not is_letter(key) for key in open_keys) >= max(1, len(open_keys))
        self.is_cards = are_words and len(open_keys) > 2 * len(choices)
        self.has_answers = any(item.keys or item.fault or self._marks(item, m).positions for item, m in self._items)

    def drafts(self) -> Iterator[Draft | Skip]:
        while self._items:
            item, marked = self._items.popleft()
            stem = stem_of(item, is_numbered=self._is_numbered)
            draft = self._choice(item, marked, stem) if item.options else self._open_question(item, stem)
            if isinstance(draft, Draft) and item.explanation:
                draft = draft._replace(explanation=joined_parts([draft.explanation, *item.explanation]))
            yield draft

    def _marks(self, item: Item, marked: Marked) -> Marks:
        """Those that count, and the options without them."""
        if marked.ticks.positions and item.keys and not self._has_ticks:
            return Marks([], [option.words for option in item.options])
        others = [*marked.ticks.positions, *(marked.by_style if self._has_styles else [])]
        is_code = _is_code(marked)
        if item.keys or others:
            are_marks = self._has_stars and len(marked.stars.positions) == 1 and not is_code
        else:
            are_marks = self._has_stars or not is_code
        return (
            Marks(others + marked.stars.positions, marked.stars.options)
            if are_marks
            else Marks(others, marked.ticks.options)
        )

    def _open_question(self, item: Item, stem: Part) -> Draft | Skip:
        if not item.keys:
            return Skip(item.where, item.fault or "it has no options, and no line with ANSWER:")
        if len({key.text for key in item.keys}) > 1:
            return Skip(item.where, "it has several right answers, and needs one")
        key = item.keys[0]
        if (is_true := truth(key.text)) is not None and (len(key.text) > 1 or self._has_truths):
            return true_or_false(item.where, stem, is_true)
        if self.is_cards:
            return flashcard(item.where, stem, key)
        return Skip(item.where, _UNLETTERED) if is_letter(key.text) else other_kind(item.where, "short-answer")

    def _choice(self, item: Item, marked: Marked, stem: Part) -> Draft | Skip:
        positions = [option.position or 0 for option in item.options]
        if stem.is_blank or sorted(positions) != list(range(len(positions))):
            return Skip(item.where, _UNLETTERED)
        (right, options), reason = self._marks(item, marked), Part()
        for key in item.keys:
            named = named_by(key, [option.text for option in options], _names(item.options))
            if not named.positions:
                return Skip(item.where, f"its answer, '{key.text[:30]}', is not the letter of an option")
            right, reason = right + self._meant_by(named, is_number=key.text.isdigit()), named.reason
        if not right:
            unmarked = "no option is marked as right, by a * or by a line such as ANSWER: B"
            return Skip(item.where, item.fault or unmarked)
        if any(options[at] != options[right[0]] for at in right):
            return Skip(item.where, "it has several right answers, or its marks and its key disagree")
        if len(marked.stars.positions) == 1 and options is not marked.stars.options:
            stem = stem.with_loss(f"the star in '{options[marked.stars.positions[0]].text[:30]}' was taken for text")
        wrong = [
            option for at, option in sorted(enumerate(options), key=lambda each: positions[each[0]]) if at != right[0]
        ]
        return Draft(item.where, stem, [options[right[0]]], wrong, reason)

    def _meant_by(self, named: Named, *, is_number: bool) -> list[int]:
        """A key that is both a label and an option's text means what the test's other keys mean."""
        if not named.as_words or (not self._has_words and (self._has_labels or not is_number)):
            return named.positions
        return [*named.as_words] if self._has_words and not self._has_labels else [*named.positions, *named.as_words]


def _is_code(marked: Marked) -> bool:
    return any(_CODE.match(marked.stars.options[at].text) for at in marked.stars.positions)


def _names(options: list[Token]) -> list[str]:
    return [option.name for option in options]


def _texts(options: list[Token]) -> list[str]:
    return [option.line.text[option.label_length :] for option in options]
