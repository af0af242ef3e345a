"""A server's HTTP routes, asked with the care that a stranger's server calls for."""

import ssl
import time
from typing import NamedTuple

from kermis_protocol.address import Address


class NoAnswer(Exception):
    """The link failed, or what came back was not HTTP, or was too large. It says which, as part of a sentence."""


class Reply(NamedTuple):
    status: int
    body: bytes
    round_trip_ms: float


async def get(
    address: Address, path: str, *, tls: ssl.SSLContext | None, seconds: float, most_bytes: int, token: str = ""
) -> Reply:
    """Uses no proxy and follows no redirect. Without `tls`, any certificate will do. `seconds` is for each silence."""
    import httpx  # late: it takes a tenth of a second, which the first screen should not wait for

    times: dict[str, float] = {}

    async def note_time(event: str, details: object) -> None:
        times[event] = time.perf_counter()

    headers = {"Authorization": f"Bearer {token}"} if token else {}
    body = bytearray()
    try:
        async with (
            httpx.AsyncClient(verify=tls or False, trust_env=False, timeout=seconds, headers=headers) as client,
            client.stream("GET", address.http_url + path, extensions={"trace": note_time}) as response,
        ):
            async for piece in response.aiter_raw():  # raw, since a packed body could unpack to any size
                body += piece
                if len(body) > most_bytes:
                    raise NoAnswer("what it sent is too large")
    except httpx.TimeoutException as error:
        raise NoAnswer("it does not answer") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise NoAnswer("the connection failed") from error
    connecting = times["connection.connect_tcp.complete"] - times["connection.connect_tcp.started"]
    answering = times["http11.receive_response_headers.complete"] - times["http11.send_request_headers.started"]
    return Reply(response.status_code, bytes(body), 1000 * min(connecting, answering))
