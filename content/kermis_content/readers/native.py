"""Kermis's own pack format: XML that a teacher can type."""

from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath

from kermis_content.pack import BadFile
from kermis_content.readers.drafts import Draft, Reading, Skip
from kermis_content.readers.parts import File, Part, spoken
from kermis_content.readers.runs import Run, from_runs
from kermis_content.readers.xml_tree import Element
from kermis_content.writer import STYLE_TAGS

_STYLES = {tag: style for style, tag in STYLE_TAGS.items()}
_MOST_DEPTH = 12
_LONGEST_DELAY_SECONDS = 60
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_FILES = ("sound", "caption", "say", "picture")
_GRAMMAR = {
    "pack": (("title", "sounds", "pictures"), ("question",)),
    "question": (("card", "class"), ("text", "answer", "explanation")),
    "text": ((*_FILES, "delay"), tuple(_STYLES)),
    "answer": (("right", *_FILES), tuple(_STYLES)),
    "explanation": (_FILES, tuple(_STYLES)),
    **dict.fromkeys(_STYLES, ((), tuple(_STYLES))),
}
"""For each element, the attributes and the elements that it may have."""


def read_native(root: Element, children: Iterable[Element]) -> Reading:
    _check_grammar(root)
    items = (_item(child, root) for child in children)
    return Reading("kermis", items, root.attributes.get("title", ""), is_exact=True)


def _item(element: Element, root: Element) -> Draft | Skip:
    try:
        _check_child(element, "pack")
        if len(texts := element.all("text")) != 1:
            raise BadFile("the question needs exactly one <text>", element.line)
        if len(explanations := element.all("explanation")) > 1:
            raise BadFile("the question can have only one <explanation>", element.line)
        answers = [(_flag(answer, "right"), _part(answer, root)) for answer in element.all("answer")]
        if not (right := [answer for is_right, answer in answers if is_right]):
            raise BadFile('the question has no right answer: mark one with right="yes"', element.line)
        return Draft(
            f"line {element.line}",
            _part(texts[0], root),
            right,
            [answer for is_right, answer in answers if not is_right],
            _part(explanations[0], root) if explanations else Part(),
            element.attributes.get("class", "") if _flag(element, "card") else None,
            _delay(texts[0]),
        )
    except BadFile as error:
        return Skip(f"line {error.fault.line}", error.fault.in_full)


def _part(element: Element, root: Element) -> Part:
    def file(kind: str) -> File | None:
        name = element.attributes.get(kind, "").strip()
        return File(PureWindowsPath(root.attributes.get(f"{kind}s", ""), name).as_posix()) if name else None

    said = spoken(words) if (words := element.attributes.get("say", "").strip()) else Part()
    part = (from_runs(_runs(element, frozenset())) if element.children else Part(element.text))._replace(
        sound=file("sound") or said.sound,
        caption=element.attributes.get("caption", said.caption),
        pictures=tuple(filter(None, [file("picture")])),
    )
    if part.cut().is_blank and element.tag != "explanation":
        raise BadFile(f"<{element.tag}> has neither text nor a sound nor a picture", element.line)
    return part


def _runs(element: Element, styles: frozenset[str]) -> Iterator[Run]:
    for inner in element.contents():
        yield from [Run(inner, styles)] if isinstance(inner, str) else _runs(inner, styles | {_STYLES[inner.tag]})


def _check_grammar(element: Element, depth: int = 0) -> None:
    attributes = _GRAMMAR[element.tag][0]
    for name in element.attributes:
        if name not in attributes:
            known = ", ".join(attributes) or "none"
            raise BadFile(f"<{element.tag}> has no attribute '{name[:40]}' (it has: {known})", element.line)
    if element.tag in ("pack", "question") and element.text.strip():
        raise _stray_words(element)
    if depth > _MOST_DEPTH:
        raise BadFile(f"<{element.tag}> is nested too deeply", element.line)
    for child in element.children:
        _check_child(child, element.tag, depth + 1)


def _check_child(child: Element, parent: str, depth: int = 0) -> None:
    if not child.tag:
        raise _stray_words(child)
    if child.tag not in _GRAMMAR[parent][1]:
        raise BadFile(f"<{child.tag[:40]}> does not belong in <{parent}>", child.line)
    _check_grammar(child, depth)


def _stray_words(element: Element) -> BadFile:
    return BadFile("some words stand outside <text> and <answer>", element.line, quote=element.text.strip()[:30])


def _flag(element: Element, name: str) -> bool:
    flag = element.attributes.get(name, "no").strip().lower()
    if flag not in _FLAGS:
        raise BadFile(f'{name}="{flag[:20]}" should be {name}="yes" or {name}="no"', element.line)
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
