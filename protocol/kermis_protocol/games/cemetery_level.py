"""A level of Dark Cemetery, and where its parts are. The server's physics and the client's picture both follow it.

Lengths are in units, of which a screen shows 160 by 76. Y grows downwards, and angles turn clockwise.
"""

import math
from typing import Annotated

from pydantic import Field

from kermis_protocol.model import Model

SCREEN_WIDTH, SCREEN_HEIGHT = 160, 76
BALL_RADIUS = 3.5
BAR_RADIUS = 1.5
"""Half the thickness of a platform or a wall."""
PORTAL_RADIUS = 7
BLADE_RADIUS = 4.5
GHOST_RADIUS = 4
BUTTON_RADIUS = 4
LIP_HEIGHT = 5
MOST_OF_A_KIND = 20

Position = Annotated[int, Field(ge=-100, le=1100)]
Degrees = Annotated[int, Field(ge=-360, le=360)]
ButtonNumber = Annotated[int, Field(ge=0, le=MOST_OF_A_KIND)]
Point = tuple[float, float]
Bar = tuple[Point, Point]


class Spot(Model):
    x: Position
    y: Position


class Span(Spot):
    to_x: Position
    to_y: Position

    @property
    def bar(self) -> Bar:
        return (self.x, self.y), (self.to_x, self.to_y)


class Platform(Spot):
    """It turns round its middle."""

    length: int = Field(ge=4, le=100)
    tilt: Degrees = 0
    bouncy: bool = False
    mirrored: bool = Field(False, description="It turns the other way.")
    left_lip: bool = False
    right_lip: bool = False

    @property
    def bars(self) -> list[Bar]:
        """Round its middle, before it is tilted or turned."""
        half = self.length / 2
        ends = [end for end, has_lip in ((-half, self.left_lip), (half, self.right_lip)) if has_lip]
        return [((-half, 0), (half, 0)), *(((end, 0), (end, -LIP_HEIGHT)) for end in ends)]

    def degrees(self, turn: float) -> float:
        """`turn` is in tenths of a degree, as in a view."""
        return self.tilt + (-turn if self.mirrored else turn) / 10


class Wall(Span):
    bouncy: bool = False
    until: ButtonNumber = Field(0, description="It goes when this button is hit, counting from 1.")
    after: ButtonNumber = Field(0, description="It comes when this button is hit.")

    def stands(self, pressed: list[int]) -> bool:
        return self.until not in pressed and (not self.after or self.after in pressed)


class Blade(Span):
    """It goes there and back."""

    seconds: float = Field(ge=1, le=60)

    def at(self, clock_ms: float) -> Point:
        share = (1 - math.cos(math.tau * clock_ms / (1000 * self.seconds))) / 2
        return self.x + (self.to_x - self.x) * share, self.y + (self.to_y - self.y) * share


class Laser(Spot):
    angle: Degrees
    until: ButtonNumber = Field(0, description="It goes out when this button is hit.")

    def reach(self, length: float) -> Point:
        radians = math.radians(self.angle)
        return self.x + length * math.cos(radians), self.y + length * math.sin(radians)


class Ghost(Spot):
    speed: int = Field(ge=1, le=100, description="In units a second.")


class Mist(Span):
    """A box, given by two corners, in which a ball falls upwards."""

    def holds(self, x: float, y: float) -> bool:
        return (x - self.x) * (x - self.to_x) <= 0 and (y - self.y) * (y - self.to_y) <= 0


class Level(Model):
    name: str = Field(min_length=1, max_length=30)
    about: str = Field("", max_length=72)
    width: int = Field(SCREEN_WIDTH, ge=SCREEN_WIDTH, le=1000)
    height: int = Field(SCREEN_HEIGHT, ge=SCREEN_HEIGHT, le=1000)
    portal: Spot
    balls: list[Spot] = Field(min_length=1, max_length=4)
    platforms: list[Platform] = Field(min_length=1, max_length=MOST_OF_A_KIND)
    walls: list[Wall] = Field([], max_length=MOST_OF_A_KIND)
    spikes: list[Span] = Field([], max_length=MOST_OF_A_KIND)
    blades: list[Blade] = Field([], max_length=MOST_OF_A_KIND)
    lasers: list[Laser] = Field([], max_length=MOST_OF_A_KIND)
    buttons: list[Spot] = Field([], max_length=MOST_OF_A_KIND)
    ghosts: list[Ghost] = Field([], max_length=MOST_OF_A_KIND)
    mists: list[Mist] = Field([], max_length=MOST_OF_A_KIND)

    @property
    def fits_a_screen(self) -> bool:
        return self.width <= SCREEN_WIDTH and self.height <= SCREEN_HEIGHT


def distance_to_bar(point: Point, bar: Bar) -> float:
    (x, y), ((x0, y0), (x1, y1)) = point, bar
    across, down = x1 - x0, y1 - y0
    share = max(0, min(1, ((x - x0) * across + (y - y0) * down) / (across**2 + down**2 or 1)))
    return math.hypot(x - x0 - share * across, y - y0 - share * down)
