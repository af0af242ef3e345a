"""Knock-out and sudden death: whom a round puts out, and when that ends a match."""

from collections.abc import Collection, Sequence

from kermis_protocol.games.lights import MOST_SUDDEN_DEATHS, SHORTEST_DELAY_MS, LightsSettings, LightsView

_SUDDEN_DEATH_PERCENT = 70


def leaders(shown: LightsView, still_in: Sequence[str]) -> list[str]:
    """Those with the highest score of all, so nobody if only someone who has left has that."""
    best = max(shown.scores.values())
    return [seat for seat in still_in if shown.scores[seat] == best]


def after_knock_out(shown: LightsView, playing: Sequence[str], excused: Collection[str]) -> LightsView:
    """Each miss costs a life, unless nobody who played the round would be left to win. Alone, there is no mercy."""
    missed = {seat for seat in playing if shown.presses[seat].verdict != "win" and seat not in excused}
    lives = {seat: left - (seat in missed) for seat, left in shown.lives.items()}
    if len(playing) > 1 and not any(lives[seat] and shown.presses[seat].verdict != "void" for seat in playing):
        return shown
    return shown.model_copy(update={"lives": lives, "fallen": [seat for seat in playing if not lives[seat]]})


def after_sudden_death(shown: LightsView, playing: Sequence[str]) -> LightsView:
    ahead = leaders(shown, playing)
    return shown.model_copy(update={"fallen": [seat for seat in playing if seat not in ahead]})


def sudden_death_delay_ms(last: LightsView, settings: LightsSettings, number: int) -> int:
    """Faster each time, but not after one that was too fast for all of them, which would leave it to luck."""
    was_caught = any(press.verdict == "win" for seat, press in last.presses.items() if seat not in last.out)
    if number == last.round or (last.round > settings.rounds and not was_caught):
        return last.delay_ms
    return max(SHORTEST_DELAY_MS, last.delay_ms * _SUDDEN_DEATH_PERCENT // 100)


def is_decided(last: LightsView, settings: LightsSettings, number: int, still_in: Sequence[str]) -> bool:
    """Whether the match ends in place of the round with that number."""
    if settings.knock_out and len(still_in) < min(2, len(last.scores)):
        return True
    if number <= settings.rounds:
        return False
    tied = leaders(last, still_in)
    is_worth_settling = settings.sudden_death and len(tied) > 1 and last.scores[tied[0]] > 0
    return not is_worth_settling or number > settings.rounds + MOST_SUDDEN_DEATHS
