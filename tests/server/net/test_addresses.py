from types import SimpleNamespace

import pytest

from kermis_protocol.address import Address
from kermis_server.net.addresses import Addresses, reachable_hosts
from tests.support.waiting import until


def adapter(name, *addresses):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address) for address in addresses])


@pytest.fixture
def machine(monkeypatch):
    machine = SimpleNamespace(adapters=[adapter("lo", "127.0.0.1")], routed=None)
    monkeypatch.setattr("ifaddr.get_adapters", lambda: list(machine.adapters))
    monkeypatch.setattr("kermis_server.net.addresses._host_of_default_route", lambda version: machine.routed)
    return machine


def test_friends_get_the_lans_address_before_dockers_and_never_the_loopback(machine):
    machine.adapters += [adapter("docker0", "172.17.0.1"), adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20")]
    assert reachable_hosts("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert reachable_hosts("127.0.0.1") == ["127.0.0.1"]
    del machine.adapters[1:]
    assert reachable_hosts("0.0.0.0") == ["127.0.0.1"]


def test_the_default_route_comes_first_unless_a_vpn_has_it(machine):
    machine.adapters += [adapter("eth0", "10.0.0.2"), adapter("wlan0", "192.168.1.20"), adapter("tun0", "10.8.0.6")]
    machine.routed = "192.168.1.20"
    assert reachable_hosts("0.0.0.0") == ["192.168.1.20", "10.0.0.2", "10.8.0.6"]
    machine.routed = "10.8.0.6"
    assert reachable_hosts("0.0.0.0")[-1] == "10.8.0.6"


async def test_the_addresses_follow_a_laptop_to_another_network(machine, monkeypatch):
    monkeypatch.setattr("kermis_server.net.addresses._RECHECK_SECONDS", 0.01)
    with (addresses := Addresses()).following(Address("0.0.0.0", 7373, tls=True)):
        assert [address.http_url for address in addresses.current] == ["https://127.0.0.1:7373"]
        machine.adapters.append(adapter("wlan0", "192.168.1.20"))
        await until(lambda: addresses.current == [Address("192.168.1.20", 7373, tls=True)])


async def test_the_status_says_where_browsers_reach_the_server(fair):
    status = await (await fair.guest("Ann")).fetch("status", "status")
    assert status["addresses"] == [f"http://127.0.0.1:{fair.port}"]
