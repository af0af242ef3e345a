from kermis_server.awake_clock import AwakeClock
from tests.support.clocks import ManualClock


def test_a_sleep_is_left_out_and_told_once():
    real, gaps = ManualClock(), []
    clock = AwakeClock(real)
    clock.on_wake, began = gaps.append, clock.now_ms()
    real.skip(60)
    real.sleep(14)
    real.skip(1)
    assert (clock.now_ms() - began, gaps) == (61_000, [14_000])


def test_a_hiccup_counts_as_time():
    real, gaps = ManualClock(), []
    clock = AwakeClock(real)
    clock.on_wake, began = gaps.append, clock.now_ms()
    real.sleep(1.5)
    assert (clock.now_ms() - began, gaps) == (1500, [])


def test_a_timer_runs_what_was_left_of_it_after_a_sleep_and_can_still_be_cancelled():
    real, rung = ManualClock(), []
    clock = AwakeClock(real)
    clock.call_later(10_000, lambda: rung.append("kept"))
    cancelled = clock.call_later(10_000, lambda: rung.append("cancelled"))
    real.skip(4)
    real.sleep(3600)
    cancelled.cancel()
    real.skip(5.9)
    assert rung == []
    real.skip(0.1)
    assert rung == ["kept"]
