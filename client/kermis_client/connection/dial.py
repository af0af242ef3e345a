"""Reaching a server, with one sentence for each way in which that fails."""

import asyncio
import errno
import socket
import ssl
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING

from websockets.exceptions import ConnectionClosed, WebSocketException

from kermis_client.connection.greeting import Admission, greet
from kermis_client.connection.http import NoAnswer, get
from kermis_client.connection.keyring import Keyring
from kermis_client.local_network import with_permission_advice
from kermis_protocol import replay
from kermis_protocol.address import Address
from kermis_protocol.codec import Unreadable
from kermis_protocol.errors import Refusal
from kermis_protocol.requests import Hello

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection, connect

UNREACHABLE = "unreachable"
BAD_SERVER = "bad_server"
_TIMEOUT_SECONDS = 6
_TIMING_MS = 2000


async def dial(
    address: Address, hello: Hello, keyring: Keyring, trust: Path | None
) -> tuple["ClientConnection", Admission]:
    """Raises `Refusal`: the server's own, or one with the code `unreachable`, `bad_server` or `forwarded`."""
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            websocket = await _open(address, trust)
            try:
                return websocket, await greet(websocket, hello, keyring)
            except BaseException:
                websocket.transport.abort()
                raise
    except (OSError, WebSocketException, Unreadable, EOFError) as error:
        raise _why_not(error, address) from error


async def time_round_trips(address: Address, trust: Path | None, count: int) -> list[float]:
    """In milliseconds. It says no hello, so it needs no password and leaves no identity. Raises `Refusal`."""
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS), _open(address, trust) as websocket:
            trips_ms: list[float] = []
            while len(trips_ms) < count and sum(trips_ms) < _TIMING_MS:
                trips_ms.append(1000 * await (await websocket.ping()))
            return trips_ms
    except (OSError, WebSocketException, EOFError) as error:
        raise _why_not(error, address) from error


def _open(address: Address, trust: Path | None) -> "connect":
    from kermis_client.connection.direct_socket import DirectSocket

    return DirectSocket(address.url, _tls_context(address, trust))


async def download(address: Address, path: str, token: str, trust: Path | None) -> bytes:
    """Raises `Refusal`."""
    tls = _tls_context(address, trust)
    try:
        reply = await get(address, path, tls=tls, seconds=_TIMEOUT_SECONDS, most_bytes=replay.MAX_BYTES, token=token)
    except NoAnswer as reason:
        raise Refusal(UNREACHABLE, f"Cannot download from {address}: {reason}.") from reason
    if reply.status != HTTPStatus.OK:
        raise Refusal(BAD_SERVER, reply.body[:200].decode(errors="replace") or f"The server said {reply.status}.")
    return reply.body


def _tls_context(address: Address, trust: Path | None) -> ssl.SSLContext | None:
    if not address.tls:
        return None
    if trust is None:
        return ssl.create_default_context()
    # A home-made certificate seldom names the address of the day, so the file alone says who is trusted.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    try:
        context.load_verify_locations(trust)
    except OSError as error:
        raise Refusal(BAD_SERVER, f"{trust} is not a readable certificate in PEM format.") from error
    return context


def _why_not(error: Exception, address: Address) -> Refusal:
    match error:
        case ssl.SSLCertVerificationError():
            return Refusal(BAD_SERVER, f"{address} has a certificate that is not trusted: add --trust with its file.")
        case ssl.SSLError():
            return Refusal(UNREACHABLE, f"{address} does not speak TLS: try it without wss://.")
        case socket.gaierror():
            return Refusal(UNREACHABLE, f"No machine called '{address.host}' was found: check the address.")
        case TimeoutError():
            return Refusal(UNREACHABLE, f"{address} does not answer: check the address, the Wi-Fi and its firewall.")
        case ConnectionClosed() | ConnectionResetError():
            return Refusal(UNREACHABLE, f"{address} hung up: it may be stopping, or {_other_scheme(address)}.")
        case OSError() if f"[Errno {errno.EHOSTUNREACH}]" in str(error):  # asyncio joins several errors as text
            return Refusal(UNREACHABLE, with_permission_advice(f"{address} cannot be reached: check the address."))
        case OSError():
            return Refusal(UNREACHABLE, f"No server is running at {address}: check the address with your host.")
    return Refusal(UNREACHABLE, f"What answers at {address} is not a Kermis server, or {_other_scheme(address)}.")


def _other_scheme(address: Address) -> str:
    return "it does not use wss://" if address.tls else "it needs wss:// before the address"
