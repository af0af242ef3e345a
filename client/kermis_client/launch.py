"""What the command line asked the client to do first."""

from dataclasses import dataclass, field
from pathlib import Path

from kermis_client.child_server import ChildServer
from kermis_protocol.address import Address
from kermis_protocol.model import GameData, Role
from kermis_protocol.replay import Replay


@dataclass(frozen=True)
class Host:
    server: ChildServer
    game: str
    settings: GameData = field(default_factory=dict)
    bots: int = 0
    bot_level: str = "normal"
    role: Role = "player"
    playlist: str | None = None
    """A preset's name."""
    class_name: str | None = None
    calls_vote: bool = False
    """No game was named, so the room opens on the picker."""


@dataclass(frozen=True)
class Join:
    address: Address
    code: str | None = None
    role: Role = "player"
    password: str | None = field(default=None, repr=False)
    trust: Path | None = None
    projector: bool = False
    owner_key: str | None = field(default=None, repr=False)


Launch = Host | Join | Replay | None
