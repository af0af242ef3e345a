"""A test as a teacher types it, of which Aiken is the strictest kind.

    1. Which city had the Colosseum?
    a) Athens
    b) Rome *

The right option is starred, alone in bold, named on a line below, or in a key at the end.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kermis_content.pack import BadFile
from kermis_content.readers.drafts import Draft, Reading, Skip, flashcard, other_kind, true_or_false
from kermis_content.readers.headings import truth
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.rows import Row, first_rows
from kermis_content.readers.typed.blocks import blocks
from kermis_content.readers.typed.lines import Line
from kermis_content.readers.typed.options import Tokenizer, bulleted, lettered, numbered, unmarked
from kermis_content.readers.typed.outline import Item, Outline, stem_of
from kermis_content.readers.typed.verdicts import Marked, marks_on, named_by

SAMPLE_LINES = 2000
_MOST_UNLETTERED_OPTIONS = 8
_HOW_TO_MARK = "put * after each right one, make it bold, add a line such as ANSWER: B, or end with an answer key"


class Layout(NamedTuple):
    tokenizer: Tokenizer
    questions: int
    """How many of the first lines' questions show it."""
    has_answers: bool = False
    """Whether a line or a key names any."""


def find_layout(lines: Sequence[Line]) -> Layout | None:
    """None if the first lines do not look like a typed test."""
    sample = lines[:SAMPLE_LINES]
    items = Outline(blocks(lettered(sample))).items
    choices = [item for item in items if item.lines and len(item.options) > 1]
    answered = [item for item in items if item.keys and not item.options]
    if any(item.keys for item in choices) or _cover(choices, sample, 0.25):
        return Layout(lettered, len(choices), any(item.keys for item in choices))
    for tokenizer in (bulleted, numbered, unmarked):
        shown = list(filter(_shows_options, Outline(blocks(tokenizer(sample))).items))
        if _cover(shown, sample, 0.5) and 2 * len(shown) > len(answered):
            return Layout(tokenizer, len(shown))
    return Layout(lettered, len(answered)) if _cover(answered, sample, 0.5) else None


def read_typed(lines: Sequence[Line], layout: Layout, name: str | None = None) -> Reading:
    """`name` is the format to give. Raises `BadFile`."""
    outline = Outline(blocks(layout.tokenizer(lines)))
    test = _Test(outline.items)
    if not test.has_answers:
        shown = first_rows([Row("", [line.text]) for line in lines[:4]])
        raise BadFile(f"it is a typed test, but the answers are missing: {_HOW_TO_MARK}", details=shown)
    is_aiken = layout.tokenizer is lettered and not outline.has_key and any(item.keys for item in outline.items)
    name = "flashcards" if test.is_cards else name or ("aiken" if is_aiken else "typed")
    return Reading(name, test.drafts(), warnings=outline.warnings)


def _cover(items: list[Item], lines: Sequence[Line], share: float) -> bool:
    return sum(1 + len(item.options) + len(item.keys) + len(item.explanation) for item in items) > share * len(lines)


def _shows_options(item: Item) -> bool:
    """Without letters, any list looks like options, so it takes more."""
    if not (item.lines and 1 < len(item.options) <= _MOST_UNLETTERED_OPTIONS):
        return False
    marked = marks_on(item.options)
    if item.keys:
        return bool(named_by(item.keys[0], [part.text for part in marked.bare], has_numbers=True).positions)
    is_marked = bool(marked.by_label or marked.by_star or marked.by_style) and "\t" not in marked.bare[0].text
    return is_marked or (
        item.lines[-1].is_like_a_question and not any(o.line.text.count("\t") > 1 for o in item.options)
    )


class _Test:
    """A star or a bold option is a mark only if the test has the habit, since `int*` can be an option."""

    def __init__(self, items: list[Item]) -> None:
        self._items = [(item, marks_on(item.options)) for item in items]
        choices = [marked for item, marked in self._items if len(item.options) > 1]
        fewest = max(len(choices) / 2, 2 if any(item.keys for item in items) else 1)
        self._has_stars = sum(bool(marked.by_star) for marked in choices) >= fewest
        self._has_styles = sum(bool(marked.by_style) for marked in choices) >= fewest
        self._is_numbered = 2 * sum(item.number is not None for item in items) >= len(items)
        self.has_answers = any(item.keys or item.fault or self._marks(item, marked) for item, marked in self._items)
        open_keys = [item.keys[0].text for item in items if item.keys and not item.options]
        are_words = 2 * sum(truth(key) is None and not _is_letter(key) for key in open_keys) > len(open_keys)
        self.is_cards = are_words and len(open_keys) > 2 * len(choices)

    def drafts(self) -> Iterator[Draft | Skip]:
        for item, marked in self._items:
            stem = stem_of(item, is_numbered=self._is_numbered)
            draft = self._choice(item, marked, stem) if item.options else self._open_question(item, stem)
            if isinstance(draft, Draft) and item.explanation:
                draft = draft._replace(explanation=joined_parts([draft.explanation, *item.explanation]))
            yield draft

    def _marks(self, item: Item, marked: Marked) -> list[int]:
        by_star = marked.by_star if self._has_stars or not item.keys else []
        return [*marked.by_label, *by_star, *(marked.by_style if self._has_styles else [])]

    def _open_question(self, item: Item, stem: Part) -> Draft | Skip:
        if not item.keys:
            return Skip(item.where, item.fault or "it has no options, and no line with ANSWER:")
        if len({key.text for key in item.keys}) > 1:
            return Skip(item.where, "it has several right answers, and needs one")
        if (is_true := truth(item.keys[0].text)) is not None:
            return true_or_false(item.where, stem, is_true)
        if self.is_cards:
            return flashcard(item.where, stem, item.keys[0])
        if _is_letter(item.keys[0].text):
            return Skip(item.where, "it needs a question, and then options lettered from A in order")
        return other_kind(item.where, "short-answer")

    def _choice(self, item: Item, marked: Marked, stem: Part) -> Draft | Skip:
        positions = [option.position or 0 for option in item.options]
        if stem.is_blank or sorted(positions) != list(range(len(positions))):
            return Skip(item.where, "it needs a question, and then options lettered from A in order")
        written = marked.bare if self._has_stars or not item.keys else marked.written
        options = [part for _, part in sorted(zip(positions, written, strict=True))]
        right, reason = [positions[at] for at in self._marks(item, marked)], Part()
        for key in item.keys:
            named = named_by(key, [option.text for option in options], has_numbers=item.options[0].shape == "1")
            if not named.positions:
                return Skip(item.where, f"its answer, '{key.text[:30]}', is not the letter of an option")
            right, reason = right + named.positions, named.reason
        if not right:
            return Skip(item.where, item.fault or "no option is marked as right, and it has no line with ANSWER:")
        if not all(0 <= at < len(options) and options[at] == options[right[0]] for at in right):
            return Skip(item.where, "it has several right answers, or its marks and its key disagree")
        return Draft(item.where, stem, [options.pop(right[0])], options, reason)


def _is_letter(key: str) -> bool:
    return re.fullmatch(r"\(?[A-Ha-h][.)]?", key) is not None
