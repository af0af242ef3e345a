"""What the rooms need from the server around them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kermis_server.board.port import BoardPort
from kermis_server.chores import Chores
from kermis_server.clock import Clock
from kermis_server.config import Config
from kermis_server.jobs import Jobs
from kermis_server.metrics import Metrics
from kermis_server.rooms.games import Games
from kermis_server.rooms.uploads import Uploads
from kermis_server.store import Store


@dataclass(frozen=True)
class Services:
    config: Config
    clock: Clock
    store: Store
    games: Games
    metrics: Metrics
    uploads: Uploads
    jobs: Jobs
    boards: Sequence[BoardPort] = ()

    @cached_property
    def chores(self) -> Chores:
        return Chores(self.clock)
