"""The picker of games, and the votes on it."""

from dataclasses import replace

import pytest

from kermis_client.art.posters import poster_image
from kermis_client.games import GAME_SCREENS
from kermis_protocol import requests
from tests.support.impostor import impostor
from tests.support.pilot import client, joining
from tests.support.waiting import until


async def own_room(me, fair, game="pig"):
    await me.shows("Open a new room")
    await me.app.visit.request(requests.CreateRoom(game=game))
    await me.shows(" options")
    await (bob := await fair.guest("Bob", revision=2)).do("join_room", code=me.state.room.code)
    return bob


@pytest.mark.parametrize("size", [(1, 1), (24, 12), (51, 38)], ids=str)
def test_a_poster_has_the_size_that_is_asked_also_for_a_game_that_has_drawn_none(size):
    posters = [poster_image("new game", *size), *(screen.poster(*size) for screen in GAME_SCREENS.values())]
    assert {poster.size for poster in posters} == {size}


def test_no_two_games_have_the_same_poster():
    assert len({screen.poster(24, 12).tobytes() for screen in GAME_SCREENS.values()}) == len(GAME_SCREENS)


async def test_a_guest_votes_from_the_lobby(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.click("O Vote for a game")
        await me.click("Cubes")
        await ann.sees("room", votes={"cubes": [me.state.player]})


async def test_the_hosts_picker_begins_on_the_favourite_and_follows_the_votes(fair):
    async with client(joining(fair.port)) as me:
        bob = await own_room(me, fair)
        await bob.do("vote", game="lights")
        await me.click("O Another game (1 vote)")
        await me.shows("Which game?", "▶ Lights", "1 vote")
        await bob.do("vote")
        await me.hides("1 vote")
        await me.press("enter")
        await me.shows("Lights options")


async def test_a_called_vote_is_a_guests_panel_and_a_second_vote_takes_the_first_back(fair):
    ann = await fair.host()
    await ann.do("call_vote")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("▶ Pig", "Enter  Vote")
        await me.press("enter")
        await me.shows("✓ 1 vote")
        await me.press("enter")
        await me.hides("1 vote")
        await ann.do("configure", game="lights")
        await me.shows("Lights options")


async def test_a_game_that_cannot_start_at_once_opens_its_lobby(fair):
    async with client(joining(fair.port)) as me:
        await own_room(me, fair)
        await me.press("m")
        await me.click("Let everyone vote")
        await me.hover("Cubes")
        await me.shows("▶ Cubes")
        await me.press("s")
        await me.shows("Cubes options", "Choose a time limit")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
async def test_a_projector_shows_the_vote_beside_the_qr_code(fair, size):
    ann = await fair.host()
    await ann.do("call_vote")
    async with client(replace(joining(fair.port, ann, "spectator"), projector=True), size=size) as screen:
        await screen.scans_as(f"http://127.0.0.1:{fair.port}/#{ann.room['code']}")
        await screen.shows("Here (1): Ann")


async def test_a_lobby_shows_the_suggestion_and_offers_it_only_to_whoever_may_take_it(fair):
    room = (await fair.host()).room | {"suggestion": {"game": "lights", "reason": "Nobody waits in Lights."}}
    async with impostor() as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        await fake.say(room | {"allowed": ["configure"]})
        await me.shows("Nobody waits in Lights.", "A  Play Lights")
        await fake.say(room | {"allowed": []})
        await me.hides("A  Play Lights")
        assert "Nobody waits" in me.text


@pytest.mark.parametrize(("revision", "options"), [(1, "as usual"), (2, "Goal 60")])
async def test_a_playlist_gets_brisk_settings_and_presets_only_from_a_server_that_knows_them(fair, revision, options):
    async with client(joining(fair.port)) as me:
        await own_room(me, fair)
        me.state.revision = revision
        await me.press("l")
        await me.shows("Line up your own games")
        assert ("The grand tour" in me.text) == (revision == 2)
        await me.click("Line up your own games")
        await me.click("Add a game")
        await me.shows("▶ Pig ◀")
        await me.press("enter")
        await me.shows("Line up the evening", options)
