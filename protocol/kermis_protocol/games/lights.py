"""The reaction game: press while the target light is on."""

from collections.abc import Sized
from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from kermis_protocol.games.spec import GameSettings, GameSpec, GameView, HowTo, TimedMove
from kermis_protocol.model import Count, Identifier, Milliseconds, Model

SHORTEST_DELAY_MS = 20
MOST_LIVES = 5
MOST_SUDDEN_DEATHS = 5
Light = Annotated[int, Field(ge=0, le=7)]
Delay = Annotated[int, Field(ge=SHORTEST_DELAY_MS, le=5000)]
Pattern = Annotated[str, Field(pattern=r"^[0-7]{1,32}$")]


class LightsSettings(GameSettings):
    delay_ms: Delay = Field(
        500, title="Delay", description="How many milliseconds each step lasts.", json_schema_extra={"x-step": 50}
    )
    pattern: Pattern = Field(
        "43567011", title="Pattern", description="The lights in order: up to 32 digits from 0 to 7, repeats allowed."
    )
    target: Light = Field(5, title="Target", description="The light to press on. It must be in the pattern.")
    rounds: int = Field(5, ge=1, le=100, title="Rounds", description="How many rounds a match has.")
    laps: int = Field(3, ge=1, le=20, title="Laps", description="A round ends after so many laps of the pattern.")
    speed_up_percent: int = Field(
        0,
        ge=0,
        le=50,
        title="Speed up %",
        description="Each round's delay is this much shorter than the last.",
        json_schema_extra={"x-step": 5},
    )
    random_patterns: bool = Field(False, title="Random patterns", description="Shuffles the pattern for each round.")
    knock_out: bool = Field(False, title="Knock-out", description="A miss costs a life, and the last one in wins.")
    lives: int = Field(1, ge=1, le=MOST_LIVES, title="Lives", description="How many each player has in a knock-out.")
    sudden_death: bool = Field(
        False,
        title="Sudden death",
        description=f"Those who tie for first play up to {MOST_SUDDEN_DEATHS} faster rounds.",
    )
    seats: int = Field(32, ge=1, le=32, title="Seats", description="How many can play, bots and boards included.")

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        if str(self.target) not in self.pattern:
            raise ValueError(f"The target {self.target} is not in the pattern {self.pattern}, so nobody could win")
        return self


class LightsMove(TimedMove):
    kind: Literal["press"]


class Press(Model):
    verdict: Literal["win", "lose", "none", "void"] = Field(
        description='"none" is no press, and "void" none from a seat whose link failed.'
    )
    light: Light | None = None
    at: Milliseconds | None = Field(None, description="The match time at which it was judged.")
    late_ms: int | None = Field(None, description="From the middle of the target's time; below 0 is early.")


def _is_empty(collection: Sized) -> bool:
    return not collection


class LightsView(GameView):
    round: Count = Field(description="Counting from 1. One beyond the setting `rounds` is sudden death.")
    starts_at: Milliseconds
    ends_at: Milliseconds
    delay_ms: Delay
    pattern: Pattern
    target: Light
    scores: dict[Identifier, Count] = Field(description="Rounds won, up to the last reveal.")
    pressed: list[Identifier] = []
    mine: Press | None = Field(None, description="The player's own press, at once.")
    revealed_at: Milliseconds | None = Field(None, description="When the round ended, once it has.")
    presses: dict[Identifier, Press] = Field({}, description="Everyone's, once the round has ended.")
    lives: dict[Identifier, Annotated[int, Field(ge=0, le=MOST_LIVES)]] = Field(
        {}, description="In a knock-out, up to the last reveal.", exclude_if=_is_empty
    )
    out: list[Identifier] = Field(
        [], description="Who was out before this round. They may press, but do not score.", exclude_if=_is_empty
    )
    fallen: list[Identifier] = Field([], description="Whom this round put out, once it ended.", exclude_if=_is_empty)

    def light_at(self, time: int) -> int:
        return int(self.pattern[(time - self.starts_at) // self.delay_ms % len(self.pattern)])

    def middles(self) -> list[int]:
        """The middle of each time that the target is on. Steps of it that follow each other are one time."""
        steps = len(self.pattern) * (_lap_count(self) + 1)
        lit = [self.pattern[step % len(self.pattern)] == str(self.target) for step in range(steps)]
        if all(lit):
            return [self.starts_at + step * self.delay_ms + self.delay_ms // 2 for step in range(steps)]
        firsts = [step for step in range(steps) if lit[step] and not (step and lit[step - 1])]
        ends = [step + 1 for step in range(steps) if lit[step] and not (step + 1 < steps and lit[step + 1])]
        return [self.starts_at + (first + end) * self.delay_ms // 2 for first, end in zip(firsts, ends, strict=True)]

    @property
    def window_ms(self) -> int:
        """The longest that the target stays on, also from one lap into the next, and a lap at most."""
        runs = groupby(2 * self.pattern)
        steps = max((len(list(run)) for light, run in runs if light == str(self.target)), default=1)
        return min(steps, len(self.pattern)) * self.delay_ms

    def judge(self, time: int) -> Press:
        """Both sides use this, so a client can show the verdict before the server has confirmed it."""
        light = self.light_at(time)
        late_ms = min((time - middle for middle in self.middles()), key=abs, default=0)
        return Press(verdict="win" if light == self.target else "lose", light=light, at=time, late_ms=late_ms)


def _lap_count(view: LightsView) -> int:
    return max(0, min(20, (view.ends_at - view.starts_at) // (view.delay_ms * len(view.pattern))))


LIGHTS = GameSpec(
    name="lights",
    title="Lights",
    summary="Eight lights, one press. Catch the target while it is on.",
    score_order="By rounds won, and then by how near the middle of the target's time.",
    how_to_play=(
        HowTo(text="Eight lights blink in a pattern that repeats."),
        HowTo(text="Press while the square light is on.", control="press"),
        HowTo(text="You have one press a round. Most rounds caught wins."),
    ),
    min_seats=1,
    settings=LightsSettings,
    move=LightsMove,
    view=LightsView,
    one_line=("delay_ms", "pattern", "target"),
    takes_boards=True,
)
