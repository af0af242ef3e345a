"""Where everything in the scene stands at a given time. Shares run from 0 to 1."""

from dataclasses import dataclass, replace

from kermis_protocol.games.bridges import (
    ARRIVE_MS,
    DRIVE_MS,
    LIFT_MS,
    LOWER_MS,
    OUTCOME_MS,
    WITHDRAW_MS,
    BridgesSettings,
    Car,
    Ending,
    Side,
    Weather,
)

VERDICT_MS = DRIVE_MS + LOWER_MS // 2
"""From a choice to when the barrier begins to tell."""
_CARD_IN_MS = 250
_FADE_MS = 350
_FADE_STEPS = 5
_BEFORE_REVERSING_MS = 500


@dataclass(frozen=True)
class Pose:
    rivers: int
    """Crossed, as far as the scene has told."""
    wrong: int
    weather: Weather
    daylight_used: float
    number: int
    ending: Ending | None = None
    is_cut_short: bool = False
    """Stranded with fuel and questions left: the race was ended, or the player went."""
    lift: float = 0
    boat: float | None = None
    card_in: float = 0
    card_aside: float = 0
    is_open: bool = False
    side: Side | None = None
    drive: float = 0
    """Where the car is: -1 out of sight, 0 waiting, 1 at the bridge, 2 over it, 3 on the horizon."""
    is_reversing: bool = False
    barrier_side: Side | None = None
    barrier: float = 0
    flare: float = 0
    gathering: float = 1
    """How far the newest cloud has come."""
    fade: float = 0


def pose_at(car: Car, settings: BridgesSettings, now: int) -> Pose:
    age = max(0, now - car.changed_at)
    is_untold = car.side is not None and not car.ending and age < VERDICT_MS
    wrong = car.wrong - (is_untold and not car.was_right)
    pose = Pose(
        rivers=max(0, car.rivers - (car.side is not None and not car.ending and bool(car.was_right))),
        wrong=max(0, wrong),
        weather=settings.weather(wrong),
        daylight_used=settings.daylight_used(car.used_at(now), car.budget_ms),
        number=car.step + 1,
    )
    if car.ending:
        fade = _stepped(1 - share(age, 0, _FADE_MS)) if car.side and car.was_right else 0
        if car.ending in ("bad", "stranded"):
            is_cut_short = car.side is None and (car.used_ms < car.budget_ms or not car.budget_ms)
            pose = replace(pose, weather="rain", is_cut_short=is_cut_short)
        return replace(pose, ending=car.ending, fade=fade, lift=1, drive=share(age, 0, 1500))
    return _after_choice(pose, car, age) if car.side else _before_choice(pose, car, settings, now)


def share(time: float, start: float, length: float) -> float:
    return max(0.0, min(1.0, (time - start) / length))


def eased(part: float) -> float:
    return part * part * (3 - 2 * part)


def _before_choice(pose: Pose, car: Car, settings: BridgesSettings, now: int) -> Pose:
    age = max(0, now - car.changed_at)
    boat = share(age, ARRIVE_MS + LIFT_MS, settings.boat_ms)
    arrival = share(age, 0, ARRIVE_MS)
    return replace(
        pose,
        drive=eased(arrival) - 1 if car.was_right is False else 0,
        fade=_stepped(1 - arrival) if car.was_right is not False else 0,
        lift=eased(share(age, ARRIVE_MS, LIFT_MS)),
        boat=boat if 0 < boat < 1 else None,
        card_in=eased(share(age, settings.card_at_ms, _CARD_IN_MS)),
        card_aside=eased(share(now, car.opens_at - WITHDRAW_MS, WITHDRAW_MS)),
        is_open=now >= car.opens_at,
    )


def _after_choice(pose: Pose, car: Car, age: int) -> Pose:
    lowered_ms = DRIVE_MS + LOWER_MS
    other: Side = "left" if car.side == "right" else "right"
    pose = replace(
        pose,
        side=car.side,
        drive=eased(share(age, 0, DRIVE_MS)),
        lift=1 - eased(share(age, DRIVE_MS, LOWER_MS)),
        card_in=1 - share(age, 0, _CARD_IN_MS),
        card_aside=1,
        barrier_side=car.side if car.was_right else other,
        barrier=eased(share(age, VERDICT_MS, lowered_ms - VERDICT_MS)),
    )
    if age < lowered_ms:
        return replace(pose, gathering=1 if car.was_right or age < VERDICT_MS else 0)
    if car.was_right:
        crossed = share(age, lowered_ms, OUTCOME_MS - _FADE_MS // 2 - lowered_ms)
        fade = _stepped(share(age, OUTCOME_MS - _FADE_MS, _FADE_MS))
        return replace(pose, drive=1 + 2 * crossed, flare=_stepped(share(age, lowered_ms, 500)), fade=fade)
    reversing_at = lowered_ms + _BEFORE_REVERSING_MS
    return replace(
        pose,
        drive=1 - 2 * eased(share(age, reversing_at, OUTCOME_MS - reversing_at)),
        is_reversing=age >= reversing_at - 150,
        gathering=eased(share(age, lowered_ms, 1000)),
        barrier=1 - eased(share(age, OUTCOME_MS - 400, 400)),
    )


def _stepped(part: float) -> float:
    """A fade changes every cell on the screen, so it is drawn in a few steps."""
    return round(part * _FADE_STEPS) / _FADE_STEPS
