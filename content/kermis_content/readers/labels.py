"""The numbers before questions and the letters before options, which mean nothing once those are shuffled."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from kermis_content.readers.drafts import Draft, Skip
from kermis_content.readers.parts import Part

_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдеж", "αβγδεζ")
LETTER = "[A-Za-zА-Жа-жΑ-Ζα-ζ]"
_OPTION_LABEL = re.compile(rf"[(\[]?({LETTER}|\d\d?)(?:[)\]]\.?\s*+|[.:]\s++|\t\s*+)(?=\S)")
_QUESTION_NUMBER = re.compile(r"(?:(?i:Q|Question) ?(\d{1,6})[.):]|\(?(\d{1,6})[.)])\s++(?=\S)")
_SAMPLE = 200
_TOO_MANY_FOR_CHANCE = 5


def position_of(label: str) -> int:
    """From 0, of "b", "Б" or "2"."""
    if label.isdigit():
        return int(unicodedata.normalize("NFKC", label)) - 1
    return max(alphabet.find(label.lower()) for alphabet in _ALPHABETS)


def labelled_positions(options: Sequence[str]) -> list[int] | None:
    """What the options' own labels say, if each has one and they are A, B, C in some order."""
    if not options or not _OPTION_LABEL.match(options[0]):
        return None
    positions = [position_of(label[1]) if (label := _OPTION_LABEL.match(option)) else -1 for option in options]
    are_distinct = len({without_label(option) for option in options}) == len(options) > 1  # unlike 1. Mai, 2. Mai
    return positions if are_distinct and sorted(positions) == list(range(len(options))) else None


def without_label(option: str) -> str:
    return option[label.end() :] if (label := _OPTION_LABEL.match(option)) else option


def without_labels(items: Iterable[Draft | Skip]) -> Iterator[Draft | Skip]:
    """Only where most questions have them, so that "3. Oktober" and "B. cereus" stay as they are."""
    first = list(islice(items := iter(items), _SAMPLE))
    drafts = [item for item in first if isinstance(item, Draft)]
    has_letters = 2 * sum(_without_letters(draft) is not draft for draft in drafts) > len(drafts)
    has_numbers = _are_numbered(drafts)
    for item in chain(first, items):
        if isinstance(item, Draft) and has_numbers and (number := _QUESTION_NUMBER.match(item.stem.text)):
            item = item._replace(stem=item.stem.cut(number.end()))
        yield _without_letters(item) if isinstance(item, Draft) and has_letters else item


def _are_numbered(drafts: list[Draft]) -> bool:
    found = [number for draft in drafts if (number := _QUESTION_NUMBER.match(draft.stem.text))]
    if not found or len(found) < 0.8 * len(drafts):
        return False
    stems = [number.string[number.end() :] for number in found]
    if len(found) >= _TOO_MANY_FOR_CHANCE and drafts[0].card is None:
        return True
    numbers = [int(number[1] or number[2]) for number in found]
    count_up = sum(after == before + 1 for before, after in pairwise(numbers)) >= 0.75 * (len(numbers) - 1)
    beginnings = {stem.split()[0] for stem in stems}  # "1. Weltkrieg" and "2. Weltkrieg" begin alike
    are_ordinals = len(beginnings) == 1 < len(stems) and (
        len(set(stems)) == 1 or not all(s.endswith("?") for s in stems)
    )
    return count_up and not are_ordinals and (len(found) > 1 or stems[0].endswith("?"))


def _without_letters(draft: Draft) -> Draft:
    def bare(parts: Sequence[Part]) -> list[Part]:
        return [part.cut(len(part.text) - len(without_label(part.text))) for part in parts]

    if labelled_positions([part.text for part in (*draft.right, *draft.wrong) if part.text]) is None:
        return draft
    return draft._replace(right=bare(draft.right), wrong=bare(draft.wrong))
