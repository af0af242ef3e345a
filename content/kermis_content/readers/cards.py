"""Flashcards, from Anki, Quizlet or two columns. They have no wrong answers, so those are borrowed."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from kermis_content.readers.columns import find_header
from kermis_content.readers.drafts import Draft, Part, Reading, Skip, other_kind
from kermis_content.readers.markup import from_html, from_plain
from kermis_content.readers.rows import Row
from kermis_protocol.text import clean_text

_ANKI_LINE = re.compile(
    r"^[ \t\"]*#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)$",
    re.MULTILINE | re.IGNORECASE,
)
_ANSWER_RULE = re.compile(r"""<hr id=["']?answer["']?>""")
"""An export of cards, unlike one of notes, repeats the front above this."""
_BORROWED = 3
_TRIES = 30


class Card(NamedTuple):
    where: str
    front: Part
    back: Part


def anki_settings(text: str) -> tuple[dict[str, str], str]:
    """Those at the top of an Anki export, and the text with their lines left blank."""
    head, rest = text[:2000], text[2000:]
    settings = {name.lower(): value.strip(' \t"') or value[:1] for name, value in _ANKI_LINE.findall(head)}
    return settings, _ANKI_LINE.sub("", head) + rest


def read_anki(rows: list[Row], settings: dict[str, str]) -> Reading:
    convert = from_html if settings.get("html", "").lower().startswith("true") else from_plain
    asides = {
        number for name, value in settings.items() if name.endswith("column") for number in re.findall(r"\d+", value)
    }
    front, back = [index for index in range(len(asides) + 2) if str(index + 1) not in asides][:2]
    names = re.split(r"[\t,;|]", settings.get("columns", ""))
    if (header := find_header([Row("", names)])) and header.columns.key is not None:
        front, back = header.columns.question or 0, header.columns.key
    cards = (
        other_kind(row.where, "cloze")
        if re.search(r"\{\{c\d+::", row.at(front))
        else Card(row.where, convert(row.at(front)), convert(_ANSWER_RULE.split(row.at(back))[-1]))
        for row in rows
        if not (row.at(0).startswith("#") and len(row.filled) == 1)  # a comment
    )
    return Reading("anki", with_borrowed_answers(cards))


def with_borrowed_answers(items: Iterable[Card | Skip]) -> Iterator[Draft | Skip]:
    """Never an answer that is also right: an equal one, or that of a card with the same front."""
    items = list(items)
    whole = [item for item in items if isinstance(item, Card) and not (item.front.is_blank or item.back.is_blank)]
    backs = list({_gist(card.back): card.back for card in whole}.items())
    also_right: dict[str, set[str]] = {}
    for card in whole:
        also_right.setdefault(_gist(card.front), set()).add(_gist(card.back))
    random = Random(0)
    for item in items:
        if isinstance(item, Skip):
            yield item
        elif item.front.is_blank or item.back.is_blank:
            yield Skip(item.where, f"the card's {'front' if item.front.is_blank else 'back'} has no text or sound")
        else:
            taboo = also_right[_gist(item.front)]
            drawn = random.sample(backs, min(len(backs), _BORROWED + min(len(taboo), _TRIES)))
            wrong = [back._replace(has_picture=False) for gist, back in drawn if gist not in taboo]
            yield Draft(item.where, item.front, [item.back], wrong[:_BORROWED])


def _gist(part: Part) -> str:
    return clean_text(part.text).casefold() or part.sound
