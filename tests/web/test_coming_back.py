"""Whatever happens to the phone, the page or the link, the seat stays the guest's."""

import re
import shutil

import pytest
from playwright.async_api import expect

from kermis_protocol import requests
from kermis_server.net.http import web_client
from tests.support.proxy import Proxy
from tests.support.waiting import until
from tests.web.browser import MOUSE, eventually
from tests.web.playing import SETTINGS, score_in_bridges, score_in_lights

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("Blocked", "SecurityError") }});
}"""
FILL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError') }"
DROPS_THE_SILENT = pytest.mark.parametrize("fair", [{"silence_seconds": 20}], indirect=True, ids=["real patience"])
_SECONDS_A_SKIP = 10


async def guest_behind(proxy, venue, host):
    guest = await venue.device(port=proxy.port)
    await guest.page.clock.install()
    await guest.join(host.code, "Bea")
    await host.until(lambda: host.member("Bea"))
    return guest


async def doze(guest, proxy, fair, host, seconds):
    """The page stands still and its link dies without a word. On waking, it gets two seconds of its own clock."""
    await guest.set_hidden(True)
    await guest.page.clock.pause_at(await guest.page.evaluate("Date.now() / 1000") + seconds)
    proxy.is_frozen = True
    for _ in range(seconds // _SECONDS_A_SKIP):
        fair.clock.skip(_SECONDS_A_SKIP)
        for _ in range(2):  # time for the host's link to answer its ping
            await host.request(requests.Sync(sent=0))
    await host.until(lambda: not host.member(guest.name).connected)
    proxy.is_frozen = False
    await guest.set_hidden(False)
    await guest.page.clock.run_for(2000)
    await host.until(lambda: host.member(guest.name).connected)
    await guest.page.clock.resume()


@DROPS_THE_SILENT
async def test_a_phone_that_dozes_for_two_minutes_in_a_lobby_is_back_without_a_tap(closed_venue, fair):
    ann = await closed_venue.host()
    async with Proxy(fair.port) as proxy:
        bea = await guest_behind(proxy, closed_venue, ann)
        seat = ann.seat_of(bea)
        await doze(bea, proxy, fair, ann, 120)
        await expect(bea.link_banner).to_be_hidden()
        await bea.press("Ready")
        await ann.until(lambda: ann.room.member(seat).ready)


@DROPS_THE_SILENT
async def test_a_phone_that_dozes_for_two_minutes_in_a_match_plays_on(closed_venue, fair):
    ann = await closed_venue.host("bridges", SETTINGS["bridges"], role="spectator")
    cat = await closed_venue.join(ann.code, "Cat")
    async with Proxy(fair.port) as proxy:
        bea = await guest_behind(proxy, closed_venue, ann)
        await ann.start()
        await bea.sees("River 1 of 2")
        await doze(bea, proxy, fair, ann, 120)
        await score_in_bridges(bea, ann)
        assert (ann.names, cat.room.phase) == (["Cat", "Bea"], "playing")


async def test_a_lost_link_shows_a_banner_and_mends_itself(venue):
    ann = await venue.host()
    async with Proxy(venue.port) as proxy:
        bea = await venue.guest(ann, port=proxy.port)
        proxy.is_down = True
        proxy.cut()
        await expect(bea.link_banner).to_be_visible()
        await bea.press("Ready")
        await expect(bea.notices).to_contain_text("There is no connection to the server at the moment.")
        await venue.join(ann.code, "Cat")
        proxy.is_down = False
        await expect(bea.link_banner).to_be_hidden()
        await bea.sees("Cat")


async def test_a_change_of_network_is_no_clash_with_ones_own_name(venue):
    """The old socket is still open at the server when the new one comes."""
    ann = await venue.host("lights", SETTINGS["lights"], role="spectator")
    bea = await venue.device()
    sockets = []

    def carry(socket):
        server, number = socket.connect_to_server(), len(sockets)
        socket.on_message(lambda frame: None if sockets[number] == "dead" else server.send(frame))
        server.on_message(lambda frame: None if sockets[number] == "dead" else socket.send(frame))
        socket.on_close(lambda *_: None)
        server.on_close(lambda *_: None)
        sockets.append("alive")

    await bea.page.route_web_socket(re.compile(""), carry)
    await bea.join(ann.code, "Bea")
    await ann.start()
    seat, sockets[0] = ann.seat_of(bea), "dead"
    await bea.page.evaluate("dispatchEvent(new Event('online'))")
    await until(lambda: len(sockets) > 1)
    await score_in_lights(bea, ann)
    assert (ann.names, ann.view.scores) == (["Bea"], {seat: 1})
    await expect(bea.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("script", ["", BLOCK_STORAGE, FILL_STORAGE], ids=["with storage", "blocked", "full"])
async def test_a_reload_keeps_the_seat(venue, script):
    ann = await venue.host()
    bea = await venue.guest(ann, script=script)
    seat = ann.seat_of(bea)
    for _ in range(2):
        await bea.page.reload()
        await bea.is_in(ann.code)
    await bea.press("Ready")
    await ann.until(lambda: ann.room.member(seat).ready)
    assert ann.names == ["Ann", "Bea"]


async def test_after_an_update_of_the_server_the_page_reloads_itself_once(closed_venue, fair, tmp_path, monkeypatch):
    ann = await closed_venue.host()
    bea = await closed_venue.guest(ann)
    seat, loads = ann.seat_of(bea), []
    bea.page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    updated = shutil.copytree(web_client._FOLDER, tmp_path / "static")
    with (updated / "app.js").open("a") as script:
        script.write("\nwindow.isUpdated = true;")
    monkeypatch.setattr(web_client, "_FOLDER", updated)

    async with bea.page.expect_event("load"):
        await fair.restart()
    await bea.is_in(ann.code)
    assert await bea.page.evaluate("window.isUpdated")

    await fair.stop()
    await expect(bea.page.locator(".link-banner p")).to_be_visible()
    await fair.start()
    await expect(bea.page.locator(".link-banner p")).to_be_hidden()
    await bea.press("Ready")
    await ann.until(lambda: ann.room.member(seat).ready)
    assert len(loads) == 1


async def test_two_tabs_offer_play_here_and_never_fight(venue):
    ann = await venue.host()
    first = await venue.guest(ann, hands=MOUSE)
    second, dials = await first.another_tab(), []
    for tab in (first, second):
        tab.page.on("websocket", lambda _, tab=tab: dials.append(tab))
    await second.open(ann.code)
    for playing, resting in ((second, first), (first, second)):
        await playing.is_in(ann.code)
        await expect(resting.button("Play here")).to_be_visible()
        await resting.set_hidden(False)
        await resting.page.evaluate("dispatchEvent(new Event('online'))")
        await playing.press("Ready")
        await ann.until(lambda playing=playing: ann.member("Bea").ready == (playing is second))
        assert dials[-1] is playing
        await resting.press("Play here")
    await ann.until(lambda: len(dials) >= 3)
    await second.is_in(ann.code)
    assert (dials, ann.names) == ([second, first, second], ["Ann", "Bea"])


async def test_the_host_gives_a_seat_back_in_mid_match_to_someone_who_lost_their_token(venue):
    ann = await venue.hosting_guest("lights", SETTINGS["lights"] | {"rounds": 9})
    referee = await venue.join(ann.code, "Referee", role="spectator")
    lost = await venue.join(ann.code, "Bea")
    await ann.sees("Bea")
    await ann.press("Start")
    await referee.until(lambda: referee.view)
    await lost.close()

    bea = await venue.device()
    await bea.open(ann.code)
    await bea.give_name("Bea")
    await bea.press("Join", re.compile("^I am .?Bea"), "Come in")
    await expect(bea.button("Bravo!")).to_be_visible()
    await ann.press("Menu")
    await ann.choose("People", re.compile("^Bea.*away"), "Give this seat to…", re.compile("^Bea again"))

    await expect(bea.button("Bravo!")).to_be_hidden()
    await bea.page.reload()

    async def has_pressed():
        await bea.page.touchscreen.tap(40, 500)
        return lost.state.player in referee.view.pressed

    await eventually(has_pressed)
    assert (referee.names, referee.room.spectators) == (["Ann", "Bea"], 1)


@pytest.mark.parametrize("fair", [{"countdown_seconds": 600}], indirect=True, ids=["a long countdown"])
async def test_the_countdown_is_the_servers_for_a_page_that_comes_late(closed_venue, fair):
    ann = await closed_venue.host("lights")
    bea = await closed_venue.guest(ann)
    await ann.request(requests.Start())
    await bea.page.goto("about:blank")
    fair.clock.skip(200)
    await bea.open(ann.code)

    async def agrees():
        shown = int(await bea.page.get_by_role("timer").inner_text())
        return shown <= 400 and abs(shown - ann.state.countdown_ms / 1000) <= 1

    assert await eventually(agrees)


async def test_a_phone_that_slept_through_a_change_of_game_wakes_in_the_new_one(venue):
    ann = await venue.host()
    async with Proxy(venue.port) as proxy:
        bea = await venue.guest(ann, port=proxy.port)
        await ann.start()
        await bea.sees("First to")
        proxy.is_down = True
        proxy.cut()
        await ann.request(requests.Stop())
        await ann.request(requests.Configure(game="lights", settings=SETTINGS["lights"]))
        await ann.start()
        proxy.is_down = False
        await bea.sees("Round 1 of 2")


async def test_play_here_keeps_trying_while_the_server_is_out_of_reach(venue):
    ann = await venue.host()
    async with Proxy(venue.port) as proxy:
        first = await venue.guest(ann, port=proxy.port)
        await (await first.another_tab()).open(ann.code)
        await expect(first.button("Play here")).to_be_visible()
        proxy.is_down = True
        await first.press("Play here")
        await expect(first.link_banner).to_be_visible()
        proxy.is_down = False
        await expect(first.link_banner).to_be_hidden()
        await first.press("Ready")
        await ann.until(lambda: ann.member("Bea").ready)


async def test_two_people_on_one_computer_keep_their_own_seats_in_their_own_tabs(venue):
    ann = await venue.host()
    dan = await venue.guest(ann, "Dan", hands=MOUSE)
    await dan.press("Menu", "Someone else plays")
    await expect(dan.field("Your name")).to_have_value("")
    await dan.give_name("Eve")
    await dan.press("Join")
    await ann.until(lambda: ann.member("Eve") and not ann.member("Dan").connected)
    eve, dan = dan, await dan.another_tab()
    await dan.open(ann.code)
    await dan.press("Menu", "Someone else plays")
    await dan.give_name("Dan")
    await dan.press("Join")
    await dan.is_in(ann.code)
    await eve.press("Play here")
    for name, tab in (("Dan", dan), ("Eve", eve)):
        await tab.page.reload()
        await tab.press("Ready")
        await ann.until(lambda name=name: ann.member(name).ready)
    assert [(member.name, member.connected) for member in ann.room.seated[1:]] == [("Dan", True), ("Eve", True)]


async def test_someone_in_a_lent_seat_can_scan_the_code_of_another_room(venue):
    ann, cat = await venue.host(), await venue.host(name="Cat")
    lost = await venue.join(ann.code, "Lost")
    await ann.until(lambda: ann.member("Lost"))
    await lost.close()
    bea = await venue.guest(ann, watch=True)
    [watcher] = (await ann.request(requests.ListSpectators())).spectators
    await ann.until(lambda: ann.state.may(requests.GiveSeat))
    await ann.request(requests.GiveSeat(seat=lost.state.player, player=watcher.player))
    await expect(bea.button("Ready")).to_be_visible()
    await bea.open(cat.code)
    await bea.press("Join")
    await bea.is_in(cat.code)
    assert ann.names == ["Ann", "Lost"]


async def test_another_server_at_the_same_address_costs_the_browser_neither_seat_nor_name(closed_venue, fair, tmp_path):
    ann = await closed_venue.host()
    bea = await closed_venue.guest(ann)
    seat, code, own_data = ann.seat_of(bea), ann.code, fair.data
    await fair.stop()
    fair.data = tmp_path / "another"
    await fair.start()
    await bea.sees("While you were away")
    await fair.stop()
    fair.data = own_data
    await fair.start()
    await bea.is_in(code)
    await bea.press("Ready")
    await ann.until(lambda: ann.room and ann.room.member(seat).ready)
