"""A typed test's questions, told apart from its titles, instructions, explanations and key."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kermis_content.readers.parts import Part, joined_parts
from kermis_content.readers.typed.answer_key import Entry, find_key
from kermis_content.readers.typed.blocks import Block
from kermis_content.readers.typed.lines import EXPLANATION, Line, Opening, opening
from kermis_content.readers.typed.options import Token

_LONGEST_HEADING_WORDS = 7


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
    """The last one above it, which is the question if it has only a number."""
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
                item.options, item.keys = block.options, block.keys

    @property
    def _expected(self) -> int:
        return (self.items[-1].number or 0) + 1 if self.items else 1

    def _add(self, lines: list[Line], where: str) -> Item:
        opened = opening(lines[0], self._expected) if lines else None
        self.items.append(item := Item(where, lines, *(opened or Opening(None, 0)), instruction=self._instruction))
        return item

    def _stem_start(self, lead: list[Line]) -> int:
        """At its number, unless that ends a list inside the question. Without one, it is the last paragraph."""
        numbers = {at: opened.number for at, line in enumerate(lead) if (opened := opening(line, self._expected))}
        places, listed = list(numbers), numbers[max(numbers)] or 0 if numbers else 0
        if 1 < listed <= len(places) and all(numbers[at] == n for n, at in enumerate(places[-listed:], 1)):
            first, outer = places[-listed], places[:-listed]
            is_introduced = first > 0 and lead[first - 1].is_like_a_question and not lead[places[-1]].is_like_a_question
            if outer and numbers[outer[-1]] in (self._expected, None):
                return outer[-1]
            if is_introduced and not find_key(lead[: first + 1])[1] and listed != self._expected:
                return self._paragraph_start(lead[:first])
        return places[-1] if places else self._paragraph_start(lead)

    def _paragraph_start(self, lead: list[Line]) -> int:
        start = max((at for at, line in enumerate(lead) if line.is_after_gap and line.text), default=0)
        for at, line in list(enumerate(lead[:-1]))[start:]:
            if EXPLANATION.match(line.text) or (at == start > 0 and line.text[:1].islower() and not line.is_after_gap):
                start = at + 1
        return start

    def _read_between(self, lines: list[Line]) -> None:
        key_start, entries = find_key(lines) if self.items or any(map(opening, lines[:20])) else (len(lines), [])
        loose, target = list[Line](), None
        for line in lines[: key_start if entries else None]:
            if self.items and (explained := EXPLANATION.match(line.text)):
                self.items[-1].explanation.append(line.part.cut(explained.end()))
                target = "explanation"
            elif opening(line, self._expected) or (line.text.endswith("?") and self.items and not target):
                self._add([line], line.where)
                target = "question"
            elif target == "explanation" and not line.is_after_gap:
                self.items[-1].explanation.append(line.part)
            elif target == "question" and not line.is_after_gap:
                self.items[-1].lines.append(line)
            else:
                loose.append(line)
                target = None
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
            if entry := entries[at] if fits else by_number.get(item.number) if is_clear else None:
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


def stem_of(item: Item, *, is_numbered: bool) -> Part:
    """Its number goes only if the test is numbered, so that a lone "3. Oktober" keeps its own."""
    stem = joined_parts(line.part for line in item.lines)
    stem = stem.cut(item.opening_length) if is_numbered or item.number is None else stem
    return joined_parts([item.instruction, stem]) if item.lines and not stem.text else stem
