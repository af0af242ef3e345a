"""Where things are in the river scene, at any size of window."""

import math
from typing import NamedTuple

from kermis_client.games.bridges.timeline import eased
from kermis_protocol.games.bridges import Side

SIDES: tuple[Side, Side] = ("left", "right")
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, all inside."""


class Layout(NamedTuple):
    """In pixels. The banks and a raised bridge lie on whole cells, so that text fits them exactly."""

    width: int
    height: int

    @property
    def scale(self) -> int:
        return max(1, min((self.width + 20) // 80, (self.height + 8) // 38))

    @property
    def horizon(self) -> int:
        return round(self.height * 0.37)

    @property
    def far_bank(self) -> int:
        return round(self.height * 0.5)

    @property
    def near_bank(self) -> int:
        return 2 * round(self.height * 0.345)

    @property
    def bridge_width(self) -> int:
        return round(min(self.width * 0.3, max(24, self.width * 0.25), max(24, self.height * 0.6)))

    def lane(self, side: Side | None, y: float) -> float:
        """The middle of the road over that bridge, at that height in the picture."""
        aside = {"left": -1, "right": 1, None: 0}[side] * self.bridge_width * 0.64
        if y <= self.near_bank:
            return self.width / 2 + aside * self.nearness(y)
        forked = max(0, 1 - (y - self.near_bank) / (self.height - self.near_bank) / 0.95)
        return self.width / 2 + aside * eased(forked)

    def nearness(self, y: float) -> float:
        """How large things are at that height: 0 on the horizon, and 1 on the near bank."""
        return math.pow(max(0, (y - self.horizon) / max(1, self.near_bank - self.horizon)), 0.6)

    def depth_to_y(self, depth: float) -> float:
        if depth <= 1:
            return self.horizon + depth * (self.far_bank - self.horizon)
        return self.near_bank + (depth - 1) * (self.height - self.near_bank)

    def raised(self, side: Side) -> Box:
        left = round(self.lane(side, self.near_bank) - self.bridge_width / 2)
        return (
            left,
            self.near_bank - 2 * round(min(self.height * 0.185, 3 + self.height * 0.105)),
            left + self.bridge_width - 1,
            self.near_bank - 1,
        )

    def side_at(self, column: int, row: int) -> Side | None:
        """The bridge under the mouse, with the barrier before it."""
        for side in SIDES:
            left, top, right, bottom = self.raised(side)
            if left <= column <= right and top <= 2 * row <= bottom + 3 * self.scale:
                return side
        return None
