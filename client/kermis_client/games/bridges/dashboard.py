"""The line above the scene, which says in words what the picture shows."""

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, PINK
from kermis_client.games.bridges.timeline import Pose
from kermis_protocol.games.bridges import BridgesSettings, Car
from kermis_protocol.text import minutes

_FUEL_CELLS = 8
_HOURS = ((1.0, "night"), (0.8, "sunset"), (0.5, "evening"), (0.0, "afternoon"))


def gauges(car: Car, pose: Pose, settings: BridgesSettings, now: int, name: str) -> Content:
    """`name` is that of a followed car, and empty for one's own."""
    left_ms = car.budget_ms - car.used_at(now)
    if car.ending == "stranded" and not pose.is_cut_short:
        left_ms = 0
    hour = next(word for since, word in _HOURS if pose.daylight_used >= since)
    fuel = Content.styled(f"Time {minutes(car.used_at(now))}", CREAM)
    if car.budget_ms:
        full = -(-_FUEL_CELLS * left_ms // car.budget_ms)
        colour = PINK if full <= 2 else GOLD
        fuel = Content.assemble(
            "Fuel ", ("█" * full, colour), ("▁" * (_FUEL_CELLS - full), HAZE), f" {minutes(left_ms + 999)}"
        )
    parts = [
        Content.styled(
            f"Following {name[:10]}" if name else f"Question {pose.number}/{settings.questions}", f"bold {GOLD}"
        ),
        Content.styled(f"River {min(pose.rivers + 1, settings.rivers)}/{settings.rivers}", "bold"),
        Content(f"{pose.wrong} wrong"),
        fuel,
        Content.styled(f"{hour}, {pose.weather}", HAZE),
    ]
    return Content(" ") + Content("  ").join(parts)
