"""A server without luck: the same codes, ids, dice and questions in every run."""

import random
import secrets
from itertools import count

from kermis_protocol.dice import SEED_BYTES
from kermis_server.store.identities import Identities

_ID_BYTES = 6


def remove_chance(monkeypatch):
    """Call it again to start from the beginning. Tokens and pings stay random."""
    ids, codes, seed = count(1), random.Random(0), random.Random.seed

    def token_bytes(size):
        if size == _ID_BYTES:
            return next(ids).to_bytes(size, "big")
        return bytes(size) if size == SEED_BYTES else random.SystemRandom().randbytes(size)

    monkeypatch.setattr(Identities, "server_id", "0" * 32)  # which SQLite would draw
    monkeypatch.setattr(secrets, "token_bytes", token_bytes)
    monkeypatch.setattr(secrets, "choice", codes.choice)
    monkeypatch.setattr(secrets, "randbelow", lambda limit: 0)
    monkeypatch.setattr(random.Random, "seed", lambda generator, value=None: seed(generator, value or 0))
    monkeypatch.setattr(random, "choice", codes.choice)
    monkeypatch.setattr(random, "sample", codes.sample)
