"""What each path gives: the browser client, health, metrics, the catalogue, rooms, and the downloads."""

import asyncio
import hashlib
from collections.abc import Awaitable
from functools import cache
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.http11 import Request

from kermis_protocol import PROTOCOL
from kermis_protocol.catalogue import catalogue_of
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameSpec
from kermis_protocol.poster import MOST_POSTED, Poster
from kermis_server.chores import NotYet
from kermis_server.net.guess_limits import GuessLimits
from kermis_server.net.http import downloads, origins
from kermis_server.net.http.responses import Resource, accepts_gzip, text
from kermis_server.net.http.web_client import PAGE, WebClient, page_headers
from kermis_server.rooms.registry import Registry

_JSON = "application/json"
_UNKNOWN_NAME = (
    "This is a Kermis server, but a browser cannot play on it under this name. Open it by the IP address that "
    "the host's screen shows, or ask its owner to start it with --allow-host and this name."
)


class Routes:
    def __init__(self, registry: Registry, guesses: GuessLimits, run: str, web_client: WebClient) -> None:
        self._registry = registry
        self._services = registry.services
        self._guesses = guesses
        self._run = run
        self._catalogue = _catalogue(*(kind.spec for kind in self._services.games.kinds.values()))
        self._web_client = web_client
        self._downloads = downloads.Downloads(registry.services)

    def is_download(self, request: Request) -> bool:
        return _path(request)[0] in downloads.FOLDERS

    def is_web_client(self, request: Request) -> bool:
        return _path(request)[0] in ("", "static")

    def find(self, request: Request, address: str) -> Resource | Awaitable[Resource]:
        match _path(request):
            case [""]:
                return self._page(request)
            case ["static", build, name] if self._web_client.has(build, name):
                return self._web_client.file(name, gzipped=accepts_gzip(request), headers={})
            case ["healthz"]:
                return text(HTTPStatus.OK, "ok")
            case ["metrics"]:
                return Resource(generate_latest(self._services.metrics.registry), CONTENT_TYPE_LATEST)
            case ["catalogue"]:
                return self._catalogue
            case ["rooms", *_] if not self._registry.is_restored:
                return self._find_once_restored(request, address)
            case ["rooms"]:
                return Resource(self._poster().model_dump_json().encode(), _JSON)
            case ["rooms", code]:
                return self._room(code, address)
            case [folder, name] if folder in downloads.FOLDERS:
                return self._downloads.find(folder, name, request)
        return text(HTTPStatus.NOT_FOUND, "There is no such page.")

    async def _find_once_restored(self, request: Request, address: str) -> Resource:
        restored = asyncio.Event()
        try:
            self._registry.require_restored()
        except NotYet as delay:
            delay.then(restored.set)
            await restored.wait()
        return found if isinstance(found := self.find(request, address), Resource) else await found

    def _page(self, request: Request) -> Resource | Awaitable[Resource]:
        config = self._services.config
        if not origins.page_could_connect(request, config):
            return text(HTTPStatus.OK, _UNKNOWN_NAME)
        headers = page_headers(origins.host_of(request), tls=config.tls_cert is not None)
        return self._web_client.file(PAGE, gzipped=accepts_gzip(request), headers=headers)

    def _poster(self) -> Poster:
        config = self._services.config
        rooms, room_count = ([], 0) if config.password else self._registry.listing.busiest(MOST_POSTED)
        about = {"has_password": bool(config.password), "classroom": config.classroom}
        return Poster(protocol=PROTOCOL, run=self._run, room_count=room_count, rooms=rooms, **about)

    def _room(self, code: str, address: str) -> Resource:
        """The asker has not said hello, so their address stands in for the player too."""
        if self._services.config.password:
            return text(HTTPStatus.UNAUTHORIZED, "This server has a password, so it tells nothing about its rooms.")
        room = self._registry.find(code)
        try:
            with self._guesses.guessing(address, address, is_secret=room is None or room.state.record.unlisted):
                if room is None:
                    raise Refusal(ErrorCode.NO_SUCH_ROOM, "There is no such room on this server.")
        except Refusal as refusal:
            if refusal.code == ErrorCode.NO_SUCH_ROOM:
                return text(HTTPStatus.NOT_FOUND, refusal.message)
            self._services.metrics.refusals.labels(refusal.code).inc()
            return text(HTTPStatus.TOO_MANY_REQUESTS, refusal.message)
        return text(HTTPStatus.OK, "That room is here.")


@cache
def _catalogue(*specs: GameSpec) -> Resource:
    """Made at the start, since a running match would have to wait 10 ms for it."""
    body = catalogue_of(specs).model_dump_json().encode()
    return Resource(body, _JSON, "no-cache", hashlib.sha256(body).hexdigest()[:16])


def _path(request: Request) -> list[str]:
    return request.path.partition("?")[0].removeprefix("/").split("/")
