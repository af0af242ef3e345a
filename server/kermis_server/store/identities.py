"""Which token is which player. Only a token's hash is kept."""

import hashlib
import secrets
import time
from collections.abc import Iterator

from kermis_server.store.database import Database

_STRANGERS_KEPT_SECONDS = 30 * 24 * 3600
_STRANGERS_AMONG_THE_NEXT = """
    SELECT token_hash, player, seen_at < ?
        AND NOT EXISTS (SELECT 1 FROM standings WHERE player = i.player)
        AND NOT EXISTS (SELECT 1 FROM witnesses WHERE player = i.player)
        AND NOT EXISTS (SELECT 1 FROM members WHERE player = i.player)
    FROM identities AS i WHERE token_hash > ? ORDER BY token_hash LIMIT 200
"""


def new_id() -> str:
    return secrets.token_hex(6)


class Identities:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, token: str | None) -> str | None:
        if not token:
            return None
        row = self._database.read_one("SELECT player FROM identities WHERE token_hash = ?", _hash(token))
        return row[0] if row else None

    def create(self) -> tuple[str, str]:
        """A new player id and its token."""
        player, token = new_id(), secrets.token_urlsafe(24)
        self._database.write("INSERT INTO identities VALUES (?, ?, ?)", _hash(token), player, int(time.time()))
        return player, token

    def mark_seen(self, player: str) -> None:
        self._database.write("UPDATE identities SET seen_at = ? WHERE player = ?", int(time.time()), player)

    def forget_strangers(self) -> Iterator[None]:
        """Drops identities that nothing refers to and that have not been seen for a month. It yields after each few."""
        read, after, long_ago = self._database.read, b"", int(time.time()) - _STRANGERS_KEPT_SECONDS
        owners = {owner for (owner,) in read("SELECT owner FROM matches WHERE guarded AND owner IS NOT NULL")}
        while rows := list(read(_STRANGERS_AMONG_THE_NEXT, long_ago, after)):
            for _, player, is_stranger in rows:
                if is_stranger and player not in owners:
                    self._database.write("DELETE FROM identities WHERE player = ?", player)
            after = rows[-1][0]
            yield


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
