"""Plain HTTP on the game's port: health, metrics, rooms, replays and sounds."""

from http import HTTPStatus
from typing import TYPE_CHECKING

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from kermis_protocol import PROTOCOL
from kermis_protocol.errors import Refusal
from kermis_protocol.poster import MOST_POSTED, Poster
from kermis_server.store.database import StoreError

if TYPE_CHECKING:
    from kermis_server.net.connections import Connections
    from kermis_server.net.link import Link


def answer(gate: "Connections", link: "Link", request: Request) -> Response:
    if request.method != "GET":
        return text(405, "Only GET is served here.")
    match request.path.partition("?")[0].split("/")[1:]:
        case ["healthz"]:
            return text(200, "ok")
        case ["metrics"]:
            return _response(200, generate_latest(gate.services.metrics.registry), CONTENT_TYPE_LATEST)
        case ["rooms"]:
            return _response(200, _poster(gate).model_dump_json().encode(), "application/json")
        case ["rooms", code]:
            return _look_up(gate, link, code)
        case ["replays" | "sounds" as folder, name]:
            try:
                return _download(gate, link, folder, name, request)
            except StoreError:
                return text(500, "The server cannot read its database.")
        case [""]:
            return text(200, "This is a Kermis server. Play from a terminal: kermis join ADDRESS")
    return text(404, "There is no such page.")


def text(status: int, message: str) -> Response:
    return _response(status, f"{message}\n".encode(), "text/plain; charset=utf-8")


def _poster(gate: "Connections") -> Poster:
    if gate.services.config.password:
        return Poster(protocol=PROTOCOL, run=gate.run, has_password=True)
    listed = [room for room in gate.registry.directory.rooms.values() if not room.record.unlisted]
    listed.sort(key=lambda room: not room.presence.peers)
    rooms = [room.crier.summary() for room in listed[:MOST_POSTED]]
    return Poster(protocol=PROTOCOL, run=gate.run, room_count=len(listed), rooms=rooms)


def _look_up(gate: "Connections", link: "Link", code: str) -> Response:
    if gate.services.config.password:
        return text(401, "This server has a password, so it tells nothing about its rooms.")
    try:
        is_here = gate.has_room(link.address, code)
    except Refusal as refusal:
        gate.services.metrics.refusals.labels(refusal.code).inc()
        return text(429, refusal.message)
    return text(200, "That room is here.") if is_here else text(404, "There is no such room on this server.")


def _download(gate: "Connections", link: "Link", folder: str, name: str, request: Request) -> Response:
    config, store = gate.services.config, gate.services.store
    token = "".join(request.headers.get_all("Authorization")).removeprefix("Bearer ")
    viewer = store.identities.find(token) if token.isascii() else None
    if config.password and viewer is None:
        return text(401, "This server has a password, so a download needs a player's token.")
    gate.downloads = {other for other in gate.downloads if other.unsent_bytes}
    if len(gate.downloads) >= config.max_downloads:
        return text(503, "Too many downloads are under way. Try again in a moment.")
    if folder == "sounds":
        body, content_type, missing = gate.services.library().sound(name), "audio/mpeg", "There is no such sound."
    else:
        body, content_type = store.history.replay(name, viewer), "application/gzip"
        missing = "There is no such replay, or it is for the members of a private room."
    if body is None:
        return text(404, missing)
    gate.downloads.add(link)
    return _response(200, body, content_type)


def _response(status: int, body: bytes, content_type: str) -> Response:
    headers = Headers({"Connection": "close", "Content-Length": str(len(body)), "Content-Type": content_type})
    return Response(status, HTTPStatus(status).phrase, headers, body)
