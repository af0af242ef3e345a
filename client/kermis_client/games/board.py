"""What a game's screen must offer. The same widget serves players, spectators and replays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from textual.containers import Vertical
from textual.message import Message

from kermis_protocol.games.spec import GameMove
from kermis_protocol.updates import Match, Member

FRAME_SECONDS = 1 / 30


@dataclass(frozen=True)
class Moment:
    """All that a board may draw from."""

    view: Any
    """Of the game's own view type."""
    now: int
    me: str | None = None
    """The seat that this screen plays, if any."""
    can_move: bool = False
    members: Mapping[str, Member] = field(default_factory=dict)
    """Who is in the room now, for names, pings and absences. Empty in a replay."""
    animated: bool = True


class Board(Vertical, can_focus=True):
    """A function of the view and the time. It holds no rules."""

    INSTRUCTIONS: ClassVar[str]

    class Moved(Message):
        def __init__(self, move: GameMove) -> None:
            super().__init__()
            self.move = move

    class YourTurn(Message):
        pass

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match

    def show(self, moment: Moment) -> None:
        """Called for each new view, and thirty times a second. It should repaint only what has changed."""
        raise NotImplementedError

    def names(self, moment: Moment) -> dict[str, str]:
        return {seat.player: (moment.members.get(seat.player) or seat).name for seat in self.match.seats}
