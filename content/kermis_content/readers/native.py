"""Kermis's own pack format: XML that a teacher can type."""

from collections.abc import Iterable
from pathlib import PureWindowsPath

from kermis_content.pack import BadFile
from kermis_content.readers.drafts import Draft, Part, Reading, Skip
from kermis_content.readers.xml_tree import Element

_LONGEST_DELAY_SECONDS = 60
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_GRAMMAR = {
    "pack": (("title", "sounds"), ("question",)),
    "question": ((), ("text", "answer")),
    "text": (("sound", "caption", "delay"), ()),
    "answer": (("right", "sound", "caption"), ()),
}
"""For each element, the attributes and the elements that it may have."""


def read_native(root: Element, children: Iterable[Element]) -> Reading:
    _check_grammar(root)
    items = (_item(child, root.attributes.get("sounds", "")) for child in children)
    return Reading("kermis", items, root.attributes.get("title", ""), needs_sounds=True)


def _item(element: Element, sound_folder: str) -> Draft | Skip:
    def part(inner: Element) -> Part:
        name = inner.attributes.get("sound", "").strip()
        if not (name or inner.text.strip()):
            raise BadFile(f"<{inner.tag}> has neither text nor a sound", inner.line)
        sound = name and PureWindowsPath(sound_folder, name).as_posix()
        return Part(inner.text, sound, caption=inner.attributes.get("caption", ""))

    try:
        _check_child(element, "pack")
        if len(texts := element.all("text")) != 1:
            raise BadFile("the question needs exactly one <text>", element.line)
        answers = [(_is_right(answer), part(answer)) for answer in element.all("answer")]
        if not (right := [answer for is_right, answer in answers if is_right]):
            raise BadFile('the question has no right answer: mark one with right="yes"', element.line)
        wrong = [answer for is_right, answer in answers if not is_right]
        return Draft(f"line {element.line}", part(texts[0]), right, wrong, _delay(texts[0]))
    except BadFile as error:
        return Skip(f"line {error.fault.line}", error.fault.in_full)


def _check_grammar(element: Element) -> None:
    attributes, children = _GRAMMAR[element.tag]
    for name in element.attributes:
        if name not in attributes:
            known = ", ".join(attributes) or "none"
            raise BadFile(f"<{element.tag}> has no attribute '{name[:40]}' (it has: {known})", element.line)
    if children and element.text.strip():
        raise _stray_words(element)
    for child in element.children:
        _check_child(child, element.tag)


def _check_child(child: Element, parent: str) -> None:
    if not child.tag:
        raise _stray_words(child)
    if child.tag not in _GRAMMAR[parent][1]:
        raise BadFile(f"<{child.tag[:40]}> does not belong in <{parent}>", child.line)
    _check_grammar(child)


def _stray_words(element: Element) -> BadFile:
    return BadFile("some words stand outside <text> and <answer>", element.line, quote=element.text.strip()[:30])


def _is_right(answer: Element) -> bool:
    flag = answer.attributes.get("right", "no").strip().lower()
    if flag not in _FLAGS:
        raise BadFile(f'right="{flag[:20]}" should be right="yes" or right="no"', answer.line)
    return _FLAGS[flag]


def _delay(text: Element) -> int | None:
    if "delay" not in text.attributes:
        return None
    try:
        if 0 <= (seconds := float(text.attributes["delay"].replace(",", "."))) <= _LONGEST_DELAY_SECONDS:
            return round(1000 * seconds)
    except ValueError:
        pass
    raise BadFile(f"the delay should be a number of seconds from 0 to {_LONGEST_DELAY_SECONDS}", text.line)
