"""Each room's latest match: the header and the entries that rebuild it, and once it is over, how it ended."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kermis_server.store.database import Database

_ROWS_AT_ONCE = 500


class StoredJournal(NamedTuple):
    header: bytes
    clock_ms: int
    entries: Iterator[tuple[bytes, int]]
    """Each with the digest of the match after it. They are read as they are needed."""


class Journals:
    """It remembers each room's row ids, which makes deleting quick without an index to write at each move."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: defaultdict[str, list[int]] = defaultdict(list)
        self._last_id = 0

    def length(self, room: str) -> int:
        return len(self._ids.get(room, ()))

    def begin(self, room: str, header: bytes) -> None:
        self._database.write("REPLACE INTO journals (room, header) VALUES (?, ?)", room, header)

    def append(self, room: str, entry: bytes, digest: int) -> None:
        self._last_id += 1
        self._ids[room].append(self._last_id)
        self._database.write("INSERT INTO journal_entries VALUES (?, ?, ?, ?)", self._last_id, room, entry, digest)

    def note_clock(self, room: str, clock_ms: int) -> None:
        self._database.write("UPDATE journals SET clock_ms = ? WHERE room = ?", clock_ms, room)

    def end(self, room: str, ending: bytes) -> None:
        self.delete(room)
        self._database.write("INSERT INTO endings VALUES (?, ?)", room, ending)

    def delete(self, room: str) -> None:
        ids = json.dumps(self._ids.pop(room, []))
        self._database.write("DELETE FROM journal_entries WHERE id IN (SELECT value FROM json_each(?))", ids)
        self._database.write("DELETE FROM journals WHERE room = ?", room)
        self._database.write("DELETE FROM endings WHERE room = ?", room)

    def take_stock(self) -> Iterator[None]:
        """Once, and to its end, before anything else is done. It yields after each few rows."""
        sql = "SELECT id, room FROM journal_entries WHERE id > ? ORDER BY id LIMIT ?"
        while rows := list(self._database.read(sql, self._last_id, _ROWS_AT_ONCE)):
            for row_id, room in rows:
                self._ids[room].append(row_id)
            self._last_id = rows[-1][0]
            yield

    def rooms(self) -> list[str]:
        """Those that have entries."""
        return list(self._ids)

    def journal(self, room: str) -> StoredJournal | None:
        row = self._database.read_one("SELECT header, clock_ms FROM journals WHERE room = ?", room)
        if row is None and room not in self._ids:
            return None
        header, clock_ms = row or (b"", 0)
        return StoredJournal(header, clock_ms, self._entries(self._ids[room].copy()))

    def ending(self, room: str) -> bytes | None:
        row = self._database.read_one("SELECT ending FROM endings WHERE room = ?", room)
        return row[0] if row else None

    def _entries(self, ids: list[int]) -> Iterator[tuple[bytes, int]]:
        sql = "SELECT entry, digest FROM journal_entries WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        for start in range(0, len(ids), _ROWS_AT_ONCE):
            yield from list(self._database.read(sql, json.dumps(ids[start : start + _ROWS_AT_ONCE])))
