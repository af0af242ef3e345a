"""The bots. They peek at the right answer, and take it as often as their level says."""

from random import Random
from typing import NamedTuple

from kermis_protocol.games.bridges import BridgesMove, BridgesSettings
from kermis_server.games.bridges.rules import Bridges
from kermis_server.games.bridges.showing import Showing
from kermis_server.games.bridges.together import Together
from kermis_server.games.contract import Plan


class Level(NamedTuple):
    accuracy: float
    thinking_ms: int


LEVELS = {"easy": Level(0.62, 7000), "normal": Level(0.78, 4500), "hard": Level(0.93, 2500)}


class BridgesBot:
    def __init__(self, level: str, random: Random) -> None:
        self._level = LEVELS[level]
        self._random = random

    def plan(self, game: Bridges | Together, seat: str, now: int) -> Plan | None:
        if isinstance(game, Together):
            if not game.awaits(seat):
                return None
            return self._answer(game.showing, game.step, game.opens_at - now, game.settings)
        driver = game.drivers[seat]
        car = driver.car
        if driver.is_held:
            return Plan(BridgesMove(kind="go_on", step=car.step), self._level.thinking_ms)
        if car.side or car.ending:
            return None
        return self._answer(driver.showing, car.step, car.opens_at - now, game.settings)

    def _answer(self, showing: Showing, step: int, wait_ms: int, settings: BridgesSettings) -> Plan:
        option = showing.right_option
        if self._random.random() >= self._level.accuracy:
            option = self._random.choice([other for other in range(len(showing.offered)) if other != option])
        thinking_ms = self._level.thinking_ms
        if limit := settings.seconds_per_question:
            thinking_ms = min(thinking_ms, 700 * limit)
        delay_ms = max(0, wait_ms) + round(thinking_ms * self._random.uniform(0.5, 1.5))
        return Plan(BridgesMove(kind="answer", step=step, option=option), delay_ms)
