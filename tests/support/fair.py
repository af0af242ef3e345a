"""A real server in the test's own process, with a clock that the test can wind forward."""

import shutil
from contextlib import AsyncExitStack

from kermis_server.config import Config
from kermis_server.games import GAMES
from kermis_server.server import serve
from tests.support.clocks import SkippingClock
from tests.support.sealed import SEALED
from tests.support.waiting import until
from tests.support.wire import Wire

PATIENT = {"countdown_seconds": 0, "restart_seconds": 0, "silence_seconds": 10**6, "max_messages_per_second": 10**4}
NEWER_GAMES = ("stampede",)


def hello_for(game):
    """Wires speak the first revision wherever that will do, so that most tests also show that it still does."""
    return {"revision": 2} if game in NEWER_GAMES else {}


class Fair:
    def __init__(self, data, *, games=None, clock=SkippingClock, expects_faults=False, **options):
        self.data = data
        self.games = games or GAMES | {"sealed": SEALED}
        self.expects_faults = expects_faults
        self.options = PATIENT | options
        self.port = 0
        self._new_clock = clock
        self._wires = []
        self._stack = AsyncExitStack()

    async def start(self):
        self.clock = self._new_clock()
        config = Config(host="127.0.0.1", port=self.port, data=self.data, **self.options)
        self.server = await self._stack.enter_async_context(serve(config, self.games, self.clock))
        self.port = self.server.port
        await until(lambda: self.server.registry.is_restored)

    async def stop(self):
        await self._stack.aclose()

    async def crash(self):
        """Leaves the data as `kill -9` would: the files as they are now, and nothing that stopping adds."""
        frozen = self.data.with_name(self.data.name + "-crashed")
        shutil.copytree(self.data, frozen)
        await self.stop()
        self.data = frozen

    async def restart(self):
        await self.crash()
        await self.start()

    async def close(self):
        for wire in self._wires:
            await wire.cut()
        await self.stop()

    @property
    def rooms(self):
        return self.server.registry.rooms

    async def dial(self, **options):
        self._wires.append(await Wire.open(self.port, **options))
        return self._wires[-1]

    async def guest(self, name, **hello):
        return await (await self.dial()).hello(name, **hello)

    async def host(self, name="Ann", game="pig", **fields):
        host = await self.guest(name, **hello_for(game))
        await host.do("create_room", game=game, **fields)
        await host.do("sync", sent=0)  # answers the room's first ping, as any client that stays does
        return host

    async def join(self, host, name, **fields):
        guest = await self.guest(name, **hello_for(host.room.get("game")))
        await guest.do("join_room", code=host.room["code"], **fields)
        await guest.do("sync", sent=0)
        return guest

    async def resume(self, wire):
        return await self.guest("Whoever", token=wire.token, **hello_for(wire.room and wire.room["game"]))

    async def drop(self, *wires):
        for wire in wires:
            await wire.cut()
            await until(lambda wire=wire: wire.player not in self.server.connections.sessions)

    async def match(self, players=2, game="pig", **settings):
        """Players in a running match, the host first."""
        host = await self.host(game=game, settings=({"turn_seconds": 0} if game == "pig" else {}) | settings)
        wires = [host] + [await self.join(host, f"Guest {number}") for number in range(1, players)]
        await begin(*wires)
        return wires


async def begin(host, *others):
    """Starts a match, and waits until all have its first view."""
    known = {message["match"] for message in host.all("match")}
    await host.do("start")
    for wire in (host, *others):
        await wire.until(lambda wire=wire: wire.view and wire.last("match")["match"] not in known)


async def whose_turn(*wires):
    """Of players in Pig, once they all have the same view."""
    await until(lambda: all(wire.view == wires[0].view for wire in wires))
    return next(wire for wire in wires if wire.player == wires[0].view["turn"])


async def play_out(*wires):
    """Plays Pig to its end, and returns the result."""
    while not (mover := await whose_turn(*wires)).view["over"]:
        view, goal = mover.view, mover.room["settings"]["goal"]
        holds = view["turn_total"] >= min(10, goal - view["scores"][mover.player])
        await mover.move("hold" if holds else "roll")
    for wire in wires:
        await wire.sees("room", phase="finished")
    return wires[0].last("result")
