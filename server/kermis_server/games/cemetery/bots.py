"""Bots follow a level's solution, a little early or late, and now and then go wrong."""

from random import Random
from typing import TYPE_CHECKING

from kermis_content.levels import Nudge
from kermis_protocol.games.cemetery import NUDGE, TICK_MS, CemeteryMove
from kermis_server.games.contract import Plan

if TYPE_CHECKING:
    from kermis_server.games.cemetery.rules import Cemetery

_SLIPS = {"easy": (70, 0.5), "normal": (40, 0.25), "hard": (10, 0.05)}
"""By how many milliseconds an attempt may be off, and the chance of a blunder in it."""
_BLUNDER_NUDGES = 5
_PATIENCE_MS = 9000
"""After its last nudge, before it takes the ball for stuck."""


class CemeteryBot:
    def __init__(self, level: str, random: Random) -> None:
        self._off_ms, self._blunder_chance = _SLIPS[level]
        self._random = random
        self._attempt = 0
        self._script: list[Nudge] = []

    def plan(self, game: "Cemetery", seat: str, now: int) -> Plan | None:
        """It compares the platforms with its script, so it picks up again after a pause or a restart."""
        run = game.runs[seat]
        if run.phase != "rolling":
            return None
        if run.attempts != self._attempt:
            self._attempt, self._script = run.attempts, self._slipped(game.course[run.level].solution)
        tick_ends_ms, step = run.world.clock_ms + TICK_MS, run.step + 1
        wanted = NUDGE * sum(nudge.direction for nudge in self._script if nudge.at_ms < tick_ends_ms)
        if abs(wanted - run.world.goal) >= NUDGE:
            return Plan(CemeteryMove(kind="nudge", step=step, direction=1 if wanted > run.world.goal else -1), 1)
        if run.world.clock_ms > max((nudge.at_ms for nudge in self._script), default=0) + _PATIENCE_MS:
            return Plan(CemeteryMove(kind="restart", step=step), 1)
        return None

    def _slipped(self, solution: list[Nudge]) -> list[Nudge]:
        random = self._random
        off_ms = random.randint(-self._off_ms, self._off_ms)
        script = [Nudge(at_ms + off_ms, direction) for at_ms, direction in solution]
        if not script or random.random() < self._blunder_chance:
            at_ms, direction = random.randint(0, script[-1].at_ms + 1000 if script else 0), random.choice((-1, 1))
            script += [Nudge(at_ms + i * TICK_MS, direction) for i in range(_BLUNDER_NUDGES)]
        return script
