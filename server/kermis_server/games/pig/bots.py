"""Pig's bots."""

from functools import lru_cache
from itertools import product
from random import Random

from kermis_protocol.dice import SIDES
from kermis_protocol.games.pig import PigMove, PigSettings
from kermis_server.games.contract import NotReady, Plan
from kermis_server.games.pig import tables
from kermis_server.games.pig.rules import Pig
from kermis_server.games.pig.throws import judge

_BETWEEN_ROLLS_MS = (850, 1150)
_BEFORE_A_TURN_MS = (1400, 1700)  # long enough to read how the last turn ended
_ENDGAME_TURNS = 1.5
_CATCH_UP = 1 / 8


class PigBot:
    def __init__(self, level: str, random: Random) -> None:
        self._level = level
        self._random = random
        self._whim = 1.0

    def plan(self, game: Pig, seat: str, now: int) -> Plan | None:
        if game.turn != seat:
            return None
        delay_ms = self._random.randint(*(_BETWEEN_ROLLS_MS if game.turn_total else _BEFORE_A_TURN_MS))
        if game.settings.turn_seconds:
            delay_ms = min(delay_ms, game.settings.turn_seconds * 800)
        decide = _holds_perfectly if self._level == "perfect" and game.is_solvable else self.holds
        holds = decide(game.settings, game.scores[seat], game.best_rival(seat), game.turn_total)
        return Plan(PigMove(kind="hold" if holds else "roll", step=game.step), delay_ms)

    def holds(self, settings: PigSettings, banked: int, rival: int, turn_total: int) -> bool:
        if turn_total == 0:
            self._whim = self._random.choice((0.3, 0.4, 0.5, 2.2))
            return False
        if banked + turn_total >= settings.goal:
            return True
        even = break_even(settings, banked)
        if self._level == "easy":
            return turn_total >= break_even(settings, 0) * self._whim
        if self._level in ("hard", "perfect"):
            # When anyone is one good turn from the goal, banking less than a win is worth little.
            if settings.goal - max(banked, rival) < _ENDGAME_TURNS * even:
                return False
            return turn_total >= even + max(-even / 2, min(even, (rival - banked) * _CATCH_UP + 1))
        return turn_total >= even


def _holds_perfectly(settings: PigSettings, banked: int, rival: int, turn_total: int) -> bool:
    if not tables.is_solved(settings):
        raise NotReady
    odds = tables.odds(settings, banked, rival, turn_total)
    return turn_total > 0 and odds.hold >= odds.roll


def break_even(settings: PigSettings, banked: int) -> float:
    """The turn total at which one more roll is expected to lose as much as it gains."""
    gain, losing_throws, wipeouts = _odds(settings)
    return (gain - wipeouts * banked) / losing_throws


@lru_cache(maxsize=64)
def _odds(settings: PigSettings) -> tuple[int, int, int]:
    throws = [judge(faces, settings) for faces in product(range(1, SIDES + 1), repeat=settings.dice)]
    return (
        sum(throw.points for throw in throws),
        sum(throw.ends_turn for throw in throws),
        sum(throw.kind == "wipeout" for throw in throws),
    )
