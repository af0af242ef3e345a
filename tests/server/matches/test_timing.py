"""Which claimed times the server believes."""

import pytest

from kermis_server.matches.live_match import believed_time
from tests.support.fair import begin
from tests.support.proxy import Proxy
from tests.support.wire import Wire


@pytest.mark.parametrize(
    ("claimed", "round_trip_ms", "judged"),
    [
        (4940, 0, 4940),
        (4939, 0, 5000),
        (4939, None, 5000),
        (4740, 200, 4740),
        (4739, 200, 5000),
        (4700, 900, 4700),
        (4699, 900, 5000),
        (5001, 200, 5000),
    ],
)
def test_a_claim_is_believed_within_the_round_trip_plus_60_ms_and_300_at_most(claimed, round_trip_ms, judged):
    assert believed_time(claimed, 5000, round_trip_ms) == judged


async def test_a_claim_from_long_ago_is_judged_at_arrival_also_after_a_restart(fair):
    ann, _ = await fair.match(game="sealed")
    fair.clock.skip(5)
    await ann.move("bid", amount=1, at=1000)
    assert ann.view["judged_at"] >= 5000
    await fair.restart()
    assert (await fair.resume(ann)).view == ann.view


async def test_everyone_sees_the_ping_of_a_slow_link(fair):
    ann = await fair.host()
    async with Proxy(fair.port, delay_ms=50, jitter_ms=10) as proxy:
        bob = await (await Wire.open(proxy.port)).hello("Bob")
        await bob.do("join_room", code=ann.room["code"])
        await begin(ann, bob)
        assert await ann.until(lambda: ann.member(bob)["ping_ms"]) >= 80
