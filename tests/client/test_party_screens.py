from dataclasses import replace
from types import SimpleNamespace

import pytest

from kermis_client.games import GAME_SCREENS
from kermis_client.keymap import rebound
from kermis_client.profile import Profile
from kermis_client.screens.room.how_to import how_to
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def no_last_look(monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.stage._LAST_LOOK_MS", 0)


@pytest.mark.parametrize("game", GAME_SCREENS)
def test_a_how_to_fits_the_smallest_screen(game):
    lines = how_to(SimpleNamespace(game=game, settings={})).plain.split("\n")
    assert 3 <= len(lines) <= 6
    assert max(map(len, lines)) <= 76


async def test_a_host_lines_up_an_evening_practises_plays_and_sees_the_podium(fair):
    ann = await fair.guest("Ann", revision=2)
    await ann.do("create_room", game="pig")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await ann.do("hand_over", player=me.state.player)
        await me.shows("L Playlist")
        await me.press("l")
        await me.click("Line up your own")
        await me.click("A  Add a game")
        await me.click("Lights")
        await me.shows("Sudden death on")
        await me.press("t", "s")
        await me.shows("Game 1 of 1", "How to play Lights", "Foxes", "Owls")
        for key, ending in (("y", "That was practice"), ("s", "+8 points")):
            await me.shows("Y Practice")
            await me.press(key)
            await me.shows("Round 1")
            fair.clock.skip(300)
            await me.shows(ending, "N Go on")
            await me.press("n")
            await me.hides(ending)
        await me.shows("Enter Skip")
        await me.press("n", "enter")
        await me.shows("The evening is shared by Foxes and Owls", "E End")
        await me.press("e")
        await me.click("Yes")
        await me.shows("Lights options")


async def test_a_projector_finds_a_room_takes_no_keys_and_shows_cheers(fair):
    async with client(replace(joining(fair.port, role="spectator"), projector=True), name=None) as me:
        await me.shows("Waiting for a room")
        ann = await fair.host(game="lights")
        await me.shows("How to play Lights", ann.room["code"])
        await me.press("escape", "w")
        await (await fair.join(ann, "Cat", role="spectator")).do("cheer")
        await me.shows("Cat: BRAVO!")
        await begin(ann)
        await me.shows("catch 5")
        assert ("Help" not in me.text, ann.names, Profile().preferences.name) == (True, ["Ann"], "")


async def test_hidden_standings_show_no_rival(fair):
    ann = await fair.host("Annabel", "lights", title="Class")
    await ann.do("edit_room", standings_hidden=True, chat_off=True)
    async with client(joining(fair.port, ann)) as me:
        await me.shows("The chat is off")
        await begin(ann)
        await me.shows("Round 1", " Me ")
        assert "Annabel" not in me.text


def test_a_key_that_is_in_use_is_swapped():
    assert rebound({"r": "r", "h": "h"}, "r", "h") == {"r": "h", "h": "r"}
    assert rebound({"r": "h", "h": "r"}, "r", "r") == {}


async def test_a_chosen_key_is_remembered_and_plays_for_everyone_at_the_keyboard(fair):
    async with client() as me:
        await me.click("Options")
        await me.click("K  Choose your keys")
        await me.click("Hold")
        await me.shows("Press the new key")
        await me.press("t")
        await me.shows("T is taken by Chat")
        await me.click("Hold")
        await me.shows("Press the new key")
        await me.press("z")
        await me.shows("Z  (was H)")
    ann = await fair.host(role="spectator", settings={"turn_seconds": 0})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options", "H How to")
        await me.press("g")
        await me.shows("Who joins you?")
        await me.type("Dee")
        await me.shows("shares")
        await begin(ann)
        for step in (1, 2):
            await me.shows("Z Hold", "ME'S TURN" if ann.view["turn"] == me.state.player else "DEE'S TURN")
            await me.press("z")
            await until(lambda step=step: ann.view["step"] == step)


async def test_a_profile_is_behind_the_high_scores(fair):
    async with client(joining(fair.port)) as me:
        await me.shows("Open a new room")
        await me.press("escape")
        await me.click("High scores")
        await me.shows("No high scores yet", "P Your profile")
        await me.press("p")
        await me.shows("Me's profile", "0 matches, 0 wins")
