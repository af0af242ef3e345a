"""Answers the HTTP request that opens each connection: with a WebSocket, a route's resource, or a refusal."""

import asyncio
import logging
from collections.abc import Awaitable
from http import HTTPStatus

from websockets.http11 import Request

from kermis_server.config import Config
from kermis_server.metrics import Metrics
from kermis_server.net.http import origins
from kermis_server.net.http.responses import Resource, response_to, text
from kermis_server.net.http.routes import Routes
from kermis_server.net.link import Link

_VARY = {"Vary": "Origin, Authorization"}
_log = logging.getLogger(__name__)


class Site:
    def __init__(self, routes: Routes, config: Config, metrics: Metrics) -> None:
        self._routes = routes
        self._config = config
        self._metrics = metrics
        self._downloads: set[Link] = set()
        self._preparing: dict[Link, asyncio.Future[Resource]] = {}

    def answer(self, link: Link, request: Request) -> None:
        if not origins.is_allowed(request, self._config.allow_origin):
            self._metrics.refusals.labels("origin").inc()
            refusal = text(HTTPStatus.FORBIDDEN, "Web pages may not connect, unless the server allows their origin.")
            link.respond(response_to(request, refusal, _VARY))
        elif "Upgrade" in request.headers:
            link.upgrade(request)
        elif request.method == "OPTIONS":
            self._respond(link, request, Resource(b"", "", status=HTTPStatus.NO_CONTENT), Allow=origins.METHODS)
        elif request.method not in ("GET", "HEAD"):
            refusal = text(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served here.")
            self._respond(link, request, refusal, Allow=origins.METHODS)
        elif isinstance(found := self._find(link, request), Resource):
            self._respond(link, request, found)
        else:
            self._respond_when_ready(link, request, found)

    def forget(self, link: Link) -> None:
        self._downloads.discard(link)
        if preparation := self._preparing.pop(link, None):
            preparation.cancel()

    def _find(self, link: Link, request: Request) -> Resource | Awaitable[Resource]:
        if self._routes.is_download(request):
            self._downloads = {other for other in self._downloads if other.unsent_bytes or other in self._preparing}
            if len(self._downloads) >= self._config.max_downloads:
                return text(HTTPStatus.SERVICE_UNAVAILABLE, "Too many downloads are under way. Try again in a moment.")
            self._downloads.add(link)
        try:
            return self._routes.find(request, link.address)
        except Exception as error:
            return _failure(error)

    def _respond_when_ready(self, link: Link, request: Request, resource: Awaitable[Resource]) -> None:
        def respond(done: asyncio.Future[Resource]) -> None:
            if self._preparing.pop(link, None) and not done.cancelled():
                self._respond(link, request, _failure(error) if (error := done.exception()) else done.result())

        link.defer()
        self._preparing[link] = asyncio.ensure_future(resource)
        self._preparing[link].add_done_callback(respond)

    def _respond(self, link: Link, request: Request, resource: Resource, **headers: str) -> None:
        link.respond(response_to(request, resource, _VARY | origins.cors_headers(request) | headers))


def _failure(error: BaseException) -> Resource:
    _log.error("A fault while serving a page", exc_info=error)
    return text(HTTPStatus.INTERNAL_SERVER_ERROR, "The server failed at that. Its log says why.")
