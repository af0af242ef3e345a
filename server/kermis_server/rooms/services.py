"""What the rooms need from the world outside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from kermis_content.library import Library, StillReading
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameSettings
from kermis_server.board.port import BoardPort
from kermis_server.clock import Clock
from kermis_server.config import Config
from kermis_server.delivery.frames import Framed
from kermis_server.games.contract import GameKind
from kermis_server.jobs import Jobs
from kermis_server.metrics import Metrics
from kermis_server.rooms.uploads import Uploads
from kermis_server.store import Store


class Peer(Protocol):
    """A connection that has said hello."""

    player: str
    name: str
    address: str
    device_hash: str | None
    audio: bool | None

    @property
    def round_trip_ms(self) -> int | None: ...

    def send(self, frames: Framed) -> None:
        """Never waits. The frames leave once all that was written to the store has been committed."""

    def send_at_once(self, frames: Framed) -> None:
        """The same, but cheaper, for frames whose cause has been written already."""


@dataclass(frozen=True)
class Services:
    config: Config
    clock: Clock
    store: Store
    games: Mapping[str, GameKind]
    metrics: Metrics
    uploads: Uploads
    jobs: Jobs
    boards: Sequence[BoardPort] = ()

    def library(self, code: str | None = None) -> Library:
        """With that room's uploads."""
        return self.uploads.library(code)

    def game(self, name: str) -> GameKind:
        if name not in self.games:
            raise Refusal(
                ErrorCode.UNKNOWN_GAME,
                f"There is no game called '{name[:40]}'. This server has: {', '.join(self.games)}.",
            )
        return self.games[name]

    def reservation(self, kind: GameKind, settings: GameSettings, code: str | None = None) -> str:
        """What would keep a match from starting, while the host is still choosing. Bad settings are refused."""
        try:
            kind.check(settings, self.library(code))
        except Refusal as refusal:
            if refusal.code == ErrorCode.BAD_SETTINGS or isinstance(refusal, StillReading):
                raise
            return refusal.message
        return ""
