"""Each game over the wire, with the headless client, and with the server killed halfway."""

import asyncio
import json
from contextlib import suppress

import pytest

from kermis_client.connection import Connection
from kermis_protocol import REVISION, requests
from kermis_protocol.errors import Refusal
from kermis_protocol.replay import read_replay
from tests.support.processes import ServerProcess, run
from tests.support.waiting import until

FLAGS = ["--no-discovery", "--countdown-seconds", 0, "--restart-seconds", 0]


class Pig:
    name, settings = "pig", {"goal": 20, "turn_seconds": 0}

    def moves_made(self, state):
        return state.view.step

    def next_request(self, state):
        kind = "hold" if state.view.turn_total >= 10 else "roll"
        return requests.Play(move={"kind": kind, "step": state.view.step}, seat=state.view.turn)


class Bridges:
    name, settings = "bridges", {"pack": "capitals", "questions": 3, "rivers": 3, "card_seconds": 0}

    def moves_made(self, state):
        return state.view.car.rivers

    def next_request(self, state):
        view = state.view
        if view.left and view.car.side is None and state.now >= view.opens_at:
            side = "left" if view.left.text == "对" else "right"
            return requests.Play(move={"kind": "answer", "step": view.step, "side": side})
        return None


class Lights:
    name, settings = "lights", {"rounds": 3, "laps": 20}

    def moves_made(self, state):
        return state.view.round - 1 + bool(state.view.mine and state.view.mine.verdict in ("win", "lose"))

    def next_request(self, state):
        if state.view.mine is None and state.now >= state.view.starts_at:
            return requests.Play(move={"kind": "press", "step": state.view.step, "at": state.now})
        return None


class Cubes:
    name, settings = "cubes", {"seconds": 10, "size": "large"}

    def moves_made(self, state):
        return state.view.clickers[state.player].hits

    def next_request(self, state):
        if self.moves_made(state) >= 5:
            return None
        step = state.view.clickers[state.player].step
        _, x, y, _ = state.match.setup["cubes"][step]
        return requests.Play(move={"kind": "click", "step": step, "at": state.now, "x": x, "y": y})


class Cemetery:
    name, settings = "cemetery", {"last_level": 1}

    def moves_made(self, state):
        return state.view.racers[state.player].step

    def next_request(self, state):
        racer = state.view.racers[state.player]
        if racer.step >= 5 and racer.clock_ms >= 1000:
            return requests.Command(command={"kind": "finish"})
        if racer.step < 5 and racer.phase == "rolling":
            return requests.Play(move={"kind": "nudge", "step": racer.step + 1, "direction": 1})
        return None


class Stampede:
    name, settings = "stampede", {"rounds": 2, "choice_seconds": 60}

    def moves_made(self, state):
        return state.view.round - bool(state.view.standing)

    def next_request(self, state):
        return requests.Play(move={"kind": "bank", "step": state.view.step}) if state.view.standing else None


GAMES = [Pig(), Bridges(), Lights(), Cubes(), Cemetery(), Stampede()]


async def play(game, ann, *, is_done):
    state = ann.state

    def next_request():
        return state.room.phase == "playing" and game.next_request(state)

    while True:
        request = await until(lambda: state.view and (is_done() or next_request()))
        if is_done():
            return
        with suppress(Refusal):  # too early by our estimate of the clock, or a repeat: the next try mends that
            await ann.request(request)
        await asyncio.sleep(0.05)  # keeps within the limit on messages


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
async def test_a_match_is_played_to_its_end_and_a_kill_loses_no_move(tmp_path, game):
    data, pack = tmp_path / "données 数据", tmp_path / "capitals.csv"
    pack.write_text("Question,Right,Wrong\n" + "".join(f"问题 {n}?,对,错\n" for n in range(3)), encoding="utf-8")
    with ServerProcess(data, "--pack", pack, *FLAGS) as first:
        await (ann := Connection(f"127.0.0.1:{first.port}", "Ann", revision=REVISION)).open()
        state = ann.state
        await ann.request(requests.CreateRoom(game=game.name, settings=game.settings))
        if game.name == "pig":
            await ann.request(requests.AddGuest(name="Bob"))
        await ann.request(requests.Start())
        await play(game, ann, is_done=lambda: game.moves_made(state) > 0)
        match, seen = state.match.match, game.moves_made(state)
    await until(lambda: ann.status == "reconnecting")
    last_view = state.view

    with ServerProcess(data, "--pack", pack, *FLAGS, port=first.port) as second:
        await until(lambda: ann.status == "connected" and state.view and state.view is not last_view)
        assert (state.match.match, game.moves_made(state)) == (match, seen)
        await play(game, ann, is_done=lambda: state.result)
        assert game.moves_made(state) > seen
        assert read_replay(await ann.fetch_replay(match)).header.result.standings == state.result.standings
        await ann.close()

    assert "Stopped" not in first.log
    assert "kermis_server" not in first.log + second.log, "the server logged a traceback"
    stored = json.loads(run("kermis-server", "export", "--format", "json", "--data", data).stdout)
    assert [result["match"] for result in stored] == [match]
