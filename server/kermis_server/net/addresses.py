"""Where others can reach the server."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Interface, IPv6Interface

import ifaddr

from kermis_protocol.address import Address

_RECHECK_SECONDS = 3.0
_VPN = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|gpd|cscotun|proton|feth)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|nordlynx|mullvad|warp|anyconnect|pangp|fortinet|juniper",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(r"^(docker|br-|veth|podman|cni|lx[cd]|virbr|vme?net|vbox|vnic|bridge)|virtual", re.IGNORECASE)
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

    The default route usually leads to the router that the phones are on too, whatever its adapter is called, unless a
    VPN has taken it.
    """
    if not _is_everywhere(bound):
        return [bound]
    version = ipaddress.ip_address(bound).version
    routed, found = _host_of_default_route(version), []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            for entry in adapter.ips:
                host = entry.ip if isinstance(entry.ip, str) else entry.ip[0]
                own = _interface(host, entry.network_prefix)
                if own.version == version and not (own.ip.is_loopback or own.ip.is_link_local):
                    found.append((_unlikeliness(adapter.nice_name, own, is_routed=str(own.ip) == routed), str(own.ip)))
    return [host for _, host in sorted(found)] or ["127.0.0.1" if version == 4 else "::1"]


def _interface(host: str, prefix: int) -> IPv4Interface | IPv6Interface:
    """Windows gives 255 for a prefix that it does not know. That becomes 0, which counts neither for nor against it."""
    is_possible = prefix in range(ipaddress.ip_address(host).max_prefixlen + 1)
    return ipaddress.ip_interface((host, prefix if is_possible else 0))


def _unlikeliness(adapter: str, own: IPv4Interface | IPv6Interface, *, is_routed: bool) -> tuple[int, ...]:
    """The weightiest doubt comes first. An adapter's name is its description on Windows."""
    has_no_neighbours = own.version == 4 and own.network.prefixlen >= 30  # as a tunnel, under any name
    is_vpn = has_no_neighbours or bool(_VPN.search(adapter))
    is_virtual = not is_routed and bool(_VIRTUAL.search(adapter))
    is_router = int(own.ip) == int(own.network.network_address) + 1  # as a machine is to its virtual machines
    return is_vpn or is_virtual, not is_routed, is_router, not own.ip.is_private, int(own.ip)


def _is_everywhere(bound: str) -> bool:
    return ipaddress.ip_address(bound.partition("%")[0]).is_unspecified


def _host_of_default_route(version: int) -> str | None:
    """Connecting a UDP socket sends nothing: it only makes the system choose a route."""
    family, far_away = _RESERVED_FOR_EXAMPLES[version]
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((far_away, 9))
        return str(probe.getsockname()[0])
    return None
