"""What is said about a match of Cubes with these settings, and called out during it."""

from typing import NamedTuple

from kermis_protocol.games.cubes import BOMB_POINTS, CUBES, GOLDEN_POINTS, HOT_STREAK, CubesSettings, CubesView
from kermis_protocol.games.spec import HowTo

_NEWS_MS = 2000
_CALLS = {"golden": "strikes gold!", "bomb": "hits a bomb!", "hot": "is on fire!"}


def how_to_play(settings: CubesSettings) -> list[HowTo]:
    aiming, hitting, winning = CUBES.how_to_play
    if settings.mode == "duel":
        hitting = HowTo(text="It is one cube for all: the first hit takes it.", control="click")
    specials = [
        *([f"A small golden cube scores {GOLDEN_POINTS}."] if settings.golden_cubes else []),
        *([f"A black bomb costs {BOMB_POINTS}."] if settings.bombs else []),
    ]
    streaks = f"Hit {HOT_STREAK} in a row, and hits count double until you miss." if settings.streaks else ""
    return [aiming, hitting, *(HowTo(text=text) for text in (" ".join(specials), streaks) if text), winning]


def more_instructions(settings: CubesSettings) -> str:
    sentences = {
        f"Some cubes come with a golden one, worth {GOLDEN_POINTS}: hit either, and both go.": settings.golden_cubes,
        f"Some have a black bomb beside them, which costs {BOMB_POINTS}.": settings.bombs,
        f"After {HOT_STREAK} hits in a row you are on fire: hits count double until you miss.": settings.streaks,
    }
    text = " ".join(sentence for sentence, is_so in sentences.items() if is_so)
    return f"\n\n{text}" if text else ""


class CallOut(NamedTuple):
    seat: str
    words: str
    since: int


def call_out(view: CubesView, last: CallOut | None, now: int) -> CallOut | None:
    """The last one until it has been read, and then the newest news. Gold is the commonest, and gives way."""
    if last and 0 <= now - last.since < _NEWS_MS:
        return last
    news = [
        (run.event != "golden", run.event_at, seat)
        for seat, run in view.runs.items()
        if run.event in _CALLS and abs(now - run.event_at) < _NEWS_MS
    ]
    return CallOut(seat := max(news)[-1], _CALLS[view.runs[seat].event], now) if news else None
