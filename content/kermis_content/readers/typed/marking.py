"""From a typed test's questions to drafts, by the way in which the test as a whole gives its answers."""

import re
from collections.abc import Iterator

from kermis_content.readers.drafts import Draft, Skip, flashcard, other_kind, true_or_false
from kermis_content.readers.headings import truth
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.outline import Item, stem_of
from kermis_content.readers.typed.verdicts import Marked, marks_on, named_by

_UNLETTERED = "it needs a question, and then options lettered from A in order"
_PROSE = re.compile(r"[^\W\da-z][^\WA-Z]|\w+ \w+ |\d+\Z")
_TYPES = ("int", "char", "void", "float", "double", "SELECT")
_FEWEST_FOR_A_HABIT = 3


class Marking:
    """A bold option is a mark only where that is the habit. Beside another mark, a star may be code, as in `int*`."""

    def __init__(self, items: list[Item]) -> None:
        self._items = [(item, marks_on(item.options)) for item in items]
        choices = [marked for item, marked in self._items if len(item.options) > 1]
        self._has_styles = 2 * sum(bool(marked.by_style) for marked in choices) >= len(choices)
        stars = sum(len(marked.stars.positions) == 1 for marked in choices)
        self._has_stars = stars >= max(_FEWEST_FOR_A_HABIT, 0.9 * len(choices))
        self._is_numbered = 2 * sum(item.number is not None for item in items) >= len(items)
        self.has_answers = any(
            item.keys or item.fault or marked.stars.positions or self._marks(marked) for item, marked in self._items
        )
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

    def _marks(self, marked: Marked) -> list[int]:
        return [*marked.ticks.positions, *(marked.by_style if self._has_styles else [])]

    def _are_stars_marks(self, item: Item, marked: Marked) -> bool:
        if not (item.keys or self._marks(marked)):
            return True
        texts = [marked.stars.options[at].text for at in marked.stars.positions]
        return len(texts) == 1 and (bool(_PROSE.match(texts[0])) or (self._has_stars and texts[0] not in _TYPES))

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
            return Skip(item.where, _UNLETTERED)
        return other_kind(item.where, "short-answer")

    def _choice(self, item: Item, marked: Marked, stem: Part) -> Draft | Skip:
        positions = [option.position or 0 for option in item.options]
        if stem.is_blank or sorted(positions) != list(range(len(positions))):
            return Skip(item.where, _UNLETTERED)
        has_star = self._are_stars_marks(item, marked)
        written = (marked.stars if has_star else marked.ticks).options
        options = [part for _, part in sorted(zip(positions, written, strict=True))]
        right = [positions[at] for at in (*self._marks(marked), *marked.stars.positions * has_star)]
        if len(marked.stars.positions) == 1 and not has_star:
            loss = f"the star in '{written[marked.stars.positions[0]].text[:30]}' was taken for text, not for a mark"
            stem = stem._replace(losses=(*stem.losses, loss))
        reason = Part()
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
