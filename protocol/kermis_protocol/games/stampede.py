"""Stampede: Pig in which nobody waits. One die is rolled for all, and everyone banks or stays at once."""

from typing import Annotated, Literal

from pydantic import Field

from kermis_protocol.dice import Face
from kermis_protocol.games.spec import GameMove, GameSettings, GameSpec, GameView, HowTo
from kermis_protocol.model import Count, Identifier, Milliseconds

LANDING_MS = 500
"""How long the die is shown in the air. The time to choose runs from its landing, but an earlier choice counts."""
PIG_CALL_MERIT = 5
"""A right call of "safe" earns 1. It is five times as likely, so neither call is the better one."""

SeatNumber = Annotated[int, Field(ge=0, le=1000)]
MoveKind = Literal["bank", "stay", "call_pig", "call_safe"]


class StampedeSettings(GameSettings):
    rounds: int = Field(5, ge=1, le=20, title="Rounds", description="In the last one, each face adds double.")
    choice_seconds: int = Field(
        4, ge=1, le=120, title="Choice seconds", description="Time to bank or stay after each roll. Silence banks."
    )
    pig_number: int = Field(
        1, ge=1, le=6, title="Pig number", description="The face that leaves those still standing with nothing."
    )
    seats: int = Field(64, ge=1, le=64, title="Seats", description="How many can play, bots included.")


class StampedeMove(GameMove):
    kind: MoveKind = Field(description="Who stands banks or stays, once a step. Who sits may call the next roll, once.")


class StampedeView(GameView):
    """The same for everybody. To keep it small, most lists name a seat by its number in the match's `seats`, from 0."""

    round: int = Field(ge=1, le=1000)
    pot: Count = Field(description="What each who banks now gets.")
    dice: list[Face] = Field(min_length=1, max_length=1, description="The last face rolled.")
    standing: list[Identifier] = Field(description="Who is still in this round.")
    scores: dict[Identifier, Count]
    phase: str = Field(description="choosing, reveal, or how the round ended: pig, or safe if all have banked.")
    since: Milliseconds = Field(description="When the phase began. For choosing and pig, that is the roll.")
    until: Milliseconds = Field(description="When it ends at the latest.")
    over: bool = False
    pot_before: Count = Field(description="Before the last roll. After the pig, it is what the trampled lost.")
    pig_number: Face
    draw: Count = Field(description="The draw number of `dice`.")
    rerolls: int = Field(ge=0, le=1000, description="How many pigs were drawn just before it, opening the round.")
    chosen: list[SeatNumber] = Field([], description="Who has chosen in this step, but not what.")
    banked: list[SeatNumber] = Field([], description="Who has just banked, from the reveal until the next roll.")
    trampled: list[SeatNumber] = Field([], description="Who stood when the pig came.")
    gone: list[SeatNumber] = Field([], description="Who has left the match.")
    takings: list[Count] = Field(description="What each seat has banked in this round.")
    pig_calls: list[SeatNumber] = Field([], description="Who says that the next roll is the pig.")
    safe_calls: list[SeatNumber] = Field([], description="Who says that it is not.")
    right_calls: list[SeatNumber] = Field([], description="Who called the last roll, and was right.")
    wrong_calls: list[SeatNumber] = Field([], description="Who called it, and was wrong.")
    noses: list[Count] = Field(description="What each seat's right calls are worth, towards an award.")
    remark: str = Field("", description="Commentary, in which {player} stands for the name of `remark_about`.")
    remark_about: SeatNumber = 0
    remark_at: Milliseconds = Field(0, description="Shown sooner, it would give the roll away.")

    def dice_shown(self) -> dict[int, int]:
        """The rerolls count as shown pigs, so a server that threw away any other face fails the check."""
        rerolled = range(max(0, self.draw - self.rerolls), self.draw)
        return dict.fromkeys(rerolled, self.pig_number) | {self.draw: self.dice[0]}


STAMPEDE = GameSpec(
    name="stampede",
    title="Stampede",
    summary="Pig for everyone at once. Bank the pot before the pig comes.",
    score_order="By score.",
    how_to_play=(
        HowTo(text="One die is rolled for all, and adds to the pot."),
        HowTo(text="Bank: take the pot, and sit down. Silence banks too.", control="bank"),
        HowTo(text="Stay for more. The pink pig leaves you with nothing.", control="stay"),
        HowTo(text="While you sit, call the next roll for an award.", control="call"),
        HowTo(text="The last round counts double. Most points wins."),
    ),
    min_seats=1,
    settings=StampedeSettings,
    move=StampedeMove,
    view=StampedeView,
)
