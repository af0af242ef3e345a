"""The whole way: the real F3 image, a real server process, a network player and a spectator."""

import asyncio

from kermis_client.connection import Connection
from kermis_protocol import REVISION, requests
from tests.firmware.emulators import F3Board
from tests.support.processes import ServerProcess
from tests.support.waiting import until
from tests.support.wire import Wire


async def test_an_emulated_board_and_a_network_player_finish_a_match_while_a_spectator_watches(tmp_path):
    with (
        F3Board(realtime=True) as board,
        ServerProcess(tmp_path, "--board", board.port, "--countdown-seconds", 0) as server,
    ):
        async with Connection(f"127.0.0.1:{server.port}", "Ann") as ann:
            await ann.request(requests.CreateRoom(game="lights", settings={"delay_ms": 200, "rounds": 2, "laps": 10}))
            await ann.request(requests.SeatBoard(board=1, name="Bea"))
            cat = await (await Wire.open(server.port)).hello("Cat")
            await cat.do("join_room", code=ann.state.room.code, role="spectator")
            await cat.until(lambda: [member["connected"] for member in cat.room["members"]] == [True, True])
            bea = cat.room["members"][1]["player"]
            board.press_when(5)
            await ann.request(requests.Start())
            for number, light in ((1, 5), (2, 6)):
                view = await until(lambda number=number: (view := ann.state.view) and view.round == number and view)
                await asyncio.sleep((view.starts_at + 50 - ann.state.now) / 1000)
                await ann.request(requests.Play(move={"kind": "press", "step": view.step, "at": ann.state.now}))
                await cat.until(lambda number=number: cat.view and cat.view["round"] == number and cat.view["presses"])
                press = cat.view["presses"][bea]
                assert (press["light"], press["verdict"]) == (light, "win" if light == 5 else "lose")
                assert (press["at"] - view.starts_at) % 200 in (9, 10, 11)  # the emulator presses 10 ms after the light
                board.press_when(6)
            result = await cat.sees("result")
            assert {(s["name"], s["score"]) for s in result["standings"]} >= {("Bea", 1)}
            assert {s["name"] for s in result["standings"]} == {"Ann", "Bea"}
            await cat.cut()
    assert frozenset(range(8)) in [lights for _, lights in board.history]


async def test_a_board_that_is_knocked_out_plays_on_without_scoring(tmp_path):
    settings = {"pattern": "56", "delay_ms": 1000, "rounds": 2, "knock_out": True}
    with (
        F3Board(realtime=True) as board,
        ServerProcess(tmp_path, "--board", board.port, "--countdown-seconds", 0) as server,
    ):
        async with Connection(f"127.0.0.1:{server.port}", "Ann", revision=REVISION) as ann:
            await ann.request(requests.CreateRoom(game="lights", settings=settings, role="spectator"))
            await ann.request(requests.SeatBoard(board=1, name="Bea"))
            for _ in range(2):
                await ann.request(requests.AddBot(level="hard"))
            bea = await until(lambda: next((m.player for m in ann.state.room.seated if m.board and m.connected), None))
            board.press_when(6)
            await ann.request(requests.Start())
            await until(lambda: ann.state.view and ann.state.view.out == [bea])
            board.press_when(5)
            await until(lambda: ann.state.result)
            assert (ann.state.view.presses[bea].verdict, ann.state.view.scores[bea]) == ("win", 0)
