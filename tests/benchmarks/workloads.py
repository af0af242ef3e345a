"""The same Pig for either server. Each workload checks that what was owed has arrived."""

import asyncio
import gc
import sys
import time
from itertools import cycle
from random import Random
from subprocess import PIPE

from tests.benchmarks.contenders import cpu_seconds, resident_bytes

SEATS = 4
_AT_ONCE = 25


class Table:
    def __init__(self, server, players):
        self.players, self.moves, self.latencies = players, 0, []
        self._server, self._random, self._owed, self._sent_at = server, Random(1), 0, 0.0
        for player in players:
            player.updates, player.on_update = 0, self._heard

    @classmethod
    async def open(cls, server):
        await server.start(players := await server.table(SEATS))
        return cls(server, players)

    def move(self):
        """Not while the last move is still on its way, since nobody knows whose turn it is then."""
        if not self._owed:
            self._owed, self._sent_at, self.moves = SEATS, time.perf_counter(), self.moves + 1
            self._server.move(self.players, "roll" if self._random.random() < 0.8 else "hold")

    def _heard(self):
        self._owed -= 1
        if not self._owed:
            self.latencies.append(time.perf_counter() - self._sent_at)


def p99_ms(latencies):
    return 1000 * sorted(latencies)[len(latencies) * 99 // 100]


async def in_batches(count, make):
    batches = [range(min(_AT_ONCE, count - first)) for first in range(0, count, _AT_ONCE)]
    return [made for batch in batches for made in await asyncio.gather(*(make() for _ in batch))]


async def drive(server, tables, rate, seconds):
    """Evenly spaced moves. Returns the server's CPU seconds, the moves made, and their latencies."""
    for table in tables:
        table.latencies.clear()
    gc.disable()  # a collection here would pass for the server's latency
    cpu, began, turns, made = cpu_seconds(server.pid), time.perf_counter(), cycle(tables), 0
    while made < rate * seconds:
        await asyncio.sleep(max(0.001, began + made / rate - time.perf_counter()))
        while made < min(rate * seconds, (time.perf_counter() - began) * rate):
            next(turns).move()
            made += 1
    await asyncio.sleep(0.2)
    cpu = cpu_seconds(server.pid) - cpu
    gc.enable()
    assert all(player.updates == table.moves for table in tables for player in table.players), "an update was lost"
    latencies = [latency for table in tables for latency in table.latencies]
    assert len(latencies) >= 0.95 * made, f"{server.name} kept up with only {len(latencies)} of {made} moves"
    return cpu, len(latencies), latencies


async def many_rooms(server, seconds, rooms=250):
    """At 1,000 moves a second, however many rooms share them."""
    tables = await in_batches(rooms, lambda: Table.open(server))
    await drive(server, tables, 1000, seconds)
    cpu, moves, latencies = await drive(server, tables, 1000, seconds)
    return {"cpu_per_move": 1e6 * cpu / moves, "latency_p99": p99_ms(latencies)}


async def crowd(server, seconds, spectators=1000):
    table = await Table.open(server)
    watchers = await in_batches(spectators, lambda: server.join(table.players[0], spectator=True))
    await drive(server, [table], 20, seconds)
    before = [watcher.updates for watcher in watchers]
    cpu, moves, _ = await drive(server, [table], 20, seconds)
    arrived = [watcher.updates - earlier for watcher, earlier in zip(watchers, before, strict=True)]
    assert min(arrived) >= 0.95 * moves, f"a spectator of {server.name} got only {min(arrived)} of {moves} updates"
    assert {server.step_seen(watcher) for watcher in watchers} == {table.moves}, "a spectator missed the last update"
    return {"cpu_per_delivery": 1e6 * cpu / (sum(arrived) + SEATS * moves)}


async def idle_rooms(server, seconds):
    await in_batches(5000 // SEATS, lambda: server.table(SEATS))
    await asyncio.sleep(seconds / 2)
    return {"memory": resident_bytes(server.pid) / 2**20}


async def beside_a_herd(server, seconds, herd_module, count):
    """So many come at once, from a process of their own, while four players go on."""
    table = await Table.open(server)
    _, _, calm = await drive(server, [table], 20, seconds / 2)
    code = table.players[0].latest["room"]["code"]
    command = ["-m", f"tests.benchmarks.{herd_module}", str(server.port), code, str(count)]
    herd = await asyncio.create_subprocess_exec(sys.executable, *command, stdin=PIPE, stdout=PIPE)
    await herd.stdout.readline()
    table.latencies.clear()
    herd.stdin.write(b"go\n")
    report = asyncio.ensure_future(herd.stdout.readline())
    while not report.done():
        table.move()
        await asyncio.wait([report], timeout=0.02)
    await herd.wait()
    return {"added_p99": p99_ms(table.latencies) - p99_ms(calm), "bytes_each": float(report.result())}
