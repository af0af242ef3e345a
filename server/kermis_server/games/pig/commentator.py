"""What the commentator makes of each event."""

from random import Random

from kermis_content.commentary import Commentary
from kermis_content.library import Library
from kermis_protocol.games.pig import PIG, PigSettings
from kermis_server.games.commentator import Commentator, draw_lines

_TIMID_BELOW = 10
_BOLD_FROM = 20
_HUGE_FROM = 30


def draw_commentary(settings: PigSettings, library: Library, random: Random) -> Commentary:
    return draw_lines(PIG.name, library, random)


def remark(commentator: Commentator, kind: str, stake: int, points: int) -> str:
    figure = stake + points if kind in ("roll", "double", "big_pig") else abs(points)
    return commentator.line(_topic(kind, stake, figure), points=figure)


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
