"""A server that sleeps, a player who does, and a match that nobody is at."""

import pytest

from kermis_protocol.replay import read_replay
from kermis_server.awake_clock import AwakeClock
from kermis_server.games import GAMES
from tests.support.clocks import SkippingClock
from tests.support.fair import begin, whose_turn
from tests.support.waiting import until
from tests.support.wire import http_get

CUBES = {"seconds": 120, "size": "medium"}
SETTINGS = {game: CUBES if game == "cubes" else {} for game in GAMES}


@pytest.fixture
async def laptop(open_fair):
    """A server, and its machine's clock."""
    real = SkippingClock()
    return await open_fair(clock=lambda: AwakeClock(real), restart_seconds=50), real


async def match_time(wire):
    return (await wire.fetch("sync", "sync", sent=0))["now"]


async def wound_until(clock, condition):
    await until(lambda: clock.skip(0.2) or condition())


@pytest.mark.parametrize("game", GAMES)
async def test_an_hours_sleep_costs_no_match_time_and_play_goes_on_after_a_countdown(laptop, game):
    fair, real = laptop
    ann, bob = await fair.match(game=game, **SETTINGS[game])
    before = await match_time(ann)
    real.sleep(3600)
    await wound_until(real, lambda: bob.room["phase"] == "countdown" and "asleep" in bob.room["note"])
    assert [member["connected"] for member in bob.room["members"]] == [True, True]
    assert await match_time(ann) - before < 30_000
    real.skip(50)
    await ann.sees("room", phase="playing", note="")
    assert ann.last("result") is None


async def test_after_a_sleep_the_match_waits_until_somebody_is_really_there(laptop):
    fair, real = laptop
    ann, bob = await fair.match(game="cubes", **CUBES)
    for wire in (ann, bob):
        wire.websocket.transport.pause_reading()
    real.sleep(600)
    real.skip(100)
    [room] = fair.rooms.values()
    assert room.state.record.phase == "paused"
    assert (await fair.resume(bob)).room["phase"] == "countdown"
    for wire in (ann, bob):
        wire.websocket.transport.resume_reading()


async def test_a_sleep_frees_no_seat_moves_no_host_and_closes_no_room(laptop):
    fair, real = laptop
    ann, lonely = await fair.host(), await fair.host("Lonely")
    bob = await fair.join(ann, "Bob")
    await fair.drop(ann, lonely)
    real.sleep(86_400)
    real.skip(2)
    await bob.do("ready")
    assert (bob.room["host"], bob.member(ann)["role"]) == (ann.player, "player")
    assert (await fair.resume(lonely)).room["code"] == lonely.room["code"]


async def test_a_sleep_does_not_end_a_hosts_pause(laptop):
    fair, real = laptop
    ann, _ = await fair.match()
    await ann.do("pause")
    real.sleep(100)
    for _ in range(5):
        real.skip(1)
        await ann.do("sync", sent=0)
    assert (ann.room["phase"], ann.room["note"]) == ("paused", "")


async def test_a_match_waits_for_its_only_player_who_has_fallen_asleep(open_fair):
    fair = await open_fair(silence_seconds=200, restart_seconds=50)
    [ann] = await fair.match(1, "cubes", **CUBES)
    ann.websocket.transport.pause_reading()
    fair.clock.skip(150)
    ann.websocket.transport.resume_reading()
    await wound_until(fair.clock, lambda: ann.room["phase"] == "countdown" and ann.room["note"])
    assert await match_time(ann) < 60_000


async def test_a_match_goes_on_while_one_of_two_players_sleeps(open_fair):
    fair = await open_fair(silence_seconds=200)
    ann, bob = await fair.match(game="cubes", **CUBES)
    bob.websocket.transport.pause_reading()
    for _ in range(8):
        fair.clock.skip(5)
        await ann.do("sync", sent=0)
    assert await match_time(ann) >= 40_000
    bob.websocket.transport.resume_reading()


async def test_bots_that_nobody_watches_stand_still_and_their_room_closes_in_time(fair):
    ann = await fair.host(game="cemetery", role="spectator")
    await ann.do("add_bot")
    await ann.do("add_bot")
    await begin(ann)
    await fair.drop(ann)
    fair.clock.skip(5)
    [room] = fair.rooms.values()
    stood_at = room.phases.now
    fair.clock.skip(500)
    assert (room.phases.now, len(fair.rooms)) == (stood_at, 1)
    fair.clock.skip(100)
    assert not fair.rooms
    assert (await (await fair.guest("Bob")).fetch("list_matches", "matches"))["matches"] == []


async def test_a_projector_keeps_a_match_going(fair):
    ann = await fair.host(game="cubes", settings=CUBES)
    projector = await fair.join(ann, "Wall", projector=True, role="spectator")
    await begin(ann)
    await fair.drop(ann)
    fair.clock.skip(30)
    assert await match_time(projector) >= 30_000


@pytest.mark.parametrize("game", GAMES)
async def test_a_match_that_nobody_comes_back_to_is_stored_as_it_stands_when_its_room_closes(fair, game):
    ann = await fair.host(game=game, settings=SETTINGS[game])
    await ann.do("add_bot")
    await begin(ann)
    await fair.drop(ann)
    fair.clock.skip(602)
    assert not fair.rooms
    [stored] = (await (await fair.resume(ann)).fetch("list_matches", "matches"))["matches"]
    assert read_replay((await http_get(fair.port, f"/replays/{stored['match']}"))[1]).header.match.game == game


async def test_what_was_banked_before_everybody_left_is_in_that_result(fair):
    wires = await fair.match(goal=1000)
    while not (mover := await whose_turn(*wires)).view["turn_total"]:
        await mover.move("roll")
    banked = mover.view["turn_total"]
    await mover.move("hold")
    await fair.drop(*wires)
    fair.clock.skip(602)
    [stored] = (await (await fair.resume(mover)).fetch("list_matches", "matches"))["matches"]
    assert (stored["standings"][0]["player"], stored["standings"][0]["score"]) == (mover.player, banked)
