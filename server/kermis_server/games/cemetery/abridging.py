"""Sixteen whole worlds for each of sixteen phones would swamp a party's Wi-Fi, so each gets what its screen shows."""

from operator import itemgetter

from kermis_protocol.games.cemetery import MOST_RIVALS_SHOWN
from kermis_protocol.model import GameData

_STANDING = ("level", "phase", "since", "cleared", "death")


def abridge(view: GameData, known: GameData, seat: str | None) -> GameData | None:
    """One's own world whole, and what has changed of the others. Their moves wait for the next tick.

    While a racer runs, that is only the others' standing, and the balls of a few on the same level.
    """
    racers, known_racers = view["racers"], known["racers"]
    mine = racers.get(seat)
    if view["at"] == known["at"] and mine == known_racers.get(seat) and _standings(racers) == _standings(known_racers):
        return None
    if mine is None:
        return view
    is_watching = mine["phase"] in ("out", "done")
    near = [s for s, r in racers.items() if s != seat and (r["level"], r["phase"]) == (mine["level"], "rolling")]
    news = {}
    for other, racer in racers.items():
        shown = racer if is_watching else (*_STANDING, "balls") if other in near[:MOST_RIVALS_SHOWN] else _STANDING
        if changes := {field: racer[field] for field in shown if racer[field] != known_racers[other][field]}:
            news[other] = changes
    return view | {"racers": news | {seat: mine}}


def _standings(racers: GameData) -> list[object]:
    """They also change in a pause, which has no ticks."""
    return [*map(itemgetter(*_STANDING), racers.values())]
