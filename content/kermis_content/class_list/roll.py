"""The names that have been read so far, and what the teacher should know about them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kermis_content.class_list.names import bare, has_remark, in_order, surname_in_capitals, turned, word_count
from kermis_content.pack import BadFile
from kermis_content.readers.rows import Row
from kermis_protocol.desk_requests import LONGEST_PUPIL_NAME, MOST_PUPILS
from kermis_protocol.desk_updates import ClassList
from kermis_protocol.text import clean_text, name_key

_MOST_EXAMPLES = 5
_LONGEST_EXAMPLE = 70
_MOST_TITLES = 10


class Entry(NamedTuple):
    row: Row
    name: str
    identity: tuple[str, ...] = ()
    """Numbers and addresses, which tell a pupil who is listed twice from a namesake."""


class Roll:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.classes: list[str] = []
        self._entries: list[Entry] = []
        self._examples: dict[str, list[str]] = {}
        self._left_out = 0

    def note(self, what: str, examples: Iterable[str]) -> None:
        """There is one note for all examples of a kind, and none without any."""
        self._examples.setdefault(what, []).extend(examples)

    def leave_out(self, row: Row, why: str = "as no pupil's name") -> None:
        self._left_out += 1
        words = next((cell for cell in row.filled if any(map(str.isalpha, cell)) and "@" not in cell), "")
        self.note(f"Left out {why}", [f"{row.where} ({_cut(words, 30)})" if words else row.where])

    def name_in(self, cell: str) -> str:
        if (name := bare(cell)) and has_remark(cell):
            self.note("Words beside the name were left out", [name])
        return name

    def add(self, entry: Entry) -> None:
        if name_key(entry.name):
            self._entries.append(entry)
        else:
            self.leave_out(entry.row)

    def add_whole(self, entries: Sequence[Entry], *, is_surname_first: bool = False) -> None:
        """Names that each stood in one cell, in whatever order."""
        in_capitals = sum(surname_in_capitals(entry.name) > 0 for entry in entries) > max(1, len(entries) / 2)
        for entry in entries:
            name, has_capitals = entry.name, surname_in_capitals(entry.name) > 0
            if "," in name:
                name = in_order(name)
            elif is_surname_first or (in_capitals and has_capitals):
                name = turned(name)
                if not is_surname_first:
                    self.note("The words in capitals were taken for the surname", [name])
                elif not has_capitals and word_count(name) > 2:
                    self.note("It is a guess where the surname ends", [name])
            self.add(entry._replace(name=name))

    def finished(self) -> ClassList:
        """Raises `BadFile`."""
        if not self._entries:
            raise BadFile("no pupils' names were found in it: put one name on each line, or head their column Name")
        if self._left_out > 2 * len(self._entries) + _MOST_TITLES:
            raise BadFile("most of it is not names: paste only the pupils, one on each line")
        if len(names := self._once_each()) > MOST_PUPILS:
            raise BadFile(f"it has {len(names):,} names, and a class holds {MOST_PUPILS}: export one class at a time")
        if len(set(self.classes)) > 1:
            self.note("It has several classes or groups, which were all read", self.classes)
        names = self._told_apart(names)
        notes = [_listing(what, examples) for what, examples in self._examples.items() if examples]
        return ClassList(names=names, notes=[*dict.fromkeys(self.notes), *notes])

    def _once_each(self) -> list[str]:
        names, seen = [], set()
        for _, name, identity in self._entries:
            key = (name_key(name), *filter(None, identity))
            if any(identity) and key in seen:
                self.note("Listed again with the same number or address, and taken once", [name])
                continue
            seen.add(key)
            names.append(clean_text(name))
        return names

    def _told_apart(self, names: list[str]) -> list[str]:
        self.note(f"Cut to {LONGEST_PUPIL_NAME} letters", [name for name in names if len(name) > LONGEST_PUPIL_NAME])
        names = [name[:LONGEST_PUPIL_NAME].rstrip() for name in names]
        given, apart = set(map(name_key, names)), dict[str, str]()
        for name in names:
            own, number = name, 1
            while name_key(own) in apart or (number > 1 and name_key(own) in given):
                suffix = f" ({(number := number + 1)})"
                own = name[: LONGEST_PUPIL_NAME - len(suffix)].rstrip() + suffix
            apart[name_key(own)] = own
            self.note("Pupils with the same name were told apart by a number", [own] if number > 1 else [])
        return list(apart.values())


def _listing(what: str, examples: list[str]) -> str:
    shown = [_cut(example, _LONGEST_EXAMPLE) for example in dict.fromkeys(examples)]
    more = f" and {len(shown) - _MOST_EXAMPLES} more" if len(shown) > _MOST_EXAMPLES else ""
    return f"{what}: {', '.join(shown[:_MOST_EXAMPLES])}{more}."


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
