from kermis_server.clock import StaggeredVisits
from tests.support.clocks import ManualClock


def test_a_crowd_is_visited_once_in_order_a_few_at_a_time_within_a_second():
    clock, visits = ManualClock(), []
    visitor = StaggeredVisits(clock, lambda: range(1000), lambda item: visits.append((item, clock.now_ms())))
    visitor.begin_round()
    visitor.begin_round()
    clock.skip(1)
    assert [item for item, _ in visits] == list(range(1000))
    assert len({at for _, at in visits}) == 200


def test_late_timers_do_not_stretch_a_round_past_its_second():
    clock, visits = ManualClock(), []
    StaggeredVisits(clock, lambda: range(1000), visits.append).begin_round()
    for _ in range(100):
        clock.sleep(0.01)
    assert len(visits) == 1000
