"""Announcing the server on the LAN by mDNS, from a thread, so that neither the start nor a game waits for it."""

import asyncio
import logging
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager

from kermis_protocol.address import Address
from kermis_protocol.poster import SERVICE
from kermis_protocol.text import clean_text
from kermis_server.net.addresses import reachable_hosts

_RECHECK_SECONDS = 5
_GOODBYE_SECONDS = 3
_LONGEST_NAME = 40
_log = logging.getLogger(__name__)


@asynccontextmanager
async def announcing(bound: Address, run: str, *, is_wanted: bool) -> AsyncIterator[None]:
    if not is_wanted or bound.is_loopback:
        yield
        return
    stopping = threading.Event()
    thread = threading.Thread(target=_keep_announced, args=[bound, run, stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        await asyncio.to_thread(thread.join, _GOODBYE_SECONDS)


def _keep_announced(bound: Address, run: str, stopping: threading.Event) -> None:
    """A laptop may get its Wi-Fi, or another one, after the server has started."""
    while not stopping.is_set():
        hosts = _lan_hosts(bound.host)
        try:
            with _announcement(bound, hosts, run):
                _wait_for_change(bound, hosts, stopping)
        except Exception as error:  # whatever is wrong with discovery, the games go on
            _log.warning("Not announced on the LAN (%s), so friends must type the address.", error)
            _wait_for_change(bound, hosts, stopping)


def _wait_for_change(bound: Address, hosts: list[str], stopping: threading.Event) -> None:
    while not stopping.wait(_RECHECK_SECONDS) and _lan_hosts(bound.host) == hosts:
        pass


@contextmanager
def _announcement(bound: Address, hosts: list[str], run: str) -> Iterator[None]:
    if not hosts:
        raise OSError("this machine is on no network")
    from zeroconf import IPVersion, ServiceInfo, Zeroconf

    logging.getLogger("zeroconf").setLevel(logging.ERROR)  # it warns with a traceback of each interface that is down
    name = clean_text(socket.gethostname().partition(".")[0])[:_LONGEST_NAME]
    service = ServiceInfo(
        SERVICE,
        f"kermis-{run}.{SERVICE}",
        port=bound.port,
        properties={"run": run, "name": name, "tls": str(int(bound.tls)), "best": hosts[0]},
        server=f"kermis-{run}.local.",  # not the machine's own name, which our goodbye would withdraw too
        parsed_addresses=hosts,
    )
    # IPv6 addresses are told over IPv4 too, since a client listens there if it can.
    responder = Zeroconf(ip_version=IPVersion.All) if ":" in bound.host else Zeroconf(hosts)
    with closing(responder):
        responder.register_service(service, cooperating_responders=True)  # a random name needs no second of probing
        _log.info("Announced on the LAN as %s: friends there just run kermis", name)
        yield


def _lan_hosts(bound: str) -> list[str]:
    return [host for host in reachable_hosts(bound) if not Address(host).is_loopback]
