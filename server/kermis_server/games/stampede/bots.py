"""Stampede's bots. They never look at another seat's choice, and how long they take says nothing of their own."""

from random import Random

from kermis_protocol.dice import SIDES
from kermis_protocol.games.stampede import LANDING_MS, MoveKind, StampedeMove
from kermis_server.games.contract import Plan
from kermis_server.games.stampede.rules import Stampede

_THINKING_MS = (400, 1500)
_NERVES = {"easy": (0.2, 0.3, 0.4, 0.5, 2, 2.5), "normal": (0.5, 0.65, 0.8, 1, 1.2, 1.4), "hard": (0.9, 1, 1.1)}
"""Shares of the break-even pot. A bot draws one for each round, so that a herd of them does not sit down as one."""
_CALLS_PIG = 0.3


class StampedeBot:
    def __init__(self, level: str, random: Random) -> None:
        self._level = level
        self._random = random
        self._nerves: dict[int, float] = {}

    def plan(self, game: Stampede, seat: str, now: int) -> Plan | None:
        if game.phase != "choosing" or seat in game.choices or seat in game.calls.says_pig:
            return None
        kind: MoveKind
        if seat in game.standing:
            kind = "bank" if self.banks(game, seat) else "stay"
        else:
            kind = "call_pig" if self._random.random() < _CALLS_PIG else "call_safe"
        thinking_ms = min(self._random.randint(*_THINKING_MS), 800 * game.settings.choice_seconds)
        return Plan(StampedeMove(kind=kind, step=game.step), max(1, game.since + LANDING_MS + thinking_ms - now))

    def banks(self, game: Stampede, seat: str) -> bool:
        if game.round not in self._nerves:
            self._nerves[game.round] = self._random.choice(_NERVES[self._level])
        is_enough = game.pot >= break_even(game) * self._nerves[game.round]
        if self._level != "hard" or not game.is_last_round or not (rivals := game.rivals(seat)):
            return is_enough
        # Only the win counts now. Whoever still stands can always take the same pot.
        lead = game.scores[seat] - max(game.scores[rival] - game.pot * (rival not in game.standing) for rival in rivals)
        return lead >= 0 and (is_enough or not any(rival in game.standing for rival in rivals))


def break_even(game: Stampede) -> int:
    """The pot at which one more roll is expected to lose as much as it gains."""
    gain = sum(range(1, SIDES + 1)) - game.settings.pig_number
    return 2 * gain if game.is_last_round else gain
