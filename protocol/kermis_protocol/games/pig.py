"""Pig: roll for more or hold what you have."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from kermis_protocol.dice import Face
from kermis_protocol.games.spec import ForACrowd, GameMove, GameSettings, GameSpec, GameView, HowTo
from kermis_protocol.model import MOST, Count, Identifier, Milliseconds, Model

LARGEST_SOLVED_GOAL = 200
MOST_POINTS = 256
SLIPS_KEPT = 3

Chance = Annotated[float, Field(ge=0, le=1)]


class PigSettings(GameSettings):
    goal: int = Field(
        100,
        ge=1,
        le=10_000,
        title="Goal",
        description="The first to bank this many points wins.",
        json_schema_extra={"x-step": 10},
    )
    dice: int = Field(1, ge=1, le=2, title="Dice", description="With two dice, two pigs also wipe your banked score.")
    pig_number: int = Field(1, ge=1, le=6, title="Pig number", description="The face that loses the turn total.")
    variant: Literal["classic", "big_pig"] = Field(
        "classic",
        title="Variant",
        description="Big Pig uses two dice: two pigs add 25, and other doubles count twice.",
    )
    turn_seconds: int = Field(
        30,
        ge=0,
        le=600,
        title="Turn seconds",
        description="Time for each choice. It holds for you when it runs out; 0 is untimed.",
        json_schema_extra={"x-step": 5},
    )
    seats: int = Field(16, ge=2, le=16, title="Seats", description="How many can play, bots included.")

    @model_validator(mode="before")
    @classmethod
    def _big_pig_brings_its_second_die(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("variant") == "big_pig":
            return {"dice": 2} | given
        return given

    @model_validator(mode="after")
    def _big_pig_needs_two_dice(self) -> Self:
        if self.variant == "big_pig" and self.dice != 2:
            raise ValueError("Big Pig is played with two dice: choose the classic variant to play with one")
        return self


class PigMove(GameMove):
    kind: Literal["roll", "hold"]


class PigEvent(Model):
    """One thing that happened, with enough of the moment before it to animate the change."""

    number: Count
    at: Milliseconds
    kind: str = Field(description="roll, double, big_pig, pig, wipeout, hold, timeout, away, left or win.")
    player: Identifier
    points: int = Field(description="Added to the turn total, banked, or (below 0) lost.")
    stake: Count = Field(description="The player's turn total beforehand.")
    banked: Count = Field(description="The player's score beforehand.")
    dice: list[Face] = Field([], max_length=2)
    draw: Count = Field(0, description="The draw number of the first of `dice`.")
    remark: str = Field("", description="Commentary, in which {player} stands for the player's name.")


class PigView(GameView):
    turn: Identifier = Field(description="Whose turn it is, or was when the match ended.")
    scores: dict[Identifier, Count]
    turn_total: Count
    dice: list[Face] = Field(max_length=2, description="The last faces rolled.")
    deadline: Milliseconds | None = Field(None, description="When the server will hold for the player.")
    gone: list[Identifier] = Field([], description="Seats that have left the match.")
    over: bool = False
    events: list[PigEvent] = Field([], max_length=64, description="The last few, oldest first.")

    def dice_shown(self) -> dict[int, int]:
        return {event.draw + i: face for event in self.events for i, face in enumerate(event.dice)}


class PigChances(Model):
    """The aside: the mover's chance of winning after each choice, if both play perfectly from then on."""

    step: Count = Field(description="That of the view which they belong to.")
    roll: Chance
    hold: Chance


class PigSlip(Model):
    """A choice that was worse than the other one, with the position before it."""

    move: Count = Field(description="How many moves came before it.")
    kind: str = Field(description="roll, hold, timeout or away.")
    banked: Count
    rival: Count
    turn_total: Count
    cost: Chance


class PigAccount(Model):
    player: Identifier
    luck: float = Field(ge=-MOST, le=MOST, description="What their own rolls added to their chance.")
    cost: float = Field(ge=0, le=MOST, description="What all their slips took from it.")
    slips: Count
    costliest: list[PigSlip] = Field(max_length=16, description="The worst first.")


class PigDetails(Model):
    """The curve's rise is the first player's luck less their cost, less the same for the second."""

    moves: int = Field(ge=1, le=MOST)
    stride: int = Field(ge=1, le=MOST)
    curve: list[Chance] = Field(
        min_length=2,
        max_length=MOST_POINTS,
        description="The first player's chance before every `stride`th move, and at the end.",
    )
    accounts: list[PigAccount] = Field(min_length=2, max_length=2, description="In playing order.")


def why_unsolved(settings: PigSettings, seats: int) -> str:
    """Empty if perfect play is known for such a match."""
    if seats > 2:
        return "with more than two players"
    if settings.dice > 1:
        return "with two dice"
    return f"with a goal above {LARGEST_SOLVED_GOAL}" if settings.goal > LARGEST_SOLVED_GOAL else ""


def _bot_caveat(settings: PigSettings, level: str, seats: int) -> str:
    reason = why_unsolved(settings, seats)
    return f"A perfect bot plays as a hard one {reason}." if level == "perfect" and reason else ""


PIG = GameSpec(
    name="pig",
    title="Pig",
    summary="Roll for more, or hold. One bad roll loses the lot.",
    score_order="Those who reached the goal by fewest turns, and then the others by score.",
    how_to_play=(
        HowTo(text="Roll, as often as you dare. Each roll adds to your turn.", control="roll"),
        HowTo(text="The pink face is the pig: it loses all of this turn."),
        HowTo(text="Hold: bank your turn, and pass the dice.", control="hold"),
        HowTo(text="The first to bank the goal wins."),
    ),
    min_seats=2,
    settings=PigSettings,
    move=PigMove,
    view=PigView,
    shares_keyboard=True,
    bot_levels=("easy", "normal", "hard", "perfect"),
    bot_caveat=_bot_caveat,
    for_a_crowd=ForACrowd("stampede", above=6, reason="In Stampede, everyone plays Pig at once and nobody waits."),
    extras=(PigChances, PigSlip, PigAccount, PigDetails),
)
