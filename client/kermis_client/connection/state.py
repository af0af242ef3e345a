"""What the server has told this client, kept up to date."""

from collections import deque
from typing import TypeVar

from pydantic import ValidationError

from kermis_client.connection.clock import MatchClock, local_ms
from kermis_client.connection.revision_1 import with_permissions
from kermis_protocol import requests, updates
from kermis_protocol.codec import Unreadable
from kermis_protocol.dice import find_fault
from kermis_protocol.errors import explain
from kermis_protocol.games import SPECS
from kermis_protocol.games.spec import GameView
from kermis_protocol.model import GameData, Model
from kermis_protocol.partial_view import completed

_CHAT_LINES = 200
_MOST_DICE = 1_000_000
_MOST_LAG_MS = 2000
_M = TypeVar("_M", bound=Model)


def read_game_data(model: type[_M], data: GameData) -> _M:
    """Settings or a view from a server or a replay. Raises `Unreadable`."""
    try:
        return model.model_validate(data, extra="ignore")
    except ValidationError as error:
        raise Unreadable(explain(error)) from None


class State:
    def __init__(self) -> None:
        self.player = ""
        self.name = ""
        self.revision = 1
        self.is_owner = False
        """Whether we hold the server's owner key."""
        self.is_classroom = False
        self.rooms: list[updates.RoomSummary] | None = None
        self.room: updates.Room | None = None
        self.match: updates.Match | None = None
        self.view: GameView | None = None
        """Of the game's own type. It stays None for a game that this client does not know."""
        self.aside: GameData | None = None
        self.result: updates.Result | None = None
        self.dice_fault: str | None = None
        """With a result: why the dice were not the promised ones, or None if they were."""
        self.chat: deque[updates.Chat] = deque(maxlen=_CHAT_LINES)
        self.cursors: dict[str, tuple[int, int]] = {}
        self.cheers: deque[tuple[float, updates.Cheers]] = deque(maxlen=8)
        """The latest, with when they came on the local clock."""
        self._clock = MatchClock()
        self._countdown_ends = 0.0
        self._finale_began: float | None = None
        self._view_data: GameData = {}
        self._dice_seen: dict[int, int] = {}

    @property
    def now(self) -> int:
        """Match time in milliseconds."""
        return self._clock.at(local_ms())

    @property
    def countdown_ms(self) -> int:
        return max(0, round(self._countdown_ends - local_ms()))

    @property
    def finale_ms(self) -> int | None:
        """How long ago the finale began, if there is one."""
        return None if self._finale_began is None else round(local_ms() - self._finale_began)

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.player

    @property
    def is_seated(self) -> bool:
        return self.room is not None and any(member.player == self.player for member in self.room.seated)

    @property
    def may_open_rooms(self) -> bool:
        return self.is_owner or not self.is_classroom

    @property
    def may_see_reports(self) -> bool:
        return self.revision > 1 and self.may_open_rooms

    def may(self, request: type[requests.BaseRequest]) -> bool:
        """Whether the room lists that request as one that we may make now."""
        return self.room is not None and request.type_name() in (self.room.allowed or ())

    def stop_clock(self) -> None:
        """Until a room says that play goes on. Without a link, the match may well be waiting."""
        self._clock.set_running(False, local_ms())

    def apply(self, update: updates.Update) -> None:
        """Raises `Unreadable` for settings or a view that do not fit their game."""
        match update:
            case updates.Welcome():
                self.player, self.name, self.rooms = update.player, update.name, None
                self.revision, self.is_owner, self.is_classroom = update.revision, update.is_owner, update.classroom
                self.stop_clock()
            case updates.RoomList():
                self.rooms = update.rooms
            case updates.Room():
                self._enter(update)
            case updates.Left():
                self.room = None
                self.chat.clear()
                self._forget_match()
            case updates.Match():
                self._begin(update)
            case updates.View():
                self._see(update)
            case updates.Aside():
                self.aside = update.aside
            case updates.Synced():
                self._clock.synced(update.sent, update.now, local_ms())
            case updates.Result():
                self._conclude(update)
            case updates.Cursors() if self.room:
                self.cursors |= {
                    player: (x, y) for player, (x, y) in update.cursors.items() if self.room.member(player)
                }
            case updates.Cheers():
                self.cheers.append((local_ms(), update))
            case updates.Chat():
                self.chat.append(update)

    def _enter(self, room: updates.Room) -> None:
        if room.game in SPECS:
            read_game_data(SPECS[room.game].settings, room.settings)
        if room.phase == "lobby" or (self.result and room.phase != "finished" and self._was_finished):
            self._forget_match()
        self.room = with_permissions(room, self.player) if room.allowed is None else room
        if member := room.member(self.player):
            self.name = member.name
        self._countdown_ends = local_ms() + room.countdown_ms
        self._time_finale(room.finale_ms)
        self._clock.set_running(room.phase == "playing", local_ms())

    def _time_finale(self, age_ms: int | None) -> None:
        """An update that was a little longer on its way must not wind the show back."""
        known_ms = self.finale_ms
        if age_ms is None or known_ms is None or not 0 <= known_ms - age_ms < _MOST_LAG_MS:
            self._finale_began = None if age_ms is None else local_ms() - age_ms

    @property
    def _was_finished(self) -> bool:
        return self.room is not None and self.room.phase == "finished"

    def _begin(self, match: updates.Match) -> None:
        if match.game in SPECS:
            read_game_data(SPECS[match.game].settings, match.settings)
        # On a resume the first hash stays: a promise that could be replaced would prove nothing.
        if self.match is None or self.match.match != match.match:
            self._forget_match()
            self.match = match
        else:
            self.match = self.match.model_copy(update={"seats": match.seats})

    def _see(self, update: updates.View) -> None:
        if self.match and self.match.game in SPECS:
            self._view_data = completed(self._view_data, update.view)
            self.view = read_game_data(SPECS[self.match.game].view, self._view_data)
            self._clock.saw(update.now, local_ms())
            if len(self._dice_seen) < _MOST_DICE:
                for draw, face in self.view.dice_shown().items():
                    self._dice_seen.setdefault(draw, face)

    def _conclude(self, result: updates.Result) -> None:
        self.result = result
        self.dice_fault = check_dice(self.match, result, self._dice_seen)

    def _forget_match(self) -> None:
        self.match = self.view = self.aside = self.result = self.dice_fault = None
        self._view_data, self._dice_seen, self.cursors = {}, {}, {}


def check_dice(match: updates.Match | None, result: updates.Result, seen: dict[int, int]) -> str | None:
    if match is None or result.dice is None:
        return "the server did not publish its seed"
    return find_fault(match.dice_hash, result.dice, seen)
