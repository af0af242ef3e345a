"""Which cube a player is at. Their own hits count at once, without waiting for the server."""

from collections.abc import Sequence

from kermis_protocol.games.cubes import Cube, CubesView

_BENEFIT_OF_THE_DOUBT_MS = 900


class Aim:
    def __init__(self, cubes: Sequence[Cube]) -> None:
        self._cubes = cubes
        self._hit_at: dict[int, int] = {}
        """For each step that we have hit and the server has not passed yet, when that was."""

    def step(self, view: CubesView, seat: str, now: int) -> int:
        return (view.clickers[seat].step if seat in view.clickers else view.step) + self.unconfirmed(view, seat, now)

    def unconfirmed(self, view: CubesView, seat: str, now: int) -> int:
        """If the server calls the oldest of them a miss, or stays silent on it, all are taken back."""
        if (clicker := view.clickers.get(seat)) is None:
            return 0
        self._hit_at = {step: at for step, at in self._hit_at.items() if step >= clicker.step}
        oldest = self._hit_at.get(clicker.step)
        is_miss = oldest is not None and not clicker.was_hit and clicker.clicked_at >= oldest
        if oldest is None or is_miss or now - oldest > _BENEFIT_OF_THE_DOUBT_MS:
            self._hit_at = {}
        return len(self._hit_at)

    def cube(self, view: CubesView, seat: str, now: int) -> Cube | None:
        if now >= view.ends_at:
            return None
        if view.cube:
            return view.cube if now >= view.appears_at and not self.unconfirmed(view, seat, now) else None
        return self._cubes[self.step(view, seat, now) % len(self._cubes)] if self._cubes else None

    def hit(self, view: CubesView, seat: str, now: int) -> None:
        step = self.step(view, seat, now)
        self._hit_at[step] = now
