"""What to show of a view at a given time. A roll's outcome is held back until its dice have landed."""

from dataclasses import dataclass

from kermis_protocol.games.pig import PigEvent, PigView

TUMBLE_MS = 520
REACTION_MS = 1100
ROLLS = ("roll", "double", "big_pig")
LOSSES = ("pig", "wipeout")


@dataclass(frozen=True)
class Shown:
    turn: str
    scores: dict[str, int]
    turn_total: int
    events: list[PigEvent]
    """Those that may be told."""
    tumble: float | None
    """From 0 to 1 while the dice are in the air."""
    reaction: PigEvent | None
    """How the last turn ended, for as long as the table dwells on it."""
    reaction_ms: int = 0


def shown_at(view: PigView, now: int, *, animated: bool) -> Shown:
    if not view.events:
        return Shown(view.turn, view.scores, view.turn_total, [], None, None)
    last = view.events[-1]
    age = max(0, now - last.at)
    if last.dice and animated:
        if age < TUMBLE_MS:
            scores = view.scores | {last.player: last.banked}
            return Shown(last.player, scores, last.stake, view.events[:-1], age / TUMBLE_MS, None)
        age -= TUMBLE_MS
    dwells = last.kind not in (*ROLLS, "left") and (age < REACTION_MS or view.over)
    return Shown(view.turn, view.scores, view.turn_total, view.events, None, last if dwells else None, age)
