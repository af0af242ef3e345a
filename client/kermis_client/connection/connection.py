"""A connection to a server that comes back by itself when the link is lost."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, get_args

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from kermis_client.connection.clock import local_ms
from kermis_client.connection.dial import BAD_SERVER, UNREACHABLE, dial, download
from kermis_client.connection.keyring import Keyring
from kermis_client.connection.state import State
from kermis_protocol import PROTOCOL, requests, updates
from kermis_protocol.address import Address
from kermis_protocol.codec import Unreadable, decode_update, encode
from kermis_protocol.desk_requests import DeskRequest
from kermis_protocol.desk_updates import DeskUpdate
from kermis_protocol.errors import ErrorCode, Refusal

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection

Listener = Callable[[updates.Update | None], None]
"""Gets each update after `state` has taken it in, and None when `status` changes."""

_RETRY_SECONDS = (0.1, 0.3, 0.6, 1.0, 1.5)
_ANSWER_SECONDS = 10
_READING_SECONDS = 130
_MAY_READ_A_PACK = (
    requests.CreateRoom,
    requests.Configure,
    requests.ListChoices,
    requests.Start,
    requests.SetPlaylist,
    requests.NextGame,
    *get_args(DeskRequest),
)
_SYNC_SECONDS = 5
_QUICK_SYNC_SECONDS = 0.1
_QUICK_SYNCS = 11
_LONGEST_REQUEST = 4096
_WORTH_RETRYING = (UNREACHABLE, ErrorCode.SERVER_FULL, ErrorCode.SERVER_STOPPING, ErrorCode.TOO_MANY_ATTEMPTS)
_ANSWERS = (
    updates.Status,
    updates.RoomList,
    updates.Scores,
    updates.MatchList,
    updates.Evenings,
    updates.Spectators,
    updates.Choices,
    updates.PlayerProfile,
    *get_args(DeskUpdate),
)


def _table_path(stem: str, ending: str, separator: str) -> str:
    return f"{stem}.{ending}{'?separator=semicolon' if (ending, separator) == ('csv', ';') else ''}"


class Connection:
    """Use it with `async with`, or call `open` and `close`. Whatever fails raises `Refusal`."""

    def __init__(
        self,
        address: str | Address,
        name: str,
        *,
        token: str | None = None,
        password: str | None = None,
        device: str | None = None,
        trust: Path | None = None,
        revision: int = 1,
        keyring: Keyring | None = None,
        owner_key: str | Callable[[], str | None] | None = None,
    ) -> None:
        """`revision` is the latest that the caller understands. `keyring` is private to the terminal client.

        A function for `owner_key` is asked before each hello, since a key can be replaced while the server runs.
        """
        self.address = Address.parse(address) if isinstance(address, str) else address
        self.token = token
        self.state = State()
        self.status: Literal["connected", "reconnecting", "closed"] = "closed"
        self.problem: Refusal | None = None
        """Why it is reconnecting or closed, if that is known."""
        self.listeners: list[Listener] = []
        self._hello = requests.Hello(protocol=PROTOCOL, revision=revision, name=name, password=password, device=device)
        self._owner_key = owner_key
        self._keyring = keyring or Keyring(self.address)
        self._ticket = token or ""
        self._trust = trust
        self._websocket: ClientConnection | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._phase_changed = asyncio.Event()
        self._refs = count(1)
        self._awaited: dict[int, asyncio.Future[updates.Update | Refusal | None]] = {}
        self._answer: updates.Update | None = None

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def open(self) -> None:
        """When it returns, a room that the token resumed is in `state`."""
        await self._dial()
        self._tasks = [asyncio.create_task(self._run()), asyncio.create_task(self._keep_in_sync())]
        try:
            await self.request(requests.Sync(sent=local_ms()))
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        """The server keeps the seat for whoever comes back with the token. Send `Leave` first to give it up."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._set_status("closed", None)
        if self._websocket:
            await self._websocket.close()

    async def request(self, request: requests.BaseRequest) -> updates.Update | None:
        """Returns once the server has carried it out; with the list or status, if it asks for one."""
        ref = next(self._refs)
        frame = encode(request.model_copy(update={"ref": ref}))
        if len(frame) > _LONGEST_REQUEST:
            raise Refusal(ErrorCode.BAD_TEXT, "That is too long to send.")
        if self.status != "connected":
            raise self._lost()
        answer = self._awaited[ref] = asyncio.Future[updates.Update | Refusal | None]()
        try:
            async with asyncio.timeout(_READING_SECONDS if isinstance(request, _MAY_READ_A_PACK) else _ANSWER_SECONDS):
                await self._send(frame)
                outcome = await answer
        except TimeoutError:
            raise Refusal(UNREACHABLE, "The server did not answer.") from None
        finally:
            del self._awaited[ref]
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def changes(self) -> AsyncIterator[State]:
        """Yields the state now and after each change, skipping any that the caller was too slow for."""
        changed = asyncio.Event()

        def wake(_: object) -> None:
            changed.set()

        self.listeners.append(wake)
        try:
            while self.status != "closed":
                changed.clear()
                yield self.state
                await changed.wait()
        finally:
            self.listeners.remove(wake)
        if self.problem:
            raise self.problem

    async def fetch_replay(self, match: str) -> bytes:
        """The replay file of a finished match."""
        return await self._download(f"/replays/{match}")

    async def fetch_sound(self, sound: str) -> bytes:
        """An mp3, by its hash."""
        return await self._download(f"/sounds/{sound}")

    async def fetch_picture(self, picture: str) -> bytes:
        """A JPEG, by its hash."""
        return await self._download(f"/pictures/{picture}")

    async def fetch_report(self, match: str, ending: str, separator: str = ",") -> bytes:
        """A match's report as a file: `ending` is xlsx, csv or json."""
        return await self._download(_table_path(f"/reports/{match}", ending, separator))

    async def fetch_gradebook(self, class_id: str, ending: str, separator: str = ",") -> bytes:
        """A class's marks as a file: `ending` is xlsx or csv."""
        return await self._download(_table_path(f"/gradebooks/{class_id}", ending, separator))

    async def _download(self, path: str) -> bytes:
        return await download(self.address, path, self._ticket, self._trust)

    async def _dial(self) -> None:
        owner_key = self._owner_key() if callable(self._owner_key) else self._owner_key
        hello = self._hello.model_copy(update={"token": self.token, "owner_key": owner_key})
        self._websocket, (welcome, self._ticket) = await dial(self.address, hello, self._keyring, self._trust)
        self.token = welcome.token
        if (room := self.state.room) and welcome.room != room.code:
            message = f"While you were away, room {room.code} closed or you were removed from it."
            self._take(updates.Left(code=room.code, reason="left", message=message))
        self._take(welcome)
        self._set_status("connected", None)

    async def _run(self) -> None:
        try:
            while True:
                problem = await self._read()
                self._set_status("reconnecting", problem)
                await self._redial()
        except Refusal as final:
            self._set_status("closed", final)
            if self._websocket:
                await self._websocket.close()

    async def _read(self) -> Refusal | None:
        """Until the link is lost. Returns the server's reason for that, or raises it if it is for good."""
        assert self._websocket
        farewell = None
        try:
            while True:
                update = decode_update(await self._websocket.recv(decode=False))
                if isinstance(update, updates.Error) and update.code == ErrorCode.REPLACED:
                    raise update.as_refusal()
                if isinstance(update, updates.Error) and update.code == ErrorCode.SERVER_STOPPING:
                    farewell = update.as_refusal()
                elif update:
                    await self._receive(update)
        except Unreadable as error:
            raise Refusal(BAD_SERVER, f"The server sent something that Kermis cannot read: {error}") from error
        except ConnectionClosed as closed:
            we_refused = closed.sent and not closed.rcvd_then_sent
            if closed.sent and we_refused and closed.sent.code in (CloseCode.MESSAGE_TOO_BIG, CloseCode.PROTOCOL_ERROR):
                raise Refusal(BAD_SERVER, "The server sent a frame that is broken or too large.") from closed
            return farewell

    async def _redial(self) -> None:
        for attempt in count():
            # Spread out, so that a class does not knock all at the same instant.
            await asyncio.sleep(_RETRY_SECONDS[min(attempt, len(_RETRY_SECONDS) - 1)] * random.uniform(0.7, 1.3))
            try:
                return await self._dial()
            except Refusal as refusal:
                if refusal.code not in _WORTH_RETRYING:
                    raise
        return None

    async def _receive(self, update: updates.Update) -> None:
        phase = self.state.room.phase if self.state.room else None
        self._take(update)
        if isinstance(update, _ANSWERS):
            self._answer = update
        elif isinstance(update, updates.Done):
            self._settle(update.ref, self._answer)
            self._answer = None
        elif isinstance(update, updates.Error) and update.ref is not None:
            self._settle(update.ref, update.as_refusal())
        elif isinstance(update, updates.Match) or (isinstance(update, updates.Room) and update.phase != phase):
            self._phase_changed.set()

    def _take(self, update: updates.Update) -> None:
        self.state.apply(update)
        self._tell(update)

    def _tell(self, update: updates.Update | None) -> None:
        for listener in list(self.listeners):
            listener(update)

    def _settle(self, ref: int, outcome: updates.Update | Refusal | None) -> None:
        if (answer := self._awaited.get(ref)) and not answer.done():
            answer.set_result(outcome)

    def _set_status(self, status: Literal["connected", "reconnecting", "closed"], problem: Refusal | None) -> None:
        self.status, self.problem = status, problem
        if status == "reconnecting":
            self.state.stop_clock()
        for ref in self._awaited:
            self._settle(ref, self._lost())
        self._tell(None)

    def _lost(self) -> Refusal:
        return self.problem or Refusal(UNREACHABLE, "There is no connection to the server at the moment.")

    async def _send(self, frame: bytes) -> None:
        with suppress(ConnectionClosed):  # the reader notices too, and deals with it
            if self._websocket:
                await self._websocket.send(frame)

    async def _keep_in_sync(self) -> None:
        """A quick series when the phase changes, so that the clock is good before the first round."""
        quick_ones = 0
        while self.status != "closed":
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUICK_SYNC_SECONDS if quick_ones else _SYNC_SECONDS):
                    await self._phase_changed.wait()
            is_playing = self.state.room is not None and self.state.room.phase == "playing"
            if is_playing or self._phase_changed.is_set():
                await self._send(encode(requests.Sync(sent=local_ms())))
            quick_ones = _QUICK_SYNCS if is_playing and self._phase_changed.is_set() else max(0, quick_ones - 1)
            self._phase_changed.clear()
