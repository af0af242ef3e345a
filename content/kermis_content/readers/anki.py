"""Anki's plain-text export, whose first lines say how to read it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kermis_content.readers.columns import find_header
from kermis_content.readers.drafts import Draft, Reading, Skip, flashcard, other_kind
from kermis_content.readers.markup import from_html
from kermis_content.readers.rows import Row

_SETTING = re.compile(
    r"^[ \t\"]*#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)$",
    re.MULTILINE | re.IGNORECASE,
)
_PADDING = re.compile(r'[\w"]([,;\t])\1*+$')
_ANSWER_RULE = re.compile(r"""<hr id=["']?answer["']?>""")
"""An export of cards, unlike one of notes, repeats the front above this."""
_HEAD = 2000


class AnkiHeader(NamedTuple):
    settings: dict[str, str]
    separator: str | None
    rest: str
    """The text, with the header's lines left blank."""


def anki_header(text: str) -> AnkiHeader:
    """A spreadsheet fills these lines up with its own separator, which then holds in place of the one they name."""
    head, found = text[:_HEAD], _SETTING.findall(text[:_HEAD])
    settings = {name.lower(): value.strip(' \t",;') or value[:1] for name, value in found}
    padding = next((pad[1] for _, value in found if (pad := _PADDING.search(value))), None)
    return AnkiHeader(settings, padding or settings.get("separator"), _SETTING.sub("", head) + text[_HEAD:])


def read_anki(rows: list[Row], settings: dict[str, str]) -> Reading:
    return Reading("anki", _cards(rows, settings))


def _cards(rows: list[Row], settings: dict[str, str]) -> Iterator[Draft | Skip]:
    asides = {
        name.split()[0]: int(number[0]) - 1
        for name, value in settings.items()
        if name.endswith("column") and (number := re.match("[0-9]{1,3}", value))
    }
    front, back = [index for index in range(len(asides) + 2) if index not in asides.values()][:2]
    group = asides.get("tags", asides.get("deck"))
    names = re.split(r"[\t,;|]", settings.get("columns", ""))
    if (header := find_header([Row("", names)])) and header.columns.key is not None:
        front, back = header.columns.question or 0, header.columns.key
        group = group if header.columns.group is None else header.columns.group
    is_html = settings.get("html", "").lower().startswith("true")
    for row in rows:
        if row.at(0).startswith("#") and (len(row.filled) == 1 or _SETTING.match(row.at(0))):  # a comment
            continue
        if re.search(r"\{\{c\d+::", row.at(front)):
            yield other_kind(row.where, "cloze")
            continue
        sides = (from_html(_ANSWER_RULE.split(row.at(at))[-1]) if is_html else row.part(at) for at in (front, back))
        yield flashcard(row.where, next(sides), next(sides), row.at(group))
