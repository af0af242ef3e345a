"""Frames a game's partial views, for which it remembers what each client has."""

from collections.abc import Callable, Iterable

import msgpack

from kermis_protocol.model import GameData
from kermis_protocol.partial_view import PARTIAL, completed
from kermis_server.delivery.frames import Framed, frame_view


class Abridger:
    def __init__(self, abridge: Callable[[GameData, GameData, str | None], GameData | None]) -> None:
        self._abridge = abridge
        self._known: dict[str | None, GameData] = {}
        self._encoded = b""
        self._decoded: GameData = {}

    def frame(self, player: str, seat: str | None, view: bytes, now: int) -> Framed | None:
        """A player's first is whole. None if this view holds no news for them."""
        if view is not self._encoded:
            self._encoded, self._decoded = view, msgpack.unpackb(view)
        if (known := self._known.get(player)) is None:
            self._known[player] = self._decoded
            return frame_view(now, view)
        if (part := self._abridge(self._decoded, known, seat)) is None:
            return None
        part = part | {PARTIAL: True}
        self._known[player] = completed(known, part)
        return frame_view(now, msgpack.packb(part))

    def forget(self, players: Iterable[str | None]) -> None:
        """For those who get a view in some other way."""
        for player in players:
            self._known.pop(player, None)
