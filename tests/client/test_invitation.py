"""The address and the QR code, as a camera reads them from the screen."""

from dataclasses import replace

import pytest

from kermis_client.invitation import Invitation
from kermis_protocol import requests
from kermis_protocol.address import Address
from kermis_protocol.games import SPECS
from tests.support.fair import begin
from tests.support.impostor import WELCOME, impostor
from tests.support.pilot import client, joining
from tests.support.waiting import until

WIFI, CABLE = Address("192.168.178.120"), Address("10.0.0.2")
SIZES = [(80, 24), (160, 48)]


@pytest.fixture
async def fair(open_fair):
    fair = await open_fair()
    fair.server.connections.addresses.current = [WIFI, CABLE]
    return fair


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.page._UNANSWERED_SECONDS", 0.01)
    monkeypatch.setattr("kermis_client.screens.room.page._ADDRESS_SECONDS", 0.05)


async def open_room(me, game="pig"):
    await me.shows("Open a new room")
    await me.app.visit.request(requests.CreateRoom(game=game))
    await me.shows(" options")
    return me.state.room.code


async def test_a_small_lobby_shows_the_address_and_on_a_key_the_whole_code(fair):
    async with client(joining(fair.port)) as me:
        code = await open_room(me)
        await me.shows(link := f"http://192.168.178.120:7373/#{code}")
        await me.click("Q  QR code")
        await me.scans_as(link)
        await me.shows(link, "same Wi-Fi", f"kermis join 192.168.178.120 {code}")
        await (await fair.guest("Bob")).do("join_room", code=code)
        await me.shows("Me, Bob")
        await me.press("q")
        await me.shows("Pig options")


@pytest.mark.parametrize("size", [(120, 30), (160, 48)], ids=str)
@pytest.mark.parametrize("game", SPECS)
async def test_a_roomy_lobby_needs_no_key(fair, game, size):
    async with client(joining(fair.port), size=size) as me:
        code = await open_room(me, game)
        await me.scans_as(WIFI.link(code))
        await me.shows(WIFI.link(code), "same Wi-Fi")


async def test_the_code_scans_where_colours_are_turned_off(fair, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with client(joining(fair.port), size=(160, 48)) as me:
        await me.scans_as(WIFI.link(await open_room(me)))


async def test_the_host_picks_another_address_and_all_of_the_screen_follows(fair):
    async with client(joining(fair.port), size=(160, 48)) as me:
        code = await open_room(me)
        await me.shows("other addresses")
        await me.press("q", "a")
        await me.scans_as(CABLE.link(code))
        await me.press("escape")
        await me.shows("Pig options")
        await me.scans_as(CABLE.link(code))
        await me.hides(WIFI.host)


async def test_the_code_follows_the_server_to_another_network(fair, impatient):
    async with client(joining(fair.port)) as me:
        code = await open_room(me)
        await me.click("Q  QR code")
        fair.server.connections.addresses.current = [hotspot := Address("2001:db8:1234:5678:9abc:def0:1234:5678")]
        await me.scans_as(hotspot.link(code))


async def test_a_playlists_table_has_the_code_and_the_start_of_a_match_puts_it_away(open_fair):
    fair = await open_fair(countdown_seconds=100)
    ann = await fair.host()
    await ann.do("set_playlist", acts=[{"game": "pig"}])
    async with client(joining(fair.port, ann)) as me:
        await me.click("Q  QR code")
        await me.scans_as(f"http://127.0.0.1:{fair.port}/#{ann.room['code']}")
        await ann.do("start")
        await me.hides("Invite your friends")


async def test_no_stray_key_hides_a_match_behind_the_code(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Q  QR code")
        await begin(ann)
        await me.hides("Pig options")
        await me.press("q")
        assert "Invite your friends" not in me.text


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("game", SPECS)
async def test_a_projector_invites_with_the_code(fair, game, size):
    ann = await fair.guest("Ann", revision=2)
    await ann.do("create_room", game=game)
    async with client(replace(joining(fair.port, ann, "spectator"), projector=True), size=size) as screen:
        await screen.scans_as(link := WIFI.link(ann.room["code"]))
        await screen.shows(link, "same Wi-Fi", "kermis join 192.168.178.120", "How to play")


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_projector_that_stands_by_leads_to_the_list_of_rooms(fair, size):
    async with client(replace(joining(fair.port, role="spectator"), projector=True), size=size) as screen:
        await screen.scans_as("http://192.168.178.120:7373/")


@pytest.mark.parametrize("game", ["pig", "cubes"])
async def test_a_host_who_is_left_waiting_is_told_what_to_check_until_somebody_comes(fair, impatient, game):
    async with client(joining(fair.port)) as me:
        code = await open_room(me, game)
        await me.shows("No players yet?", "same Wi-Fi", "Guest networks", "hotspot", "firewall", "port 7373 in.")
        await (bob := await fair.guest("Bob")).do("join_room", code=code)
        await me.hides("No players yet?")
        await bob.do("leave")
        await me.hides("Bob")
        assert "No players yet?" not in me.text


async def test_a_server_on_the_loopback_says_that_phones_cannot_reach_it(open_fair, impatient):
    async with client(joining((await open_fair()).port)) as me:
        await open_room(me)
        await me.shows("Phones cannot reach http://127.0.0.1", "leave out --host")
        await me.press("q")
        await me.shows("Phones cannot reach this server")


async def test_a_server_of_the_first_revision_gets_no_code(fair):
    ann = await fair.host()
    room = {key: value for key, value in ann.room.items() if key not in ("owner", "allowed", "editable")}
    async with (
        impostor(WELCOME | {"player": ann.player}, knows_revision=False) as fake,
        client(joining(fake.port), size=(160, 48)) as me,
    ):
        await until(lambda: me.app.visit.is_open)
        await fake.say(room)
        await me.shows("Pig options")
        await me.app.visit.ask_for_addresses()
        await me.press("q")
        assert not any(words in me.text for words in ("QR", "http", "Invite your"))


@pytest.mark.parametrize(
    ("dialled", "told", "offered"),
    [
        (WIFI, ["http://172.17.0.2:7373"], [WIFI, Address("172.17.0.2")]),
        (CABLE, [WIFI.http_url, CABLE.http_url], [CABLE, WIFI]),
        (Address("laptop"), [WIFI.http_url], [WIFI]),
        (Address("127.0.0.1"), ["javascript:x", "http://" + "a." * 2000 + "a", WIFI.http_url], [WIFI]),
        (WIFI, [], []),
    ],
)
def test_an_ip_address_that_has_worked_comes_before_what_the_server_believes(dialled, told, offered):
    (invitation := Invitation()).learn(told, dialled)
    assert invitation.addresses == offered
