"""What a client fetches with its token: replays, sounds, pictures, reports and gradebooks."""

import asyncio
from collections.abc import Awaitable
from http import HTTPStatus

from websockets.http11 import Request

from kermis_content.library import StillReading
from kermis_content.pack import MediaKind
from kermis_protocol.replay import with_only_seats
from kermis_server.audience.server_owner import reach
from kermis_server.audience.visibility import seats_in_replay
from kermis_server.net.http.responses import Resource, header, text
from kermis_server.net.http.teachers_files import teachers_file
from kermis_server.rooms.services import Services

_MEDIA_TYPES = {"sounds": "audio/mpeg", "pictures": "image/jpeg"}
FOLDERS = ("replays", "reports", "gradebooks", *_MEDIA_TYPES)
_ASK_EACH_TIME = "private, no-cache"
_KEEP_FOR_EVER = "private, max-age=31536000, immutable"


class Downloads:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._one_at_a_time = asyncio.Lock()

    def find(self, folder: str, name: str, request: Request) -> Resource | Awaitable[Resource]:
        token = header(request, "Authorization").removeprefix("Bearer ")
        viewer = self._services.store.identities.downloader(token) if token.isascii() else None
        if self._services.config.password and viewer is None:
            return text(HTTPStatus.UNAUTHORIZED, "This server has a password, so a download needs a token.")
        if folder in ("reports", "gradebooks"):
            return teachers_file(folder, name, request, viewer, self._services)
        if folder == "replays":
            return self._replay(name, viewer)
        return self._media("sounds" if folder == "sounds" else "pictures", name)

    def _media(self, kind: MediaKind, digest: str) -> Resource | Awaitable[Resource]:
        try:
            data = self._services.uploads.library().media(kind, digest)
        except StillReading as delay:
            return self._media_after(delay, kind, digest)
        if data is None:
            return text(HTTPStatus.NOT_FOUND, f"There is no such {kind.removesuffix('s')}.")
        return Resource(data, _MEDIA_TYPES[kind], _KEEP_FOR_EVER, digest)

    async def _media_after(self, delay: StillReading, kind: MediaKind, digest: str) -> Resource:
        await asyncio.wait([asyncio.wrap_future(delay.ready)])
        return found if isinstance(found := self._media(kind, digest), Resource) else await found

    def _replay(self, match: str, viewer: str | None) -> Resource | Awaitable[Resource]:
        store = self._services.store
        its_reach = reach(holds_key=store.owner_key.is_held_by(viewer), classroom=self._services.config.classroom)
        if (stored := store.history.replay(match, viewer, its_reach)) is None:
            return text(HTTPStatus.NOT_FOUND, "There is no such replay, or it is for the members of a private room.")
        was_guarded = stored.was_guarded
        if was_guarded is None:  # only its pack can still tell
            was_guarded = self._services.games.uses_own_pack(
                stored.game, stored.settings, self._services.uploads.library()
            )
        whole = Resource(stored.data, "application/gzip", _ASK_EACH_TIME, match)
        seats = seats_in_replay(viewer, owner=stored.owner, was_guarded=was_guarded, reach=its_reach)
        return whole if seats is None else self._part_of(whole, seats)

    async def _part_of(self, replay: Resource, seats: list[str]) -> Resource:
        """Every room gets its turn between two pieces, however many of a class ask at once."""
        pieces = []
        async with self._one_at_a_time:
            for piece in with_only_seats(replay.body, seats):
                pieces.append(piece)
                await asyncio.sleep(0)
        return replay._replace(body=b"".join(pieces), version=f"{replay.version}-{'-'.join(seats) or 'public'}")
