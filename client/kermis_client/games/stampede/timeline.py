"""What to show of a view at a given time. A roll's outcome is held back until its die has landed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kermis_protocol.games.stampede import LANDING_MS, StampedeView

CHARGE_MS = 1300
VERDICT_MS = 900
GETTING_UP_MS = 800
LEAP_MS = 450


class Shown(NamedTuple):
    stage: Literal["rolling", "choosing", "reveal", "pig", "safe", "next"]
    """`next` is the end of a pause between rounds, in which the herd gets up."""
    round: int
    pot: int
    """Once the pig has come, it is what was lost."""
    progress: float = 1
    """From 0 to 1 while the die is in the air, the bankers leap the fence, or the pig crosses."""
    has_verdicts: bool = False
    """Whether the callers are being told how they did."""


class Runner(NamedTuple):
    player: str
    is_standing: bool
    is_trampled: bool = False
    has_chosen: bool = False
    has_just_banked: bool = False
    takings: int = 0
    call: Literal["pig", "safe"] | None = None
    verdict: Literal["right", "wrong"] | None = None


def shown_at(view: StampedeView, rounds: int, now: int, *, animated: bool) -> Shown:
    age = max(0, now - view.since)

    def progress(start_ms: int, length_ms: int) -> float:
        return min(1, (age - start_ms) / length_ms) if animated else 1

    if view.phase in ("choosing", "pig") and progress(0, LANDING_MS) < 1:
        return Shown("rolling", view.round, view.pot_before, progress(0, LANDING_MS))
    if view.phase == "choosing":
        return Shown("choosing", view.round, view.pot, has_verdicts=age < LANDING_MS + VERDICT_MS)
    if view.phase == "reveal":
        return Shown("reveal", view.round, view.pot, progress(0, LEAP_MS))
    if view.round < rounds and not view.over and now >= view.until - GETTING_UP_MS:
        return Shown("next", view.round + 1, 0)
    if view.phase == "pig":
        return Shown("pig", view.round, view.pot_before, progress(LANDING_MS, CHARGE_MS), has_verdicts=True)
    return Shown("safe", view.round, view.pot, progress(0, LEAP_MS))


def herd_of(view: StampedeView, players: Sequence[str], shown: Shown) -> tuple[Runner, ...]:
    """Those who have not left, in playing order."""
    return tuple(_runner(view, seat, player, shown) for seat, player in enumerate(players) if seat not in view.gone)


def _runner(view: StampedeView, seat: int, player: str, shown: Shown) -> Runner:
    if shown.stage == "next":
        return Runner(player, is_standing=True)
    runner = Runner(
        player,
        is_standing=player in view.standing or seat in view.trampled,
        is_trampled=shown.stage == "pig" and seat in view.trampled,
        has_chosen=shown.stage == "choosing" and seat in view.chosen,
        has_just_banked=seat in view.banked,
        takings=view.takings[seat] if seat < len(view.takings) else 0,
        call="pig" if seat in view.pig_calls else "safe" if seat in view.safe_calls else None,
    )
    is_right = seat in view.right_calls
    if not (is_right or seat in view.wrong_calls):
        return runner
    settled = runner._replace(call="pig" if is_right == (view.phase == "pig") else "safe")
    if shown.stage == "rolling":
        return settled
    return (
        settled._replace(verdict="right" if is_right else "wrong") if shown.has_verdicts and not runner.call else runner
    )
