"""The voice at the side of the table."""

from collections import Counter
from random import Random

from kermis_content.commentary import Commentary
from kermis_content.library import Library
from kermis_protocol.games.pig import PIG, PigSettings

_TIMID_BELOW = 10
_BOLD_FROM = 20
_HUGE_FROM = 30
_LINES_DRAWN = 16


def draw_commentary(settings: PigSettings, library: Library, random: Random) -> Commentary:
    commentary = library.commentary(PIG.name)
    return {topic: random.sample(lines, min(len(lines), _LINES_DRAWN)) for topic, lines in commentary.items()}


class Commentator:
    """Takes the shuffled lines in turn, so none repeats before the rest of its kind have been heard."""

    def __init__(self, commentary: Commentary) -> None:
        self._commentary = commentary
        self._used: Counter[str] = Counter()

    def remark(self, kind: str, stake: int, points: int) -> str:
        figure = stake + points if kind in ("roll", "double", "big_pig") else abs(points)
        topic = _topic(kind, stake, figure)
        if not (lines := self._commentary.get(topic)):
            return ""
        line = lines[self._used[topic] % len(lines)]
        self._used[topic] += 1
        return line.replace("{points}", str(figure))


def _topic(kind: str, stake: int, figure: int) -> str:
    if kind == "roll" and figure // 10 > stake // 10 and figure >= _BOLD_FROM:
        return "greedy"
    if kind == "pig" and stake == 0:
        return "early_pig"
    if kind == "pig" and stake >= _BOLD_FROM:
        return "costly_pig"
    if kind == "hold" and stake == 0:
        return "pass"
    if kind == "hold" and stake < _TIMID_BELOW:
        return "timid_hold"
    if kind == "hold" and stake >= _HUGE_FROM:
        return "big_hold"
    return kind
