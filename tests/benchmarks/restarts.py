"""What it takes the server to be ready, with much in its store, and to keep matches that nobody is in."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from kermis_protocol.replay import ReplayHeader
from kermis_protocol.updates import Match, Result, Standing
from kermis_server.config import Config
from kermis_server.store import Store
from kermis_server.store.folder import DataFolder
from kermis_server.store.history import FinishedMatch
from tests.benchmarks.contenders import Kermis, cpu_seconds
from tests.benchmarks.workloads import Table, drive, in_batches
from tests.support.socketless import Person, boot

_PLAYERS = 500
_LONG_RACE = {"questions": 40, "rivers": 40}


EVENINGS = {
    # The game, its settings, the bots in each room, the rooms, the seconds played, and the phase after them.
    "5 young races of 64": ("bridges", _LONG_RACE, 63, 5, 45, "playing"),
    "a finished race of 64": ("bridges", _LONG_RACE, 63, 1, 3600, "finished"),
    "19 minutes of Cemetery": ("cemetery", {"minutes": 20}, 7, 1, 19 * 60, "playing"),
}


def _until_listening(data):
    began = time.perf_counter()
    with Kermis(data) as server:
        return {"seconds": time.perf_counter() - began, "cpu_seconds": cpu_seconds(server.pid)}


async def restart_empty():
    with tempfile.TemporaryDirectory() as data:
        return _until_listening(data)


async def restart_running():
    """After kill -9, with 250 matches of 40 moves each."""
    with tempfile.TemporaryDirectory() as data:
        with Kermis(data) as server:
            await drive(server, await in_batches(250, lambda: Table.open(server)), 1000, 10)
        return _until_listening(data)


async def restart_finished():
    """With 100,000 matches of four among 500 players, in five tables, and without their replays."""
    with tempfile.TemporaryDirectory() as data:
        await asyncio.to_thread(_fill, Path(data), 100_000)
        start = _until_listening(data)
        with Kermis(data) as server:
            asker, began = await server.guest(), time.perf_counter()
            await asker.do("list_scores", game="pig")
            query_ms = 1000 * (time.perf_counter() - began)
            assert [len(table["rows"]) for table in asker.latest["scores"]["tables"]] == [15] * 5
        return start | {"scores_ms": query_ms}


async def restart_after(evening):
    """Also how long the host then waits for their match, and somebody in no room for any answer."""
    with tempfile.TemporaryDirectory() as data:
        token = await _play(Path(data), *EVENINGS[evening])
        start = _until_listening(data)
        with Kermis(data) as server:
            bystander, began, waits = await server.guest(), time.perf_counter(), []
            returning = asyncio.create_task(server.guest(token=token))
            while not (returning.done() and returning.result().last):
                asked = time.perf_counter()
                await bystander.do("sync", sent=0)
                waits.append(time.perf_counter() - asked)
                await asyncio.sleep(0.01)
        return start | {"match_seconds": time.perf_counter() - began, "bystander_ms": 1000 * max(waits)}


async def _play(data, game, settings, bots, rooms, seconds, phase):
    """With the clock wound forward. Returns a host's token."""
    with DataFolder(data).serve() as database:
        registry, connections = boot(Config(data=data, countdown_seconds=0), database)
        for number in range(rooms):
            host = Person(f"Host {number}").connect(connections)
            host.do("create_room", game=game, settings=settings)
            for _ in range(bots):
                host.do("add_bot")
            host.send = lambda frames: None
            host.say("start")
        for _ in range(seconds):
            connections.clock.skip(1)
            await asyncio.sleep(0)
        assert [room.state.record.phase for room in registry.rooms.values()] == [phase] * rooms
        database.commit()
        registry.suspend()
        return host.token


async def left_to_bots():
    """Twenty races of Dark Cemetery among seven bots, while their hosts are connected and when they have gone."""
    with Kermis() as server:
        for _ in range(20):
            [host] = await server.table(1, "cemetery", {"minutes": 20})
            for _ in range(7):
                await host.do("add_bot")
            await server.start([host])
        attended = await _core_percent(server)
        for host in server.members:
            host.socket.transport.abort()
        await asyncio.sleep(4)
        return {"attended_percent": attended, "unattended_percent": await _core_percent(server)}


async def _core_percent(server, seconds=5):
    before = cpu_seconds(server.pid)
    await asyncio.sleep(seconds)
    return 100 * (cpu_seconds(server.pid) - before) / seconds


def _fill(data, matches):
    random = Random(1)
    with DataFolder(data).serve() as database:
        history = Store(database, 0).history
        for number in range(matches):
            players = [f"p{player}" for player in random.sample(range(_PLAYERS), 4)]
            standings = [
                Standing(player=p, name=p, place=place, score=100 - place) for place, p in enumerate(players, 1)
            ]
            opening = Match(match=f"m{number}", game="pig", settings={}, seats=[], dice_hash="0" * 64)
            result = Result(match=opening.match, standings=standings)
            header = ReplayHeader(title="Pig", finished_at=number, duration_ms=1, match=opening, result=result)
            records = [(f"Goal {number % 5}", s.player, s.score, random.randrange(5, 30), "best") for s in standings]
            history.add(FinishedMatch(header, records, None, None))
        database.commit()
