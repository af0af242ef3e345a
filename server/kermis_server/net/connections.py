"""All of a server's connections: who gets in, and who is still there."""

import asyncio
import hmac
import secrets
from collections import Counter

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.clock import StaggeredVisits
from kermis_server.net.guess_limits import Attempts
from kermis_server.net.http import routes
from kermis_server.net.link import Link
from kermis_server.net.newcomer_queue import NewcomerQueue
from kermis_server.net.outbox import Outbox
from kermis_server.net.session import Session
from kermis_server.rooms.registry import Registry

_SPARE_CONNECTIONS = 64
"""So many connections beyond a limit are told why they are refused. Any more are just closed."""


class Connections:
    def __init__(self, arcade: Registry, outbox: Outbox) -> None:
        self.registry = arcade
        self.services = arcade.services
        self.outbox = outbox
        self.porch = NewcomerQueue()
        self.run = secrets.token_hex(6)
        self.links: set[Link] = set()
        self.downloads: set[Link] = set()
        self.sessions: dict[str, Session] = {}
        config, clock = self.services.config, self.services.clock
        self.player_attempts = Attempts(clock, config.max_wrong_attempts)
        self.address_attempts = Attempts(clock, config.max_wrong_attempts_per_address)
        self.pings = StaggeredVisits(clock, self.sessions.values, self._check_on)
        self.deserted = asyncio.Event()
        self.deserted.set()
        self._by_address: Counter[str] = Counter()

    def arrive(self, link: Link) -> None:
        self.links.add(link)
        self.deserted.clear()
        self._by_address[link.address] += 1
        if self._excess(link.address) > _SPARE_CONNECTIONS:
            link.abort()

    def depart(self, link: Link) -> None:
        self.links.discard(link)
        self.downloads.discard(link)
        self._by_address[link.address] -= 1
        if not self._by_address[link.address]:
            del self._by_address[link.address]
        if not self.links:
            self.deserted.set()

    def respond(self, link: Link, websocket: ServerProtocol, request: Request) -> Response:
        """Any web page can make a browser call a LAN address, and the Origin header is what gives that away."""
        allowed = self.services.config.allow_origin
        if any(origin not in allowed for origin in request.headers.get_all("Origin")):
            self.services.metrics.refusals.labels("origin").inc()
            return routes.text(403, "Web pages may not connect, unless the host names them with --allow-origin.")
        if "Upgrade" in request.headers:
            return websocket.accept(request)
        return routes.answer(self, link, request)

    def check_admission(self, address: str, password: str | None, *, is_known: bool) -> None:
        if self._excess(address) > 0:
            raise Refusal(ErrorCode.SERVER_FULL, "The server has too many connections. Try again later.")
        if not (secret := self.services.config.password):
            return
        if not is_known:  # someone who has been in before is not kept out by a neighbour's guessing
            self.address_attempts.require_left(address)
        if not password:
            raise Refusal(ErrorCode.SERVER_PASSWORD, "This server has a password. Ask its host for it.")
        if not hmac.compare_digest(password.encode(), secret.get_secret_value().encode()):
            self.address_attempts.count_wrong(address)
            raise Refusal(ErrorCode.SERVER_PASSWORD, "That is not this server's password.")

    def has_room(self, address: str, code: str) -> bool:
        """For someone who has not said hello, and whose address therefore stands in for the player too."""
        room = self.registry.find(code)
        if room is None or room.record.unlisted:
            brakes = (self.player_attempts, self.address_attempts)
            for attempts in brakes:
                attempts.require_left(address)
            for attempts in brakes if room is None else ():
                attempts.count_wrong(address)
        return room is not None

    def sweep(self) -> None:
        """Once a second: pings, and drops those who have not answered."""
        self.player_attempts.sweep()
        self.address_attempts.sweep()
        self.pings.begin_round()

    def _check_on(self, session: Session) -> None:
        room, link = self.registry.room_of(session.player), session.link
        is_timed = room is not None and room.kind.spec.is_timed and session.player in room.presence.front_row
        if link.heartbeat.silent_ms > 1000 * self.services.config.silence_seconds:
            link.abort("it has gone silent")
        elif link.heartbeat.is_due(is_timed=is_timed):
            link.ping()

    def _excess(self, address: str) -> int:
        config = self.services.config
        return max(
            len(self.links) - config.max_connections,
            self._by_address[address] - config.max_connections_per_address,
        )
