"""Where things are in the river scene, at any size of window."""

import math
from typing import NamedTuple

from kermis_client.games.bridges.timeline import eased

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, all inside."""


class Layout(NamedTuple):
    """In pixels. The banks and a raised bridge lie on whole cells, so that text fits them exactly."""

    width: int
    height: int
    bridges: int = 2
    is_tall: bool = False
    """The bridges then hide more of the sky, for answers that need the room."""
    has_easel: bool = False
    """The left of the scene is then kept for a card with a picture."""

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def easel_width(self) -> int:
        return round(self.width * (0.38 if self.bridges == 2 else 0.3)) if self.has_easel else 0

    @property
    def middle(self) -> float:
        """Where the road comes from, and goes to."""
        return (self.easel_width + self.width) / 2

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
        usual = round(min(self.width * 0.3, max(24, self.width * 0.25), max(24, self.height * 0.6)))
        return max(1, min(usual, self._widest_pitch - 2 * self.scale)) if self._is_crowded else usual

    def lane(self, bridge: int | None, y: float) -> float:
        """The middle of the road over that bridge, at that height in the picture."""
        pitch = min(self.bridge_width * 1.28, self._widest_pitch) if self._is_crowded else self.bridge_width * 1.28
        aside = 0 if bridge is None else (bridge - (self.bridges - 1) / 2) * pitch
        if y <= self.near_bank:
            return self.middle + aside * self.nearness(y)
        forked = max(0, 1 - (y - self.near_bank) / (self.height - self.near_bank) / 0.95)
        return self.middle + aside * eased(forked)

    def nearness(self, y: float) -> float:
        """How large things are at that height: 0 on the horizon, and 1 on the near bank."""
        return math.pow(max(0, (y - self.horizon) / max(1, self.near_bank - self.horizon)), 0.6)

    def depth_to_y(self, depth: float) -> float:
        if depth <= 1:
            return self.horizon + depth * (self.far_bank - self.horizon)
        return self.near_bank + (depth - 1) * (self.height - self.near_bank)

    def raised(self, bridge: int) -> Box:
        edge = self.lane(bridge, self.near_bank) - self.bridge_width / 2
        left = math.floor(edge) if self._is_crowded else round(edge)  # halves round to even, which spaces unevenly
        rows = self.height * 0.28 if self.is_tall else min(self.height * 0.185, 3 + self.height * 0.105)
        return left, self.near_bank - 2 * round(rows), left + self.bridge_width - 1, self.near_bank - 1

    def bridge_at(self, column: int, row: int) -> int | None:
        """The one under the mouse, with the barrier before it."""
        for bridge in range(self.bridges):
            left, top, right, bottom = self.raised(bridge)
            if left <= column <= right and top <= 2 * row <= bottom + 3 * self.scale:
                return bridge
        return None

    @property
    def _is_crowded(self) -> bool:
        return self.bridges > 2 or self.has_easel

    @property
    def _widest_pitch(self) -> int:
        return (self.width - self.easel_width) // self.bridges
