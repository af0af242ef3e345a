"""Dark Cemetery: turn the platforms to roll the ball into the portal."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from kermis_protocol.games.cemetery_level import MOST_OF_A_KIND, ButtonNumber, Level, Position
from kermis_protocol.games.spec import GameCommand, GameMove, GameSettings, GameSpec, GameView, HowTo
from kermis_protocol.model import MOST, Count, Identifier, Milliseconds, Model

MOST_LEVELS = 25
MOST_RACERS = 16
MOST_RIVALS_SHOWN = 3
"""A racer sees the balls of so many who roll on the same level: the first in playing order."""
TICK_MS = 40
"""The time between two views."""
TURN_PER_MS = 1
NUDGE = 40
"""Turns are in tenths of a degree: 100 degrees a second, and 4 for a nudge."""
HOLD_MS = 300
"""How long a `hold` lasts unless it is repeated, so that a dead link leaves nothing spinning."""
STEP_WINDOW = 1000
"""How far a move's `step` may lie ahead of the racer's last."""
HAUNT_MS = 3000
"""How long a haunting lasts. Nobody has two at a time."""

Direction = Literal[-1, 1]
Tenths = Annotated[int, Field(ge=-100_000, le=100_000)]
Turn = Annotated[int, Field(ge=-MOST, le=MOST)]
RacerPhase = Literal["intro", "rolling", "died", "cleared", "out", "done"]


class CemeterySettings(GameSettings):
    difficulty: Literal["easy", "normal", "hard"] = Field(
        "easy", title="Difficulty", description="Easy: endless lives. Normal: 3 extra a level. Hard: 3 for the run."
    )
    cheats: bool = Field(
        False, title="Cheat mode", description="Drag the ball, and jump levels in a race. No high scores."
    )
    first_level: int = Field(1, ge=1, le=MOST_LEVELS, title="First level", description="Where the course begins.")
    last_level: int = Field(
        10, ge=1, le=MOST_LEVELS, title="Last level", description="Where it ends. The host's own levels begin at 11."
    )
    minutes: int = Field(8, ge=1, le=20, title="Race minutes", description="The time limit. Alone, you have an hour.")
    last_call_seconds: int = Field(
        0, ge=0, le=120, title="Last call", description="Seconds for the rest, once somebody has finished. 0: no limit."
    )
    seats: int = Field(8, ge=1, le=MOST_RACERS, title="Seats", description="How many can race, bots included.")


class CemeteryMove(GameMove):
    """`step` counts a racer's moves: each needs a higher one than the last."""

    kind: Literal["nudge", "hold", "release", "restart", "jump", "drag", "drop", "quit", "haunt"]
    direction: Direction = Field(1, description="Of a nudge or a hold; 1 is clockwise.")
    level: int = Field(1, ge=1, le=MOST_LEVELS, description="Where to jump.")
    x: Position = Field(0, description="Where to drag. The first drag picks up the nearest ball.")
    y: Position = 0
    target: Identifier | None = Field(None, description="Whom to haunt.", exclude_if=lambda target: target is None)


class CemeteryCommand(GameCommand):
    kind: Literal["finish"]


class Mover(NamedTuple):
    """A ball or a ghost in tenths of a unit, with how far it came in the last tick."""

    x: Tenths
    y: Tenths
    dx: Tenths
    dy: Tenths
    spin: Annotated[int, Field(ge=0, lt=360)] = 0


class Racer(Model):
    step: Count
    level: int = Field(ge=1, le=MOST_LEVELS)
    phase: RacerPhase
    since: Milliseconds = Field(description="When the phase began.")
    lives: int | None = Field(ge=0, le=9, description="With the one in play; nil if they are endless.")
    cleared: Count
    clock_ms: Milliseconds = Field(description="How long this attempt has been rolling.")
    turn: Turn
    goal: Turn = Field(description="The platforms are turning to this.")
    balls: list[Mover | None] = Field(max_length=4, description="Nil for one that is in the portal.")
    ghosts: list[Mover] = Field(max_length=MOST_OF_A_KIND)
    beams: list[Tenths] = Field(max_length=MOST_OF_A_KIND, description="Each laser's length.")
    pressed: list[ButtonNumber] = Field(max_length=MOST_OF_A_KIND)
    bounces: Count
    death: str = Field(description='After a death: "fall", "spikes", "blade", "laser", "ghost" or "restart".')
    lost_ball: Count = Field(description="The index of the ball that died.")
    is_ranked: bool


class Haunt(Model):
    """Someone whose run is over floats through a racer's sky. It does no harm."""

    by: Identifier
    target: Identifier
    at: Milliseconds


class CemeteryView(GameView):
    at: Milliseconds = Field(description="The time of the physics.")
    ends_at: Milliseconds
    racers: dict[Identifier, Racer] = Field(min_length=1)
    last_call_at: Milliseconds | None = Field(
        None, description="When the last call began. `ends_at` is its end.", exclude_if=lambda at: at is None
    )
    haunts: list[Haunt] = Field([], max_length=MOST_RACERS, exclude_if=lambda haunts: not haunts)


class CemeterySetup(Model):
    first_level: int = Field(ge=1, le=MOST_LEVELS)
    levels: list[Level] = Field(min_length=1, max_length=MOST_LEVELS)
    has_haunting: bool = Field(False, description="Whether the move `haunt` can be made in this match.")


def turned(turn: int, goal: int, elapsed_ms: int) -> int:
    most = TURN_PER_MS * max(0, elapsed_ms)
    return turn + max(-most, min(most, goal - turn))


CEMETERY = GameSpec(
    name="cemetery",
    title="Dark Cemetery",
    summary="Turn the platforms to roll the ball into the portal.",
    score_order="By levels cleared, and then by time.",
    how_to_play=(
        HowTo(text="Tilt the slabs, to roll the ball into the purple portal.", control="tilt"),
        HowTo(text="A few taps go a long way. Whatever is red is deadly."),
        HowTo(text="Stuck? Start the level again.", control="restart"),
        HowTo(text="Most levels wins, and then the quickest."),
    ),
    min_seats=1,
    settings=CemeterySettings,
    move=CemeteryMove,
    view=CemeteryView,
    command=CemeteryCommand,
    extras=(CemeterySetup,),
)
