"""Which web pages may connect. Any page can make a browser call a LAN address, and `Origin` gives that away.

That `Origin` matches `Host` is not enough, since a stranger can point their own name at the server.
"""

import ipaddress
import re
from contextlib import suppress

from websockets.http11 import Request

from kermis_server.config import Config
from kermis_server.net.http.responses import header

METHODS = "GET, HEAD, OPTIONS"
_PREFLIGHT_SECONDS = 600
_HOST = re.compile(r"(?P<name>[a-z0-9_.-]{1,254}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")


def is_allowed(request: Request, config: Config) -> bool:
    return all(
        origin in config.allow_origin or _is_own(origin, request, config)
        for origin in request.headers.get_all("Origin")
    )


def page_could_connect(request: Request, config: Config) -> bool:
    """Whether a page that was loaded from this request's `Host` would be let in. A proxy may have added TLS."""
    host = host_of(request)
    return _has_own_name(host, config) or any(
        f"{scheme}://{host}" in config.allow_origin for scheme in ("http", "https")
    )


def host_of(request: Request) -> str:
    """With its port. Empty unless it is well-formed, so that it is safe to repeat."""
    host = header(request, "Host").lower()
    return host if _HOST.fullmatch(host) else ""


def cors_headers(request: Request) -> dict[str, str]:
    """What lets the page of an allowed origin send its token, and read the answer."""
    if not (origin := header(request, "Origin")):
        return {}
    headers = {"Access-Control-Allow-Origin": origin}
    if request.method != "OPTIONS":
        return headers | {"Access-Control-Expose-Headers": "Accept-Ranges, Content-Range, ETag"}
    return headers | {
        "Access-Control-Allow-Methods": METHODS,
        "Access-Control-Allow-Headers": "Authorization, If-None-Match, If-Range, Range",
        "Access-Control-Allow-Private-Network": "true",
        "Access-Control-Max-Age": str(_PREFLIGHT_SECONDS),
    }


def _is_own(origin: str, request: Request, config: Config) -> bool:
    host = host_of(request)
    return origin == f"{'https' if config.tls_cert else 'http'}://{host}" and _has_own_name(host, config)


def _has_own_name(host: str, config: Config) -> bool:
    """One that nobody outside the LAN can point anywhere, or that the server's owner vouches for."""
    if not (found := _HOST.fullmatch(host)):
        return False
    name = found["name"].strip("[]").removesuffix(".")
    with suppress(ValueError):
        ipaddress.ip_address(name)
        return True
    return name == "localhost" or name.endswith(".local") or name in config.allow_host
