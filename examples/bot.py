"""A Pig player in a few lines: python bot.py ADDRESS CODE"""

import asyncio
import sys

from kermis_client.connection import Connection
from kermis_protocol.errors import Refusal
from kermis_protocol.games.pig import PigView
from kermis_protocol.requests import JoinRoom, Leave, Play, Ready


async def play(address: str, code: str) -> None:
    async with Connection(address, "Twenty") as connection:
        await connection.request(JoinRoom(code=code))
        await connection.request(Ready())
        async for state in connection.changes():
            if state.result:
                print(*(f"{s.place}. {s.name} {s.score}" for s in state.result.standings), sep="\n")
                break
            view, is_playing = state.view, state.room and state.room.phase == "playing"
            if isinstance(view, PigView) and is_playing and view.turn == state.player and not view.over:
                kind = "hold" if view.turn_total >= 20 else "roll"
                try:
                    await connection.request(Play(move={"kind": kind, "step": view.step}))
                except Refusal as refusal:
                    print(refusal.message, file=sys.stderr)
                    await asyncio.sleep(1)
        await connection.request(Leave())


asyncio.run(play(*sys.argv[1:]))
