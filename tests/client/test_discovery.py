"""Real servers on the loopback, with a stand-in for mDNS."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import pytest

from kermis_client.discovery import asking, browser, lookout, search
from kermis_client.discovery.browser import Announcement, read_announcement
from kermis_client.discovery.lookout import Lookout
from kermis_protocol.address import Address
from kermis_protocol.errors import Refusal
from kermis_server.rooms.labels import CODE_ALPHABET
from tests.support.pilot import client
from tests.support.waiting import until


def address_of(fair):
    return Address("127.0.0.1", fair.port)


class Air:
    def __init__(self):
        self.announcements = {}
        self.listeners = []

    def announce(self, fair, name="attic"):
        self.announcements[name] = Announcement(fair.server.connections.run, name, (address_of(fair),))
        for announced, _ in self.listeners:
            announced(name, self.announcements[name])

    def withdraw(self, name="attic"):
        del self.announcements[name]
        for _, withdrawn in self.listeners:
            withdrawn(name)

    @asynccontextmanager
    async def browsing(self, hosts, announced, withdrawn):
        self.listeners.append((announced, withdrawn))
        try:
            for name, announcement in self.announcements.items():
                announced(name, announcement)
            yield
        finally:
            self.listeners.remove((announced, withdrawn))


@pytest.fixture(autouse=True)
def air(monkeypatch):
    air = Air()
    monkeypatch.setattr(browser, "browsing", air.browsing)
    monkeypatch.setattr(browser, "is_turned_off", lambda: False)
    monkeypatch.setattr(lookout, "_POLL_SECONDS", 0.1)
    monkeypatch.setattr(asking, "ANSWER_SECONDS", 30)

    async def until_all_have_answered(lookout):
        watching = asyncio.create_task(lookout.watch(lambda: None))
        try:
            await until(lambda: len(lookout.sightings) == len(air.announcements))
            yield
        finally:
            watching.cancel()

    async def is_a_machine(name):
        return name == "pc39"

    air.real_changes = search._changes
    monkeypatch.setattr(search, "_changes", until_all_have_answered)
    monkeypatch.setattr(search, "_is_a_machine", is_a_machine)
    return air


def locate(word):
    return search.locate(Lookout(), word, "kermis join")


async def test_the_menu_shows_a_room_as_it_opens_and_one_key_enters_it(fair, air):
    async with client() as me:
        await until(lambda: air.listeners)
        air.announce(fair)
        await me.shows("J  Join", "attic  no rooms yet")
        ann = await fair.host("a[/]b")
        await me.shows("a[/]b's room")
        await me.press("j")
        await until(lambda: me.state.room and me.state.room.code == ann.room["code"])
        await until(lambda: not air.listeners)


async def test_a_withdrawn_server_leaves_the_menu(fair, air):
    air.announce(fair)
    async with client() as me:
        await me.shows("J  Join")
        air.withdraw()
        await me.hides("Join")


async def test_watch_lists_each_servers_rooms_and_enter_watches_the_first(fair, air):
    ann = await fair.host()
    air.announce(fair)
    async with client() as me:
        await me.shows("J  Join")
        await me.press("down", "enter")
        await me.shows("On this network now", f"{ann.room['code']}  Ann's room", " ms")
        await me.press("enter")
        await until(lambda: me.state.room)
        assert not me.state.is_seated


async def test_when_discovery_cannot_run_the_list_says_what_to_type(monkeypatch):
    def refuse(*_):
        raise Refusal(browser.NO_DISCOVERY, "This machine is on no network.")

    monkeypatch.setattr(browser, "browsing", refuse)
    async with client() as me:
        await me.shows("High scores")
        await me.press("enter")
        await me.shows("on no network. To join, press A")


async def test_a_code_finds_its_server_even_for_an_unlisted_room(open_fair, air):
    attic, cellar = await open_fair(), await open_fair()
    air.announce(attic)
    air.announce(cellar, "cellar")
    code = (await cellar.host(unlisted=True)).room["code"]
    assert await locate(code.lower()) == (address_of(cellar), code)


async def test_a_code_that_is_no_rooms_may_be_a_machines_name(fair, air):
    air.announce(fair)
    assert await locate("pc39") == (Address("pc39"), None)
    with pytest.raises(Refusal, match=r"has a room PC34\. .*kermis join ADDRESS CODE"):
        await locate("pc34")


async def test_a_code_leads_to_the_only_server_with_a_password(open_fair, air):
    air.announce(fair := await open_fair(password="secret"))
    assert await locate("KQ7M") == (address_of(fair), "KQ7M")


async def test_without_an_address_the_only_server_is_used_and_else_the_player_hears_what_to_type(open_fair, air):
    with pytest.raises(Refusal, match=r"No server was found.*kermis join ADDRESS"):
        await locate(None)
    air.announce(attic := await open_fair())
    assert await locate(None) == (address_of(attic), None)
    air.announce(cellar := await open_fair(), "cellar")
    with pytest.raises(Refusal, match=f"2 servers.*kermis join {address_of(cellar)}"):
        await locate(None)


@pytest.mark.parametrize(("seconds", "has_room"), [(0.01, False), (60, True)])
async def test_a_search_ends_when_it_finds_the_room_or_its_time_is_up(fair, air, monkeypatch, seconds, has_room):
    monkeypatch.setattr(search, "_changes", air.real_changes)
    monkeypatch.setattr(search, "SEARCH_SECONDS", seconds)
    if has_room:
        air.announce(fair)
        assert (await locate((await fair.host()).room["code"]))[0] == address_of(fair)
    else:
        assert await search.survey(Lookout()) == []
    assert not air.listeners


def test_every_code_looks_like_one_and_most_names_do_not():
    assert all(search.is_code(letter * 4) for letter in CODE_ALPHABET + CODE_ALPHABET.lower())
    assert not any(map(search.is_code, ["mars", "kq7m:7373", "kq7m.", "ws://kq7m"]))


async def test_an_address_that_is_closed_or_leads_to_another_server_is_passed_over(open_fair):
    wanted, other = await open_fair(), await open_fair()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        addresses = [Address(*deaf.getsockname()), address_of(other), address_of(wanted)]
        assert (await asking.best_answer(addresses, wanted.server.connections.run)).address == address_of(wanted)


def test_an_announcement_is_cleaned_and_never_leads_to_the_loopback():
    text = {b"run": b"1", b"name": b"at\x1b\xe2\x80\xaetic", b"best": b"192.0.2.9", b"tls": None}
    heard = read_announcement(["192.0.2.1", "127.0.0.1", "::ffff:127.0.0.1", "192.0.2.9"], 7373, text)
    assert heard == Announcement("1", "attic", (Address("192.0.2.9"), Address("192.0.2.1")))
    assert read_announcement(["127.0.0.1"], 7373, text) is None


ROOM = {"code": "KQ7M", "game": "pig", "phase": "lobby", "title": "a\x1b\u202eb", "newer": 1}


@pytest.mark.parametrize(
    ("body", "titles"),
    [(json.dumps({"protocol": 1, "run": "1", "rooms": [ROOM]}), ["ab"]), ("[" * 9999, None), ("<html>", None)],
    ids=["escapes", "nesting", "not JSON"],
)
async def test_a_strangers_poster_is_cleaned_or_ignored(body, titles):
    async def reply(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(f"HTTP/1.1 200 OK\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        writer.close()

    async with await asyncio.start_server(reply, "127.0.0.1", 0) as server:
        answer = await asking.read_poster(Address(*server.sockets[0].getsockname()))
    assert (answer and [room.title for room in answer.poster.rooms]) == titles
