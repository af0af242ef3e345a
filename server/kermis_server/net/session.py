"""One client's conversation: who it is, and what its requests come to."""

import asyncio
import hashlib
import logging
from typing import TYPE_CHECKING

from websockets.frames import CloseCode

from kermis_content.library import StillReading
from kermis_protocol import PROTOCOL, requests, updates
from kermis_protocol.codec import BadRequest, decode_request
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.clock import TokenBucket
from kermis_server.delivery.frames import Framed, frame
from kermis_server.rooms.labels import checked_name
from kermis_server.rooms.requests import host, member
from kermis_server.rooms.room import Room
from kermis_server.store.profiles import player_profile

if TYPE_CHECKING:
    from kermis_server.net.connections import Connections
    from kermis_server.net.link import Link

_QUERY_BURST_SECONDS = 3
_MOST_HELD = 100
_QUERIES = (
    requests.ListScores,
    requests.ListMatches,
    requests.ListSpectators,
    requests.ListChoices,
    requests.AskProfile,
)
_GUESSES = (ErrorCode.NO_SUCH_ROOM, ErrorCode.ROOM_PASSWORD)
_FATAL = (
    ErrorCode.WRONG_PROTOCOL,
    ErrorCode.SERVER_PASSWORD,
    ErrorCode.SERVER_FULL,
    ErrorCode.TOO_MANY_ATTEMPTS,
)
_log = logging.getLogger(__name__)


class Session:
    """To the rooms, this is a `Peer`."""

    def __init__(self, link: "Link", gate: "Connections") -> None:
        config, clock = gate.services.config, gate.services.clock
        self.player = ""
        self.name = ""
        self.address = link.address
        self.device_hash: str | None = None
        self.audio: bool | None = None
        self.link = link
        self._gate = gate
        self._arcade = gate.registry
        self._services = gate.services
        self._chats = TokenBucket(clock, config.max_chats_per_minute / 60, config.max_chats_per_minute / 3)
        self._queries = TokenBucket(
            clock, config.max_queries_per_second, _QUERY_BURST_SECONDS * config.max_queries_per_second
        )
        self._heard_at_joining = 0
        self._held: list[requests.Request] | None = None
        """A request that waits for a pack to be read, and those that came after it, which keep their order."""

    @property
    def round_trip_ms(self) -> int | None:
        return self.link.heartbeat.round_trip_ms

    def send(self, frames: Framed) -> None:
        self.link.send(frames)

    def send_at_once(self, frames: Framed) -> None:
        self.link.send_at_once(frames)

    def receive(self, message: bytes) -> None:
        try:
            request = decode_request(message, self._services.config.max_depth)
        except Refusal as refusal:
            self._refuse(refusal, refusal.ref if isinstance(refusal, BadRequest) else None)
            return
        if self._held is None or isinstance(request, requests.Play | requests.Sync | requests.Point):
            self._serve(request)
        elif len(self._held) < _MOST_HELD:
            self._held.append(request)
        else:
            self._refuse(Refusal(ErrorCode.TOO_FAST, "A pack is being read for you. Wait for that."), request.ref)

    def _serve(self, request: requests.Request) -> None:
        try:
            self._handle(request)
        except StillReading as delay:
            self._held = [request]
            asyncio.wrap_future(delay.ready).add_done_callback(self._serve_held)
        except Refusal as refusal:
            self._refuse(refusal, request.ref)
        except Exception:
            _log.exception("A fault while serving %s", self.name or self.address)
            self._refuse(Refusal(ErrorCode.SERVER_FAULT, "The server failed at that. Its log says why."), request.ref)
        else:
            if request.ref is not None:
                self.send(frame(updates.Done(ref=request.ref)))

    def _serve_held(self, _: object) -> None:
        held, self._held = self._held or [], None
        for request in held if self._gate.sessions.get(self.player) is self else ():
            if self._held is None:
                self._serve(request)
            else:
                self._held.append(request)

    def end(self) -> None:
        if self._gate.sessions.get(self.player) is self:
            del self._gate.sessions[self.player]
        # A link that was cut while joining never learned of its seat, so keeping that would leave a ghost.
        self._arcade.drop(self, keep_seat=self.link.heartbeat.heard_count > self._heard_at_joining)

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
        match request:
            case requests.Play():
                self._room().stage.play(self, request.seat or self.player, request.move)
            case requests.Sync():
                room = self._arcade.room_of(self.player)
                match = room.stage.match if room else None
                self.send(frame(updates.Synced(sent=request.sent, now=match.now if match else 0)))
            case requests.Hello():
                raise Refusal(ErrorCode.BAD_MESSAGE, "This connection has said hello already.")
            case requests.AskStatus():
                self.send(frame(self._status()))
            case requests.ListRooms():
                self._list_rooms(live=request.live)
            case requests.CreateRoom() | requests.JoinRoom():
                self._enter(request)
            case _ if isinstance(request, _QUERIES):
                self._look_up(request)
            case requests.ReportAudio():
                self.audio = request.audible
                if room := self._arcade.room_of(self.player):
                    room.crier.announce()
            case requests.HostRequest():
                host.carry_out(self._room(), self.player, request)
            case _:
                room = self._room()
                member.carry_out(room, room.roster[self.player], request, self._chats)

    def _greet(self, hello: requests.Hello) -> None:
        identities = self._services.store.identities
        known = identities.find(hello.token)
        self._gate.check_admission(self.address, hello.password, is_known=known is not None)
        room = self._arcade.room_of(known) if known else None
        if known and room:
            self.name = room.roster[known].typed_name or room.roster[known].name
        else:
            self.name = checked_name(hello.name, self._services.config.max_name_length)
        if known and hello.token:
            self.player, token = known, hello.token
            identities.mark_seen(known)
        else:
            self.player, token = identities.create()
        self.device_hash = hashlib.sha256(hello.device.encode()).hexdigest()[:32] if hello.device else None
        _log.info("%s %s from %s", self.name, "is back" if room else "connected", self.address)

        replaced = self._gate.sessions.get(self.player)
        self._gate.sessions[self.player] = self
        self.link.greeted()
        code = room.code if room else None
        self.send(frame(updates.Welcome(protocol=PROTOCOL, player=self.player, name=self.name, token=token, room=code)))
        self.link.ping()
        if room:
            room.connect(self)
        if replaced:  # only now, so that the room never sees the seat empty
            message = f"{self.name} has connected from somewhere else, so this connection is closed."
            replaced.link.refuse(Refusal(ErrorCode.REPLACED, message), CloseCode.NORMAL_CLOSURE)

    def _status(self) -> updates.Status:
        boards = [
            updates.BoardStatus(board=number, kind=port.kind, in_use=port.listener is not None)
            for number, port in enumerate(self._services.boards, start=1)
        ]
        return updates.Status(games=list(self._services.games), people=len(self._gate.sessions), boards=boards)

    def _list_rooms(self, *, live: bool) -> None:
        directory = self._arcade.directory
        directory.unfollow(self)
        self.send(directory.listing())
        if live:
            directory.follow(self)

    def _enter(self, request: requests.CreateRoom | requests.JoinRoom) -> None:
        was_outside = self._arcade.room_of(self.player) is None
        if isinstance(request, requests.CreateRoom):
            self._arcade.create(self, request)
        else:
            self._join(request)
        if was_outside:
            self._heard_at_joining = self.link.heartbeat.heard_count
            self.link.ping()

    def _join(self, request: requests.JoinRoom) -> None:
        brakes = ((self._gate.player_attempts, self.player), (self._gate.address_attempts, self.address))
        room = self._arcade.find(request.code)
        # An open room has no secret to guess, so one pupil's guessing cannot keep the class out of it.
        if room is None or room.record.unlisted or room.record.password_hash:
            for attempts, guesser in brakes:
                attempts.require_left(guesser)
        try:
            self._arcade.join(self, request)
        except Refusal as refusal:
            if refusal.code in _GUESSES:
                for attempts, guesser in brakes:
                    attempts.count_wrong(guesser)
            raise

    def _look_up(self, request: requests.Request) -> None:
        if not self._queries.take():
            raise Refusal(ErrorCode.TOO_FAST, "That is too many lists at once. Ask again in a second.")
        history = self._services.store.history
        match request:
            case requests.ListScores():
                self.send(frame(history.scores(self._services.game(request.game).spec.name)))
            case requests.ListMatches():
                self.send(frame(history.matches(self.player, request.before)))
            case requests.AskProfile():
                self.send(frame(player_profile(self._services.store.database, self.player)))
            case requests.ListChoices():
                self.send(frame(self._choices(request.game)))
            case requests.ListSpectators():
                self.send(frame(self._room().crier.spectators(self.player)))

    def _choices(self, game: str) -> updates.Choices:
        """A room's uploads are listed for its host alone."""
        services, room = self._services, self._arcade.room_of(self.player)
        code = room.code if room and room.record.host == self.player else None
        choices = services.game(game).choices(services.library(code))
        return updates.Choices(game=game, choices=choices, upload_bytes=services.config.max_upload_megabytes * 2**20)

    def _room(self) -> Room:
        if room := self._arcade.room_of(self.player):
            return room
        raise Refusal(ErrorCode.NOT_IN_A_ROOM, "Join a room first.")
