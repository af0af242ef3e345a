"""Hearing servers announce themselves by mDNS. All use of zeroconf is here."""

import asyncio
import importlib
import ipaddress
import os
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from kermis_protocol.address import Address
from kermis_protocol.errors import Refusal
from kermis_protocol.poster import SERVICE
from kermis_protocol.text import clean_text

NO_DISCOVERY = "no_discovery"
_RESOLVE_MS = 3000
_MOST_RESOLVING = 64
_MOST_ADDRESSES = 8
_LONGEST_NAME = 40


class Announcement(NamedTuple):
    run: str
    name: str
    addresses: tuple[Address, ...]
    """The likeliest first."""


def read_announcement(hosts: Sequence[str], port: int, text: Mapping[bytes, bytes | None]) -> Announcement | None:
    """Anyone may announce anything, so an address that leads to this machine's private services is left out."""
    run, name, tls, best = (
        clean_text((text.get(key) or b"").decode(errors="replace")) for key in (b"run", b"name", b"tls", b"best")
    )
    usable = sorted(filter(_is_elsewhere, hosts), key=lambda host: (host != best, ":" in host, host))
    addresses = tuple(Address(host, port, tls == "1") for host in usable[:_MOST_ADDRESSES])
    return Announcement(run, name[:_LONGEST_NAME] or usable[0], addresses) if run and port and usable else None


def is_turned_off() -> bool:
    return os.environ.get("KERMIS_DISCOVERY", "").strip().lower() in ("0", "false", "f", "no", "n", "off")


def own_hosts() -> list[str]:
    """This machine's addresses on its networks."""
    import ifaddr  # late, like zeroconf: the menu is painted first

    entries = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
    hosts = (entry if isinstance(entry, str) else entry[0] for entry in entries)
    return sorted(host for host in hosts if _is_elsewhere(host))


@asynccontextmanager
async def browsing(
    hosts: Sequence[str], announced: Callable[[str, Announcement], None], withdrawn: Callable[[str], None]
) -> AsyncIterator[None]:
    """Listens on `hosts`, and tells of each service by its name. Raises `Refusal` if it cannot."""
    if not hosts:
        raise Refusal(NO_DISCOVERY, "This machine is on no network.")
    try:
        await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # or a key would wait for it
    except ImportError as error:
        raise Refusal(NO_DISCOVERY, "Servers cannot be found without the zeroconf package.") from error
    from zeroconf import DNSQuestionType, Error, IPVersion, ServiceStateChange, Zeroconf
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    resolving: dict[str, asyncio.Task[None]] = {}
    # An answer by unicast would reach only one of the programs that share this machine's mDNS port.
    to_all = DNSQuestionType.QM

    async def resolve(zeroconf: Zeroconf, name: str) -> None:
        try:
            service = AsyncServiceInfo(SERVICE, name)
            await service.async_request(zeroconf, _RESOLVE_MS, to_all)
            if announcement := read_announcement(service.parsed_addresses(), service.port or 0, service.properties):
                announced(name, announcement)
        except Error:
            withdrawn(name)

    def hear(zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        if state_change is ServiceStateChange.Removed:
            withdrawn(name)
        elif name not in resolving and len(resolving) < _MOST_RESOLVING:
            resolving[name] = asyncio.create_task(resolve(zeroconf, name))
            # Not in the task itself: Textual's tasks start eagerly, so one may be over before it is stored.
            resolving[name].add_done_callback(lambda _: resolving.pop(name))

    async with AsyncExitStack() as stack:
        try:
            ipv4 = [host for host in hosts if ":" not in host]
            mdns = AsyncZeroconf(ipv4) if ipv4 else AsyncZeroconf(ip_version=IPVersion.V6Only)
        except (OSError, RuntimeError, Error) as error:
            raise Refusal(NO_DISCOVERY, f"Cannot listen for servers on UDP port 5353 ({error}).") from error
        stack.push_async_callback(mdns.async_close)
        browser = AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[hear], question_type=to_all)
        stack.push_async_callback(browser.async_cancel)
        try:
            yield
        finally:
            for task in resolving.values():
                task.cancel()


def _is_elsewhere(host: str) -> bool:
    address = ipaddress.ip_address(host)
    address = getattr(address, "ipv4_mapped", None) or address
    return not (address.is_loopback or address.is_unspecified or address.is_multicast or address.is_link_local)
