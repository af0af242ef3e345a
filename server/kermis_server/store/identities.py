"""Which token is which player. Only a token's hash is kept."""

import secrets
import time
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from kermis_protocol.challenge import Challenge, hash_token, hint_of, new_token
from kermis_server.store.database import Database

_MOST_RETIRED_TICKETS = 10_000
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
        self.tickets: dict[str, str] = {}
        """The player of each open or recent connection, by the ticket with which it downloads."""
        self._retired: deque[str] = deque()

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

    def find_proved(self, proofs: Sequence[str], challenge: Challenge) -> Identity | None:
        query = "SELECT player, token_hash FROM identities WHERE token_hash > ? ORDER BY token_hash LIMIT 1"
        for proof in proofs:
            if (row := self._database.read_one(query, hint_of(proof))) and challenge.is_met_by(proof, row[1]):
                return Identity(row[0], row[1], None)
        return None

    def downloader(self, token_or_ticket: str) -> str | None:
        identity = self.find(token_or_ticket)
        return identity.player if identity else self.tickets.get(token_or_ticket)

    def retire_ticket(self, ticket: str) -> None:
        """It serves on for a while, since a client may download while it dials again, or after it has closed."""
        self._retired.append(ticket)
        if len(self._retired) > _MOST_RETIRED_TICKETS:
            self.tickets.pop(self._retired.popleft(), None)

    def create(self) -> Identity:
        player, token = new_id(), new_token()
        self._database.write("INSERT INTO identities VALUES (?, ?, ?)", hash_token(token), player, int(time.time()))
        return Identity(player, hash_token(token), token)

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
