from types import SimpleNamespace

from kermis_server.net.listener import reachable_hosts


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
