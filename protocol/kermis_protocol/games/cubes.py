"""The target game: click the cube against the clock."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from kermis_protocol.games.spec import GameSettings, GameSpec, GameView, HowTo, TimedMove
from kermis_protocol.model import Count, Identifier, Milliseconds, Model

FIELD_WIDTH, FIELD_HEIGHT = 2000, 1000
OLDEST_FRAME_MS = 120
GOLDEN_POINTS = 3
BOMB_POINTS = 3
HOT_STREAK = 5
"""After so many hits in a row, each further one counts double."""
Size = Literal["small", "medium", "large"]
X = Annotated[int, Field(ge=0, le=FIELD_WIDTH)]
Y = Annotated[int, Field(ge=0, le=FIELD_HEIGHT)]
_SLIDER: dict[str, Any] = {"x-slider": True}


class CubesSettings(GameSettings):
    seconds: Literal[10, 15, 30, 60, 120] | None = Field(
        None, title="Seconds", description="The time limit. It must be chosen before the start."
    )
    size: Size | None = Field(
        None,
        title="Size",
        description="It must be chosen before the start, unless sizes alternate.",
        json_schema_extra={"x-hidden-by": "alternating_sizes"},
    )
    alternating_sizes: bool = Field(False, title="Alternate sizes", description="Each cube gets a size at random.")
    mode: Literal["sprint", "duel"] = Field(
        "sprint", title="Mode", description="A sprint gives each the same cubes. In a duel, one cube is for all."
    )
    movement: Literal["none", "up_down", "right_left"] = Field(
        "none",
        title="Movement",
        description="Cubes move one way or the other, and stay in the field.",
        json_schema_extra={"x-labels": {"up_down": "Up/down", "right_left": "Right/left"}},
    )
    speed: int = Field(
        2, ge=0, le=5, title="Speed", description="Of the movement; 0 is still.", json_schema_extra=_SLIDER
    )
    animation: Literal["spin", "pulse", "colour_shift", "tumble"] = Field(
        "spin", title="Animation", description="What the cube does while it waits."
    )
    animation_speed: int = Field(
        2, ge=2, le=5, title="Animation speed", description="How quickly it does that.", json_schema_extra=_SLIDER
    )
    reverse: bool = Field(False, title="Reverse", description="Plays the animation backwards.")
    all_animations: bool = Field(False, title="All animations", description="Plays them all together.")
    golden_cubes: bool = Field(
        False, title="Golden cubes", description=f"Some cubes come with a small golden one, worth {GOLDEN_POINTS}."
    )
    bombs: bool = Field(False, title="Bombs", description=f"Some cubes come with a bomb, which costs {BOMB_POINTS}.")
    streaks: bool = Field(
        False, title="Streaks", description=f"After {HOT_STREAK} hits in a row, hits count double until a miss."
    )
    seats: int = Field(16, ge=1, le=16, title="Seats", description="How many can play, bots included.")

    def has(self, animation: str) -> bool:
        return self.all_animations or self.animation == animation

    @property
    def twists(self) -> list[str]:
        """The names of those that are on."""
        switches = {"golden cubes": self.golden_cubes, "bombs": self.bombs, "streaks": self.streaks}
        return [name for name, is_on in switches.items() if is_on]

    def is_hot(self, streak: int) -> bool:
        return self.streaks and streak >= HOT_STREAK

    def worth(self, streak: int, *, is_golden: bool) -> int:
        """Of a hit that follows so many in a row."""
        return (GOLDEN_POINTS if is_golden else 1) * (2 if self.is_hot(streak) else 1)


class Cube(NamedTuple):
    size: Size
    x: X
    y: Y
    phase: Annotated[int, Field(ge=0, lt=1000)]
    """In thousandths of its animation's cycle."""


class Special(NamedTuple):
    """What comes and goes with a cube. Where the two overlap, the cube is in front."""

    kind: Literal["golden", "bomb"]
    cube: Cube


class CubesMove(TimedMove):
    kind: Literal["click"]
    x: X
    y: Y
    frame_age_ms: int = Field(0, ge=0, le=OLDEST_FRAME_MS, description="How long before `at` the cube was drawn.")


class Clicker(NamedTuple):
    """A list on the wire, because every click sends everyone's."""

    step: Count
    score: Count
    hits: Count
    misses: Count
    x: X
    y: Y
    clicked_at: Milliseconds
    was_hit: bool


class Run(NamedTuple):
    """A player's hits in a row, and the last remarkable thing that they did."""

    streak: Count = 0
    event: Literal["none", "golden", "bomb", "hot"] = "none"
    event_at: Milliseconds = 0
    event_step: Count = 0

    def has_set_off(self, step: int) -> bool:
        """A bomb goes off once for each player."""
        return (self.event, self.event_step) == ("bomb", step)


class CubesView(GameView):
    ends_at: Milliseconds
    clickers: dict[Identifier, Clicker]
    cube: Cube | None = Field(None, description="A duel's cube; nil in a sprint.")
    appears_at: Milliseconds = 0
    taken_by: Identifier | None = Field(None, description="Who took a duel's last cube.")
    special: Special | None = Field(None, description="Beside a duel's cube.", exclude_if=lambda special: not special)
    runs: dict[Identifier, Run] = Field(
        {}, description="With golden cubes, bombs or streaks.", exclude_if=lambda runs: not runs
    )


class CubesSetup(Model):
    cubes: list[Cube] = Field([], max_length=2000, description="A sprint's cubes. After the last comes the first.")
    specials: list[Special | None] = Field(
        [], max_length=2000, description="For each of those, if any has one.", exclude_if=lambda each: not any(each)
    )


CUBES = GameSpec(
    name="cubes",
    title="Cubes",
    summary="Click the cube, and the next, until time is up.",
    score_order="By score, and then by median reaction time.",
    how_to_play=(
        HowTo(text="Aim at the cube.", control="aim"),
        HowTo(text="Hit it, and the next appears at once.", control="click"),
        HowTo(text="Every second miss costs a point. Most points wins."),
    ),
    min_seats=1,
    settings=CubesSettings,
    move=CubesMove,
    view=CubesView,
    extras=(CubesSetup,),
    shares_cursors=True,
)
