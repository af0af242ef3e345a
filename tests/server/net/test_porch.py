import asyncio
from itertools import count

from kermis_server.net.porch import Porch


async def test_newcomers_are_served_in_order_with_turns_of_the_loop_between(monkeypatch):
    monkeypatch.setattr("kermis_server.net.porch.perf_counter", count(step=0.0002).__next__)
    porch, served, after_each_turn = Porch(), [], []
    for number in range(6):
        porch.wait(lambda number=number: served.append(number))
    while len(served) < 6:
        await asyncio.sleep(0)
        after_each_turn.append(len(served))
    assert (served, after_each_turn) == (list(range(6)), [2, 4, 6])
