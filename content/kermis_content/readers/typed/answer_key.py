"""The key after a typed test: "1. B", "1-B, 2-A", "1. B) Rome, because …", or a row of numbers over one of letters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.readers.labels import LETTER
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.lines import ANSWER_LINE, EXPLANATION, Line, opening

_HEADING = re.compile(
    r"[#\W]*+(?:[\w' ]{1,30}?[-–:] )?(?:(?:teacher'?’?s?|correct|the) )?(?:answer ?(?:key|sheet)s?|answers|key"
    r"|solutions?|mark(?:ing)? scheme|antwoord(?:en|model|sleutel)|oplossingen|l(?:ö|oe)sung(?:en|sschlüssel)|antworten"
    r"|corrigé|réponses|respuestas|soluci(?:ones|onario)|clave|gabarito|respostas|risposte|soluzioni|klucz|odpowiedzi"
    r"|facit|ответы|đáp án)(?:\s*+:\s*+(?P<entries>.*)|\s*+[-–—(].{0,40}| (?:and|with|for|to|de) [\w ]{1,30}|\W*+)",
    re.IGNORECASE,
)
_MARK = rf"(?:true|false|{LETTER})\b"
_PAIR = re.compile(rf"Q?(\d{{1,6}})[-–.):=\s]*+\(?({_MARK})[.)]?[,;|/\s]*+", re.IGNORECASE)
_MARKS = re.compile(rf"(?:{_MARK}[,;|\s]*+)++", re.IGNORECASE)
_NUMBERS = re.compile(r"(?:[^\W\d]++\t)?((?:\d{1,6}\.?(?:[|\s]++|\Z)){2,})")
_NUMBERED = re.compile(r"(\d{1,6})\s*+[-–:=]?\s*+")


class Entry(NamedTuple):
    number: int | None
    key: Part
    explanation: Part = Part()


def entries_in(text: str) -> list[Entry]:
    """If it holds nothing but numbers, each with a letter."""
    entries, position = [], 0
    while pair := _PAIR.match(text, position):
        entries.append(Entry(int(pair[1]), Part(pair[2])))
        position = pair.end()
    return entries if position == len(text) else []


def find_key(lines: Sequence[Line]) -> tuple[int, list[Entry]]:
    """Where a key begins in what lies between two questions, and its entries."""
    for at, line in enumerate(lines):
        if len(line.text) < 2000 and (heading := _HEADING.fullmatch(line.text)):
            rest = [line.piece(heading.start("entries"))] if heading["entries"] else []
            return at, _entries([*rest, *lines[at + 1 :]])
        if entries_in(line.text):
            return at, _entries(lines[at:])
    return len(lines), []


def _entries(lines: Sequence[Line]) -> list[Entry]:
    entries, numbers = list[Entry](), list[str]()
    for line in lines:
        marks = line.text.partition("\t")[2] if numbers and not _MARKS.fullmatch(line.text) else line.text
        if pairs := entries_in(line.text):
            entries += pairs
        elif row := _NUMBERS.fullmatch(line.text):
            numbers = re.findall(r"\d+", row[1])
        elif _MARKS.fullmatch(marks) and (numbers or not (entries and entries[-1].number)):
            keys = [Part(mark) for mark in re.findall(r"\w+", marks)]
            if len(numbers) in (0, len(keys)):
                entries += [Entry(int(numbers[at]) if numbers else None, key) for at, key in enumerate(keys)]
            numbers = []
        elif (opened := opening(line)) and opened.number:
            entries += _with_words(opened.number, line.piece(opened.length))
        elif numbered := _NUMBERED.match(line.text):
            entries += _with_words(int(numbered[1]), line.piece(numbered.end()))
        elif entries:
            entries[-1] = _continued(entries[-1], line)
    return entries


def _with_words(number: int, line: Line) -> list[Entry]:
    entries, start = [], key.end() if (key := ANSWER_LINE.match(line.text)) else 0
    for following in re.finditer(r"[,;\s]\s?(\d{1,6})[.)]\s", line.text):
        if int(following[1]) == number + 1 and following.start() >= start:
            entries.append(Entry(number, line.part.cut(start, following.start())))
            number, start = number + 1, following.end()
    return [*entries, Entry(number, line.part.cut(start))]


def _continued(entry: Entry, line: Line) -> Entry:
    """Any other line is a heading within the key."""
    if key := ANSWER_LINE.match(line.text):  # under the question, which the key repeats
        return entry._replace(key=line.part.cut(key.end()))
    if explained := EXPLANATION.match(line.text):
        return entry._replace(explanation=line.part.cut(explained.end()))
    if entry.explanation.text and not line.is_after_gap and len(entry.explanation.text) < 4000:
        return entry._replace(explanation=joined_parts([entry.explanation, line.part]))
    return entry
