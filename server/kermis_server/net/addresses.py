"""Where others can reach the server."""

import asyncio
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import ifaddr

from kermis_protocol.address import Address

_RECHECK_SECONDS = 3.0
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd"),
    *("virbr", "vmnet", "vbox", "bridge"),
    *("tun", "utun", "tap", "wg", "wireguard", "tailscale", "zt", "zerotier", "ppp", "ipsec"),
)
_RESERVED_FOR_EXAMPLES = {4: (socket.AF_INET, "203.0.113.1"), 6: (socket.AF_INET6, "2001:db8::1")}


class Addresses:
    """A laptop changes network. Listing its adapters can take longer than a match may wait, so a thread does it."""

    def __init__(self) -> None:
        self.current: list[Address] = []
        """The likeliest first."""

    @contextmanager
    def following(self, bound: Address) -> Iterator[None]:
        self._look_up(bound)
        watch = asyncio.create_task(self._keep_current(bound))
        try:
            yield
        finally:
            watch.cancel()

    async def _keep_current(self, bound: Address) -> None:
        while _is_everywhere(bound.host):
            await asyncio.sleep(_RECHECK_SECONDS)
            await asyncio.to_thread(self._look_up, bound)

    def _look_up(self, bound: Address) -> None:
        self.current = [bound._replace(host=host) for host in reachable_hosts(bound.host)]


def reachable_hosts(bound: str) -> list[str]:
    """The addresses to give to friends, the likeliest first. Only the loopback if the machine is on no network.

    The default route usually leads to the router that the phones are on too, unless a VPN has taken it.
    """
    if not _is_everywhere(bound):
        return [bound]
    version = ipaddress.ip_address(bound).version
    routed, found = _host_of_default_route(version), []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS) or "Virtual" in adapter.nice_name
            for entry in adapter.ips:
                own = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
                if own.version == version and not (own.is_loopback or own.is_link_local):
                    found.append((is_virtual, str(own) != routed, not own.is_private, str(own)))
    return [host for *_, host in sorted(found)] or ["127.0.0.1" if version == 4 else "::1"]


def _is_everywhere(bound: str) -> bool:
    return ipaddress.ip_address(bound.partition("%")[0]).is_unspecified


def _host_of_default_route(version: int) -> str | None:
    """Connecting a UDP socket sends nothing: it only makes the system choose a route."""
    family, far_away = _RESERVED_FOR_EXAMPLES[version]
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((far_away, 9))
        return str(probe.getsockname()[0])
    return None
