"""The three dearest games, each with every seat taken by a client that plays over a socket."""

import asyncio
import time
from random import Random

from kermis_protocol.games.bridges import Car
from kermis_protocol.games.cubes import Clicker, Cube
from tests.benchmarks.contenders import cpu_seconds

_LOOK_SECONDS = 0.04


def _race_move(view, me, now, random):
    """About two seconds after answering has opened."""
    car = Car(*view["car"])
    if now >= car.opens_at and not (car.side or car.ending) and random.random() < _LOOK_SECONDS / 2:
        return {"kind": "answer", "step": view["step"], "side": random.choice(["left", "right"])}
    return None


def _duel_move(view, me, now, random):
    """After 250 ms and a while, and not always on the cube."""
    if now >= view["appears_at"] + 250 and random.random() < 0.1:
        cube, step = Cube(*view["cube"]), Clicker(*view["clickers"][me]).step
        return {"kind": "click", "step": step, "at": now, "x": cube.x - random.choice([0, 0, 90]), "y": cube.y}
    return None


def _cemetery_move(view, me, now, random):
    """Five taps a second."""
    if random.random() < 5 * _LOOK_SECONDS:
        return {"kind": "nudge", "step": view["racers"][me]["step"] + 1, "direction": random.choice([-1, 1, 1])}
    return None


GAMES = {
    "bridges": (64, {"questions": 40, "rivers": 40}, _race_move),
    "cubes": (16, {"seconds": 120, "size": "medium", "mode": "duel"}, _duel_move),
    "cemetery": (8, {"first_level": 10}, _cemetery_move),
}


async def full_room(server, seconds, game):
    seats, settings, choose = GAMES[game]
    await server.start(players := await server.table(seats, game, settings))
    random, began, cpu = Random(1), time.perf_counter(), cpu_seconds(server.pid)
    received = sum(player.socket.received_bytes for player in players)
    while (elapsed := time.perf_counter() - began) < 2 * seconds:
        for player in players:
            if move := choose(player.view, player.player, round(1000 * elapsed), random):
                player.send("move", move=move)
        await asyncio.sleep(_LOOK_SECONDS)
    assert players[0].latest["room"]["phase"] == "playing"
    assert min(player.updates for player in players) > seconds, "hardly anything happened"
    received = sum(player.socket.received_bytes for player in players) - received
    return {
        "core_percent": 100 * (cpu_seconds(server.pid) - cpu) / elapsed,
        "kb_a_second": received / seats / elapsed / 1000,
    }
