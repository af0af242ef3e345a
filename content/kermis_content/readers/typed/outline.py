"""A typed test's questions, told apart from its titles, instructions, explanations and key."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kermis_content.pack import MOST_QUESTIONS, too_many_questions
from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.answer_key import Entry, find_key, is_letter
from kermis_content.readers.typed.blocks import Block
from kermis_content.readers.typed.lines import EXPLANATION, Line, Opening, opening
from kermis_content.readers.typed.options import Token

_LONGEST_HEADING_WORDS = 7
_TITLE = re.compile(r"(?:\S+ ){0,4}\S*\w")
_INSTRUCTION = re.compile(r"(?:\S++\s++){3,}\S*[.:?!]|(?:\S++\s++){5,}\S*")
_BARE_WORDS = re.compile(r"(?:[^\W\d_]++ ?){0,2}")


@dataclass
class Item:
    where: str
    lines: list[Line]
    """Of the question itself."""
    number: int | None = None
    opening_length: int = 0
    options: list[Token] = field(default_factory=list)
    keys: list[Part] = field(default_factory=list)
    explanation: list[Part] = field(default_factory=list)
    instruction: Part = field(default_factory=Part)
    """The last one above it, which begins the question if that is only a word or two."""
    fault: str = ""


class Outline:
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.items: list[Item] = []
        self.warnings: list[str] = []
        self.has_key = False
        self._unkeyed_from = 0
        self._instruction = Part()
        for block in blocks:
            is_question = bool(block.options or block.keys)
            start = self._stem_start(block.lead) if is_question else len(block.lead)
            self._read_between(block.lead[:start])
            if is_question:
                item = self._add(block.lead[start:], (block.lead[start:] or [t.line for t in block.options])[0].where)
                item.options, item.keys = block.options, block.early_keys + block.keys
                item.explanation += block.explanation

    @property
    def _expected(self) -> int:
        return (self.items[-1].number or 0) + 1 if self.items else 1

    def _add(self, lines: list[Line], where: str) -> Item:
        if len(self.items) == MOST_QUESTIONS:
            raise too_many_questions()
        end = next((at for at, line in enumerate(lines) if at and EXPLANATION.match(line.text)), len(lines))
        opened = (opening(lines[0], self._expected) if lines else None) or Opening(None, 0)
        self.items.append(item := Item(where, lines[:end], *opened, instruction=self._instruction))
        item.explanation = [
            line.part.cut(why.end() if (why := EXPLANATION.match(line.text)) else 0) for line in lines[end:]
        ]
        return item

    def _stem_start(self, lead: list[Line]) -> int:
        """At its number, which may be followed by a list, a table or a year. Without one, it is the last paragraph."""
        numbers = {at: opened.number for at, line in enumerate(lead) if (opened := opening(line, self._expected))}
        if not (places := list(numbers)):
            return self._paragraph_start(lead)
        last, listed = places[-1], _length_of_list(list(numbers.values()))
        if listed and len(places) > listed and numbers[outer := places[-listed - 1]] in (self._expected, None):
            return outer
        if listed and listed != self._expected and _is_introduced(lead, places[-listed], last):
            return self._paragraph_start(lead[: places[-listed]])
        is_astray = (numbers[last] or 0) > self._expected + len(places) + 2 and not lead[last].is_after_gap
        return next((at for at in places if is_astray and numbers[at] == self._expected), last)

    def _paragraph_start(self, lead: list[Line]) -> int:
        start = max((at for at, line in enumerate(lead) if line.is_after_gap and line.text), default=0)
        is_whole_question = bool(lead) and lead[-1].text[:1].isupper() and lead[-1].text.endswith("?")
        has_title = not self.items and is_whole_question and all(_TITLE.fullmatch(line.text) for line in lead[start:-1])
        return len(lead) - 1 if has_title else start

    def _read_between(self, lines: list[Line]) -> None:
        """Questions without options, loose text, and perhaps a key."""
        key_start, entries = find_key(lines) if self.items or any(map(opening, lines[:20])) else (len(lines), [])
        loose, is_in_question = list[Line](), False
        for line in lines[: key_start if entries else None]:
            if opening(line, self._expected) or (line.text.endswith("?") and self.items and not is_in_question):
                self._add([line], line.where)
                is_in_question = True
            elif is_in_question := is_in_question and not line.is_after_gap:
                self.items[-1].lines.append(line)
            else:
                loose.append(line)
        self._leave_out(loose)
        if entries:
            self._apply_key(entries, lines[key_start].where)

    def _leave_out(self, lines: Sequence[Line]) -> None:
        """A title goes without a word. More may be what the questions are about."""
        if lines:
            self._instruction = lines[-1].part
        telling = (x for x in lines if x.part.pictures or x.part.sound or len(x.text.split()) > _LONGEST_HEADING_WORDS)
        if line := next(telling, None):
            what = f"'{line.text[:40]}…'" if line.text else "a picture"
            self.warnings.append(f"{what}, at {line.where}, belongs to no one question, so it is not shown")

    def _apply_key(self, entries: list[Entry], where: str) -> None:
        """To the questions since the last key. Where numbers begin again, only a key with the same numbers fits."""
        if not self.has_key and [item.number for item in self.items] != [entry.number for entry in entries]:
            del self.items[: _numbered_instructions(self.items)]
        items, self._unkeyed_from, self.has_key = self.items[self._unkeyed_from :], len(self.items), True
        numbers, keyed = [item.number for item in items], [entry.number for entry in entries]
        if not any(numbers) or not any(keyed):
            fits = len(items) == len(entries) and all(n in (None, at) for at, n in enumerate(keyed, 1))
        else:
            fits = numbers == keyed
        by_number = {entry.number: entry for entry in entries}
        counts = Counter(filter(None, numbers))
        is_clear = bool(counts) and max(counts.values()) == 1 and len(by_number) == len(entries) and all(keyed)
        for at, item in enumerate(items):
            if at > 1 and item.options and all(map(_has_only_a_letter, items[at - 2 : at])):
                item.fault = "its options are shared with the questions above it, as in a matching exercise"
            elif entry := entries[at] if fits else by_number.get(item.number) if is_clear else None:
                item.keys.append(entry.key)
                item.explanation.append(entry.explanation)
            elif not (is_clear or item.keys):
                item.fault = (
                    f"the key at {where} is not numbered as the questions are, so it is not clear which is its own"
                )
        if not fits and (spare := [number for number in keyed if number and number not in counts]):
            self.warnings.append(
                f"the key at {where} has a number {spare[0]}, and no question has: see that it still fits"
            )


def _length_of_list(numbers: list[int | None]) -> int:
    """If they end with 1, 2 and so on. Otherwise 0."""
    length = numbers[-1] or 0
    return length if 1 < length <= len(numbers) and numbers[-length:] == list(range(1, length + 1)) else 0


def _is_introduced(lead: list[Line], first: int, last: int) -> bool:
    """Whether the list between those lines is part of an unnumbered question above it."""
    is_asked = first > 0 and lead[first - 1].is_like_a_question and not lead[last].is_like_a_question
    return is_asked and not find_key(lead[: first + 1])[1]


def _has_only_a_letter(item: Item) -> bool:
    return not item.options and any(is_letter(key.text) for key in item.keys)


def _numbered_instructions(items: list[Item]) -> int:
    """How many come before the numbers begin again, if none of them asks anything."""
    restart = next((at for at, item in enumerate(items) if at and item.number == 1), 0)
    return 0 if any(i.options or i.keys or i.lines[-1].is_like_a_question for i in items[:restart]) else restart


def stem_of(item: Item, *, is_numbered: bool) -> Part:
    """Its number goes only if the test is numbered, so that a lone "3. Oktober" keeps its own."""
    whole = joined_parts(line.part for line in item.lines)
    stem = whole.cut(item.opening_length) if is_numbered or item.number is None else whole
    if item.lines and _BARE_WORDS.fullmatch(stem.text) and _INSTRUCTION.fullmatch(item.instruction.text):
        return joined_parts([item.instruction, stem])
    return whole if stem.is_blank and whole.text[:1].isalpha() else stem
