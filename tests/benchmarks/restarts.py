"""How long the server takes to be ready, with much in its store."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from kermis_protocol.replay import ReplayHeader
from kermis_protocol.updates import Match, Result, Standing
from kermis_server.store import Store
from kermis_server.store.folder import DataFolder
from kermis_server.store.history import FinishedMatch
from tests.benchmarks.contenders import Kermis
from tests.benchmarks.workloads import Table, drive, in_batches

_PLAYERS = 500


def _seconds_to_ready(data):
    began = time.perf_counter()
    with Kermis(data):
        return time.perf_counter() - began


async def restart_empty():
    with tempfile.TemporaryDirectory() as data:
        return {"seconds": _seconds_to_ready(data)}


async def restart_running():
    """After kill -9, with 250 matches of 40 moves each."""
    with tempfile.TemporaryDirectory() as data:
        with Kermis(data) as server:
            await drive(server, await in_batches(250, lambda: Table.open(server)), 1000, 10)
        return {"seconds": _seconds_to_ready(data)}


async def restart_finished():
    """With 100,000 matches of four among 500 players, in five tables, and without their replays."""
    with tempfile.TemporaryDirectory() as data:
        await asyncio.to_thread(_fill, Path(data), 100_000)
        seconds = _seconds_to_ready(data)
        with Kermis(data) as server:
            asker, began = await server.guest(), time.perf_counter()
            await asker.do("list_scores", game="pig")
            query_ms = 1000 * (time.perf_counter() - began)
            assert [len(table["rows"]) for table in asker.latest["scores"]["tables"]] == [15] * 5
        return {"seconds": seconds, "scores_ms": query_ms}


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
