"""From what a route has found to a response: HEAD, validators and ranges."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_ONE_RANGE = re.compile(r"bytes=(\d{0,18})-(\d{0,18})", re.ASCII | re.IGNORECASE)
_REFUSED = re.compile(r"q=0\.?0*")


class Resource(NamedTuple):
    body: bytes
    content_type: str
    cache_control: str = "no-store"
    version: str | None = None
    """Equal only for equal bodies. With it, a client can ask whether its copy still holds, or for a part."""
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = {}


def text(status: HTTPStatus, message: str) -> Resource:
    return Resource(f"{message}\n".encode(), "text/plain; charset=utf-8", status=status)


def response_to(request: Request, resource: Resource, extra_headers: dict[str, str]) -> Response:
    status, body = resource.status, resource.body
    headers = {"Content-Type": resource.content_type, "Cache-Control": resource.cache_control}
    if resource.version:
        etag = f'"{resource.version}"'
        headers |= {"ETag": etag, "Accept-Ranges": "bytes"}
        if _has_copy(request, etag):
            status = HTTPStatus.NOT_MODIFIED
        elif (part := _wanted_part(request, etag, len(body))) is not None:
            status = HTTPStatus.PARTIAL_CONTENT if part else HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
            headers["Content-Range"] = f"bytes {f'{part.start}-{part.stop - 1}' if part else '*'}/{len(body)}"
            body = body[part.start : part.stop]
    if status in (HTTPStatus.NOT_MODIFIED, HTTPStatus.NO_CONTENT):
        body = b""
        del headers["Content-Type"]
    else:
        headers["Content-Length"] = str(len(body))
    headers |= {"Connection": "close", "X-Content-Type-Options": "nosniff", **resource.headers, **extra_headers}
    return Response(status, status.phrase, Headers(headers), b"" if request.method == "HEAD" else body)


def header(request: Request, name: str) -> str:
    """Empty if it is not there, and joined if it is there several times."""
    return ", ".join(request.headers.get_all(name))


def accepts_gzip(request: Request) -> bool:
    """As in `gzip, deflate` or `*;q=0.5`, but not `gzip;q=0, *`."""
    offers = (offer.partition(";") for offer in header(request, "Accept-Encoding").lower().replace(" ", "").split(","))
    is_accepted = {coding: not _REFUSED.fullmatch(weight) for coding, _, weight in offers}
    return is_accepted.get("gzip", is_accepted.get("*", False))


def _has_copy(request: Request, etag: str) -> bool:
    return any(tag.strip().removeprefix("W/") in (etag, "*") for tag in header(request, "If-None-Match").split(","))


def _wanted_part(request: Request, etag: str, size: int) -> range | None:
    """Of `bytes=0-99`, `bytes=100-` or `bytes=-100`; empty if that lies outside the body.

    None for the whole body, which also answers several ranges and one that makes no sense.
    """
    found = _ONE_RANGE.fullmatch(header(request, "Range"))
    if not found or request.method != "GET" or header(request, "If-Range") not in ("", etag):
        return None
    first, last = found.groups()
    if not first:
        return range(max(0, size - int(last)), size) if last else None
    if last and int(last) < int(first):
        return None
    return range(int(first), min(size, int(last) + 1) if last else size)
