"""Tries a level's solution, for whoever wrote the level."""

from collections.abc import Sequence
from random import Random

from kermis_content.levels import Nudge, SolvedLevel
from kermis_protocol.games.cemetery import TICK_MS
from kermis_protocol.games.cemetery_level import Level
from kermis_server.games.cemetery.world import World

JITTER_MS = 50
_AFTERMATH_MS = 30_000


def attempt(level: Level, nudges: Sequence[Nudge]) -> World:
    """The world once it is won or lost, or long after the last nudge."""
    world, waiting = World(level), sorted(nudges, reverse=True)
    limit_ms = _AFTERMATH_MS + (waiting[0].at_ms if waiting else 0)
    while world.bodies and not world.death and world.clock_ms < limit_ms:
        while waiting and waiting[-1].at_ms < world.clock_ms + TICK_MS:
            world.nudge(waiting.pop().direction)
        world.tick()
    return world


def jittered_wins(solved: SolvedLevel, runs: int) -> int:
    """With each nudge early or late by its own amount."""
    random = Random(0)
    scripts = (
        [Nudge(at_ms + random.randint(-JITTER_MS, JITTER_MS), direction) for at_ms, direction in solved.solution]
        for _ in range(runs)
    )
    return sum(attempt(solved.level, script).is_won for script in scripts)
