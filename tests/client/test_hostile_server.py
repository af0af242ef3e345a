"""Whatever a server says, the client shows a screen or a message."""

import copy
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from kermis_client.profile import Profile
from kermis_protocol.games import SPECS
from tests.support.fair import play_out
from tests.support.impostor import WELCOME, impostor
from tests.support.pilot import client, joining
from tests.support.waiting import until

STRANGE = [None, 0, -1, 2**31, 2**48, 2**63, "", "x", "[/]\x1b[2J\u202e{player}", "猫" * 3000, [], {}, True]


def places(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def mutated(message, random):
    message = copy.deepcopy(message)
    tree, key = random.choice([(tree, key) for tree, key in places(message) if key != "type"])
    fitting = [value for value in STRANGE if type(value) is type(tree[key])]
    tree[key] = (
        tree[key] * 40 if isinstance(tree[key], list) and random.random() < 0.5 else random.choice(fitting or STRANGE)
    )
    return message


@pytest.mark.parametrize("game", SPECS)
@pytest.mark.parametrize("phase", ["lobby", "playing", "finished"])
async def test_strange_values_anywhere_in_a_real_conversation_crash_nothing(fair, game, phase, monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.stage._LAST_LOOK_MS", 0)
    ann, bob = await fair.match(
        game=game,
        **{
            "pig": {"goal": 20},
            "cubes": {"seconds": 15, "size": "small"},
            "cemetery": {"minutes": 1, "first_level": 10},
        }.get(game, {}),
    )
    await bob.do("chat", text="hello")
    if game == "pig":
        await play_out(ann, bob)
    fair.clock.skip(300)
    await ann.sees("room", phase="finished")
    views = [ann.all("view")[0], ann.last("view")]
    story = [ann.room | {"phase": phase}, ann.last("match"), *views, ann.last("result"), ann.last("chat")]
    random = Random(phase)
    async with impostor(WELCOME | {"player": ann.player}) as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        for number in range(12):
            if not me.app.visit.is_open:
                await me.shows("cannot read")
                await me.app.visit.reconnect()
            fresh = {"match": f"m{number}"}
            told = [message | fresh if message["type"] in ("match", "result") else message for message in story]
            del told[2 + number % 2]
            told = [mutated(m, random) if random.random() < 0.5 else m for m in told]
            with suppress(ConnectionClosed):
                await fake.say(*told, {"type": "error", "code": "x", "message": f"Round {number}"})
            await until(lambda number=number: me.app.flash_text == f"Round {number}" or not me.app.visit.is_open)
            await me.pilot.pause()
            assert "\x1b" not in me.text
        assert me.app.is_running


async def test_dice_that_were_not_the_promised_ones_are_called_out(fair):
    ann, bob = await fair.match(goal=20)
    await play_out(ann, bob)
    async with impostor() as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        await fake.say(ann.room, ann.last("match") | {"dice_hash": "0" * 64}, ann.last("view"), ann.last("result"))
        await me.shows("✗ The dice do not check out")


async def test_an_unknown_game_gets_advice_and_a_path_for_a_token_is_refused(fair, tmp_path):
    ann = await fair.host()
    async with impostor() as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        await fake.say(ann.room | {"game": "chess"})
        await me.shows("does not have. Update it")
        await fake.say(WELCOME | {"token": "../../../escape"})
        await me.shows("cannot read")
    written = [path for path in (tmp_path / "home").rglob("*") if path.is_file()]
    assert all(Profile().folder in path.parents for path in written)
    assert not any("escape" in path.read_text() for path in written)
