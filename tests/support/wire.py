"""A client written from the protocol's description alone: plain maps over a real socket."""

import asyncio
from contextlib import suppress
from itertools import count

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import until


class Wire:
    def __init__(self, websocket):
        self.websocket = websocket
        self.sent, self.heard = [], []
        self.player = self.token = None
        self._latest = {}
        self._refs = count(1)
        self._answers = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, port, **options):
        return cls(await connect(f"ws://127.0.0.1:{port}", proxy=None, ping_interval=None, **options))

    async def hello(self, name, **fields):
        await self.do("hello", protocol=1, name=name, **fields)
        self.player, self.token = self.last("welcome")["player"], self.last("welcome")["token"]
        return self

    async def send(self, kind, /, **fields):
        self.sent.append({"type": kind, **fields})
        await self.websocket.send(msgpack.packb(self.sent[-1]))

    async def ask(self, kind, /, **fields):
        """The `done` or `error` that answers the request."""
        ref = next(self._refs)
        self._answers[ref] = asyncio.Future()
        await self.send(kind, ref=ref, **fields)
        return await self._answers[ref]

    async def do(self, kind, /, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "done", answer

    async def refusal(self, kind, /, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "error", f"{kind} was not refused"
        return answer["code"]

    async def fetch(self, kind, answer, **fields):
        await self.do(kind, **fields)
        return self.last(answer)

    async def move(self, kind, **fields):
        await self.do("move", move={"kind": kind, "step": self.view["step"], **fields})

    def last(self, kind):
        return self._latest.get(kind)

    def all(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    @property
    def room(self):
        return self.last("room")

    @property
    def view(self):
        return self.last("view") and self.last("view")["view"]

    @property
    def names(self):
        return [member["name"] for member in self.room["members"]]

    def member(self, other):
        return next((member for member in self.room["members"] if member["player"] == other.player), None)

    async def until(self, condition):
        return await until(condition, lambda: f"last heard: {self.heard[-4:]}")

    async def sees(self, kind, **fields):
        """Waits until the latest message of that type has these values."""
        await self.until(lambda: self.last(kind) and all(self.last(kind)[k] == v for k, v in fields.items()))
        return self.last(kind)

    async def closed(self):
        await self._reader
        return self.websocket.close_code

    async def cut(self):
        self.websocket.transport.abort()
        await self._reader

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.websocket:
                message = msgpack.unpackb(frame)
                self.heard.append(message)
                self._latest[message["type"]] = message
                if message["type"] == "match":
                    self._latest.pop("view", None)
                if answer := self._answers.pop(message.get("ref"), None):
                    answer.set_result(message)
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result({"type": "closed"})


async def http_get(port, path, **headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    lines = [f"GET {path} HTTP/1.1", "Host: kermis", *(f"{name}: {value}" for name, value in headers.items())]
    writer.write("\r\n".join([*lines, "", ""]).encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body
