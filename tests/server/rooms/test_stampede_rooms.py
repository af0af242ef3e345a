"""Stampede over the wire."""

from kermis_protocol.dice import find_fault
from kermis_protocol.games.stampede import StampedeView
from kermis_protocol.replay import read_replay
from tests.support.clocks import ManualClock
from tests.support.wire import http_get


async def test_a_script_that_answers_each_step_in_which_it_stands_plays_a_whole_match(open_fair):
    fair = await open_fair(clock=ManualClock)
    ann = await fair.host(game="stampede", settings={"rounds": 3, "choice_seconds": 120})
    await ann.do("start")
    answered = None
    while not ann.last("result"):
        fair.clock.skip(0.5)
        await ann.do("sync", sent=0)
        if (view := ann.view) and ann.player in view["standing"] and view["step"] != answered:
            answered = view["step"]
            await ann.move("bank" if view["pot"] >= 8 or view["round"] == 1 else "stay")
    replay = read_replay((await http_get(fair.port, f"/replays/{ann.last('result')['match']}"))[1])
    views = [StampedeView.model_validate(frame.view) for frame in replay.tracks[None]]
    shown = {draw: face for view in views for draw, face in view.dice_shown().items()}
    match, result = replay.header.match, replay.header.result
    assert len(shown) == len(result.dice.rolls)
    assert find_fault(match.dice_hash, result.dice, shown) is None
    assert "3 rounds, pig on 1" in str(await ann.fetch("list_scores", "scores", game="stampede"))


async def test_a_secret_choice_is_in_no_frame_and_survives_a_crash(fair):
    ann, bob = await fair.match(game="stampede", choice_seconds=120)
    screen = await fair.join(ann, "Screen", projector=True)
    await ann.move("stay")
    for wire in (ann, bob, screen):
        await wire.until(lambda wire=wire: wire.view and wire.view["chosen"])
        assert "'stay'" not in str(wire.heard)
    assert ann.view == bob.view == screen.view
    await fair.restart()
    bob = await fair.resume(bob)
    await bob.sees("room", phase="playing")
    await bob.until(lambda: bob.view)
    await bob.move("bank")
    await bob.until(lambda: bob.view["scores"][bob.player])
    assert bob.view["scores"][ann.player] == 0


async def test_a_client_of_the_first_release_is_told_to_update(fair):
    ann, old = await fair.host(game="stampede"), await fair.guest("Old")
    answer = await old.ask("join_room", code=ann.room["code"])
    assert answer["type"] == "error"
    assert "update" in answer["message"].lower()
