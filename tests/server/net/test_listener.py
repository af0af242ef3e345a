import asyncio
from types import SimpleNamespace

from kermis_server.config import Config
from kermis_server.net.listener import Listener, reachable_hosts
from tests.support.waiting import until


def adapter(name, *addresses):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address) for address in addresses])


def test_friends_get_the_lans_address_before_dockers_and_never_the_loopback(monkeypatch):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert reachable_hosts("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert reachable_hosts("127.0.0.1") == ["127.0.0.1"]
    del adapters[1:]
    assert reachable_hosts("0.0.0.0") == ["127.0.0.1"]


async def test_a_port_that_the_loop_has_closed_is_opened_again(monkeypatch):
    monkeypatch.setattr("kermis_server.net.listener._WATCH_SECONDS", 0.01)
    async with (listener := Listener(Config(host="127.0.0.1", port=0), asyncio.Protocol)) as address:
        listener.server.close()
        await until(lambda: listener.server.sockets)
        assert listener.server.sockets[0].getsockname() == address


def test_a_tilde_in_a_path_is_the_home_folder(tmp_path):
    assert Config(data="~/kermis").data == tmp_path / "home" / "kermis"
