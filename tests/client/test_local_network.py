"""A terminal that macOS keeps off the LAN, with a stand-in for that system."""

import asyncio
import errno
from types import SimpleNamespace

import pytest

from kermis_client.connection import Connection
from kermis_client.discovery import search
from kermis_client.discovery.browser import Announcement
from kermis_client.discovery.lookout import Lookout, Sighting
from kermis_client.doctor import network
from kermis_protocol.address import Address
from kermis_protocol.errors import Refusal
from tests.support.pilot import client

SETTING = "Privacy & Security > Local Network"
NO_ROUTE = OSError(errno.EHOSTUNREACH, "No route to host")
HERE = Address("127.0.0.1")


@pytest.fixture(params=["darwin", "linux"])
def is_macos(request, monkeypatch):
    monkeypatch.setattr("kermis_client.local_network.sys", SimpleNamespace(platform=request.param))
    return request.param == "darwin"


@pytest.mark.parametrize("error", [NO_ROUTE, OSError(f"Multiple exceptions: {NO_ROUTE}, {NO_ROUTE}")])
async def test_with_no_route_the_client_and_the_doctor_name_the_setting_on_macos(is_macos, monkeypatch, error):
    async def refuse(*_, **__):
        raise error

    monkeypatch.setattr(asyncio.get_running_loop(), "create_connection", refuse)
    with pytest.raises(Refusal, match="cannot be reached") as refusal:
        await Connection(HERE, "Ann").open()
    assert (SETTING in refusal.value.message) == is_macos
    assert (SETTING in (await network.check_link(HERE, None)).fact) == is_macos


async def test_when_no_server_is_heard_or_answers_the_doctor_names_the_setting_on_macos(is_macos):
    silent = Sighting(Announcement("1", "attic", (HERE,)), None)
    assert (SETTING in network.check_discovery([], "").advice) == is_macos
    assert (SETTING in (await network.check_sighting(silent, None)).advice) == is_macos


async def test_an_empty_search_and_an_empty_list_name_the_setting_on_macos(is_macos, monkeypatch):
    async def hear_nothing(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr("kermis_client.discovery.browser.is_turned_off", lambda: False)
    monkeypatch.setattr(Lookout, "watch", hear_nothing)
    monkeypatch.setattr(search, "SEARCH_SECONDS", 0)
    with pytest.raises(Refusal, match="No server was found") as refusal:
        await search.find_only_server(Lookout(), "kermis join")
    assert (SETTING in refusal.value.message) == is_macos
    async with client() as me:
        await me.shows("High scores")
        await me.press("enter")
        await me.shows("Looking on this network")
        assert (SETTING in " ".join(me.text.split())) == is_macos
