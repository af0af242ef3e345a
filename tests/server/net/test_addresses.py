from types import SimpleNamespace

import pytest

from kermis_protocol.address import Address
from kermis_server.net.addresses import Addresses, reachable_hosts
from tests.support.waiting import until


def adapter(name, *addresses, prefix=24):
    ips = [SimpleNamespace(ip=address, network_prefix=prefix) for address in addresses]
    return SimpleNamespace(nice_name=name, ips=ips)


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


@pytest.mark.parametrize("name", ["Hyper-V Virtual Ethernet Adapter #2", "br-lan", "bridge0"])
def test_the_default_route_comes_first_also_on_an_adapter_that_sounds_virtual(machine, name):
    machine.adapters += [adapter("Realtek USB GbE", "10.0.0.2"), adapter(name, "192.168.1.20")]
    machine.routed = "192.168.1.20"
    assert reachable_hosts("0.0.0.0") == ["192.168.1.20", "10.0.0.2"]


@pytest.mark.parametrize(
    "vpn",
    [
        adapter("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "10.8.0.6"),
        adapter("OpenVPN Data Channel Offload", "10.8.0.6"),
        adapter("nordlynx", "10.8.0.6", prefix=16),
        adapter("office", "10.8.0.6", prefix=32),
    ],
    ids=lambda vpn: vpn.nice_name,
)
def test_the_wi_fi_comes_before_a_vpn_that_has_the_default_route_and_before_virtual_machines(machine, vpn):
    machine.adapters += [vpn, adapter("mpqemubr0", "10.1.0.1"), adapter("Intel(R) Wi-Fi 6 AX201", "192.168.1.20")]
    machine.routed = "10.8.0.6"
    assert reachable_hosts("0.0.0.0") == ["192.168.1.20", "10.1.0.1", "10.8.0.6"]


@pytest.mark.parametrize("prefix", [255, 129, -1, None])
def test_an_adapter_with_an_impossible_prefix_still_gives_its_addresses(machine, prefix):
    machine.adapters += [
        adapter("eth0", "10.0.0.2"),
        adapter("wlan0", "192.168.1.20", ("fd00::2", 0, 0), prefix=prefix),
    ]
    machine.routed = "192.168.1.20"
    assert reachable_hosts("0.0.0.0") == ["192.168.1.20", "10.0.0.2"]
    assert reachable_hosts("::") == ["fd00::2"]


async def test_the_addresses_follow_a_laptop_to_another_network(machine, monkeypatch):
    monkeypatch.setattr("kermis_server.net.addresses._RECHECK_SECONDS", 0.01)
    with (addresses := Addresses()).following(Address("0.0.0.0", 7373, tls=True)):
        assert [address.http_url for address in addresses.current] == ["https://127.0.0.1:7373"]
        machine.adapters.append(adapter("wlan0", "192.168.1.20"))
        await until(lambda: addresses.current == [Address("192.168.1.20", 7373, tls=True)])


async def test_the_status_says_where_browsers_reach_the_server(fair):
    status = await (await fair.guest("Ann")).fetch("status", "status")
    assert status["addresses"] == [f"http://127.0.0.1:{fair.port}"]
