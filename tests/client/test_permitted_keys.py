"""The terminal offers what the room lists, and shows nothing in place of what is withheld."""

import pytest

from kermis_protocol import requests
from tests.support.fair import begin
from tests.support.impostor import WELCOME, impostor
from tests.support.pilot import client, joining
from tests.support.waiting import until

GAMES = {"bridges": {}, "lights": {}, "cubes": {"seconds": 120, "size": "large"}, "cemetery": {}}


async def test_a_teachers_stand_in_gets_start_and_pause_but_no_menu(fair):
    teacher = await fair.host("Teacher", "lights", role="spectator")
    await teacher.do("edit_room", chat_off=True)
    async with client(joining(fair.port, teacher)) as me:
        await me.shows("Waiting for Teacher")
        await fair.drop(teacher)
        fair.clock.skip(22)
        await me.shows("so you stand in", "change nothing", "S  Start!", "M Who is here")
        assert not any(control in me.text for control in ("Add bot", "Playlist", "◂", "T Chat"))
        await me.press("s")
        await me.shows("Round 1", "P Pause")


async def test_a_stand_in_at_a_party_is_not_offered_the_class_switches_or_the_owners_removal(fair):
    ann = await fair.host(game="lights")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Waiting for Ann")
        await fair.drop(ann)
        fair.clock.skip(22)
        await me.click("M Host menu")
        await me.shows("Lock the room")
        assert "For a class" not in me.text
        await me.click("People:")
        await me.click("Ann  (")
        await me.shows("Rename…")
        assert "Remove" not in me.text


async def test_an_heir_is_told_so_and_ticks_the_class_switches_from_top_to_bottom(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Waiting for Ann")
        await ann.do("leave")
        await me.shows("You are the host now", "M Host menu")
        await me.press("m")
        await me.click("For a class")
        for switch in ("Generated names", "Chat off", "Standings hidden"):
            await me.shows(f"[ ] {switch}")
            await me.press("enter")
            await me.shows(f"[✓] {switch}")
            await me.press("down")


async def test_keys_follow_the_list_whoever_the_host_is(fair):
    ann = await fair.host()
    async with impostor() as fake, client(joining(fake.port)) as me:
        await until(lambda: me.app.visit.is_open)
        await fake.say(ann.room | {"allowed": ["add_bot"]})
        await me.shows("B  Add bot")
        await fake.say(ann.room | {"host": "me", "allowed": ["chat"]})
        await me.hides("B  Add bot")
        assert "Start" not in me.text


@pytest.mark.parametrize("game", GAMES)
async def test_with_standings_hidden_a_spectator_gets_a_sign_and_a_player_no_rival(fair, game):
    ann = await fair.host("Annabel", game, title="Class", settings=GAMES[game])
    await ann.do("edit_room", standings_hidden=True)
    async with client(joining(fair.port, ann)) as me, client(joining(fair.port, ann, "spectator"), "Fan") as fan:
        await me.shows("Annabel")
        await begin(ann)
        await fan.shows("standings are hidden")
        await me.hides("Annabel")
        await until(lambda: getattr(me.app.focused, "moment", None))
        await me.pilot.pause()
        assert "Annabel" not in me.text + fan.text
        await ann.do("edit_room", standings_hidden=False)
        await fan.hides("standings are hidden")


async def test_a_server_of_the_first_revision_is_greeted_again_and_its_host_gets_the_keys(fair):
    ann = await fair.host()
    room = {key: value for key, value in ann.room.items() if key not in ("owner", "allowed", "editable")}
    async with (
        impostor(WELCOME | {"player": ann.player}, knows_revision=False) as fake,
        client(joining(fake.port)) as me,
    ):
        await until(lambda: me.app.visit.is_open)
        await fake.say(room)
        await me.shows("S  Start!", "M Host menu")
        assert not me.state.may(requests.Pause)
