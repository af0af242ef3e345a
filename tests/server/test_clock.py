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
