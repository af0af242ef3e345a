"""Moodle XML."""

import posixpath
from collections.abc import Iterable

from kermis_content.readers.drafts import Draft, Reading, Skip, other_kind
from kermis_content.readers.feedback import explanation_among
from kermis_content.readers.html_walker import from_base64
from kermis_content.readers.languages import Languages
from kermis_content.readers.markup import from_html, from_markdown, from_maybe_html, from_plain
from kermis_content.readers.parts import File, Part
from kermis_content.readers.xml_tree import Element

_PLAYABLE = ("multichoice", "truefalse", "multichoiceset")
_FORMATS = {"html": from_html, "plain_text": from_plain, "markdown": from_markdown}
_FULL_CREDIT = 99.99


def read_moodle(children: Iterable[Element]) -> Reading:
    questions = (child for child in children if child.tag == "question" and _type(child) != "category")
    languages = Languages()
    return Reading("moodle", (_item(question, languages) for question in questions), warnings=languages.warnings)


def _type(question: Element) -> str:
    return question.attributes.get("type", "").strip().lower()[:30]


def _item(question: Element, languages: Languages) -> Draft | Skip:
    def parts(elements: Iterable[Element]) -> list[Part]:
        return [_part(element, languages) for element in elements]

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
            right.append(answer)
        elif fraction <= 0:  # one that earns part of the credit is neither
            wrong.append(answer)
    stem = next(iter(parts(question.all("questiontext"))), Part())
    speaking_of_all = right + wrong if len(wrong) == 1 else right
    feedbacks = [*question.all("generalfeedback"), *(f for answer in speaking_of_all for f in answer.all("feedback"))]
    return Draft(where, stem, parts(right), parts(wrong), explanation_among(*parts(feedbacks)))


def _part(element: Element, languages: Languages) -> Part:
    written = "".join(piece for text in element.all("text") for piece in text.whole or ()) or element.text
    part = _FORMATS.get(element.attributes.get("format", ""), from_maybe_html)(languages.keep_one(written))
    if not (part.sound or part.pictures):
        return part
    embedded = {file.attributes.get("name"): file for file in element.all("file")}

    def with_data(file: File) -> File:
        inside = embedded.get(posixpath.basename(file.name))
        return file._replace(data=from_base64(inside.text)) if inside else file

    return part._replace(sound=part.sound and with_data(part.sound), pictures=tuple(map(with_data, part.pictures[:2])))
