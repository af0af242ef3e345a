"""Which token is which player, and the look that they picked. Only a token's hash is kept."""

import hmac
import secrets
import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from kermis_protocol.challenge import Challenge, hash_token, hint_and_nonce_of, hint_of, new_token
from kermis_protocol.looks import Look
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


class Identity(NamedTuple):
    player: str
    token_hash: bytes
    token: str | None
    """None if it was only proved."""


class Identities:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = secrets.token_hex(4)
        """How every nonce begins until the next start, which is when its ticket ends."""

    @cached_property
    def server_id(self) -> str:
        """By which clients know, at any address, that their tokens are for this server."""
        [(server_id,)] = self._database.read("SELECT id FROM server")
        return str(server_id)

    def find(self, token: str | None) -> Identity | None:
        if not token:
            return None
        row = self._database.read_one(
            "SELECT player, token_hash FROM identities WHERE token_hash = ?", hash_token(token)
        )
        return Identity(row[0], row[1], token) if row else None

    def challenge(self, endpoint: str) -> Challenge:
        return Challenge(self.server_id, self._run + secrets.token_hex(12), endpoint)

    def find_proved(self, proofs: Sequence[str], challenge: Challenge) -> Identity | None:
        for proof in proofs:
            if (identity := self._hinted(hint_of(proof))) and challenge.is_met_by(proof, identity.token_hash):
                return identity
        return None

    def downloader(self, token_or_ticket: str) -> str | None:
        identity = self.find(token_or_ticket) or self._ticket_holder(token_or_ticket)
        return identity.player if identity else None

    def _ticket_holder(self, ticket: str) -> Identity | None:
        hint, nonce = hint_and_nonce_of(ticket) or (b"", "")
        if not nonce.startswith(self._run) or not (identity := self._hinted(hint)):
            return None
        issued = Challenge(self.server_id, nonce, "").ticket(identity.token_hash)
        return identity if hmac.compare_digest(ticket, issued) else None

    def _hinted(self, hint: bytes) -> Identity | None:
        query = "SELECT player, token_hash FROM identities WHERE token_hash > ? ORDER BY token_hash LIMIT 1"
        row = self._database.read_one(query, hint)
        return Identity(row[0], row[1], None) if row else None

    def create(self) -> Identity:
        player, token = new_id(), new_token()
        insert = "INSERT INTO identities (token_hash, player, seen_at) VALUES (?, ?, ?)"
        self._database.write(insert, hash_token(token), player, int(time.time()))
        return Identity(player, hash_token(token), token)

    def mark_seen(self, player: str) -> None:
        self._database.write("UPDATE identities SET seen_at = ? WHERE player = ?", int(time.time()), player)

    def picked_look(self, player: str) -> Look | None:
        row = self._database.read_one("SELECT look FROM identities WHERE player = ? AND look IS NOT NULL", player)
        return Look.model_validate_json(row[0]) if row else None

    def keep_look(self, player: str, look: Look) -> None:
        self._database.write("UPDATE identities SET look = ? WHERE player = ?", look.model_dump_json(), player)

    def forget_strangers(self) -> Iterator[None]:
        """Drops identities that nothing refers to and that have not been seen for a month. It yields after each few."""
        read, after, long_ago = self._database.read, b"", int(time.time()) - _STRANGERS_KEPT_SECONDS
        owners = {owner for (owner,) in read("SELECT owner FROM matches WHERE guarded AND owner IS NOT NULL")}
        owners.update(*read("SELECT DISTINCT owner, heir FROM reports"))
        while rows := list(read(_STRANGERS_AMONG_THE_NEXT, long_ago, after)):
            for _, player, is_stranger in rows:
                if is_stranger and player not in owners:
                    self._database.write("DELETE FROM identities WHERE player = ?", player)
            after = rows[-1][0]
            yield
