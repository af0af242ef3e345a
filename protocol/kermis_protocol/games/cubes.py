"""The target game: click the cube against the clock."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from kermis_protocol.games.spec import GameSettings, GameSpec, GameView, HowTo, TimedMove
from kermis_protocol.model import Count, Identifier, Milliseconds, Model

FIELD_WIDTH, FIELD_HEIGHT = 2000, 1000
OLDEST_FRAME_MS = 120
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
    seats: int = Field(16, ge=1, le=16, title="Seats", description="How many can play, bots included.")

    def has(self, animation: str) -> bool:
        return self.all_animations or self.animation == animation


class Cube(NamedTuple):
    size: Size
    x: X
    y: Y
    phase: Annotated[int, Field(ge=0, lt=1000)]
    """In thousandths of its animation's cycle."""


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


class CubesView(GameView):
    ends_at: Milliseconds
    clickers: dict[Identifier, Clicker]
    cube: Cube | None = Field(None, description="A duel's cube; nil in a sprint.")
    appears_at: Milliseconds = 0
    taken_by: Identifier | None = Field(None, description="Who took a duel's last cube.")


class CubesSetup(Model):
    cubes: list[Cube] = Field([], max_length=2000, description="A sprint's cubes. After the last comes the first.")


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
