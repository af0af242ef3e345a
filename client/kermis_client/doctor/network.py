"""The checks of discovery and of the link to a server."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from kermis_client.connection.dial import time_round_trips
from kermis_client.discovery.asking import read_poster
from kermis_client.discovery.lookout import Sighting
from kermis_client.doctor.finding import Finding
from kermis_client.local_network import with_permission_advice
from kermis_protocol import PROTOCOL
from kermis_protocol.address import Address
from kermis_protocol.codec import protocol_mismatch
from kermis_protocol.errors import Refusal
from kermis_protocol.text import counted

_PINGS = 10
_SLOW_MS = 150
_TYPE_IT = "You can always type the address on your host's screen: kermis join ADDRESS"


def check_discovery(sightings: Sequence[Sighting], trouble: str) -> Finding:
    if trouble:
        return Finding("Discovery", "limited", trouble, _TYPE_IT)
    if not sightings:
        advice = "If one is running, join the same Wi-Fi, pause any VPN, and allow UDP port 5353 in both firewalls."
        advice = f"{with_permission_advice(advice)} {_TYPE_IT}"
        return Finding("Discovery", "limited", "No server was found on this network.", advice)
    names = ", ".join(sorted({sighting.announcement.name for sighting in sightings}))
    return Finding("Discovery", "ok", f"Found {counted(len(sightings), 'server')}, on {names}.")


async def check_sighting(sighting: Sighting, trust: Path | None) -> Finding:
    if sighting.answer:
        return await check_link(sighting.answer.address, trust)
    name, addresses = sighting.announcement.name, sighting.announcement.addresses
    fact = f"{name} is announced, but does not answer at {' or '.join(map(str, addresses))}."
    advice = f"Its host should allow TCP port {addresses[0].port} in the firewall."
    return Finding("Link", "failed", fact, with_permission_advice(advice))


async def check_link(address: Address, trust: Path | None) -> Finding:
    try:
        trips_ms = await time_round_trips(address, trust, _PINGS)
    except Refusal as refusal:
        advice = "Guest and school Wi-Fi often keep devices apart. A phone's hotspot does not."
        return Finding("Link", "failed", refusal.message, advice if "does not answer" in refusal.message else "")
    answer = await read_poster(address)
    if answer and answer.poster.protocol != PROTOCOL:
        return Finding("Link", "failed", protocol_mismatch(server=answer.poster.protocol, client=PROTOCOL))
    return judge_link(address, trips_ms)


def judge_link(address: Address, trips_ms: Sequence[float]) -> Finding:
    fact = f"{address} answers in {median(trips_ms):.1f} ms, and {max(trips_ms):.1f} at worst."
    if median(trips_ms) > _SLOW_MS:
        advice = "Quick games will lag. Move nearer to the router or use a cable, and pause downloads."
        return Finding("Link", "limited", fact, advice)
    return Finding("Link", "ok", fact)
