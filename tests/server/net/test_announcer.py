"""With a stand-in for zeroconf, so nothing is sent."""

import subprocess
import sys
import threading
from unittest import mock

import pytest

from kermis_protocol.address import Address
from kermis_server.net import announcer
from kermis_server.net.announcer import announcing
from tests.support.waiting import until

EVERYWHERE = Address("0.0.0.0")


@pytest.fixture
def zeroconf(monkeypatch):
    stand_in = mock.Mock(hosts=["192.0.2.1"])
    monkeypatch.setitem(sys.modules, "zeroconf", stand_in)
    monkeypatch.setattr(announcer, "reachable_hosts", lambda bound: stand_in.hosts)
    monkeypatch.setattr(announcer, "_GOODBYE_SECONDS", 30)
    return stand_in


@pytest.mark.parametrize(("host", "is_wanted"), [("127.0.0.1", True), ("::1", True), ("0.0.0.0", False)])
async def test_on_the_loopback_or_when_told_not_to_a_server_announces_nothing(zeroconf, host, is_wanted):
    with mock.patch("threading.Thread") as thread:
        async with announcing(Address(host), "run", is_wanted=is_wanted):
            assert not thread.called


@pytest.mark.parametrize("library", ["zeroconf", "chardet"])
def test_a_large_library_is_not_loaded_until_it_is_needed(library):
    script = f"import sys, kermis_server.cli.run, kermis_client.cli; sys.exit('{library}' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


async def test_the_server_does_not_wait_for_its_announcement_and_withdraws_it_at_the_end(zeroconf):
    responder, may_finish = zeroconf.Zeroconf.return_value, threading.Event()
    responder.register_service.side_effect = lambda *_, **__: may_finish.wait()
    async with announcing(EVERYWHERE, "run", is_wanted=True):
        await until(lambda: responder.register_service.called)
        may_finish.set()
    responder.close.assert_called_once()


async def test_a_server_that_moves_to_another_network_is_announced_there(zeroconf, monkeypatch):
    monkeypatch.setattr(announcer, "_RECHECK_SECONDS", 0.01)
    async with announcing(EVERYWHERE, "run", is_wanted=True):
        await until(lambda: zeroconf.Zeroconf.called)
        zeroconf.hosts = ["192.0.2.2"]
        await until(lambda: mock.call(["192.0.2.2"]) in zeroconf.Zeroconf.call_args_list)


async def test_a_failure_to_announce_is_one_line_in_the_log(zeroconf, caplog):
    zeroconf.Zeroconf.side_effect = OSError("Address already in use")
    async with announcing(EVERYWHERE, "run", is_wanted=True):
        await until(lambda: "(Address already in use), so friends must type the address" in caplog.text)
