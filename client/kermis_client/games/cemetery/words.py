"""What Dark Cemetery says: its gauges, the field, and the cards over the scene."""

import math
from typing import NamedTuple

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, NIGHT, PINK, RED
from kermis_client.art.picture import Caption
from kermis_client.widgets.line import fit
from kermis_protocol.games.cemetery import CemeteryView, Racer
from kermis_protocol.games.cemetery_level import Level
from kermis_protocol.text import counted, minutes, stopwatch

_NARROWEST_ENTRY, _WIDEST_ENTRY = 15, 20
_MARKS = {"out": "†", "done": "✓"}
_DEATHS = {
    "fall": "Lost in the dark.",
    "spikes": "Spiked.",
    "blade": "Reaped.",
    "laser": "Burnt to a crisp.",
    "ghost": "Caught by the dead.",
    "restart": "Once more.",
}


def heading(racer: Racer, level: Level, watched: str) -> Content:
    lives = "∞" if racer.lives is None else "♥" * racer.lives or "none"
    return Content.assemble(
        (f" {watched[:12]}:" if watched else "", f"bold {CREAM}"),
        (f" Level {racer.level} ", HAZE),
        (level.name, f"bold {GOLD}"),
        ("  Lives ", HAZE),
        (lives, f"bold {PINK}"),
        ("" if racer.is_ranked else "  unranked", HAZE),
    )


def seconds_left(view: CemeteryView) -> int:
    return max(0, math.ceil((view.ends_at - view.at) / 1000))


def clocks(racer: Racer, view: CemeteryView) -> Content:
    if view.last_call_at is not None:
        return Content.styled(f" LAST CALL  {minutes(1000 * seconds_left(view))} ", f"bold {CREAM} on {RED}")
    left = f"  {minutes(max(0, view.ends_at - view.at))} left" if len(view.racers) > 1 else ""
    return Content.assemble((f"{racer.clock_ms / 1000:.1f} s", f"bold {CREAM}"), (f"{left} ", HAZE))


class Entrant(NamedTuple):
    racer: Racer
    name: str
    colour: str
    is_marked: bool


def rows_needed(entrants: int, width: int) -> int:
    return max(1, math.ceil(entrants / max(1, width // _NARROWEST_ENTRY)))


def field(entrants: list[Entrant], width: int, rows: int) -> Content:
    """Who is on which level, the leader first. If not all fit, one who is marked stays in, with their place."""
    across = max(1, min(width // _NARROWEST_ENTRY, math.ceil(len(entrants) / rows)))
    placed = list(enumerate(entrants, 1))
    shown, behind = placed[: across * rows], [entry for entry in placed[across * rows :] if entry[1].is_marked]
    shown[len(shown) - len(behind) :] = behind
    cells = [_entry(place, entrant, min(_WIDEST_ENTRY, width // across)) for place, entrant in shown]
    return Content("\n").join(Content().join(cells[start : start + across]) for start in range(0, len(cells), across))


def _entry(place: int, entrant: Entrant, width: int) -> Content:
    racer, name, colour, is_marked = entrant
    start, end = f" {place}.", f" {_MARKS.get(racer.phase, 'L')}{racer.level} "
    short = Content(name).truncate(max(1, width - len(start + end)))
    entry = Content.assemble(start, short, end).stylize(f"bold {NIGHT} on {colour}" if is_marked else f"bold {colour}")
    return fit(entry, width)


def card(racer: Racer, level: Level, width: int, rows: int) -> list[Caption]:
    left = "" if racer.lives is None else f" {counted(racer.lives, 'life', 'lives')} left."
    lines = {
        "intro": (f"Level {racer.level}: {level.name}", level.about),
        "died": (_DEATHS.get(racer.death, "Gone.") + left,),
        "cleared": (f"Level {racer.level} cleared in {stopwatch(racer.clock_ms)}!",),
        "out": ("Rest in peace.", f"{counted(racer.cleared, 'level')} cleared."),
        "done": ("Dawn breaks. The course is done!",),
    }.get(racer.phase, ())
    styles = ((NIGHT, GOLD), (CREAM, NIGHT))
    is_over_the_map = racer.phase == "intro" and not level.fits_a_screen
    top = 0 if is_over_the_map else rows // 2 - 1
    return [Caption(width // 2, top + row, f"  {line}  ", *styles[row]) for row, line in enumerate(lines) if line]
