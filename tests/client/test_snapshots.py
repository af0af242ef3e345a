"""The main screens, cell by cell, against a real server whose clock and dice stand still."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from kermis_client.profile import Profile
from kermis_client.visit import Visit
from kermis_protocol import requests
from kermis_protocol.address import Address
from kermis_protocol.desk_requests import AddPupils, SaveClass
from tests.support.chance import remove_chance
from tests.support.clocks import ManualClock
from tests.support.pilot import client, joining
from tests.support.snapshots import check_snapshot
from tests.support.waiting import until

SETTINGS = {
    "pig": {},
    "bridges": {},
    "lights": {},
    "cubes": {"seconds": 30, "size": "large"},
    "cemetery": {"last_level": 2},
    "stampede": {},
}


@pytest.fixture
async def fair(open_fair, monkeypatch):
    remove_chance(monkeypatch)
    monkeypatch.setattr("kermis_client.connection.clock.time", SimpleNamespace(perf_counter=lambda: 1000))
    monkeypatch.setattr("kermis_client.screens.room.stage._LAST_LOOK_MS", 0)
    monkeypatch.setattr(Visit, "shared_address", "192.0.2.1")
    Profile().change(animations=False)
    fair = await open_fair(clock=ManualClock)
    fair.server.connections.addresses.current = [Address("192.0.2.1")]
    return fair


@pytest.fixture
def looks_like(request):
    return partial(check_snapshot, is_updating=request.config.getoption("--update-snapshots"))


@pytest.fixture(params=[(80, 24), (160, 48)], ids=str)
def size(request):
    return request.param


async def settle(fair, me):
    """Once the server has heard all that the client sends by itself, lets out the updates that it holds back."""
    await until(lambda: me.app.visit.is_connected and me.state.room)
    await me.app.visit.request(requests.Sync(sent=0))
    fair.clock.skip(0.2)


async def host(fair, me, game):
    await me.shows("Open a new room")
    await me.app.visit.request(requests.CreateRoom(game=game, settings=SETTINGS[game]))
    await me.shows(" options")
    bob = await fair.guest("Bob", revision=2)
    await bob.do("join_room", code=me.state.room.code)
    await settle(fair, me)
    return bob


async def test_the_menu_and_the_list_of_rooms(fair, looks_like, size):
    await fair.host(title="Friday night")
    async with client(joining(fair.port), size=size) as me:
        await looks_like(me, "rooms")
        await me.press("escape")
        await looks_like(me, "menu")


@pytest.mark.parametrize("game", SETTINGS)
async def test_a_hosts_lobby_and_match(fair, looks_like, size, game):
    async with client(joining(fair.port), size=size) as me:
        await host(fair, me, game)
        await looks_like(me, f"{game}-lobby")
        await me.press("s")
        await until(lambda: me.state.room.phase == "countdown")
        fair.clock.skip(0)
        await looks_like(me, f"{game}-match")


async def test_a_hosts_menu_playlist_and_result(fair, looks_like, size):
    async with client(joining(fair.port), size=size) as me:
        await host(fair, me, "bridges")
        await me.shows("QR code")
        await me.press("q")
        await looks_like(me, "invitation")
        await me.press("q", "m")
        await looks_like(me, "host-menu")
        await me.click("A playlist of games")
        await me.click("Quiz night")
        await looks_like(me, "playlist-editor")
        await me.press("s")
        await looks_like(me, "playlist-table")
        await me.press("s")
        await until(lambda: me.state.room.phase == "countdown")
        fair.clock.skip(0)
        await me.app.visit.request(requests.Command(command={"kind": "finish"}))
        await looks_like(me, "result")
        await me.press("i")
        await looks_like(me, "review")


async def test_the_picker_of_games_and_of_looks(fair, looks_like, size):
    async with client(joining(fair.port), size=size) as me:
        bob = await host(fair, me, "pig")
        await me.app.visit.request(requests.CallVote())
        await bob.do("vote", game="cubes")
        await settle(fair, me)
        await looks_like(me, "vote")
        await me.press("k")
        await looks_like(me, "looks")


async def test_the_class_list_for_the_teacher_and_for_a_pupil(fair, looks_like, size):
    owner_key = (fair.data / "owner.key").read_text().strip()
    async with client(replace(joining(fair.port), owner_key=owner_key), size=size) as me:
        await me.shows("Open a new room")
        request = me.app.visit.request
        class_id = (await request(SaveClass(name="3B"))).class_id
        listed = await request(AddPupils(class_id=class_id, names=["Ada Visser", "Bo Li", "Cem Kaya", "Zoë de Wit"]))
        await request(requests.CreateRoom(game="bridges", role="spectator", class_id=class_id))
        await me.shows("0 of 4")
        bo = await fair.guest("Bo", revision=2)
        await bo.do("join_room", code=me.state.room.code)
        await bo.do("pick_name", pupil=listed.pupils[1].pupil)
        await settle(fair, me)
        await me.press("m")
        await me.click("who is missing")
        await looks_like(me, "roll")
    async with client(joining(fair.port, bo), "Cem", size=size) as me:
        await settle(fair, me)
        await looks_like(me, "name-picker")


async def test_a_picture_taken_before_a_dialog_is_drawn_has_the_room_behind_it(fair):
    async with client(joining(fair.port)) as me:
        await host(fair, me, "bridges")
        await me.press("m")
        await me.shows("Rename the room", "Me's room")
        me.app.screen.refresh()
        assert "Me's room" in me.text


@pytest.mark.parametrize("role", ["player", "spectator", "projector"])
async def test_a_guests_lobby(fair, looks_like, size, role):
    launch = joining(fair.port, await fair.host(), "player" if role == "player" else "spectator")
    async with client(replace(launch, projector=role == "projector"), size=size) as me:
        await settle(fair, me)
        await looks_like(me, f"{role}-lobby")
