"""The crash test's verdict on match time."""

from tests.crashes.downtime import Gap, Reading, lengthened, time_lost_ms

BEFORE = Reading(asked_ms=900, now=500, heard_ms=901)


def test_time_that_ran_on_while_the_server_was_dead_is_lost():
    after = Reading(None, now=2600, heard_ms=3000)
    assert time_lost_ms([BEFORE, after], [Gap("kill", 1000, 2000)]) == 1000


def test_a_stop_may_cost_half_a_second_and_no_more():
    stop = Gap("stop", 1000, 6000)
    assert time_lost_ms([BEFORE, Reading(None, now=1100, heard_ms=6000)], [stop]) == 0
    assert time_lost_ms([BEFORE, Reading(None, now=1200, heard_ms=6000)], [stop]) == 100


def test_answers_and_views_that_are_heard_late_lose_no_time():
    late = [Reading(asked_ms=900, now=500, heard_ms=9000), Reading(None, now=600, heard_ms=9001)]
    fresh = Reading(None, now=7600, heard_ms=9002)
    assert time_lost_ms([*late, fresh], [Gap("kill", 1000, 2000)]) == 0


def test_a_match_that_still_stands_after_a_restart_has_not_moved_since_the_kill():
    paused = Reading(None, now=800, heard_ms=2401, stood_at_ms=2400)
    gaps = [Gap("kill", 1000, 2000)]
    assert time_lost_ms([BEFORE, paused], [*lengthened(gaps, [BEFORE, paused])]) == 199
    played_between = [BEFORE, Reading(None, now=0, heard_ms=2100), paused]
    assert time_lost_ms(played_between, [*lengthened(gaps, played_between)]) == 0
