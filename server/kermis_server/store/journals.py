"""Each room's latest match, as the header and the entries that rebuild it."""

from typing import NamedTuple

from kermis_server.store.database import Database


class StoredJournal(NamedTuple):
    header: bytes
    clock_ms: int
    entries: list[tuple[bytes, int]]
    """Each with the digest of the match after it."""


class Journals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, room: str, header: bytes) -> None:
        self._database.write("REPLACE INTO journals (room, header) VALUES (?, ?)", room, header)

    def append(self, room: str, entry: bytes, digest: int) -> None:
        self._database.write("INSERT INTO journal_entries (room, entry, digest) VALUES (?, ?, ?)", room, entry, digest)

    def note_clock(self, room: str, clock_ms: int) -> None:
        self._database.write("UPDATE journals SET clock_ms = ? WHERE room = ?", clock_ms, room)

    def delete(self, room: str) -> None:
        self._database.write("DELETE FROM journal_entries WHERE room = ?", room)
        self._database.write("DELETE FROM journals WHERE room = ?", room)

    def load(self) -> dict[str, StoredJournal]:
        journals = {
            room: StoredJournal(header, clock_ms, [])
            for room, header, clock_ms in self._database.read("SELECT room, header, clock_ms FROM journals")
        }
        entries = self._database.read("SELECT room, entry, digest FROM journal_entries ORDER BY id")
        for room, entry, digest in entries:
            journals.setdefault(room, StoredJournal(b"", 0, [])).entries.append((entry, digest))
        return journals
