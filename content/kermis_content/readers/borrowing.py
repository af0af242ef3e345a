"""Wrong answers for flashcards: the sides of other cards, as like the right one as the pack has them."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from kermis_protocol.games.bridges import Sign

_BORROWED = 3
_TRIES = 30
_SAME_WRITING = {"HIRAGANA": "CJK", "KATAKANA": "CJK"}
_BETWEEN_MEANINGS = re.compile(r"[,;] |(?<!\d) ?/ ?")


class Sides(NamedTuple):
    shown: Sign
    asked: Sign
    group: str


class _Lender(NamedTuple):
    length: int
    card: int
    gist: str


def lenders(cards: Mapping[int, Sides]) -> dict[int, list[int]]:
    """For each card, those whose asked side is a wrong answer to it.

    Never one that is also right: an equal one, one of its own meanings, or that of a card that shows the same.
    """
    shelves: dict[tuple[str, ...], dict[str, _Lender]] = defaultdict(dict)
    also_right: dict[str, set[str]] = defaultdict(set)
    for number, card in cards.items():
        lender = _Lender(len(card.asked.text), number, _gist(card.asked))
        also_right[_gist(card.shown)] |= {lender.gist, *_BETWEEN_MEANINGS.split(lender.gist)}
        for likeness in _likenesses(card):
            shelves[likeness].setdefault(lender.gist, lender)
    by_length, random = {likeness: sorted(shelf.values()) for likeness, shelf in shelves.items()}, Random(0)

    def borrow(card: Sides) -> list[int]:
        taboo, own = also_right[_gist(card.shown)], _gist(card.asked)
        for likeness in _likenesses(card):
            for stretch in _stretches(shelf := by_length[likeness], len(card.asked.text)):
                drawn = (
                    shelf[at] for at in random.sample(stretch, min(len(stretch), _BORROWED + min(len(taboo), _TRIES)))
                )
                if found := [
                    x.card for x in drawn if x.gist not in taboo and own not in _BETWEEN_MEANINGS.split(x.gist)
                ]:
                    return found[:_BORROWED]
        return []

    return {number: borrow(card) for number, card in cards.items()}


def _gist(sign: Sign) -> str:
    return sign.text.casefold() or sign.sound or sign.picture or ""


def _likenesses(card: Sides) -> list[tuple[str, ...]]:
    """The closest first. A picture alone never stands beside words."""
    sign = card.asked
    medium = "words" if sign.text or sign.sound else "picture"
    letter = next(filter(str.isalpha, sign.text), "")
    script = unicodedata.name(letter, "?").split()[0] if letter else "digits" if sign.text else "sound"
    script = _SAME_WRITING.get(script, script)
    return [*([(medium, script, card.group.casefold())] if card.group else []), (medium, script), (medium,)]


def _stretches(shelf: list[_Lender], length: int) -> Iterator[range]:
    """Those of about that length, then the nearest, and then all."""
    slack = 2 + length // 3
    first = bisect_left(shelf, length - slack, key=lambda lender: lender.length)
    last = bisect_right(shelf, length + slack, key=lambda lender: lender.length)
    yield range(first, last)
    yield range(max(0, first - 1), min(len(shelf), last + 1))
    yield range(len(shelf))
