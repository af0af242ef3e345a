"""What Dark Cemetery says: its gauges, the field, and the cards over the scene."""

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, NIGHT, PINK, seat_colour
from kermis_client.art.picture import Caption
from kermis_protocol.games.cemetery import CemeteryView, Racer
from kermis_protocol.games.cemetery_level import Level
from kermis_protocol.text import counted, minutes, stopwatch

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


def clocks(racer: Racer, view: CemeteryView) -> Content:
    left = f"  {minutes(max(0, view.ends_at - view.at))} left" if len(view.racers) > 1 else ""
    return Content.assemble((f"{racer.clock_ms / 1000:.1f} s", f"bold {CREAM}"), (f"{left} ", HAZE))


def field(view: CemeteryView, names: dict[str, str], width: int) -> Content:
    """Who is on which level, the leader first."""
    racers = [(view.racers[seat], name, seat_colour(i)) for i, (seat, name) in enumerate(names.items())]
    letters = max(3, width // len(racers) - 6)
    marks = {"out": "†", "done": "✓"}
    return Content().join(
        Content.styled(f" {name[:letters]} {marks.get(racer.phase, 'L')}{racer.level} ", f"bold {colour}")
        for racer, name, colour in sorted(racers, key=lambda entry: -entry[0].cleared)
    )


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
    return [
        Caption(width // 2, rows // 2 - 1 + row, f"  {line}  ", *styles[row]) for row, line in enumerate(lines) if line
    ]
