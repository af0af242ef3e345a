"""The race's bots. They peek at the right side, and take it as often as their level says."""

from random import Random
from typing import NamedTuple

from kermis_protocol.games.bridges import BridgesMove
from kermis_server.games.bridges.rules import Bridges
from kermis_server.games.contract import Plan


class Level(NamedTuple):
    accuracy: float
    thinking_ms: int


LEVELS = {"easy": Level(0.62, 7000), "normal": Level(0.78, 4500), "hard": Level(0.93, 2500)}


class BridgesBot:
    def __init__(self, level: str, random: Random) -> None:
        self._level = LEVELS[level]
        self._random = random

    def plan(self, game: Bridges, seat: str, now: int) -> Plan | None:
        driver = game.drivers[seat]
        car, side = driver.car, driver.showing.right_side
        if car.side or car.ending:
            return None
        if self._random.random() >= self._level.accuracy:
            side = "right" if side == "left" else "left"
        thinking_ms = self._level.thinking_ms
        if limit := game.settings.seconds_per_question:
            thinking_ms = min(thinking_ms, 700 * limit)
        delay_ms = max(0, car.opens_at - now) + round(thinking_ms * self._random.uniform(0.5, 1.5))
        return Plan(BridgesMove(kind="answer", step=car.step, side=side), delay_ms)
