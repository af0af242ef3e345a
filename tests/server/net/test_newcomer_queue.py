import asyncio
from itertools import count

from kermis_server.net.newcomer_queue import NewcomerQueue


async def test_newcomers_are_served_in_order_with_turns_of_the_loop_between(monkeypatch):
    monkeypatch.setattr("kermis_server.net.newcomer_queue.perf_counter", count(step=0.00012).__next__)
    queue, served, after_each_turn = NewcomerQueue(), [], []
    for number in range(6):
        queue.wait(lambda number=number: served.append(number))
    while len(served) < 6:
        await asyncio.sleep(0)
        after_each_turn.append(len(served))
    assert (served, after_each_turn) == (list(range(6)), [2, 4, 6])
