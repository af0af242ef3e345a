"""After a restart, a match is rebuilt when somebody needs it, and holds up nobody else."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from kermis_server.matches.runner import Runner
from tests.server.rooms.test_recovery import moves, tamper
from tests.support.fair import play_out
from tests.support.waiting import until
from tests.support.wire import http_get


@pytest.fixture
def repeated(monkeypatch):
    """The ids of the matches whose entries have been played again, one for each entry."""
    matches, repeat = [], Runner.repeat
    monkeypatch.setattr(
        Runner, "repeat", lambda self, *entry: matches.append(self.header.match) or repeat(self, *entry)
    )
    return matches


class SlowChores:
    """Chores that get on only when the test says so."""

    def __init__(self, fair):
        self.waiting = []
        fair.server.registry.services.chores.add = self.waiting.append

    def finish(self):
        for chore in self.waiting:
            list(chore)


async def test_while_rooms_wait_only_the_match_that_somebody_comes_back_to_is_rebuilt(fair, repeated):
    wanted, forgotten = await fair.match(), await fair.match()
    await moves(3, *wanted)
    await moves(3, *forgotten)
    await fair.restart()
    fair.clock.skip(5)
    assert repeated == []
    await fair.resume(wanted[0])
    fair.clock.skip(500)
    assert set(repeated) == {wanted[0].last("match")["match"]}


async def test_a_match_that_nobody_comes_back_to_after_a_restart_is_stored_as_it_stood(fair):
    ann, bob = await fair.match()
    await moves(3, ann, bob)
    await fair.restart()
    fair.clock.skip(610)
    await until(lambda: not fair.rooms)
    [stored] = (await (await fair.resume(ann)).fetch("list_matches", "matches"))["matches"]
    assert stored["match"] == ann.last("match")["match"]


async def test_a_finished_match_is_never_played_again_and_each_gets_their_own_result(fair, repeated):
    wires = await fair.match(game="sealed")
    watcher = await fair.join(wires[0], "Cat", role="spectator")
    for amount, wire in enumerate(wires):
        await wire.move("bid", amount=amount)
    await watcher.sees("result")
    await fair.restart()
    for wire in (*wires, watcher):
        again = await fair.resume(wire)
        assert [again.last(kind) for kind in ("match", "result")] == [wire.last("match"), wire.last("result")]
        assert again.view == wire.view
    assert repeated == []


async def test_a_damaged_ending_costs_the_room_its_last_screen_and_not_the_result(fair):
    ann, bob = await fair.match(goal=5)
    await play_out(ann, bob)
    await fair.crash()
    tamper(fair, "UPDATE endings SET ending = x'c1'")
    await fair.start()
    ann = await fair.resume(ann)
    assert ann.room["phase"] == "lobby"
    assert len((await ann.fetch("list_matches", "matches"))["matches"]) == 1


async def test_a_finished_match_of_the_first_release_is_played_again_once_for_its_ending(fair, repeated):
    ann, bob = await fair.match(goal=5)
    journals = fair.server.registry.services.store.journals
    journals.end = lambda room, ending: None
    result = await play_out(ann, bob)
    await fair.crash()
    tamper(fair, "UPDATE rooms SET record = json_set(record, '$.has_journal', json('true'))")
    await fair.start()
    assert (await fair.resume(ann)).last("result") == result
    repeated.clear()
    await fair.restart()
    assert ((await fair.resume(ann)).last("result"), repeated) == (result, [])


async def test_during_a_long_rebuild_others_play_and_its_members_get_their_room_first_and_the_match_after(fair):
    ann, bob = await fair.match()
    await moves(3, ann, bob)
    await fair.restart()
    chores = SlowChores(fair)
    returning = asyncio.create_task(fair.resume(ann))
    await until(lambda: chores.waiting)
    await moves(3, *await fair.match())
    fair.clock.skip(2)
    again = await returning
    assert (again.room["phase"], again.view) == ("paused", None)
    latecomer = await fair.guest("Cat")
    await latecomer.do("join_room", code=ann.room["code"])
    chat = asyncio.create_task(again.do("chat", text="Hello?"))
    fair.clock.skip(3000)
    chores.finish()
    await chat
    await again.sees("room", phase="playing", waiting=[latecomer.player])
    assert again.all("view")[0]["view"] == ann.view
    assert again.member(bob)["role"] == "player"


async def test_a_client_that_gives_up_at_the_door_is_not_let_in_afterwards(fair):
    ann, _ = await fair.match()
    await fair.restart()
    chores = SlowChores(fair)
    await (impatient := await fair.dial()).send("hello", protocol=1, name="Ann", token=ann.token)
    await until(lambda: chores.waiting)
    await impatient.cut()
    await until(lambda: not fair.server.connections.links)
    chores.finish()
    [room] = fair.rooms.values()
    assert (fair.server.connections.sessions, room.state.record.phase) == ({}, "paused")


async def test_a_hello_that_comes_before_the_rooms_are_back_waits_and_gets_its_seat(fair):
    ann = await fair.host()
    await fair.restart()
    chores, registry = SlowChores(fair), fair.server.registry
    registry.rooms.clear()
    registry.whereabouts.clear()
    registry.restore()
    returning = asyncio.create_task(fair.resume(ann))
    await until(lambda: any(link.session and link.session._others._waiting for link in fair.server.connections.links))
    chores.finish()
    assert (await returning).room["code"] == ann.room["code"]


async def test_a_page_that_asks_for_a_room_before_the_rooms_are_back_is_not_told_that_it_is_gone(fair):
    ann = await fair.host()
    await fair.restart()
    chores, registry = SlowChores(fair), fair.server.registry
    registry.rooms.clear()
    registry.whereabouts.clear()
    registry.restore()
    asked, require_restored = asyncio.Event(), registry.require_restored
    registry.require_restored = lambda: asked.set() or require_restored()
    answer = asyncio.create_task(http_get(fair.port, f"/rooms/{ann.room['code']}"))
    await until(lambda: asked.is_set() or answer.done())
    chores.finish()
    assert (await answer)[0] == 200


async def test_a_large_database_is_checked_while_the_server_runs(fair, monkeypatch):
    await fair.stop()
    path = fair.data / "kermis.db"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE filler AS SELECT randomblob(100000)")
    path.write_bytes(path.read_bytes()[:-20_000] + b"\xff" * 20_000)
    monkeypatch.setattr("kermis_server.store.folder._CHECKED_FIRST_BYTES", 0)
    await fair.start()
    await fair.server.stopping.wait()
    with pytest.raises(Exception, match="is damaged"):
        await fair.stop()
