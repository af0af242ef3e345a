"""The key after a typed test: "1. B", "1-B, 2-A", "1. B) Rome, because …", or a row of numbers over one of letters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kermis_content.readers.labels import LETTER
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.lines import ANSWER_LINE, EXPLANATION, Line, opening

_HEADING = re.compile(
    r"[#\W]*+(?:[\w' ]{1,30}?[-–:] )?(?:(?:teacher'?’?s?|correct|the) )?(?:answer ?(?:key|sheet|section)s?|answers|key"
    r"|solutions?|mark(?:ing)? scheme|antwoord(?:en|model|sleutel)|oplossingen|l(?:ö|oe)sung(?:en|sschlüssel)|antworten"
    r"|corrigé|réponses|respuestas|soluci(?:ones|onario)|clave|gabarito|respostas|risposte|soluzioni|klucz|odpowiedzi"
    r"|memo(?:randum)?|参考答案|答案"
    r"|facit|ответы|đáp án)(?:\s*+:\s*+(?P<entries>.*)|\s*+[-–—(].{0,40}| (?:and|with|for|to|de) [\w ]{1,30}|\W*+)",
    re.IGNORECASE,
)
_MARK = rf"(?:true|false|{LETTER})\b"
_PAIR = re.compile(rf"Q?(\d{{1,6}})[-–.):=、\s]*+\(?({_MARK})[.)]?[,;|/\s]*+", re.IGNORECASE)
_RUN = re.compile(r"(\d{1,6}) ?[-–~] ?(\d{1,6})[.:\s]*+([A-H]++)[,;\s]*+")
"""1-4 BCAD"""
_MARKS = re.compile(rf"(?:{_MARK}[,;|\s]*+)++", re.IGNORECASE)
_NUMBERS = re.compile(r"(?:[^\W\d]++\t)?((?:\d{1,6}\.?(?:[|\s]++|\Z)){2,})")
_NUMBERED = re.compile(r"(\d{1,6})\s*+[-–:=]?\s*+")


class Entry(NamedTuple):
    number: int | None
    key: Part
    explanation: Part = Part()


def is_letter(key: str) -> bool:
    """Not an F, which may be "false"."""
    return re.fullmatch(r"\(?[A-EGHa-egh①-⑥][.)]?", key) is not None


def entries_in(text: str) -> list[Entry]:
    """If it holds nothing but numbers, each with a letter."""
    entries, position = list[Entry](), 0
    while True:
        if (run := _RUN.match(text, position)) and len(run[3]) == int(run[2]) - int(run[1]) + 1:
            entries += [Entry(number, Part(letter)) for number, letter in enumerate(run[3], int(run[1]))]
            position = run.end()
        elif pair := _PAIR.match(text, position):
            entries.append(Entry(int(pair[1]), Part(pair[2])))
            position = pair.end()
        else:
            break
    return entries if position == len(text) else []


def find_key(lines: Sequence[Line]) -> tuple[int, list[Entry]]:
    """Where a key begins in what lies between two questions, and its entries."""
    for at, line in enumerate(lines):
        if len(line.text) < 2000 and (heading := _HEADING.fullmatch(line.text)):
            rest = [line.after(heading.start("entries"))] if heading["entries"] else []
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
        elif line.text.isdecimal() and len(line.text) < 7:  # a table's cell, with its letter on the next line
            numbers = [line.text]
        elif (opened := opening(line)) and opened.number:
            entries += _with_words(opened.number, line.after(opened.length))
        elif numbered := _NUMBERED.match(line.text):
            entries += _with_words(int(numbered[1]), line.after(numbered.end()))
        elif entries:
            entries[-1] = _continued(entries[-1], line)
    return entries


def _with_words(number: int, line: Line) -> list[Entry]:
    part = line.part.cut(key.end()) if (key := ANSWER_LINE.match(line.text)) else line.part
    marks: list[re.Match[str]] = []
    for mark in re.finditer(r"[,;\s]\s?(\d{1,6})[.)]\s", part.text):
        marks += [mark] if int(mark[1]) == number + len(marks) + 1 else []
    return [Entry(*numbered) for numbered in enumerate(part.split(marks), number)]


def _continued(entry: Entry, line: Line) -> Entry:
    """Any other line is a heading within the key."""
    if key := ANSWER_LINE.match(line.text):  # under the question, which the key repeats
        return entry._replace(key=line.part.cut(key.end()))
    if explained := EXPLANATION.match(line.text):
        return entry._replace(explanation=line.part.cut(explained.end()))
    if entry.explanation.text and not line.is_after_gap and len(entry.explanation.text) < 4000:
        return entry._replace(explanation=joined_parts([entry.explanation, line.part]))
    return entry
