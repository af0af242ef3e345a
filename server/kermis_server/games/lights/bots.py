"""The reaction game's bots: they aim at the middle of the target's time, and miss it as people do."""

from random import Random

from kermis_protocol.games.lights import LightsMove
from kermis_server.games.contract import Plan
from kermis_server.games.lights.rules import Lights

SPREAD_MS = {"easy": 260, "normal": 130, "hard": 45}
_LATENESS = 0.25
"""People press late more often than early, by about this share of their spread."""


class LightsBot:
    def __init__(self, level: str, random: Random) -> None:
        self._spread_ms = SPREAD_MS[level]
        self._random = random

    def plan(self, game: Lights, seat: str, now: int) -> Plan | None:
        view = game.view(None)
        chances = [middle for middle in view.middles() if now < middle < view.ends_at]
        if seat in game.presses or view.revealed_at is not None or not chances:
            return None
        at = round(self._random.gauss(self._random.choice(chances[:2]) + _LATENESS * self._spread_ms, self._spread_ms))
        at = max(view.starts_at, now + 1, min(view.ends_at - 1, at))
        return Plan(LightsMove(kind="press", step=view.step, at=at), at - now)
