"""Each room's latest match, as the header and the entries that rebuild it."""

import json
from collections import defaultdict
from typing import NamedTuple

from kermis_server.store.database import Database


class StoredJournal(NamedTuple):
    header: bytes
    clock_ms: int
    entries: list[tuple[bytes, int]]
    """Each with the digest of the match after it."""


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

    def delete(self, room: str) -> None:
        ids = json.dumps(self._ids.pop(room, []))
        self._database.write("DELETE FROM journal_entries WHERE id IN (SELECT value FROM json_each(?))", ids)
        self._database.write("DELETE FROM journals WHERE room = ?", room)

    def load(self) -> dict[str, StoredJournal]:
        """Once, before anything is appended."""
        journals = {
            room: StoredJournal(header, clock_ms, [])
            for room, header, clock_ms in self._database.read("SELECT room, header, clock_ms FROM journals")
        }
        for row_id, room, entry, digest in self._database.read("SELECT * FROM journal_entries ORDER BY id"):
            self._ids[room].append(row_id)
            self._last_id = row_id
            journals.setdefault(room, StoredJournal(b"", 0, [])).entries.append((entry, digest))
        return journals
