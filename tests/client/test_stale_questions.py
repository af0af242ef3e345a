"""A question goes away when what it is about has passed."""

from kermis_protocol import requests
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


async def test_leave_the_match_does_not_stay_over_the_podium(fair):
    ann = await fair.host(game="lights")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Lights options")
        await begin(ann)
        await me.shows("Round 1")
        await me.press("escape")
        await me.shows("Leave the match?")
        fair.clock.skip(300)
        await me.hides("Leave the match?")
        assert me.state.room.phase == "finished"


async def test_a_vote_that_is_still_open_does_not_hide_the_match(fair):
    ann = await fair.host(game="lights")
    async with client(joining(fair.port, ann)) as me:
        await me.click("O Vote for a game")
        await me.shows("Vote for the next game")
        await begin(ann)
        await me.shows("Round 1")


async def test_a_question_about_someone_goes_with_them_but_not_when_another_comes(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await ann.do("hand_over", player=me.state.player)
        await me.shows("M Host menu")
        await me.click("not ready    ")
        await me.shows("Make host")
        await fair.join(ann, "Bob")
        await until(lambda: len(me.state.room.members) == 3)
        await me.shows("Make host")
        await ann.do("leave")
        await me.hides("Make host")


async def test_changing_the_game_in_a_match_asks_before_it_stops_that(fair):
    async with client(joining(fair.port)) as me:
        await me.shows("Open a new room")
        for request in (requests.CreateRoom(game="lights"), requests.Start()):
            await me.app.visit.request(request)
        await me.shows("Round 1")
        me.app.focused.post_message(me.app.focused.GamesWanted())
        await me.click("Cubes")
        await me.click("Play on")
        await me.shows("Round 1")
        assert (me.state.room.game, me.state.room.phase) == ("lights", "playing")
