"""How a client shows that it has a token, without giving it to a server that may be the wrong one.

As in SCRAM, the token travels masked with its own hash, which only its server has stored.
"""

import base64
import hashlib
import hmac
import ipaddress
import re
import secrets
from typing import Annotated, Any, NamedTuple

from pydantic import Field

HEADER = "Kermis-Challenge"
MOST_PROOFS = 8
_HINT_BYTES = 8
_NONCE_BYTES = 16
_SEAL_BYTES = 24
_MARK = "proved-"
_TICKET_FORM = re.compile(r"[A-Za-z0-9_-]{64}")
_FORM = re.compile(r"([0-9a-f]{32}) ([0-9a-f]{32}) ([0-9a-f.:/]{0,64})")

Proof = Annotated[str, Field(pattern=r"^([0-9a-f]{2}){9,72}$")]


class Challenge(NamedTuple):
    """What a server says in its handshake, as `SERVER NONCE 192.168.1.20/7373`. All proofs depend on all of it."""

    server: str
    """The same at any address. Anybody can copy it, so it only says which tokens to try."""
    nonce: str
    endpoint: str
    """The server's own end of this connection. Through a relay, that is not where the client connected."""

    @classmethod
    def parse(cls, text: str) -> "Challenge | None":
        return cls(*found.groups()) if (found := _FORM.fullmatch(text)) else None

    def __str__(self) -> str:
        return " ".join(self)

    def proof_of(self, token: str) -> str:
        token_hash = hash_token(token)
        return (token_hash[:_HINT_BYTES] + self._mask(token.encode(), token_hash)).hex()

    def is_met_by(self, proof: str, token_hash: bytes) -> bool:
        token = self._mask(bytes.fromhex(proof)[_HINT_BYTES:], token_hash)
        return hmac.compare_digest(hashlib.sha256(token).digest(), token_hash)

    def ticket(self, token_hash: bytes) -> str:
        """Stands in for the token in downloads. A server that can name it knows the token, and need not store it."""
        seal = hmac.digest(token_hash, f"ticket {self.server} {self.nonce}".encode(), "sha256")[:_SEAL_BYTES]
        return base64.urlsafe_b64encode(token_hash[:_HINT_BYTES] + bytes.fromhex(self.nonce) + seal).decode()

    def _mask(self, data: bytes, token_hash: bytes) -> bytes:
        pad = hashlib.shake_256(token_hash + str(self).encode()).digest(len(data))
        return bytes(ours ^ theirs for ours, theirs in zip(data, pad, strict=True))


def new_token() -> str:
    return _MARK + secrets.token_urlsafe(24)


def is_to_be_proved(token: str) -> bool:
    """Whether it is from a server that takes proofs. A server that takes none cannot be that one."""
    return token.startswith(_MARK)


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def hint_of(proof: str) -> bytes:
    """How the hash of its token begins."""
    return bytes.fromhex(proof)[:_HINT_BYTES]


def hint_and_nonce_of(ticket: str) -> tuple[bytes, str] | None:
    if not _TICKET_FORM.fullmatch(ticket):
        return None
    data = base64.urlsafe_b64decode(ticket)
    return data[:_HINT_BYTES], data[_HINT_BYTES : _HINT_BYTES + _NONCE_BYTES].hex()


def endpoint_of(socket_name: tuple[Any, ...] | None) -> str:
    """One end of a TCP connection, written the same by both sides."""
    if not socket_name:
        return ""
    host = ipaddress.ip_address(socket_name[0].partition("%")[0])
    return f"{getattr(host, 'ipv4_mapped', None) or host}/{socket_name[1]}"
