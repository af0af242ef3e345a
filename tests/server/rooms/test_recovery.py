"""What comes back after a crash. The same with a real `kill -9` is in end_to_end."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from kermis_protocol.dice import face
from kermis_protocol.replay import read_replay
from tests.support.fair import begin, play_out, whose_turn
from tests.support.wire import http_get


def tamper(fair, sql):
    with closing(sqlite3.connect(fair.data / "kermis.db")) as connection, connection:
        assert connection.execute(sql).rowcount > 0


async def moves(count, *wires):
    for _ in range(count):
        await (await whose_turn(*wires)).move("roll")
    await whose_turn(*wires)


async def test_a_room_comes_back_with_all_that_was_set_in_it(fair):
    ann = await fair.host(title="Class 4b", password="sesame", settings={"goal": 77, "dice": 2})
    bob, rude = await fair.join(ann, "Bob", password="sesame"), await fair.join(ann, "Rude", password="sesame")
    cat = await fair.join(ann, "Cat", password="sesame", role="spectator")
    await ann.do("add_bot", level="hard")
    await ann.do("kick", player=rude.player, ban=True)
    await ann.do("hand_over", player=bob.player)
    await cat.sees("room", host=bob.player)
    await fair.restart()

    def facts(room):
        return room | {"members": [member | {"ping_ms": 0} for member in room["members"]]}

    back = [await fair.resume(wire) for wire in (ann, bob, cat)]
    assert facts(back[2].room) == facts(cat.room)
    rude = await fair.resume(rude)
    assert await (await fair.guest("Dee")).refusal("join_room", code=ann.room["code"]) == "room_password"
    assert await rude.refusal("join_room", code=ann.room["code"], password="sesame") == "banned"


async def test_a_match_waits_for_its_players_and_goes_on_by_itself_at_no_cost_in_time(open_fair):
    fair = await open_fair(restart_seconds=50)
    ann, bob = await fair.match(turn_seconds=60)
    await moves(5, ann, bob)
    fair.clock.skip(20)
    crashed_at = (await ann.fetch("sync", "sync", sent=0))["now"]
    await fair.restart()
    fair.clock.skip(300)
    ann_again, bob_again = await fair.resume(ann), await fair.resume(bob)
    assert (ann_again.room["phase"], ann_again.view, bob_again.view) == ("countdown", ann.view, ann.view)
    assert ann_again.last("match") == ann.last("match")
    assert crashed_at - 1500 < ann_again.last("view")["now"] < crashed_at + 1500
    fair.clock.skip(50)
    await bob_again.sees("room", phase="playing", note="")
    await moves(1, ann_again, bob_again)


async def test_no_die_is_rolled_again_and_the_replay_is_whole(fair):
    wires, shown = await fair.match(goal=200), {}
    for _ in range(3):
        await moves(4, *wires)
        shown |= {e["draw"]: e["dice"][0] for message in wires[0].all("view") for e in message["view"]["events"]}
        await fair.restart()
        wires = [await fair.resume(wire) for wire in wires]
        await wires[0].sees("room", phase="playing")
    result = await play_out(*wires)
    assert shown == {draw: face(bytes.fromhex(result["dice"]["seed"]), draw) for draw in range(12)}
    replay = read_replay((await http_get(fair.port, f"/replays/{result['match']}"))[1])
    assert {frame.view["step"] for frame in replay.tracks[None]} == set(range(wires[0].view["step"] + 1))


async def test_what_a_timer_did_is_not_taken_back(fair):
    ann, _ = await fair.match(turn_seconds=10)
    fair.clock.skip(10)
    await ann.until(lambda: ann.view["step"] == 1)
    await fair.restart()
    assert (await fair.resume(ann)).view["events"] == ann.view["events"]


async def test_a_hosts_pause_outlasts_a_restart(fair):
    ann, _ = await fair.match()
    await ann.do("pause")
    await fair.restart()
    ann = await fair.resume(ann)
    fair.clock.skip(10)
    assert (await fair.resume(ann)).room["phase"] == "paused"


async def test_two_crashes_in_a_row_still_resume_and_bots_play_on(fair):
    ann = await fair.host(role="spectator")
    await ann.do("add_bot")
    await ann.do("add_bot")
    await begin(ann)
    await fair.restart()
    await fair.restart()
    ann = await fair.resume(ann)
    fair.clock.skip(3000)
    assert (await ann.sees("result"))["standings"][0]["score"] >= 100


async def test_a_crash_in_the_first_countdown_starts_the_match_afterwards(open_fair):
    fair = await open_fair(countdown_seconds=100)
    ann = await fair.host()
    await ann.do("add_bot")
    await ann.do("start")
    await fair.restart()
    assert await (await fair.resume(ann)).sees("view")


async def test_a_result_is_shown_again_but_recorded_once(fair):
    ann, bob = await fair.match(goal=5)
    result = await play_out(ann, bob)
    await fair.restart()
    ann = await fair.resume(ann)
    assert (ann.room["phase"], ann.last("result")) == ("finished", result)
    assert len((await ann.fetch("list_matches", "matches"))["matches"]) == 1
    [table] = (await ann.fetch("list_scores", "scores", game="pig"))["tables"]
    assert [row["matches"] for row in table["rows"]] == [1, 1]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("UPDATE journal_entries SET digest = digest + 1 WHERE id = 2", "does not give the same match"),
        ("DELETE FROM journal_entries WHERE id = 2", "journal"),
        ("UPDATE journal_entries SET entry = x'c1' WHERE id = 2", "journal is damaged"),
        ("UPDATE journal_entries SET entry = 7 WHERE id = 2", "journal is damaged"),
        ("UPDATE journals SET header = x'00' WHERE rowid = 1", "journal is damaged"),
        ("UPDATE journals SET clock_ms = 'soon' WHERE rowid = 1", "journal is damaged"),
        ("DELETE FROM journals WHERE rowid = 1", "journal is damaged"),
    ],
)
async def test_a_damaged_journal_voids_its_own_match_and_no_other(fair, damage, reason):
    unlucky = await fair.match()
    await moves(3, *unlucky)
    lucky = await fair.match()
    await moves(3, *lucky)
    await fair.crash()
    tamper(fair, damage)
    await fair.start()
    ann, bob = [await fair.resume(wire) for wire in unlucky]
    assert (ann.room["phase"], ann.view) == ("lobby", None)
    assert "voided" in bob.room["note"]
    assert reason in bob.room["note"]
    assert (await fair.resume(lucky[0])).view["events"] == lucky[0].view["events"]
    await begin(ann, bob)


async def test_other_rules_void_a_running_match_but_keep_an_old_replay(fair):
    running, finished = await fair.match(), await fair.match(goal=5)
    result = await play_out(*finished)
    await fair.crash()
    fair.games = {"pig": replace(fair.games["pig"], rules_version=99)}
    await fair.start()
    assert "rules of the game have changed" in (await fair.resume(running[0])).room["note"]
    assert (await fair.resume(finished[0])).room["note"] == ""
    assert read_replay((await http_get(fair.port, f"/replays/{result['match']}"))[1]).tracks[None][-1].view["over"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rooms SET record = 'nonsense' WHERE rowid = 1",
        "UPDATE rooms SET record = replace(record, 'pig', 'pug') WHERE rowid = 1",
        "UPDATE members SET record = '{}' WHERE record LIKE '%Unlucky%'",
    ],
)
async def test_a_damaged_room_keeps_no_other_from_coming_back(fair, damage):
    unlucky, lucky = await fair.host("Unlucky"), await fair.host()
    await fair.crash()
    tamper(fair, damage)
    await fair.start()
    assert list(fair.rooms) == [lucky.room["code"]]
    await (await fair.resume(unlucky)).do("create_room", game="pig")


async def test_nothing_is_sent_before_it_is_committed(fair, monkeypatch):
    ann, bob = await fair.match()
    mover, database = await whose_turn(ann, bob), fair.server.registry.services.store.database
    link = fair.server.connections.sessions[mover.player].link
    flush, stored_at_sending = link.flush, []

    def count_then_flush():
        with closing(sqlite3.connect(database.path)) as outsider:
            stored_at_sending.append(outsider.execute("SELECT count(*) FROM journal_entries").fetchone()[0])
        flush()

    await mover.send("move", move={"kind": "roll", "step": 0})
    monkeypatch.setattr(link, "flush", count_then_flush)
    await mover.until(lambda: mover.view["step"] == 1)
    assert stored_at_sending[-1] == 1
