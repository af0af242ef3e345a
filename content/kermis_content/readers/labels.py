"""The numbers before questions and the letters before options, which mean nothing once those are shuffled."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from kermis_content.readers.drafts import Draft, Skip
from kermis_content.readers.parts import Part

_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдеж", "αβγδεζ")
LETTER = "[A-Za-zА-Жа-жΑ-Ζα-ζ]"
_OPTION_LABEL = re.compile(rf"[(\[]?({LETTER}|\d\d?)(?:[)\]]\.?\s*+|[.:]\s++|\t\s*+)(?=\S)")
_QUESTION_NUMBER = re.compile(r"(?:(?i:Q|Question) ?(\d{1,6})(?:[.):]|(?= [A-Z]))|\(?(\d{1,6})[.)])\s++(?=\S)")


def position_of(label: str) -> int:
    """From 0, of "b", "Б" or "2"."""
    if label.isdecimal():
        return int(label) - 1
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
    """A question loses its number only if a neighbour has the next one, so that "3. Oktober" keeps its own."""
    before, current = None, None
    for following in chain(items, [None]):
        if isinstance(current, Draft):
            yield _without_letters(_without_number(current, before, following))
        elif current:
            yield current
        before, current = current, following


def _without_number(draft: Draft, *neighbours: Draft | Skip | None) -> Draft:
    if not (own := _QUESTION_NUMBER.match(draft.stem.text)):
        return draft
    stem = draft.stem.cut(own.end())
    others = [_QUESTION_NUMBER.match(other.stem.text) for other in neighbours if isinstance(other, Draft)]
    steps = [abs(int(other[1] or other[2]) - int(own[1] or own[2])) for other in others if other]
    if draft.card is None:
        is_numbered = any(steps) or (not others and stem.text.endswith("?"))
    else:
        is_numbered = 1 in steps and all(other.string[other.end() :] != stem.text for other in others if other)
    return draft._replace(stem=stem) if is_numbered else draft


def _without_letters(draft: Draft) -> Draft:
    def bare(parts: Sequence[Part]) -> list[Part]:
        return [part.cut(len(part.text) - len(without_label(part.text))) for part in parts]

    if labelled_positions([part.text for part in (*draft.right, *draft.wrong) if part.text]) is None:
        return draft
    return draft._replace(right=bare(draft.right), wrong=bare(draft.wrong))
