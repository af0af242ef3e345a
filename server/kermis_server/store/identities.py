"""Which token is which player. Only a token's hash is kept."""

import hashlib
import secrets
import time

from kermis_server.store.database import Database

_STRANGERS_KEPT_SECONDS = 30 * 24 * 3600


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

    def forget_strangers(self) -> None:
        """Drops identities that nothing refers to and that have not been seen for a month."""
        self._database.write(
            """DELETE FROM identities AS i WHERE seen_at < ?
               AND NOT EXISTS (SELECT 1 FROM standings WHERE player = i.player)
               AND NOT EXISTS (SELECT 1 FROM witnesses WHERE player = i.player)
               AND player NOT IN (SELECT owner FROM matches WHERE guarded AND owner IS NOT NULL)
               AND NOT EXISTS (SELECT 1 FROM members WHERE player = i.player)""",
            int(time.time()) - _STRANGERS_KEPT_SECONDS,
        )


def _hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
