"""Web pages from elsewhere. Any page can make a browser call a LAN address, and `Origin` is what gives that away."""

from collections.abc import Collection

from websockets.http11 import Request

from kermis_server.net.http.responses import header

METHODS = "GET, HEAD, OPTIONS"
_PREFLIGHT_SECONDS = 600


def is_allowed(request: Request, allowed: Collection[str]) -> bool:
    return all(origin in allowed for origin in request.headers.get_all("Origin"))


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
