"""Which cube a player is at. Their own hits count at once, without waiting for the server."""

from collections.abc import Sequence

from kermis_protocol.games.cubes import Cube, CubesView

_BENEFIT_OF_THE_DOUBT_MS = 900


class Aim:
    def __init__(self, cubes: Sequence[Cube]) -> None:
        self._cubes = cubes
        self._expected_step = 0
        self._hit_at = 0

    def step(self, view: CubesView, seat: str, now: int) -> int:
        """If the server has not agreed with a hit after a while, it had its reasons."""
        return (view.clickers[seat].step if seat in view.clickers else view.step) + self.unconfirmed(view, seat, now)

    def unconfirmed(self, view: CubesView, seat: str, now: int) -> int:
        if seat not in view.clickers or now - self._hit_at > _BENEFIT_OF_THE_DOUBT_MS:
            return 0
        return max(0, self._expected_step - view.clickers[seat].step)

    def cube(self, view: CubesView, seat: str, now: int) -> Cube | None:
        if now >= view.ends_at:
            return None
        if view.cube:
            return view.cube if now >= view.appears_at and not self.unconfirmed(view, seat, now) else None
        return self._cubes[self.step(view, seat, now) % len(self._cubes)] if self._cubes else None

    def hit(self, view: CubesView, seat: str, now: int) -> None:
        self._expected_step, self._hit_at = self.step(view, seat, now) + 1, now
