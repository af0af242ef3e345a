"""The games that a server has, and what it can say of their settings."""

from collections.abc import Mapping

from kermis_content.library import Library, StillReading
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameSettings
from kermis_protocol.model import GameData
from kermis_server.games.contract import GameKind
from kermis_server.store.open_rooms import RoomRecord


class Games:
    def __init__(self, kinds: Mapping[str, GameKind]) -> None:
        self.kinds = kinds

    def named(self, name: str) -> GameKind:
        if name not in self.kinds:
            message = f"There is no game called '{name[:40]}'. This server has: {', '.join(self.kinds)}."
            raise Refusal(ErrorCode.UNKNOWN_GAME, message, field="game")
        return self.kinds[name]

    @staticmethod
    def reservation(kind: GameKind, settings: GameSettings, library: Library) -> str:
        """What would keep a match from starting, while the host is still choosing. Bad settings are refused."""
        try:
            kind.check(settings, library)
        except Refusal as refusal:
            if refusal.code == ErrorCode.BAD_SETTINGS or isinstance(refusal, StillReading):
                raise
            return refusal.message
        return ""

    def uses_own_pack(self, game: str, settings: GameData, library: Library) -> bool:
        """True also if that cannot be told, which is the careful answer."""
        try:
            kind = self.named(game)
            return kind.uses_own_pack(kind.spec.parse_settings(settings), library)
        except Refusal:
            return True

    def room_has_own_pack(self, record: RoomRecord, library: Library) -> bool:
        acts = [(act.game, act.settings) for act in record.playlist.acts] if record.playlist else []
        return any(self.uses_own_pack(*act, library) for act in [(record.game, record.settings), *acts])
