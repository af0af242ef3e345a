"""A test as a teacher types it, of which Aiken is the strictest kind.

    1. Which city had the Colosseum?
    a) Athens
    b) Rome *

The right option is starred, alone in bold, named on a line below, or in a key at the end.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.pack import BadFile
from kermis_content.readers.drafts import Reading
from kermis_content.readers.rows import Row, first_rows
from kermis_content.readers.typed.blocks import blocks
from kermis_content.readers.typed.lines import Line
from kermis_content.readers.typed.marking import Marking, take_keys_from_stems
from kermis_content.readers.typed.options import UNLETTERED, Tokenizer, lettered
from kermis_content.readers.typed.outline import Item, Outline
from kermis_content.readers.typed.verdicts import marks_on, named_by

SAMPLE_LINES = 600
_MOST_UNLETTERED_OPTIONS = 8
_BETWEEN_SIDES = (",", ";", " - ", " – ", " = ", ": ")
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
    take_keys_from_stems(items)
    answered = [item for item in items if item.keys and not item.options]
    if any(item.keys for item in choices) or _cover(choices, sample, 0.25):
        return Layout(lettered, len(choices), any(item.keys for item in choices))
    for tokenizer in UNLETTERED:
        shown = list(filter(_shows_options, Outline(blocks(tokenizer(sample))).items))
        is_enough = len(shown) > 1 or any(item.keys or marks_on(item.options).has_any for item in shown)
        if is_enough and _cover(shown, sample, 0.5) and 2 * len(shown) > len(answered):
            return Layout(tokenizer, len(shown))
    return Layout(lettered, len(answered)) if _cover(answered, sample, 0.5) else None


def read_typed(lines: Sequence[Line], layout: Layout, name: str | None = None) -> Reading:
    """`name` is the format to give. Raises `BadFile`."""
    outline = Outline(blocks(layout.tokenizer(lines)))
    is_aiken = layout.tokenizer is lettered and not outline.has_key and any(item.keys for item in outline.items)
    take_keys_from_stems(outline.items)
    marking = Marking(outline.items)
    if not marking.has_answers:
        shown = first_rows([Row("", [line.text]) for line in lines[:4]])
        raise BadFile(f"it is a typed test, but the answers are missing: {_HOW_TO_MARK}", details=shown)
    name = "flashcards" if marking.is_cards else name or ("aiken" if is_aiken else "typed")
    return Reading(name, marking.drafts(), warnings=outline.warnings)


def _cover(items: list[Item], lines: Sequence[Line], share: float) -> bool:
    return sum(1 + len(item.options) + len(item.keys) + len(item.explanation) for item in items) > share * len(lines)


def _shows_options(item: Item) -> bool:
    """Without letters, any list looks like options, so it takes more."""
    if not (item.lines and 1 < len(item.options) <= _MOST_UNLETTERED_OPTIONS):
        return False
    marked = marks_on(item.options)
    options = [part.text for part in marked.stars.options]
    if item.keys:
        return bool(named_by(item.keys[0], options, [option.name for option in item.options]).positions)
    stem = item.lines[-1].text[item.opening_length :]
    are_cards = any(all(between in text for text in (stem, *options)) for between in _BETWEEN_SIDES)
    has_columns = any("\t" in text for text in (stem, *options))
    return (marked.has_any or item.lines[-1].is_like_a_question) and not (are_cards or has_columns)
