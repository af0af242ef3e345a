"""What each room plays, with settings that keep its matches short and let a slow player score."""

from typing import NamedTuple

from kermis_protocol.playlist import Act


class Lineup(NamedTuple):
    acts: list[Act]
    """One game, or several for a playlist."""
    players: int = 3
    bots: int = 0
    oldest_revision: int = 1

    @property
    def is_playlist(self):
        return len(self.acts) > 1


def _act(game, **settings):
    return Act(game=game, settings=settings)


def _bridges(**settings):
    return _act("bridges", pack="test", card_seconds=0, boat_speed=5, **settings)


_PIG = _act("pig", goal=50, turn_seconds=0)
_BRIDGES = _bridges(questions=1, seconds_per_question=60)
_LIGHTS = _act("lights", pattern="5", delay_ms=5000, laps=20, rounds=1)
_CUBES = _act("cubes", seconds=10, size="large")
_CEMETERY = _act("cemetery", last_level=1, minutes=1)
_STAMPEDE = _act("stampede", rounds=2, choice_seconds=60)

LINEUPS = [
    Lineup([_PIG]),
    Lineup([_BRIDGES]),
    Lineup([_LIGHTS]),
    Lineup([_CUBES], players=2, bots=1),
    Lineup([_CEMETERY], players=2),
    Lineup([_STAMPEDE], oldest_revision=2),
    Lineup([_PIG, _LIGHTS, _CUBES, _BRIDGES, _CEMETERY], players=2),
    Lineup([_act("pig", goal=20, turn_seconds=5)], players=1, bots=1),
    Lineup([_bridges(questions=3, rivers=2, seconds_per_question=3)], players=2, bots=2),
    Lineup([_act("lights", pattern="505", delay_ms=200, rounds=2)], players=2, bots=1),
    Lineup([_act("cubes", seconds=10, size="large", mode="duel", movement="right_left")]),
    Lineup([_CEMETERY], players=1, bots=1),
    Lineup([_act("pig", goal=10, turn_seconds=0), _PIG, _act("pig", goal=20, variant="big_pig")]),
    Lineup([_act("stampede", rounds=3, choice_seconds=2)], players=2, bots=2, oldest_revision=2),
]
"""The first seven have every game and a playlist. Further rooms go round the list again."""
