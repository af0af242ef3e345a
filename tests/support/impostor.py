"""A server that says whatever a test tells it to."""

from contextlib import asynccontextmanager, suppress

import msgpack
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

WELCOME = {"type": "welcome", "protocol": 1, "player": "me", "name": "Me", "token": "token"}


class Impostor:
    def __init__(self, welcome, knows_revision):
        self.knows_revision = knows_revision
        self.welcome = welcome
        self.visits = 0
        self.heard = []
        self.answers = {}
        """For a type of request, a function from the request to what is sent before `done`."""

    async def say(self, *messages):
        for message in messages:
            await self.websocket.send(msgpack.packb(message) if isinstance(message, dict) else message)

    async def serve(self, websocket):
        self.websocket, self.visits = websocket, self.visits + 1
        with suppress(ConnectionClosed):
            async for frame in websocket:
                request = msgpack.unpackb(frame)
                self.heard.append(request)
                if "revision" in request and not self.knows_revision:
                    await self.say({"type": "error", "code": "bad_message", "message": "There is no such field."})
                elif request["type"] == "hello":
                    await self.say(self.welcome)
                elif request["ref"]:
                    if answer := self.answers.get(request["type"]):
                        await self.say(answer(request))
                    await self.say({"type": "done", "ref": request["ref"]})


@asynccontextmanager
async def impostor(welcome=WELCOME, *, knows_revision=True, **options):
    fake = Impostor(welcome, knows_revision)
    async with serve(fake.serve, "127.0.0.1", 0, close_timeout=0.1, **options) as server:
        fake.port = server.sockets[0].getsockname()[1]
        yield fake
