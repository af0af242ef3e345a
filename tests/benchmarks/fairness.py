"""Lights and a duel of Cubes, through a direct link and through one of 200 ± 20 ms: `make fairness-test`.

In Lights, players come in pairs, one on each link. Both press at the same real instant, and each stamps the press
with its own synchronised clock. All this depends on real time, so it is not one of the tests.
"""

import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from random import Random

from kermis_client.connection import Connection
from kermis_protocol import requests
from kermis_protocol.errors import Refusal
from tests.support.processes import ServerProcess
from tests.support.proxy import Proxy
from tests.support.waiting import until

PAIRS, ROUNDS, EDGE_MS, DUELS = 16, 20, 10, 100
SETTINGS = {"delay_ms": 100, "pattern": "05", "laps": 6, "rounds": ROUNDS}


async def press_together(pair, view, after_ms):
    await asyncio.sleep((view.starts_at + after_ms - pair[0].state.now) / 1000)
    stamps = [connection.state.now for connection in pair]
    moves = [requests.Play(move={"kind": "press", "step": view.step, "at": at}) for at in stamps]
    await asyncio.gather(*(connection.request(move) for connection, move in zip(pair, moves, strict=True)))
    near, far = (connection.state.view.mine for connection in pair)
    into_ms = (stamps[0] - view.starts_at) % view.delay_ms
    return min(into_ms, view.delay_ms - into_ms), near.verdict == far.verdict, abs(far.at - near.at)


async def measure(port):
    random, outcomes = Random(1), []
    async with AsyncExitStack() as stack:
        proxy = await stack.enter_async_context(Proxy(port, delay_ms=100, jitter_ms=10))
        links = [Connection(f"127.0.0.1:{p}", f"P{n} {p}") for n in range(PAIRS) for p in (port, proxy.port)]
        await asyncio.gather(*map(stack.enter_async_context, links))
        await links[0].request(requests.CreateRoom(game="lights", settings=SETTINGS))
        await asyncio.gather(*(link.request(requests.JoinRoom(code=links[0].state.room.code)) for link in links[1:]))
        await links[0].request(requests.Start())
        for step in range(ROUNDS):
            await until(lambda step=step: all(link.state.view and link.state.view.step == step for link in links))
            pairs = zip(links[::2], links[1::2], strict=True)
            view = links[0].state.view
            outcomes += await asyncio.gather(*(press_together(pair, view, random.uniform(30, 1000)) for pair in pairs))
    return outcomes


async def click(connection, step, reaction_ms):
    view = await until(lambda: (view := connection.state.view) and view.step == step and view)
    lead_ms = view.appears_at - connection.state.now
    await asyncio.sleep((lead_ms + reaction_ms) / 1000)
    move = {"kind": "click", "step": step, "at": connection.state.now, "x": view.cube.x, "y": view.cube.y}
    with suppress(Refusal):
        await connection.request(requests.Play(move=move))
    return lead_ms


async def duel(port):
    """The far player reacts 30 ms sooner. Gives who took each cube, and how early the far player had it."""
    async with (
        Proxy(port, delay_ms=100, jitter_ms=10) as proxy,
        Connection(f"127.0.0.1:{port}", "Near") as near,
        Connection(f"127.0.0.1:{proxy.port}", "Far") as far,
    ):
        await near.request(
            requests.CreateRoom(game="cubes", settings={"seconds": 120, "size": "large", "mode": "duel"})
        )
        await far.request(requests.JoinRoom(code=near.state.room.code))
        await near.request(requests.Start())
        leads_ms = [(await asyncio.gather(click(far, n, 250), click(near, n, 280)))[0] for n in range(DUELS)]
        await until(lambda: near.state.view.step == DUELS)
        return near.state.view.clickers[far.state.player].hits, sorted(leads_ms)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder) as server:
        outcomes = asyncio.run(measure(server.port))
        taken, leads_ms = asyncio.run(duel(server.port))
    clear = [is_same for edge_ms, is_same, _ in outcomes if edge_ms > EDGE_MS]
    gaps = sorted(gap for *_, gap in outcomes)
    print(f"Same verdict for {sum(clear)} of {len(clear)} presses more than {EDGE_MS} ms from an edge.")
    print(f"The two judged times differed by {gaps[len(gaps) // 2]} ms in the median, and {gaps[-1]} ms at most.")
    print(f"In a duel, the far player who was 30 ms sooner took {taken} of {DUELS} cubes.")
    print(f"Each reached that player {leads_ms[0]} to {leads_ms[-1]} ms before it appeared.")
    sys.exit(sum(clear) < 0.99 * len(clear) or taken < 0.95 * DUELS)
