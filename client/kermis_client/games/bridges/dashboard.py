"""The line above the scene, which says in words what the picture shows."""

from textual.content import Content

from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, NIGHT, PINK
from kermis_client.games.bridges.timeline import Pose
from kermis_protocol.games.bridges import BridgesSettings, BridgesView, Car, Poll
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
        fuel = _gauge("Fuel", left_ms, car.budget_ms)
    question = f"Question {pose.number}" + ("" if settings.asks_again else f"/{settings.questions}")
    is_told = settings.tells_verdicts and not (name and settings.mode == "test")
    river = f"River {min(pose.rivers + 1, settings.goal)}/{settings.goal}"
    parts = [
        Content.styled(f"Following {name[:10]}" if name else question, f"bold {GOLD}"),
        Content.styled(river if name or not settings.every_answer_crosses else "Test", "bold"),
        *([Content(f"{pose.wrong} wrong")] if is_told else []),
        fuel,
        Content.styled(f"{hour}, {pose.weather}" if is_told else hour, HAZE),
    ]
    return Content(" ") + Content("  ").join(parts)


def last_call(view: BridgesView, now: int) -> Content:
    """Empty until it begins. It goes before the other gauges, where no window cuts it off."""
    if view.ends_at is None:
        return Content()
    return Content.styled(f" Last call {minutes(max(0, view.ends_at - now) + 999)} ", f"bold {NIGHT} on {PINK}")


def poll_gauges(view: BridgesView, poll: Poll, settings: BridgesSettings, now: int) -> Content:
    parts = [
        Content.styled(f"Question {view.step + 1}/{settings.questions}", f"bold {GOLD}"),
        Content.styled(f"{poll.answered} of {poll.expected} answered", "bold"),
    ]
    if view.solution:
        parts += [Content.styled(f"{count} right", MINT) for count in poll.spread[view.solution.option :][:1]]
    elif now < view.opens_at:
        parts.append(Content.styled(f"Answering opens in {-(-(view.opens_at - now) // 1000)}", HAZE))
    elif seconds_left(view, poll, now):
        parts.append(_gauge("Time", poll.closes_at - now, poll.closes_at - view.opens_at))
    elif poll.closes_at:
        parts.append(Content.styled("Waiting for the last answers", HAZE))
    return Content(" ") + Content("  ").join(parts)


def seconds_left(view: BridgesView, poll: Poll, now: int) -> int:
    """0 if untimed."""
    return max(0, -(-(poll.closes_at - max(now, view.opens_at)) // 1000))


def _gauge(label: str, left_ms: int, whole_ms: int) -> Content:
    full = -(-_FUEL_CELLS * left_ms // whole_ms)
    colour = PINK if full <= 2 else GOLD
    return Content.assemble(
        f"{label} ", ("█" * full, colour), ("▁" * (_FUEL_CELLS - full), HAZE), f" {minutes(left_ms + 999)}"
    )
