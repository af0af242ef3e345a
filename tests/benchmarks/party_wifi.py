"""What a race on Dark Cemetery's last level asks of the Wi-Fi, in bytes of WebSocket frames."""

import asyncio
import time
from random import Random

from kermis_protocol import REVISION

_LOOK_SECONDS = 0.04
_TAPS_A_SECOND = 5
RACES = {
    "8 racers": {"racers": 8},
    "8 of revision 1": {"racers": 8, "revision": 1},
    "16 racers": {"racers": 16},
    "16, of whom 8 are out": {"racers": 16, "out": 8},
}


async def race(server, seconds, racers, revision=REVISION, out=0):
    """With a big screen. Those who are `out` watch the rest."""
    *players, screen = everyone = [await server.guest(revision=revision) for _ in range(racers + 1)]
    await players[0].do("create_room", game="cemetery", settings={"first_level": 10, "seats": racers})
    for member in everyone[1:]:
        role = "spectator" if member is screen else "player"
        await member.do("join_room", code=players[0].latest["room"]["code"], role=role)
    await server.start(players)
    for player in players[:out]:
        await player.do("move", move={"kind": "quit", "step": 1})
    await asyncio.sleep(2.5)  # the level's introduction, in which nothing moves

    random, began, step = Random(1), time.perf_counter(), 0
    before = [member.socket.received_bytes for member in everyone]
    while (elapsed := time.perf_counter() - began) < 2 * seconds:
        step += 1
        for player in players[out:]:
            if random.random() < _TAPS_A_SECOND * _LOOK_SECONDS:
                player.send("move", move={"kind": "nudge", "step": step, "direction": random.choice([-1, 1, 1])})
        await asyncio.sleep(_LOOK_SECONDS)
    assert players[0].latest["room"]["phase"] == "playing"
    rates = [
        (member.socket.received_bytes - had) / elapsed / 1000 for member, had in zip(everyone, before, strict=True)
    ]
    return {
        "racer_kb_a_second": sum(rates[out:-1]) / (racers - out),
        "screen_kb_a_second": rates[-1],
        "all_kb_a_second": sum(rates),
    }
