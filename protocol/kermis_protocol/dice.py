"""Dice that a client can check: each face follows from a seed whose hash was published beforehand."""

import hashlib
import hmac
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from kermis_protocol.model import Model

SIDES = 6
SEED_BYTES = 32
_BATCH = 8
"""Faces are worked out so many at a time, since the first costs as much as the rest together."""
Face = Annotated[int, Field(ge=1, le=SIDES)]
Hex256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


def face(seed: bytes, draw: int) -> int:
    """The face of a match's `draw`th die, counting from 0."""
    digest = hmac.digest(seed, draw.to_bytes(8, "big"), "sha256")
    return int.from_bytes(digest, "big") % SIDES + 1


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class DiceProof(Model):
    """The seed, in hexadecimal, and every face rolled from it, in order."""

    seed: Hex256
    rolls: list[Face]


class Dice:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._faces: list[int] = []
        self.draws = 0
        """How many dice have been rolled, which is also the next draw's number."""

    def roll(self) -> int:
        if self.draws == len(self._faces):
            self._faces += [face(self._seed, self.draws + ahead) for ahead in range(_BATCH)]
        self.draws += 1
        return self._faces[self.draws - 1]

    def pick(self, purpose: str) -> int:
        """A large number that depends only on the seed and `purpose`, for shuffles. It is not one of the rolls."""
        return int.from_bytes(hmac.digest(self._seed, b"pick " + purpose.encode() + bytes(8), "sha256"), "big")

    def proof(self) -> DiceProof:
        """Gives the seed away, and every future roll with it: only for a match that is over."""
        return DiceProof(seed=self._seed.hex(), rolls=self._faces[: self.draws])


def find_fault(promised_hash: str, proof: DiceProof, seen: Mapping[int, int]) -> str | None:
    """Why the dice were not the promised ones, or None if they were. `seen` has faces by draw number."""
    seed = bytes.fromhex(proof.seed)
    if seed_hash(seed) != promised_hash:
        return "the seed is not the one that was promised"
    for draw, rolled in enumerate(proof.rolls):
        if rolled != face(seed, draw):
            return f"roll {draw + 1} does not follow from the seed"
    for draw, shown in seen.items():
        if draw >= len(proof.rolls) or shown != proof.rolls[draw]:
            return f"roll {draw + 1} was shown differently during the match"
    return None
