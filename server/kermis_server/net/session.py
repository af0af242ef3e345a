"""One client's conversation: who it is, and what its requests come to."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress

from websockets.frames import CloseCode

from kermis_content.library import StillReading
from kermis_protocol import PROTOCOL, REVISION, requests, updates
from kermis_protocol.codec import BadRequest, decode_request
from kermis_protocol.desk_requests import DeskRequest, DeskUpload
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.chores import NotYet
from kermis_server.clock import TokenBucket
from kermis_server.delivery.frames import Framed, frame
from kermis_server.desk.desk import Desk
from kermis_server.net import queries
from kermis_server.net.addresses import Addresses
from kermis_server.net.costs import Costs
from kermis_server.net.entry import check_secrets
from kermis_server.net.guess_limits import GuessLimits
from kermis_server.net.link import Link
from kermis_server.net.request_queue import RequestQueue
from kermis_server.rooms.labels import checked_own_name
from kermis_server.rooms.registry import Registry
from kermis_server.rooms.room import Room

_QUERY_BURST_SECONDS = 3
_DECODED_BYTES_A_MESSAGE = 400
"""At worst, so many take about a quarter of a millisecond to check. An upload's bytes take next to nothing."""
_MOVES = (requests.Play, requests.Point)
_UPLOADS = (requests.Upload, DeskUpload)
_DOZING = 1 / 8
"""Of the silence after which a connection is dropped."""
_FATAL = (
    ErrorCode.WRONG_PROTOCOL,
    ErrorCode.SERVER_PASSWORD,
    ErrorCode.OWNER_KEY,
    ErrorCode.SERVER_FULL,
    ErrorCode.TOO_MANY_ATTEMPTS,
)
_log = logging.getLogger(__name__)


class Session:
    """To the rooms, this is a `Peer`."""

    def __init__(
        self,
        link: Link,
        registry: Registry,
        desk: Desk,
        sessions: dict[str, "Session"],
        guesses: GuessLimits,
        costs: Costs,
        excess: Callable[[str], int],
        addresses: Addresses,
        build: str,
    ) -> None:
        """It enters itself in `sessions` after its hello. `excess` says how far an address is over the limits."""
        config, clock = registry.services.config, registry.services.clock
        self.player = ""
        self.identity = ""
        self.name = ""
        self.address = link.address
        self.device_hash: str | None = None
        self.audio: bool | None = None
        self.revision = 1
        self.link = link
        self._registry = registry
        self._desk = desk
        self._services = registry.services
        self._sessions = sessions
        self._guesses = guesses
        self._costs = costs
        self._excess = excess
        self._addresses = addresses
        self._build = build
        self._chats = TokenBucket(clock, config.max_chats_per_minute / 60, config.max_chats_per_minute / 3)
        self._queries = TokenBucket(
            clock, config.max_queries_per_second, _QUERY_BURST_SECONDS * config.max_queries_per_second
        )
        self._heard_at_joining = 0
        self._is_serving = False
        self._must_start_over = False
        self._has_ended = False
        self._moves, self._others = RequestQueue(self._serve), RequestQueue(self._serve)

    @property
    def round_trip_ms(self) -> int | None:
        return self.link.heartbeat.round_trip_ms

    @property
    def is_in_a_room(self) -> bool:
        return self._registry.room_of(self.player) is not None

    @property
    def is_awake(self) -> bool:
        heartbeat = self.link.heartbeat
        return (
            not heartbeat.is_in_doubt and heartbeat.silent_ms < _DOZING * 1000 * self._services.config.silence_seconds
        )

    def spend_chat(self) -> None:
        if not self._chats.take():
            raise Refusal(ErrorCode.TOO_FAST, "That is too much chat or cheering at once. Wait a moment.")

    def start_over(self) -> None:
        """A request of its own, such as `leave`, is answered first."""
        self._must_start_over = True
        if not self._is_serving:
            self.link.close_plainly()

    def send(self, frames: Framed) -> None:
        self._services.traffic.count(len(frames))
        self.link.send(frames)

    def send_at_once(self, frames: Framed) -> None:
        self.link.send_at_once(frames)

    def receive(self, message: bytes) -> None:
        try:
            request = decode_request(message, self._services.config.max_depth)
        except Refusal as refusal:
            self.link.charge(len(message) // _DECODED_BYTES_A_MESSAGE)
            self._refuse(refusal, refusal.ref if isinstance(refusal, BadRequest) else None)
            return
        if len(message) >= _DECODED_BYTES_A_MESSAGE and not isinstance(request, _UPLOADS):
            self.link.charge(len(message) // _DECODED_BYTES_A_MESSAGE)
        try:
            if self.player and type(request) in _MOVES:
                self._moves.submit(request)
            elif self.player and isinstance(request, requests.Sync):  # a late answer would spoil the client's clock
                self._answer(request)
            else:
                self._others.submit(request)
        except Refusal as refusal:
            self._refuse(refusal, request.ref)

    def _serve(self, request: requests.Request) -> None:
        """Raises `NotYet`. A request that turns out to have to wait is charged too."""
        costs, is_move = self._costs, type(request) in _MOVES
        costs.require_credit(self.identity, is_move=is_move)
        before = costs.reading()
        try:
            self._answer(request)
        finally:
            if self.identity:
                costs.charge(self.identity, costs.reading() - before, is_move=is_move)

    def _answer(self, request: requests.Request) -> None:
        if self._must_start_over or self._has_ended:  # it would act under a player id that it no longer holds
            return
        self._is_serving = True
        try:
            self._handle(request)
        except StillReading as delay:
            ready = delay.ready
            raise NotYet(lambda go_on: asyncio.wrap_future(ready).add_done_callback(lambda _: go_on())) from None
        except NotYet:
            raise
        except Refusal as refusal:
            self._refuse(refusal, request.ref)
        except Exception:
            _log.exception("A fault while serving %s", self.name or self.address)
            self._refuse(Refusal(ErrorCode.SERVER_FAULT, "The server failed at that. Its log says why."), request.ref)
        else:
            if request.ref is not None:
                self.send(frame(updates.Done(ref=request.ref)))
        finally:
            self._is_serving = False
        if self._must_start_over:
            self.link.close_plainly()

    def end(self) -> None:
        if self._others.holds(requests.Leave):  # or the debt that it waits for would keep the seat
            with suppress(NotYet):
                self._answer(requests.Leave())
        self._has_ended = True
        if self.identity:
            self._costs.leave_to_address(self.identity, self.address)
        if self._sessions.get(self.player) is self:
            del self._sessions[self.player]
            self._desk.forget(self.identity)
        # A link that was cut while joining never learned of its seat, so keeping that would leave a ghost.
        self._registry.drop(self, keep_seat=self.link.heartbeat.heard_count > self._heard_at_joining)

    def _refuse(self, refusal: Refusal, ref: int | None) -> None:
        if not self.player and refusal.code in _FATAL:
            self.link.refuse(refusal, ref=ref)
        else:
            self._services.metrics.refusals.labels(refusal.code).inc()
            self.send(frame(updates.Error.of(refusal, ref)))

    def _handle(self, request: requests.Request) -> None:
        if not self.player:
            if not isinstance(request, requests.Hello):
                raise Refusal(ErrorCode.HELLO_FIRST, "Say hello first.")
            self._greet(request)
            return
        room = self._registry.room_of(self.player)
        match request:
            case requests.Play():  # first, as the one that must be quick
                queries.require_room(room).handle(self, request)
            case requests.Sync():
                self.send(frame(updates.Synced(sent=request.sent, now=room.phases.now if room else 0)))
            case requests.Hello():
                raise Refusal(ErrorCode.BAD_MESSAGE, "This connection has said hello already.")
            case requests.AskStatus():
                self.send(frame(queries.status(self._services, self._addresses.current, people=len(self._sessions))))
            case requests.ListRooms():
                self._registry.listing.send_to(self, live=request.live)
            case requests.CreateRoom() | requests.JoinRoom():
                self._enter(request)
            case requests.ReportAudio():
                self.audio = request.audible
                if room:
                    room.changed(self)
            case _ if isinstance(request, queries.Query):
                self._spend_query()
                self.send(frame(queries.look_up(request, self, room, self._services)))
            case _ if isinstance(request, DeskRequest):
                if not isinstance(request, DeskUpload):
                    self._spend_query()
                if answer := self._desk.answer(request, self):
                    self.send(queries.within_limit(frame(answer)))
            case _:
                queries.require_room(room).handle(self, request)

    def _spend_query(self) -> None:
        if not self._queries.take():
            raise Refusal(ErrorCode.TOO_FAST, "That is too many lists at once. Ask again in a second.")

    def _greet(self, hello: requests.Hello) -> None:
        identities = self._services.store.identities
        known = identities.find(hello.token) or identities.find_proved(hello.proofs, self.link.challenge)
        self._check_entry(hello, is_known=known is not None)
        self._registry.require_restored()
        self._costs.require_credit(known.player if known else self.address, is_move=False)
        lent_seat = room = None
        if known:
            lent_seat = self._registry.borrowers.seat_of(known.player)
            room = self._registry.room_of(lent_seat or known.player)
        if known and room:
            room.require_fit_for(min(REVISION, hello.revision))
            room.expect_arrival()
            member = room.state.roster[lent_seat or known.player]
            self.name = member.name if lent_seat else member.typed_name or member.name  # a typed name is private
        else:
            self.name = checked_own_name(hello.name, self._services.config)
        if known:
            identities.mark_seen(known.player)
        self.identity, token_hash, token = known or identities.create()
        self._services.store.owner_key.note(self.identity, hello.owner_key)
        self.player = lent_seat or self.identity
        self.revision = min(REVISION, hello.revision)
        self.device_hash = hashlib.sha256(hello.device.encode()).hexdigest()[:32] if hello.device else None
        who = "A pupil" if room and room.state.school_class and not hello.owner_key else self.name
        _log.info("%s %s from %s", who, "is back" if room else "connected", self.address)

        replaced = self._sessions.get(self.player)
        self._sessions[self.player] = self
        self.link.greeted()
        welcome = updates.Welcome(
            protocol=PROTOCOL,
            revision=self.revision,
            player=self.player,
            name=self.name,
            token=token or self.link.challenge.ticket(token_hash),
            room=room.code if room else None,
            build=self._build,
            server=identities.server_id,
            is_owner=hello.owner_key is not None,
            classroom=self._services.config.classroom,
        )
        self.send(frame(welcome))
        self.link.ping()
        if room:
            room.connect(self)
        if replaced:  # only now, so that the room never sees the seat empty
            self._replace(replaced, room)

    def _replace(self, other: "Session", room: Room | None) -> None:
        if room and other.identity != self.identity:
            message = f"{other.name} is back, and has their seat again."
            other.send(frame(updates.Left(code=room.code, reason="kicked", message=message)))
            other.start_over()
        else:
            message = f"{self.name} has connected from somewhere else, so this connection is closed."
            other.link.refuse(Refusal(ErrorCode.REPLACED, message), CloseCode.NORMAL_CLOSURE)

    def _check_entry(self, hello: requests.Hello, *, is_known: bool) -> None:
        if self._excess(self.address) > 0:
            raise Refusal(ErrorCode.SERVER_FULL, "The server has too many connections. Try again later.")
        check_secrets(hello, self.address, self._services, self._guesses, is_known=is_known)

    def _enter(self, request: requests.CreateRoom | requests.JoinRoom) -> None:
        was_outside = not self.is_in_a_room
        if isinstance(request, requests.CreateRoom):
            self._registry.create(self, request)
        else:
            room = self._registry.find(request.code)
            is_secret = room is None or room.state.record.unlisted or room.state.record.password_hash is not None
            with self._guesses.guessing(self.identity, self.address, is_secret=is_secret):
                self._registry.join(self, request)
        if was_outside:
            self._heard_at_joining = self.link.heartbeat.heard_count
            self.link.ping()
