"""What is said about a match of Lights with these settings, and about each of its rounds."""

from kermis_protocol.games.lights import LIGHTS, MOST_SUDDEN_DEATHS, SHORTEST_DELAY_MS, LightsSettings, LightsView
from kermis_protocol.games.spec import HowTo


def how_to_play(settings: LightsSettings) -> list[HowTo]:
    blinking, pressing, winning = LIGHTS.how_to_play
    changes = [
        *(["faster"] if settings.speed_up_percent else []),
        *(["in a new pattern"] if settings.random_patterns else []),
    ]
    lines = [HowTo(text=f"Eight lights blink, {' and '.join(changes)} each round.") if changes else blinking, pressing]
    if settings.knock_out:
        misses = "Miss" if settings.lives == 1 else f"Miss {settings.lives}"
        lines.append(HowTo(text=f"One press a round. {misses} and you are out. Last one in wins."))
        lines.append(HowTo(text="Once out, press on for the Fastest finger award."))
    else:
        lines.append(winning)
    if settings.sudden_death:
        lines.append(HowTo(text="A tie for first goes to sudden death."))
    return lines


def more_instructions(settings: LightsSettings) -> str:
    knock_out = (
        "\n\nThis is a knock-out. A miss, or no press, costs a life, unless that would put everyone out. Once you are "
        "out your presses score nothing, but the shortest light that anybody catches takes the Fastest finger award."
    )
    sudden_death = (
        f"\n\nThose who tie for first play up to {MOST_SUDDEN_DEATHS} faster rounds of sudden death. Whoever misses "
        "a light that another catches is out."
    )
    return (knock_out if settings.knock_out else "") + (sudden_death if settings.sudden_death else "")


def heading(view: LightsView, settings: LightsSettings) -> str:
    return "Sudden death" if view.round > settings.rounds else f"Round {view.round} of {settings.rounds}"


def news(view: LightsView, settings: LightsSettings) -> list[str]:
    """What is called out before a round."""
    if view.round > settings.rounds:
        return ["Sudden death!"]
    calls = {
        "Last round!": view.round == settings.rounds,
        "Faster!": settings.speed_up_percent and view.delay_ms > SHORTEST_DELAY_MS,
        "New pattern!": settings.random_patterns,
    }
    return [call for call, is_so in calls.items() if is_so and view.round > 1]


def call_at(calls: list[str], left_ms: int) -> str:
    """Where there is room for one: the first, and the next in the last second."""
    return calls[0] if left_ms > 1000 else calls[:2][-1]


def is_out(view: LightsView, seat: str | None) -> bool:
    return seat in view.out or seat in view.fallen


def lives_left(view: LightsView, seat: str) -> str:
    return "out" if is_out(view, seat) else "♥" * view.lives.get(seat, 0)
