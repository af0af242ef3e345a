from kermis_server.clock import Rota
from tests.support.clocks import ManualClock


def test_a_rota_visits_a_crowd_once_in_order_a_few_at_a_time_within_a_second():
    clock, visits = ManualClock(), []
    rota = Rota(clock, lambda: range(1000), lambda item: visits.append((item, clock.now_ms())))
    rota.begin_round()
    rota.begin_round()
    clock.skip(1)
    assert [item for item, _ in visits] == list(range(1000))
    assert len({at for _, at in visits}) == 50
