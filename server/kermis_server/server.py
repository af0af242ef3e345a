"""Puts store, rooms and sockets together, and takes them apart again."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial

from kermis_content.library import CACHE_FOLDER, KEPT_FOLDER, Library
from kermis_content.pack import Hints
from kermis_protocol.address import Address
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.awake_clock import AwakeClock
from kermis_server.board.port import BoardPort
from kermis_server.clock import Clock, LoopClock
from kermis_server.config import CannotStart, Config
from kermis_server.games import GAMES
from kermis_server.games.contract import GameKind
from kermis_server.jobs import Jobs
from kermis_server.metrics import Metrics
from kermis_server.net.connections import Connections
from kermis_server.net.link import Link
from kermis_server.net.listener import Listener
from kermis_server.net.outbox import Outbox
from kermis_server.rooms.games import Games
from kermis_server.rooms.registry import Registry
from kermis_server.rooms.services import Services
from kermis_server.rooms.uploads import Uploads
from kermis_server.store import Store
from kermis_server.store.database import StoreError
from kermis_server.store.folder import DataFolder

_SWEEP_MS = 1000
_GOODBYE_SECONDS = 0.5
_log = logging.getLogger(__name__)


class Server:
    def __init__(self, services: Services) -> None:
        self.host = ""
        self.port = 0
        self.stopping = asyncio.Event()
        self.failure: StoreError | None = None
        self.registry = Registry(services)
        self._services = services
        self._outbox = Outbox(services.store.database, self.fail)
        self.connections = Connections(self.registry, self._outbox)
        self._board_watches = [asyncio.create_task(port.run()) for port in services.boards]
        self._sweep_at = services.clock.now_ms() + _SWEEP_MS
        self._sweeper = services.clock.call_later(_SWEEP_MS, self._sweep)
        services.chores.on_fault = self._chore_failed
        if isinstance(services.clock, AwakeClock):
            services.clock.on_wake = self.wake
        services.metrics.connections.set_function(lambda: len(self.connections.links))
        services.metrics.rooms.set_function(lambda: len(self.registry.rooms))

    async def close(self) -> None:
        """Leaves rooms and matches in the store, just as a crash would, but says goodbye first."""
        self._sweeper.cancel()
        if isinstance(self._services.clock, AwakeClock):
            self._services.clock.close()
        self.connections.cancel_rounds()
        self.registry.suspend()
        self._outbox.shut()
        for watch in self._board_watches:
            watch.cancel()
        why = "cannot save to its disk, and has stopped" if self.failure else "was stopped"
        goodbye = Refusal(ErrorCode.SERVER_STOPPING, f"The server {why}. Play goes on if it is started again.")
        for link in list(self.connections.links):
            link.hang_up(goodbye)
        await self._links_gone()
        for link in list(self.connections.links):
            link.abort()
        await self._links_gone()
        await asyncio.gather(*self._board_watches, return_exceptions=True)
        await asyncio.to_thread(self._services.jobs.close)

    async def _links_gone(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.connections.deserted.wait(), _GOODBYE_SECONDS)

    def wake(self, gap_ms: int) -> None:
        """After the machine has slept, or the process was stopped."""
        _log.info("The server stood still for %d seconds. No match has lost that time.", round(gap_ms / 1000))
        self.connections.doubt()
        self.registry.interrupt("The server was asleep. Nothing was lost.")

    def fail(self, error: StoreError) -> None:
        self.failure = error
        self.stopping.set()

    def _chore_failed(self, fault: Exception) -> None:
        if isinstance(fault, StoreError):
            self.fail(fault)
            return
        _log.error("A fault while rooms were brought back", exc_info=fault)
        if not self.registry.is_restored:  # nobody could ever come in
            self.fail(StoreError("The stored rooms could not be brought back. The log above says why."))

    def _sweep(self) -> None:
        clock = self._services.clock
        self._services.metrics.loop_lag.observe(max(0, clock.now_ms() - self._sweep_at) / 1000)
        self._sweep_at = clock.now_ms() + _SWEEP_MS
        self._sweeper = clock.call_later(_SWEEP_MS, self._sweep)
        self.connections.sweep()
        self.registry.sweep()


@asynccontextmanager
async def serve(
    config: Config, games: Mapping[str, GameKind] = GAMES, clock: Clock | None = None
) -> AsyncIterator[Server]:
    """A listening server, whose rooms then come back. Raises `CannotStart` or `StoreError`."""
    if config.packs and not config.packs.is_dir():
        raise CannotStart(f"The packs folder {config.packs} does not exist.")
    if config.pack and not config.pack.is_file():
        raise CannotStart(f"There is no question file {config.pack}.")
    folder = DataFolder(config.data)
    with folder.serve() as database:
        store = Store(database, config.max_replay_megabytes * 2**20)
        with suppress(StoreError):  # a disk that is too full for a key may still have room for a match
            store.owner_key.read()
        files = {config.pack: Hints(config.columns, config.separator, config.encoding)} if config.pack else {}
        library = Library(
            config.packs, files=files, kept_folder=config.data / KEPT_FOLDER, cache_folder=config.data / CACHE_FOLDER
        )
        library.read_ahead()  # a restored match needs its sounds
        boards = [BoardPort(address) for address in config.board]
        clock = clock or AwakeClock(LoopClock())
        server = Server(
            Services(config, clock, store, Games(games), Metrics(), Uploads(config, library), Jobs(), boards)
        )
        try:
            server.registry.restore()
            async with Listener(config, partial(Link, server.connections)) as (server.host, server.port):
                loop = asyncio.get_running_loop()
                folder.check_meanwhile(lambda damage: loop.call_soon_threadsafe(server.fail, damage))
                bound = Address(server.host, server.port, tls=config.tls_cert is not None)
                with server.connections.addresses.following(bound):
                    own = Address(config.own_host, server.port, bound.tls)
                    folder.note_addresses([own, *server.connections.addresses.current])
                    yield server
        finally:
            await server.close()
            library.close()
        if server.failure:
            raise server.failure
