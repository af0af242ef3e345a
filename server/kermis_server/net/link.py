"""One TCP connection: the WebSocket layer, and the limits on what it may cost.

It drives the sans-I/O core of `websockets` itself. That needs no task for a connection, lets one framed view
go to many sockets, and leaves nothing that could wait for a slow reader.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from kermis_protocol.challenge import HEADER, Challenge, endpoint_of
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.updates import Error
from kermis_server.clock import Clock, Timer, TokenBucket
from kermis_server.config import Config
from kermis_server.delivery.frames import frame
from kermis_server.metrics import Metrics
from kermis_server.net.heartbeat import Heartbeat
from kermis_server.net.newcomer_queue import NewcomerQueue
from kermis_server.net.outbox import Outbox
from kermis_server.store.identities import Identities

_SLICE_BYTES = 2048
_MOST_HANDSHAKE_BYTES = 16 * 1024
_MOST_BYTES_AFTER_CLOSE = 64 * 1024
_BURST_SECONDS = 2
_TURN_MS = 3
_BACKLOG_MS = 5
_LINGER_MS = 2000
_DOWNLOAD_MS = 60_000
_SMALL_BODY_BYTES = 1024
_DATA = (Opcode.BINARY, Opcode.CONT)
_log = logging.getLogger(__name__)


class Conversation(Protocol):
    """What is said over a link, once that is a WebSocket."""

    @property
    def is_in_a_room(self) -> bool: ...

    def receive(self, message: bytes) -> None: ...

    def end(self) -> None: ...


class LinkOwner(Protocol):
    """What all of a server's links share, and tell of their lives."""

    config: Config
    clock: Clock
    metrics: Metrics
    outbox: Outbox
    newcomers: NewcomerQueue
    identities: Identities

    def arrive(self, link: "Link") -> None: ...

    def depart(self, link: "Link") -> None: ...

    def answer(self, link: "Link", request: Request) -> None:
        """By the link's `upgrade` or `respond`, or by `defer` and later `respond`."""

    def open_session(self, link: "Link") -> Conversation: ...


class Link(asyncio.Protocol):
    def __init__(self, owner: LinkOwner) -> None:
        config, clock = owner.config, owner.clock
        self.address = ""
        self.heartbeat = Heartbeat(clock)
        self.session: Conversation | None = None
        self.challenge: Challenge
        self._owner = owner
        self._outbox = owner.outbox
        self._clock = clock
        self._config = config
        self._websocket = ServerProtocol(max_size=config.max_frame_bytes)
        self._transport: asyncio.Transport
        self._burst = _BURST_SECONDS * config.max_messages_per_second
        self._bucket = TokenBucket(clock, config.max_messages_per_second, self._burst)
        self._backlog: list[Frame] = []
        self._backlog_timer: Timer | None = None
        self._deadline: Timer | None = None
        self._unread = b""
        self._fragments = b""
        self._outgoing: list[bytes] = []
        self._outgoing_bytes = 0
        self._idle_bytes = 0
        """Received before the handshake was over, or after we closed."""
        self._closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ("unknown",))[0]
        self.challenge = self._owner.identities.challenge(endpoint_of(transport.get_extra_info("sockname")))
        self._owner.arrive(self)
        self._set_deadline(round(1000 * self._config.hello_seconds))

    def data_received(self, data: bytes) -> None:
        if self.session and self.session.is_in_a_room and not self._unread:
            self._read(data)
            return
        if not self._unread:
            self._owner.newcomers.wait(self._read_waiting)
        self._unread += data
        if len(self._unread) > _MOST_HANDSHAKE_BYTES:
            self._read_waiting()  # a flood must meet its limits, and not pile up here

    def eof_received(self) -> None:
        if self._unread:
            self._read_waiting()
            self._outbox.flush()  # the socket closes when this returns

    def _read_waiting(self) -> None:
        data, self._unread = self._unread, b""
        self._read(data)

    def _read(self, data: bytes) -> None:
        # In slices, so that a flood is cut off before a quarter of a megabyte of it has been parsed.
        for start in range(0, len(data), _SLICE_BYTES):
            if self._closing:
                self._idle_bytes += len(data) - start
                if self._idle_bytes > _MOST_BYTES_AFTER_CLOSE:
                    self._transport.pause_reading()
                return
            self._parse(data[start : start + _SLICE_BYTES])

    def connection_lost(self, exc: Exception | None) -> None:
        self._unread = b""
        self._end()
        self._cancel_deadline()
        self._owner.depart(self)

    @property
    def unsent_bytes(self) -> int:
        return self._outgoing_bytes + self._transport.get_write_buffer_size()

    def send(self, data: bytes) -> None:
        if not self._closing:
            if not self._outgoing:
                self._outbox.add(self)
            self._outgoing.append(data)
            self._outgoing_bytes += len(data)

    def send_at_once(self, data: bytes) -> None:
        """For a crowd. The outbox is emptied first, so that no player's frame waits there among theirs."""
        if self._outbox.is_waiting:
            self._outbox.flush()
        if self._closing or self._outbox.is_waiting or self._transport.get_write_buffer_size():
            self.send(data)
        elif not self._transport.is_closing():
            self._transport.write(data)

    def flush(self) -> None:
        outgoing, self._outgoing, self._outgoing_bytes = self._outgoing, [], 0
        if not outgoing or self._transport.is_closing():
            return
        if not self._closing and self._transport.get_write_buffer_size() > self._config.max_unsent_bytes:
            self.abort("it stopped reading")
            return
        self._transport.write(b"".join(outgoing))
        if self._closing and self._transport.can_write_eof():
            with suppress(OSError):  # the peer has gone already
                self._transport.write_eof()

    def ping(self) -> None:
        if not self._closing:
            self._websocket.send_ping(self.heartbeat.ping())
            self._queue_control()

    def upgrade(self, request: Request) -> None:
        """To a WebSocket, if the request is a proper handshake."""
        response = self._websocket.accept(request)
        response.headers[HEADER] = str(self.challenge)
        self.respond(response)
        request.headers.clear()  # the parser keeps the request, and a browser's is larger than all else of a link

    def defer(self) -> None:
        """For a response that takes a while to make."""
        self._set_deadline(_DOWNLOAD_MS)

    def respond(self, response: Response) -> None:
        if self._closing or self._websocket.eof_sent:  # broken frames came right behind the request
            return
        self._websocket.send_response(response)
        self._queue_control()
        if self._websocket.state is State.OPEN:
            self.session = self._owner.open_session(self)
        else:
            self._close(_DOWNLOAD_MS if len(response.body) > _SMALL_BODY_BYTES else _LINGER_MS)

    def charge(self, messages: int) -> None:
        """For a frame that was as much work as so many more."""
        self._bucket.charge(messages, 1000 * _BURST_SECONDS)

    def greeted(self) -> None:
        self._cancel_deadline()

    def refuse(self, refusal: Refusal, close_code: int = CloseCode.POLICY_VIOLATION, ref: int | None = None) -> None:
        """Says why, and closes."""
        if self._closing:
            return
        self._owner.metrics.refusals.labels(refusal.code).inc()
        if refusal.code != ErrorCode.SERVER_STOPPING:
            _log.info("Closed a connection from %s: %s", self.address, refusal.message)
        if self._websocket.state is State.OPEN:
            self.send(frame(Error.of(refusal, ref)))
            self._websocket.send_close(close_code, refusal.code)
            self._queue_control()
        self._close()

    def close_plainly(self) -> None:
        """With no reason, which to any client is a link to dial again."""
        if not self._closing and self._websocket.state is State.OPEN:
            self._websocket.send_close(CloseCode.NORMAL_CLOSURE)
            self._queue_control()
            self._close()

    def hang_up(self, refusal: Refusal) -> None:
        """Like `refuse`, but past the outbox: whatever waits there is never sent."""
        self._outgoing.clear()
        self.session = None
        self.refuse(refusal, CloseCode.GOING_AWAY)
        self.flush()

    def abort(self, reason: str | None = None) -> None:
        if reason:
            _log.info("Dropped a connection from %s: %s", self.address, reason)
        self._transport.abort()

    def _parse(self, data: bytes) -> None:
        websocket = self._websocket
        self.heartbeat.heard()
        websocket.receive_data(data)
        for event in websocket.events_received():
            if isinstance(event, Frame):
                if self.session:
                    self._backlog.append(event)
            elif isinstance(event, Request):
                self._owner.answer(self, event)
        if not self.session and websocket.state is State.CONNECTING:
            self._idle_bytes += len(data)
            if self._idle_bytes > _MOST_HANDSHAKE_BYTES:
                self.abort("its request is too long")
                self._end()
        if self._backlog_timer is None:
            self._work()
        if len(self._backlog) > self._burst and len(self._backlog) > self._burst + self._bucket.left:
            rate = self._config.max_messages_per_second
            self.refuse(Refusal(ErrorCode.TOO_FAST, f"That was far more than {rate} messages a second."))
        self._queue_control()
        if websocket.close_expected() and not self._closing:
            if websocket.parser_exc:
                self._owner.metrics.refusals.labels(ErrorCode.BAD_MESSAGE).inc()
                _log.info("Closed a connection from %s: %s", self.address, websocket.parser_exc)
            self._work()  # such as a `leave` just before the goodbye
            self._close()

    def _work(self) -> None:
        """Handles frames as fast as the rate limit permits, so a script that is merely quick is only slowed.

        It makes way for the other connections after a few milliseconds, or when its answers pile up.
        """
        self._backlog_timer = None
        stop_at = self._clock.now_ms() + _TURN_MS
        while self._backlog and self.unsent_bytes <= self._config.max_unsent_bytes and self._bucket.take():
            self._handle(self._backlog.pop(0))
            if self._backlog and self._clock.now_ms() >= stop_at:
                break
        if self._backlog:
            self._backlog_timer = self._clock.call_later(_BACKLOG_MS, self._work)

    def _handle(self, received: Frame) -> None:
        if received.opcode in _DATA:
            self._fragments += received.data
            if received.fin and self.session:
                message, self._fragments = self._fragments, b""
                self.session.receive(message)
        elif received.opcode is Opcode.PONG:
            self.heartbeat.pong(bytes(received.data))
        elif received.opcode is Opcode.TEXT:
            refusal = Refusal(ErrorCode.BAD_MESSAGE, "Kermis speaks msgpack in binary frames, not text.")
            self.refuse(refusal, CloseCode.UNSUPPORTED_DATA)

    def _queue_control(self) -> None:
        for data in self._websocket.data_to_send():
            self.send(data)

    def _close(self, linger_ms: int = _LINGER_MS) -> None:
        """Leaves the peer time to read our last words: closing at once could reset the connection."""
        self.send(b"")
        self._end()
        self._set_deadline(linger_ms)

    def _end(self) -> None:
        self._closing = True
        self._backlog.clear()
        session, self.session = self.session, None
        if session:
            session.end()

    def _set_deadline(self, delay_ms: int) -> None:
        self._cancel_deadline()
        self._deadline = self._clock.call_later(delay_ms, self._expire)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _expire(self) -> None:
        if self._closing:
            self.abort()
        else:
            seconds = self._config.hello_seconds
            self.refuse(Refusal(ErrorCode.HELLO_FIRST, f"No hello came within {seconds:g} seconds."))
