"""All of a server's connections: what each may become, and who is still there."""

import asyncio
import secrets
from collections import Counter

from websockets.http11 import Request

from kermis_server.clock import StaggeredVisits
from kermis_server.desk.desk import Desk
from kermis_server.net.addresses import Addresses
from kermis_server.net.costs import Costs
from kermis_server.net.guess_limits import GuessLimits
from kermis_server.net.http.routes import Routes
from kermis_server.net.http.site import Site
from kermis_server.net.http.web_client import WebClient
from kermis_server.net.link import Link
from kermis_server.net.newcomer_queue import NewcomerQueue
from kermis_server.net.outbox import Outbox
from kermis_server.net.session import Session
from kermis_server.rooms.registry import Registry

_SPARE_CONNECTIONS = 64
"""So many connections beyond a limit are told why they are refused. Any more are just closed."""


class Connections:
    def __init__(self, registry: Registry, outbox: Outbox) -> None:
        services = registry.services
        self.config, self.clock, self.metrics = services.config, services.clock, services.metrics
        self.outbox = outbox
        self.newcomers = NewcomerQueue()
        self.identities = services.store.identities
        self.run = secrets.token_hex(6)
        self.addresses = Addresses()
        self.links: set[Link] = set()
        self.sessions: dict[str, Session] = {}
        """Those that have said hello, by player."""
        self.pings = StaggeredVisits(self.clock, self.sessions.values, self._check_on)
        self.deserted = asyncio.Event()
        self.deserted.set()
        self._registry = registry
        self._desk = Desk(registry)
        self._guesses = GuessLimits(self.clock, self.config)
        self._costs = Costs(self.clock, services.traffic, self.config.max_messages_per_second)
        self._web_client = WebClient()
        self._site = Site(Routes(registry, self._guesses, self.run, self._web_client), self.config, self.metrics)
        self._by_address: Counter[str] = Counter()

    def arrive(self, link: Link) -> None:
        self.links.add(link)
        self.deserted.clear()
        self._by_address[link.address] += 1
        if self.excess(link.address) > _SPARE_CONNECTIONS:
            link.abort()

    def depart(self, link: Link) -> None:
        self.links.discard(link)
        self._site.forget(link)
        self._by_address[link.address] -= 1
        if not self._by_address[link.address]:
            del self._by_address[link.address]
        if not self.links:
            self.deserted.set()

    def answer(self, link: Link, request: Request) -> None:
        self._site.answer(link, request)

    def open_session(self, link: Link) -> Session:
        build = self._web_client.build
        return Session(
            link,
            self._registry,
            self._desk,
            self.sessions,
            self._guesses,
            self._costs,
            self.excess,
            self.addresses,
            build,
        )

    def excess(self, address: str) -> int:
        """By how many the connections, in all or from that address, are over their limit."""
        return max(
            len(self.links) - self.config.max_connections,
            self._by_address[address] - self.config.max_connections_per_address,
        )

    def sweep(self) -> None:
        """Once a second: pings, and drops those who have not answered."""
        self._guesses.sweep()
        self._costs.sweep()
        self.pings.begin_round()

    def cancel_rounds(self) -> None:
        self._costs.cancel_sweep()
        self.pings.cancel()

    def doubt(self) -> None:
        """After a sleep, any link may have died without a word."""
        for session in self.sessions.values():
            session.link.heartbeat.doubt()
        self.pings.begin_round()

    def _check_on(self, session: Session) -> None:
        room, link = self._registry.room_of(session.player), session.link
        is_timed = room is not None and room.state.kind.spec.is_timed and session.player in room.presence.direct
        is_alone = room is not None and room.state.record.phase == "playing" and len(room.presence.peers) == 1
        if link.heartbeat.silent_ms > 1000 * self.config.silence_seconds:
            link.abort("it has gone silent")
        elif link.heartbeat.is_due(is_timed=is_timed, is_alone=is_alone):
            link.ping()
