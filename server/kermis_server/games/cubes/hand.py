"""What one seat has done in the target game, and what that is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median_low
from typing import NamedTuple

from kermis_protocol.games.cubes import (
    BOMB_POINTS,
    FIELD_HEIGHT,
    FIELD_WIDTH,
    HOT_STREAK,
    Clicker,
    CubesMove,
    CubesSettings,
    Run,
)
from kermis_protocol.text import counted
from kermis_server.games.contract import Feat

MISSES_A_POINT = 2
"""Blind clicks along the middle hit a large cube up to three times in ten, which this just fails to reward."""
_UNTOUCHED = Clicker(0, 0, 0, 0, FIELD_WIDTH // 2, FIELD_HEIGHT // 2, 0, False)
_FEWEST_BOMBS = 2


class Hit(NamedTuple):
    at: int
    is_golden: bool


@dataclass
class Hand:
    shown: Clicker = _UNTOUCHED
    run: Run = field(default_factory=Run)
    cube_since: int = 0
    reactions_ms: list[int] = field(default_factory=list)
    round_trip_ms: int = 0
    on_target: int = 0
    last_move: CubesMove | None = None
    points: int = 0
    """From hits and bombs. Misses come off it."""
    bombs: int = 0
    longest_streak: int = 0

    def score(self, hit: Hit, settings: CubesSettings) -> None:
        streak = self.run.streak + 1
        self.points += settings.worth(self.run.streak, is_golden=hit.is_golden)
        if settings.streaks and streak == HOT_STREAK:
            self.run = Run(streak, "hot", hit.at, self.shown.step)
        elif hit.is_golden:
            self.run = Run(streak, "golden", hit.at, self.shown.step)
        else:
            self.run = self.run._replace(streak=streak)
        self.longest_streak = max(self.longest_streak, streak)
        self.reactions_ms.append(max(0, hit.at - self.cube_since))
        self._count(hits=1)

    def miss(self) -> None:
        self.run = self.run._replace(streak=0)
        self._count(misses=1)

    def set_off_bomb(self, at: int) -> None:
        """It takes only points that are there, so that the next hit always shows."""
        self.points -= min(BOMB_POINTS, self.shown.score)
        self.bombs += 1
        self.run = Run(0, "bomb", at, self.shown.step)
        self._count()

    @property
    def note(self) -> str:
        clicks, reactions = self.on_target + self.shown.misses + self.bombs, self.reactions_ms
        note = f"{counted(self.shown.hits, 'hit')}, {round(100 * self.on_target / max(1, clicks))}%"
        return f"{note}, best {min(reactions)}, median {median_low(reactions)} ms" if reactions else note

    def feats(self, seat: str) -> Iterator[Feat]:
        if self.longest_streak >= HOT_STREAK:
            yield Feat("Sharpest shooter", seat, self.longest_streak, f"Hit {self.longest_streak} cubes in a row.")
        if self.bombs >= _FEWEST_BOMBS:
            yield Feat("Bomb magnet", seat, self.bombs, f"Set off {self.bombs} bombs.")

    def _count(self, *, hits: int = 0, misses: int = 0) -> None:
        hits, misses = self.shown.hits + hits, self.shown.misses + misses
        score = max(0, self.points - misses // MISSES_A_POINT)
        self.shown = self.shown._replace(hits=hits, misses=misses, score=score)
