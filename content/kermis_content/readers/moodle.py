"""Moodle XML."""

import base64
import binascii
import posixpath
from collections.abc import Iterable

from kermis_content.readers.drafts import Draft, Part, Reading, Skip, other_kind
from kermis_content.readers.markup import from_html, from_markdown, from_plain
from kermis_content.readers.xml_tree import Element

_PLAYABLE = ("multichoice", "truefalse", "multichoiceset")
_FORMATS = {"plain_text": from_plain, "markdown": from_markdown}
_FULL_CREDIT = 99.99


def read_moodle(children: Iterable[Element]) -> Reading:
    questions = (child for child in children if child.tag == "question" and _type(child) != "category")
    return Reading("moodle", map(_item, questions))


def _type(question: Element) -> str:
    return question.attributes.get("type", "").strip().lower()[:30]


def _item(question: Element) -> Draft | Skip:
    where = f"line {question.line}"
    if _type(question) not in _PLAYABLE:
        return other_kind(where, _type(question) or "unnamed")
    right, wrong = [], []
    for answer in question.all("answer"):
        written = answer.attributes.get("fraction") or "".join(old.text for old in answer.all("fraction")) or "0"
        try:
            fraction = float(written.replace(",", "."))
        except ValueError:
            return Skip(f"line {answer.line}", f"the fraction '{written[:20]}' is not a number")
        if fraction >= _FULL_CREDIT:
            right.append(_part(answer))
        elif fraction <= 0:  # one that earns part of the credit is neither
            wrong.append(_part(answer))
    return Draft(where, next(map(_part, question.all("questiontext")), Part("")), right, wrong)


def _part(element: Element) -> Part:
    written = "".join(piece for text in element.all("text") for piece in text.whole or ()) or element.text
    part = _FORMATS.get(element.attributes.get("format", ""), from_html)(written)
    for file in element.all("file"):
        if part.sound and file.attributes.get("name") == posixpath.basename(part.sound):
            try:
                return part._replace(embedded=base64.b64decode(file.text))
            except (binascii.Error, ValueError):
                return part._replace(embedded=b"")
    return part
