"""What a game's screen must offer. The same widget serves players, spectators and replays."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, NamedTuple

from PIL import Image
from textual import events
from textual.binding import Binding
from textual.containers import Vertical
from textual.geometry import Offset
from textual.message import Message
from textual.screen import Screen

from kermis_client.art.palette import colour_of
from kermis_client.art.picture import Picture
from kermis_client.art.posters import poster_image
from kermis_client.connection.clock import local_ms
from kermis_client.pacer import USUAL_FRAME_SECONDS
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import name_keys
from kermis_client.widgets.scene import Scene
from kermis_protocol.games.spec import GameMove, GameSpec, HowTo
from kermis_protocol.looks import Look, look_of_seat
from kermis_protocol.model import GameData
from kermis_protocol.updates import Match, Member, Result


@dataclass(frozen=True)
class Moment:
    """All that a game's screen may draw from."""

    view: Any
    """Of the game's own view type."""
    now: int
    me: str | None = None
    """The seat that this screen plays, if any."""
    can_move: bool = False
    members: Mapping[str, Member] = field(default_factory=dict)
    """Who is in the room now, for names, pings and absences. Empty in a replay."""
    animated: bool = True
    may_stop: bool = False
    may_command: bool = False
    is_projected: bool = False
    cursors: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    shared: Collection[str] = ()
    """The seats that this screen plays, if there are several. `me` is then the one whose turn it is."""
    hides_standings: bool = False
    """The view then has any other seat as it began, which is nothing to show."""
    aside: GameData | None = None
    """What the game tells only those without a seat."""
    taken_at: float = field(default_factory=local_ms)
    """On the clock that input events are stamped with, in milliseconds."""

    def time_of(self, event_seconds: float) -> int:
        """The match time of an input event."""
        return self.now + round(1000 * event_seconds - self.taken_at)


class HostCommand(NamedTuple):
    """An entry of the host's menu during a match."""

    wording: str
    command: GameData
    needs_player: bool = False
    is_final: bool = False
    """It cannot be undone, so the host is asked once more."""


class Guide(NamedTuple):
    """What is said about a game, with the settings that it has."""

    summary: str
    how_to_play: Sequence[HowTo]
    instructions: str
    host_commands: Sequence[HostCommand]
    is_marked: bool = False
    """Its scores are then percentages, and nobody wins."""

    def score(self, score: int) -> str:
        return f"{score}%" if self.is_marked else str(score)


class GameScreen(Vertical, can_focus=True):
    """A function of the view and the time. It holds no rules."""

    INSTRUCTIONS: ClassVar[str]
    """Like `CONTROLS`, it mentions keys as `name_keys` reads them."""
    CONTROLS: ClassVar[Mapping[str, str]]
    """The keys for each control that the game's `how_to_play` names, in 14 cells at most."""
    KEY_SCOPE: ClassVar[str]
    FRAME_SECONDS: ClassVar[float] = USUAL_FRAME_SECONDS
    """Between two frames, on a machine that can afford it."""
    HIDDEN_IN_PAUSE: ClassVar[bool] = False
    """Whether looking at it while the clock stands still would help."""
    SHOWS_MORE_THAN_STANDINGS: ClassVar[bool] = False
    """Whether spectators still have something to see in a room that hides those."""
    MUSIC: ClassVar[str | None] = None
    """The tune that loops for as long as a room has this game."""
    HOST_COMMANDS: ClassVar[Sequence[HostCommand]] = ()

    class Moved(Message):
        def __init__(self, move: GameMove) -> None:
            super().__init__()
            self.move = move

    class Commanded(Message):
        def __init__(self, command: GameData) -> None:
            super().__init__()
            self.command = command

    class Pointed(Message):
        def __init__(self, x: int, y: int) -> None:
            super().__init__()
            self.x, self.y = x, y

    class StopWanted(Message):
        pass

    class GamesWanted(Message):
        pass

    class YourTurn(Message):
        pass

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__()
        self.match = match
        self.speaker = speaker
        """None in a replay."""
        self.scene = Scene(lambda width, height: self.paint(self.moment, width, height) if self.moment else None)
        self.moment: Moment | None = None
        self.last_key = events.Key("", None)
        """The one whose action is running. Textual tells an action neither its key nor when that was pressed."""
        self._offered: Mapping[str, bool] = {}

    @classmethod
    def for_match(cls, match: Match, speaker: Speaker | None) -> "GameScreen":
        """A game may have another screen for some settings."""
        return cls(match, speaker)

    @classmethod
    def guide(cls, spec: GameSpec, settings: GameData) -> Guide:
        return Guide(spec.summary, spec.how_to_play, cls.INSTRUCTIONS, cls.HOST_COMMANDS)

    @classmethod
    def name_keys(cls, text: str) -> str:
        """With the player's own keys in place of mentions such as "<r>". Never for other people's text."""
        return name_keys(text, cls.KEY_SCOPE)

    @classmethod
    @cache
    def binds(cls, key: str) -> bool:
        """Whether that key ever does something in this game."""
        bindings = Binding.make_bindings(each for base in cls.__mro__ for each in vars(base).get("BINDINGS", ()))
        return any(binding.key == key for binding in bindings)

    @classmethod
    def poster(cls, width: int, height: int) -> Image.Image:
        """For the picker of games, from about 14 pixels a side. By default what `art/posters.toml` has, or a tent."""
        return poster_image(cls.KEY_SCOPE, width, height)

    @staticmethod
    def preview(settings: Any, width: int, height: int, now: int) -> Picture | None:
        """A moving picture of these settings, for the lobby."""
        return None

    @staticmethod
    def title(width: int, height: int, now: int) -> Picture | None:
        """A moving picture that makes the lobby this game's title screen."""
        return None

    @staticmethod
    def ends_on_title(view: Any) -> bool:
        """Whether a match with this last view goes straight back to the lobby, without its standings."""
        return False

    @staticmethod
    def mover(view: Any) -> str | None:
        """Whose turn it is, in a game of turns."""
        return None

    @staticmethod
    def review(result: Result) -> Screen[None] | None:
        """A screen for the result's details, if there are any. Raises `Unreadable`."""
        return None

    def draw(self, moment: Moment, before: Moment | None) -> None:
        """It should repaint only what has changed."""
        raise NotImplementedError

    def paint(self, moment: Moment, width: int, height: int) -> Picture | None:
        """The picture for `scene`."""
        raise NotImplementedError

    def offers(self, moment: Moment) -> Mapping[str, bool]:
        """Whether each action works now. One that is left out always does."""
        raise NotImplementedError

    def show(self, moment: Moment) -> None:
        """Called for each frame."""
        before, self.moment = self.moment, moment
        self.draw(moment, before)
        if (offered := self.offers(moment)) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._offered.get(action, self.moment is not None)

    async def on_key(self, event: events.Key) -> None:
        """The action runs here and not in the app, where the next key could have replaced `last_key` by then."""
        self.last_key = event
        if (active := self.screen.active_bindings.get(event.key)) and active.node is self:
            event.stop()
            await self.run_action(active.binding.action)

    def cell_at(self, event: events.MouseEvent) -> Offset:
        """In `scene`, or beyond its edges."""
        return event.screen_offset - self.scene.region.offset

    @property
    def looks(self) -> dict[str, Look]:
        return {seat.player: seat.look or look_of_seat(index) for index, seat in enumerate(self.match.seats)}

    @property
    def colours(self) -> dict[str, str]:
        return {player: colour_of(look) for player, look in self.looks.items()}

    def names(self, moment: Moment) -> dict[str, str]:
        return {seat.player: (moment.members.get(seat.player) or seat).name for seat in self.match.seats}

    def aside(self, moment: Moment, player: str) -> str:
        """A seat's ping, or why it has none."""
        member = moment.members.get(player)
        if member is None:
            return "bot" if any(seat.bot for seat in self.match.seats if seat.player == player) else ""
        if member.board:
            return "board" if member.connected else "unplugged"
        if member.bot or not member.connected:
            return "bot" if member.bot else "away"
        return "" if member.ping_ms is None else f"{member.ping_ms} ms"
