"""What a game must offer. In return it gets spectators, reconnecting, pausing, recovery and replays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple, Protocol

from kermis_content.library import Library
from kermis_content.pack import Question
from kermis_protocol.games.spec import GameMove, GameSpec, GameView
from kermis_protocol.model import GameData
from kermis_protocol.report import Answer
from kermis_protocol.updates import Choice

NEVER = 2**48
"""The `due` of a game that is not over, but waits for a move with no deadline."""
MOST_CREDIT_MS = 300
"""The most by which a believed time can lie before its arrival. A round stays open that much longer."""
DESERTED_MS = 120_000
"""How long everybody may be away before a match ends as it stands."""


class When(NamedTuple):
    arrival: int
    claimed: int
    """The time of the input event if the server believes it, and otherwise `arrival`."""


class Notice(NamedTuple):
    """Something that happened around the game. A game may refuse a host's command, before anything has changed.

    `seat` is None for a command, and for a pause, which includes a restart.
    """

    kind: Literal["dropped", "returned", "left", "joined", "timed", "extra_time", "paused", "command"]
    seat: str | None = None
    details: GameData | None = None
    """The command, a newcomer's `name` and `look`, a timed link's `round_trip_ms`, or a pupil's `time_percent`."""


class Audience(NamedTuple):
    seat: str | None = None
    host: bool = False
    """Whether it may see the report on all seats. Not every host may."""


class Placing(NamedTuple):
    seat: str
    place: int
    score: int
    note: str = ""


class Record(NamedTuple):
    """An entry for the high-score table called `rules`. Higher merit is better, then a lower tiebreak."""

    rules: str
    seat: str
    merit: int
    tiebreak: int
    text: str


class Feat(NamedTuple):
    """A seat's claim to the award called `title`. The highest merit takes it, in a match and over an evening."""

    title: str
    seat: str
    merit: int
    reason: str
    """A short sentence with the figure and without a name, such as "Lost 31 points to one pig."."""


@dataclass(frozen=True)
class Outcome:
    placings: list[Placing]
    records: list[Record] = field(default_factory=list)
    details: GameData = field(default_factory=dict)
    """What this audience may be told now that it is over. Placings and records are the same for all.

    Each key may depend on the audience's seat or on whether it is the host, but not on both.
    """
    feats: list[Feat] = field(default_factory=list)


class SeatMarks(NamedTuple):
    percent: int | None
    answers: Sequence[Answer]


class Marks(NamedTuple):
    """What a game with questions leaves for the report that is stored with its result."""

    title: str
    """The pack's."""
    mode: str
    questions: Sequence[Question]
    seats: Mapping[str, SeatMarks]


class Game(Protocol):
    """A plain mutable object: no I/O, no clock, and no randomness but its dice. Times are match time in ms."""

    @property
    def due(self) -> int | None:
        """When it must next be woken: `NEVER` if there is no hurry, and None once it is over."""

    @property
    def setup(self) -> GameData:
        """What is sent once a match, and kept with its replay."""

    def play(self, seat: str, move: Any, when: When) -> None:
        """Apply a move of the spec's own type, or raise `Refusal` before anything has changed."""

    def wake(self, now: int) -> None:
        """Called with `now` equal to `due`, however late the timer was. It must move `due` on."""

    def notice(self, event: Notice, now: int) -> None: ...

    def view(self, seat: str | None) -> GameView | GameData:
        """What that seat, or the public, may see. Build it up from public facts; never delete secrets.

        A game with many views gives the data that its model would dump, which the contract's tests hold it to.
        """

    def result(self, audience: Audience) -> Outcome: ...


class LightShow(NamedTuple):
    """A round as an LED board runs it."""

    step: int
    starts_at: int
    delay_ms: int
    pattern: str
    target: int
    steps: int
    pressed: tuple[str, ...]
    """The seats that have had their press, which a round that starts again after a pause leaves standing."""
    is_won: bool | None
    """Whether anybody won it; None until it is over."""
    press: Callable[[int], GameMove]
    """The move that a press of the board's button at that match time comes to."""


class Plan(NamedTuple):
    move: GameMove
    delay_ms: int


class Job(NamedTuple):
    """Slow work, which the server does in another process. Both `work` and what it returns must fit `pickle`."""

    work: Callable[[], Any]
    keep: Callable[[Any], None]
    """Gets what `work` returned, on a thread of its own."""


class NotReady(Exception):
    """A bot cannot decide until the job that `foresee` gave is done. Match time stands still until it can."""


class Bot(Protocol):
    def plan(self, game: Any, seat: str, now: int) -> Plan | None:
        """The next move, if there is one to make. It must leave the game as it is, and may raise `NotReady`."""


@dataclass(frozen=True)
class GameKind:
    spec: GameSpec
    rules_version: int
    """Raise it whenever the same journal would give other views: older journals are then voided."""
    draw: Callable[[Any, Library, Random], GameData]
    """Draws a match's content, given the settings and the library. The journal keeps what was drawn."""
    build: Callable[..., Game]
    """Called with the settings, the seats in playing order, the dice and the drawn content."""
    bot: Callable[[str, Random], Bot]
    """Makes a bot of that level, with a random generator of its own."""
    private_views: bool = False
    """Whether seats see other things than the public. If not, one view serves everybody."""
    view_without_standings: Callable[[Any, str | None], GameView | GameData] | None = None
    """What a seat or the public sees while the standings are hidden: every other seat is as it began, or absent.

    None for a game that cannot be played without seeing the scores.
    """
    abridge: Callable[[GameData, GameData, str | None], GameData | None] | None = None
    """For large and frequent views. From a view, the one that a client has and its seat, to a `partial_view`.

    It gives None if there is no news for that screen. It can only leave out what they may see anyway.
    """
    takes_latecomers: bool = False
    """Whether a free seat can be taken in mid-match. The game then gets the notice "joined"."""
    minds_round_trips: bool = False
    """Whether it gets the notice "timed" when a seat's round trip is first known, and when that changes."""
    check: Callable[[Any, Library], object] = lambda settings, library: None
    """Raises `Refusal` if a match could not be drawn. Unless it is `bad_settings`, they may stand until the start."""
    choices: Callable[[Library], dict[str, list[Choice]]] = lambda library: {}
    """The values that this server has for each setting that is marked `x-choices`."""
    uses_own_pack: Callable[[Any, Library], bool] = lambda settings, library: False
    """Whether these settings play a host's own questions, which makes each seat's views that seat's own business."""
    revision_needed: Callable[[Any, Library], int] = lambda settings, library: 1
    """The earliest revision of the protocol whose clients can show such a match."""
    revision_to_read: Callable[[Any], int] = lambda settings: 1
    """The earliest whose clients can even read these settings, and so stay in the lobby."""
    shows_questions_to_all: Callable[[Any], bool] = lambda settings: False
    """Whether the public's views have them. With a host's own pack, the match is then for its witnesses alone."""
    scores_are_marks: Callable[[Any], bool] = lambda settings: False
    """A teacher's room then tells each seat only its own."""
    marks: Callable[[Any], Marks] | None = None
    """For a game with questions, once it is over. Such a game also gets the notice "extra_time"."""
    revisit: Callable[[GameData, str, int], GameData] = lambda settings, pack, questions: settings
    """From a match's settings to those for going through a pack of so many questions that were missed in it."""
    foresee: Callable[[Any, int], Job | None] = lambda settings, seats: None
    """Told the settings and the number of seats at the countdown, and again when a match is dealt or rebuilt.

    It gives the job that such a match still needs. Bots, asides and details can depend on that, but never a view.
    """
    aside: Callable[[Any], GameData | None] = lambda game: None
    """What only those without a seat are told with each view. It is not journalled, so it may come late."""
    light_show: Callable[[Any], LightShow] | None = None
    """For a game that takes boards: its present round."""
