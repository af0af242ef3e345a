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

_VARY = {"Vary": "Origin, Authorization, Accept-Encoding"}
_MOST_SLOW_FILES = 1000
"""Of the browser client. Far more than a hall of phones leaves unread, yet it bounds the memory that they hold."""
_BUSY = text(HTTPStatus.SERVICE_UNAVAILABLE, "Too many downloads are under way. Try again in a moment.")
_log = logging.getLogger(__name__)


class Site:
    def __init__(self, routes: Routes, config: Config, metrics: Metrics) -> None:
        self._routes = routes
        self._config = config
        self._metrics = metrics
        self._downloads: set[Link] = set()
        self._files: set[Link] = set()
        self._preparing: dict[Link, asyncio.Future[Resource]] = {}

    def answer(self, link: Link, request: Request) -> None:
        if not origins.is_allowed(request, self._config):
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
        self._files.discard(link)
        if preparation := self._preparing.pop(link, None):
            preparation.cancel()

    def _find(self, link: Link, request: Request) -> Resource | Awaitable[Resource]:
        if self._routes.is_download(request) and not self._admit(link, self._downloads, self._config.max_downloads):
            return _BUSY
        if self._routes.is_web_client(request) and not self._admit(link, self._files, _MOST_SLOW_FILES):
            return _BUSY
        try:
            return self._routes.find(request, link.address)
        except Exception as error:
            return _failure(error)

    def _admit(self, link: Link, readers: set[Link], most: int) -> bool:
        """Only those count whose answer is still in the server's memory."""
        if len(readers) >= most:
            readers -= {other for other in readers if not (other.unsent_bytes or other in self._preparing)}
        if has_place := len(readers) < most:
            readers.add(link)
        return has_place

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
