"""Between the field, which is the same for everyone, and the pixels of one window."""

from typing import NamedTuple

from kermis_protocol.games.cube_geometry import Shape
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH


class Viewport(NamedTuple):
    """The field keeps its proportions, in the middle of so many pixels."""

    width: int
    height: int

    @property
    def scale(self) -> float:
        return min(self.width / FIELD_WIDTH, self.height / FIELD_HEIGHT)

    def to_pixel(self, x: float, y: float) -> tuple[float, float]:
        return self.width / 2 + (x - FIELD_WIDTH / 2) * self.scale, self.height / 2 + (
            y - FIELD_HEIGHT / 2
        ) * self.scale

    def to_field(self, column: int, line: int) -> tuple[int, int]:
        """The one point that stands for a pixel, in drawing and in clicking alike."""
        x = round(FIELD_WIDTH / 2 + (column + 0.5 - self.width / 2) / self.scale)
        y = round(FIELD_HEIGHT / 2 + (line + 0.5 - self.height / 2) / self.scale)
        return max(0, min(FIELD_WIDTH, x)), max(0, min(FIELD_HEIGHT, y))

    def aim(self, column: int, row: int, shape: Shape | None) -> tuple[int, int]:
        """The point that a click on a cell means. A cell has two pixels, and one on the cube is enough."""
        upper, lower = self.to_field(column, 2 * row), self.to_field(column, 2 * row + 1)
        return lower if shape and shape.covers(*lower) else upper
