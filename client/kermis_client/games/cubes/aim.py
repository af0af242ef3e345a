"""Which cube a player is at. Their own hits count at once, without waiting for the server."""

from typing import NamedTuple

from kermis_protocol.games.cube_geometry import Shape, Target, targets_at
from kermis_protocol.games.cubes import CubesSettings, CubesSetup, CubesView, Run

_BENEFIT_OF_THE_DOUBT_MS = 900


class _Hit(NamedTuple):
    at: int
    points: int


class Aim:
    def __init__(self, setup: CubesSetup, settings: CubesSettings) -> None:
        self._setup, self._settings = setup, settings
        self._hits: dict[int, _Hit] = {}
        """For each step that we have hit and the server has not passed yet."""

    def step(self, view: CubesView, seat: str, now: int) -> int:
        return (view.clickers[seat].step if seat in view.clickers else view.step) + self.unconfirmed(view, seat, now)

    def unconfirmed(self, view: CubesView, seat: str, now: int) -> int:
        """If the server calls the oldest of them a miss, or stays silent on it, all are taken back."""
        if (clicker := view.clickers.get(seat)) is None:
            return 0
        self._hits = {step: hit for step, hit in self._hits.items() if step >= clicker.step}
        oldest = self._hits.get(clicker.step)
        is_miss = oldest is not None and not clicker.was_hit and clicker.clicked_at >= oldest.at
        if oldest is None or is_miss or now - oldest.at > _BENEFIT_OF_THE_DOUBT_MS:
            self._hits = {}
        return len(self._hits)

    def score(self, view: CubesView, seat: str, now: int) -> int:
        """In a duel a hit is not yet a point, since another may have been sooner."""
        is_ahead = view.cube is None and self.unconfirmed(view, seat, now)
        return view.clickers[seat].score + (sum(hit.points for hit in self._hits.values()) if is_ahead else 0)

    def streak(self, view: CubesView, seat: str, now: int) -> int:
        return view.runs.get(seat, Run()).streak + (0 if view.cube else self.unconfirmed(view, seat, now))

    def targets(self, view: CubesView, seat: str, now: int, drawn_at: int | None = None) -> dict[Target, Shape]:
        """What that seat has before it now, as it is or was drawn."""
        step, cubes, specials = self.step(view, seat, now), self._setup.cubes, self._setup.specials
        if view.cube:
            cube = view.cube if now >= view.appears_at and not self.unconfirmed(view, seat, now) else None
            special = view.special
        else:
            cube = cubes[step % len(cubes)] if cubes else None
            special = specials[step % len(specials)] if specials else None
        if cube is None or now >= view.ends_at:
            return {}
        is_spent = view.runs.get(seat, Run()).has_set_off(step)
        return targets_at(cube, None if is_spent else special, self._settings, now if drawn_at is None else drawn_at)

    def hit(self, view: CubesView, seat: str, now: int, *, is_golden: bool = False) -> int:
        """Gives what it is worth."""
        step, points = (
            self.step(view, seat, now),
            self._settings.worth(self.streak(view, seat, now), is_golden=is_golden),
        )
        self._hits[step] = _Hit(now, points)
        return points
