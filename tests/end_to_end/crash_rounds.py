"""Kills a real server at random moments under load, and checks that nothing that a client saw was lost.

Every match is played to its end. Its stored replay must then hold each view that any client was ever sent,
its dice must check out, and its result must be stored once. Run it with `make crash-test`.
"""

import argparse
import asyncio
import json
import socket
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from kermis_client.connection import Connection
from kermis_protocol import requests, updates
from kermis_protocol.errors import Refusal
from kermis_protocol.replay import read_replay
from tests.support.processes import BIN, run
from tests.support.waiting import until

SEATS = 3


@dataclass
class Report:
    views_seen: int = 0
    moves_seen: int = 0
    matches: int = 0
    faults: list = field(default_factory=list)


class Crowd:
    """Clients that play as fast as they can, and reconnect by themselves."""

    def __init__(self):
        self.report = Report()
        self.seen = defaultdict(set)
        self.connections = []
        self.wants_rematches = True

    async def open_room(self, stack, port):
        table = [await stack.enter_async_context(Connection(f"127.0.0.1:{port}", f"P{i}")) for i in range(SEATS + 1)]
        await table[0].request(requests.CreateRoom(game="pig", settings={"goal": 50, "turn_seconds": 0}))
        for connection in table[1:]:
            role = "spectator" if connection is table[-1] else "player"
            await connection.request(requests.JoinRoom(code=table[0].state.room.code, role=role))
        for connection in table:
            connection.listeners.append(lambda update, state=connection.state: self._witness(state, update))
            stack.callback(asyncio.create_task(self._play(connection)).cancel)
        self.connections += table

    def _witness(self, state, update):
        if isinstance(update, updates.View):
            self.seen[state.match.match].add(json.dumps(update.view))
            self.report.views_seen += 1
        elif isinstance(update, updates.Result) and state.dice_fault:
            self.report.faults.append(f"match {update.match}: {state.dice_fault}")
        elif isinstance(update, updates.Left) or "voided" in getattr(update, "note", ""):
            self.report.faults.append(f"a player was told {update!r}")

    async def _play(self, connection):
        async for state in connection.changes():
            view, phase = state.view, state.room.phase
            with suppress(Refusal):
                if state.is_host and phase in ("lobby", "finished") and self.wants_rematches:
                    await connection.request(requests.Start())
                elif phase == "playing" and view and view.turn == state.player:
                    kind = "hold" if view.turn_total >= 12 else "roll"
                    await connection.request(requests.Play(move={"kind": kind, "step": view.step}))

    def all_are(self, *phases):
        return all(c.status == "connected" and c.state.room.phase in phases for c in self.connections)

    async def check(self, data):
        stored = Counter(
            match["match"]
            for match in json.loads(run("kermis-server", "export", "--format", "json", "--data", data).stdout)
        )
        for match, views in self.seen.items():
            if stored[match] != 1:
                self.report.faults.append(f"match {match} has {stored[match]} results")
                continue
            frames = read_replay(await self.connections[0].fetch_replay(match)).tracks[None]
            if lost := views - {json.dumps(frame.view) for frame in frames}:
                self.report.faults.append(f"match {match} lost {len(lost)} views")
            self.report.moves_seen += max(json.loads(view)["step"] for view in views)
        self.report.matches = len(self.seen)


class Victim:
    def __init__(self, data):
        self._data = data
        # Bound but never listening, so that no other program is handed the port between two lives.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("127.0.0.1", 0))
        self.port = self._reservation.getsockname()[1]
        self.start()

    def start(self):
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--countdown-seconds", "0", "--restart-seconds", "0"]
        self._process = subprocess.Popen(
            [BIN / "kermis-server", "--data", self._data, *flags], stdout=subprocess.DEVNULL
        )

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self._process.kill()
        self._process.wait()

    def close(self):
        self.kill()
        self._reservation.close()


async def crash_rounds(data, kills, rooms, seed):
    random, crowd = Random(seed), Crowd()
    async with AsyncExitStack() as stack:
        server = Victim(data)
        stack.callback(server.close)
        await until(server.is_listening)
        for _ in range(rooms):
            await crowd.open_room(stack, server.port)
        for _ in range(kills):
            await until(lambda: crowd.all_are("countdown", "playing", "finished"))
            await asyncio.sleep(random.uniform(0.05, 0.5))
            server.kill()
            await until(lambda: all(connection.status == "reconnecting" for connection in crowd.connections))
            server.start()
            if random.random() < 0.2:  # an extra kill, while it starts and recovers
                await asyncio.sleep(random.uniform(0.1, 0.8))
                server.kill()
                server.start()
        crowd.wants_rematches = False
        await until(lambda: crowd.all_are("finished"))
        await crowd.check(data)
    return crowd.report


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("kills", 100), ("rooms", 20), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(crash_rounds(Path(folder), options.kills, options.rooms, options.seed))
    print(f"{options.kills} kills, {report.matches} matches, {report.moves_seen} moves, {report.views_seen} views seen")
    print(*report.faults or ["Nothing was lost."], sep="\n")
    sys.exit(bool(report.faults))
