"""A pack of questions, whatever file it came from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from kermis_protocol.games.bridges import Sign


class Question(BaseModel):
    """A journal keeps the drawn ones, so new fields need defaults."""

    sign: Sign
    right: Sign
    wrong: list[Sign]
    delay_ms: int | None = None


class SoundFile(NamedTuple):
    path: Path
    size: int


@dataclass(frozen=True)
class Pack:
    title: str
    questions: list[Question]
    sounds: dict[str, SoundFile] = field(default_factory=dict)
    """By hash."""


class Fault(NamedTuple):
    line: int
    cause: str


class BrokenPack(Exception):
    """It names the file but not its folder, so it may be shown to a client."""

    def __init__(self, file_name: str, faults: list[Fault]) -> None:
        self.faults = sorted(faults)
        super().__init__(f"{file_name}, line {self.faults[0].line}: {self.faults[0].cause}")
