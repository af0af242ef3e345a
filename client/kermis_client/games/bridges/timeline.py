"""Where everything in the scene stands at a given time. Shares run from 0 to 1."""

from dataclasses import dataclass, replace

from kermis_protocol.games.bridges import (
    ARRIVE_MS,
    DRIVE_MS,
    LIFT_MS,
    LOWER_MS,
    OUTCOME_MS,
    SIDES,
    WITHDRAW_MS,
    BridgesSettings,
    Car,
    Ending,
    Weather,
)

VERDICT_MS = DRIVE_MS + LOWER_MS // 2
"""From a choice to when the barrier begins to tell."""
LOWERED_MS = DRIVE_MS + LOWER_MS
_CARD_IN_MS = 250
_FADE_MS = 350
_FADE_STEPS = 5
_BEFORE_REVERSING_MS = 500
_FAR_SIDE = 2.2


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
    chosen: int | None = None
    drive: float = 0
    """Where the car is: -1 out of sight, 0 waiting, 1 at the bridge, 2 over it, 3 on the horizon."""
    is_reversing: bool = False
    opened: int | None = None
    """The bridge whose barrier moves."""
    barrier: float = 0
    flare: float = 0
    gathering: float = 1
    """How far the newest cloud has come."""
    fade: float = 0


def pose_at(car: Car, settings: BridgesSettings, now: int, right: int | None = None) -> Pose:
    """`right` is the right bridge, where that has been told."""
    age = max(0, now - car.changed_at)
    is_untold = car.side is not None and not car.ending and age < VERDICT_MS
    wrong = car.wrong - (is_untold and car.was_right is False)
    pose = Pose(
        rivers=max(0, car.rivers - (not car.ending and crosses(car, settings))),
        wrong=max(0, wrong),
        weather=settings.weather(wrong),
        daylight_used=settings.daylight_used(car.used_at(now), car.budget_ms),
        number=car.step + 1,
    )
    if car.ending:
        fade = _stepped(1 - share(age, 0, _FADE_MS)) if crosses(car, settings) else 0
        if car.ending in ("bad", "stranded"):
            is_dry = car.ending == "stranded" and settings.mode == "test"
            pose = replace(pose, weather=pose.weather if is_dry else "rain", is_cut_short=_is_cut_short(car, settings))
        return replace(pose, ending=car.ending, fade=fade, lift=1, drive=share(age, 0, 1500))
    if car.side is None:
        return _before_choice(pose, car, settings, now)
    if right is None and car.side in SIDES:
        right = 1 - SIDES.index(car.side)
    return _after_choice(replace(pose, opened=car.option if crosses(car, settings) else right), car, settings, age)


def crosses(car: Car, settings: BridgesSettings) -> bool:
    """Whether it has made a choice that takes it over the river."""
    return car.side is not None and (bool(car.was_right) or settings.every_answer_crosses)


def share(time: float, start: float, length: float) -> float:
    return max(0.0, min(1.0, (time - start) / length))


def eased(part: float) -> float:
    return part * part * (3 - 2 * part)


def _before_choice(pose: Pose, car: Car, settings: BridgesSettings, now: int) -> Pose:
    age, has_crossed = max(0, now - car.changed_at), car.was_right is not False or settings.every_answer_crosses
    boat = share(age, ARRIVE_MS + LIFT_MS, settings.boat_ms)
    arrival = share(age, 0, ARRIVE_MS)
    return replace(
        pose,
        drive=0 if has_crossed else eased(arrival) - 1,
        fade=_stepped(1 - arrival) if has_crossed else 0,
        lift=eased(share(age, ARRIVE_MS, LIFT_MS)),
        boat=boat if 0 < boat < 1 else None,
        card_in=eased(share(age, settings.card_at_ms, _CARD_IN_MS)),
        card_aside=eased(share(now, car.opens_at - WITHDRAW_MS, WITHDRAW_MS)),
        is_open=now >= car.opens_at,
    )


def _after_choice(pose: Pose, car: Car, settings: BridgesSettings, age: int) -> Pose:
    pose = replace(
        pose,
        chosen=car.option,
        drive=eased(share(age, 0, DRIVE_MS)),
        lift=1 - eased(share(age, DRIVE_MS, LOWER_MS)),
        card_in=1 - share(age, 0, _CARD_IN_MS),
        card_aside=1,
        barrier=eased(share(age, VERDICT_MS, LOWERED_MS - VERDICT_MS)),
        gathering=eased(share(age, LOWERED_MS, 1000)) if car.was_right is False and age >= VERDICT_MS else 1,
    )
    if age < LOWERED_MS or (settings.holds_mistakes and car.was_right is False):
        return pose
    if crosses(car, settings):
        drive = 1 + 2 * share(age, LOWERED_MS, OUTCOME_MS - _FADE_MS // 2 - LOWERED_MS)
        if settings.holds_mistakes and car.was_right is None:  # a follower is not told whether it is being held
            return replace(pose, drive=min(drive, _FAR_SIDE))
        flare = _stepped(share(age, LOWERED_MS, 500)) if car.was_right else 0
        return replace(pose, drive=drive, flare=flare, fade=_stepped(share(age, OUTCOME_MS - _FADE_MS, _FADE_MS)))
    reversing_at = LOWERED_MS + _BEFORE_REVERSING_MS
    return replace(
        pose,
        drive=1 - 2 * eased(share(age, reversing_at, OUTCOME_MS - reversing_at)),
        is_reversing=age >= reversing_at - 150,
        barrier=1 - eased(share(age, OUTCOME_MS - 400, 400)),
    )


def _is_cut_short(car: Car, settings: BridgesSettings) -> bool:
    """A choice is the last thing that a car did if it ran out of questions, or if it was stopped just then."""
    has_questions = settings.mode == "test" or settings.asks_again or car.step + 1 < settings.questions
    return (car.side is None or has_questions) and (car.used_ms < car.budget_ms or not car.budget_ms)


def _stepped(part: float) -> float:
    """A fade changes every cell on the screen, so it is drawn in a few steps."""
    return round(part * _FADE_STEPS) / _FADE_STEPS
