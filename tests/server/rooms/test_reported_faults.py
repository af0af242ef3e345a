"""Faults that users of other game servers have reported, each played out over real sockets."""

import asyncio
import time

import pytest

from tests.support.fair import begin, play_out, whose_turn
from tests.support.sealed import ROUND_MS
from tests.support.waiting import until

PHASES = ["lobby", "countdown", "playing", "paused", "finished"]


async def room_in(phase, open_fair):
    """A host and two others."""
    fair = await open_fair(countdown_seconds=1000 if phase == "countdown" else 0)
    ann = await fair.host(settings={"turn_seconds": 0, "goal": 15})
    wires = [ann, await fair.join(ann, "Bob"), await fair.join(ann, "Cat")]
    if phase == "countdown":
        await ann.do("start")
    elif phase != "lobby":
        await begin(*wires)
        await (await whose_turn(*wires)).move("roll")
        await whose_turn(*wires)
    if phase == "paused":
        await ann.do("pause")
    if phase == "finished":
        await play_out(*wires)
    return fair, *wires


async def test_an_old_socket_that_closes_after_a_resume_leaves_one_connected_seat(fair):
    ann, old = await fair.match()
    new = await fair.resume(old)
    await old.closed()
    await until(lambda: len(fair.server.connections.links) == 2)
    assert old.last("error")["code"] == "replaced"
    assert (await fair.join(ann, "Cat", role="spectator")).member(new)["connected"]
    assert all(member["connected"] for room in ann.all("room") for member in room["members"])
    assert len(new.room["members"]) == 2


@pytest.mark.parametrize("claim", ["nothing", "name", "player id", "empty"])
async def test_only_the_token_resumes_a_seat(fair, claim):
    ann, bob = await fair.match()
    await fair.drop(bob)
    token = {"nothing": None, "name": "Guest 1", "player id": bob.player, "empty": ""}[claim]
    thief = await fair.guest("Guest 1", token=token)
    assert (thief.room, thief.view) == (None, None)
    assert thief.player != bob.player
    assert thief.token not in (token, bob.token)
    assert await thief.refusal("join_room", code=ann.room["code"]) == "name_taken"


@pytest.mark.parametrize("step", ["connected", "hello sent", "welcomed", "join sent"])
async def test_a_link_cut_while_joining_leaves_no_ghost(fair, step):
    ann, ghost = await fair.host(), await fair.dial()
    if step == "hello sent":
        await ghost.send("hello", protocol=1, name="Bob")
    elif step != "connected":
        await ghost.hello("Bob")
    if step == "join sent":
        ghost.websocket.transport.pause_reading()
        await ghost.send("join_room", code=ann.room["code"])
        await ann.until(lambda: ann.names == ["Ann", "Bob"])
    await ghost.cut()
    await until(lambda: len(fair.server.connections.links) == 1)
    bob = await fair.join(ann, "Bob")
    assert [member["player"] for member in bob.room["members"]] == [ann.player, bob.player]


async def test_of_50_who_join_4_seats_at_once_exactly_4_sit(fair):
    teacher = await fair.host(role="spectator", settings={"seats": 4})
    crowd = await asyncio.gather(*(fair.guest(f"Pupil {number}") for number in range(50)))
    answers = await asyncio.gather(*(pupil.ask("join_room", code=teacher.room["code"]) for pupil in crowd))
    assert sorted(answer.get("code", "in") for answer in answers) == ["in"] * 4 + ["room_full"] * 46
    await teacher.until(lambda: len(teacher.names) == 5)


async def test_after_many_refused_joins_the_counts_are_right_and_the_room_goes(fair):
    ann = await fair.host(settings={"seats": 2})
    bob, cat = await fair.join(ann, "Bob"), await fair.join(ann, "Cat", role="spectator")
    for number in range(20):
        name, role = ("Bob", "spectator") if number % 2 else ("Dee", "player")
        assert await (await fair.guest(name)).refusal("join_room", code=ann.room["code"], role=role)
    [summary] = (await ann.fetch("list_rooms", "rooms"))["rooms"]
    assert (summary["players"], summary["spectators"]) == (2, 1)
    for wire in (ann, bob, cat):
        await wire.do("leave")
    assert (await ann.fetch("list_rooms", "rooms"))["rooms"] == []


async def test_30_moves_on_the_same_view_all_count_and_a_repeated_one_counts_once(fair):
    wires = await fair.match(30, "sealed", rounds=2)
    bid = {"kind": "bid", "step": 0, "amount": 7}
    answers = await asyncio.gather(*(wire.ask("move", move=bid) for wire in [wires[0]] * 4 + wires))
    assert sum(answer["type"] == "done" for answer in answers) == 30
    await wires[0].until(lambda: wires[0].view["step"] == 1)
    assert (list(wires[0].view["totals"].values()), wires[0].view["has_bid"]) == ([7] * 30, [])


async def test_two_matches_that_differ_only_in_a_secret_look_the_same_until_the_reveal(fair):
    host, keeper, other = await fair.match(3, "sealed")
    watcher = await fair.join(host, "Cat", role="spectator")
    await host.do("stop")
    seen = []
    for secret in (111, 999):
        await begin(host, keeper, other, watcher)
        starts = [len(wire.heard) for wire in (host, other, watcher)]
        await keeper.move("bid", amount=secret)
        for wire in (host, other, watcher):
            await until(lambda wire=wire: wire.view["has_bid"])
        heard = [wire.heard[start:] for wire, start in zip((host, other, watcher), starts, strict=True)]
        other = await fair.resume(other)
        seen.append([[m["view"] for m in frames if m["type"] == "view"] for frames in (*heard, other.heard)])
        assert keeper.view["mine"] == secret
        assert not any("seed" in str(frames) for frames in (*heard, other.heard))
        await host.do("stop")
    assert seen[0] == seen[1]
    assert all(len(views) == 1 for views in seen[0])


async def test_when_everyone_drops_the_round_ends_with_one_result(fair):
    ann, bob = await fair.match(game="sealed")
    watcher = await fair.join(ann, "Cat", role="spectator")
    await fair.drop(ann, bob)
    fair.clock.skip(ROUND_MS / 1000)
    await watcher.sees("room", phase="finished", host=watcher.player)
    assert await watcher.refusal("stop") == "wrong_phase"
    assert len(watcher.all("result")) == len((await watcher.fetch("list_matches", "matches"))["matches"]) == 1


async def test_whoever_joins_or_resumes_during_a_pause_gets_everyones_deadline(fair):
    ann, bob = await fair.match(turn_seconds=60)
    fair.clock.skip(5)
    await ann.do("pause")
    await fair.drop(bob)
    fair.clock.skip(15)
    paused_at = (await ann.fetch("sync", "sync", sent=0))["now"]
    for latecomer in (await fair.resume(bob), await fair.join(ann, "Cat", role="spectator")):
        assert (latecomer.view["deadline"], latecomer.last("view")["now"]) == (60_000, paused_at)
    assert ann.view["deadline"] == 60_000


@pytest.mark.parametrize("phase", PHASES)
async def test_the_hosts_role_moves_only_after_a_grace_period_and_comes_back(open_fair, phase):
    fair, ann, bob, cat = await room_in(phase, open_fair)
    await fair.drop(ann)
    fair.clock.skip(12)
    assert (await fair.resume(cat)).room["host"] == ann.player
    fair.clock.skip(10)
    await bob.sees("room", host=bob.player, phase=phase)
    if phase == "playing":
        assert bob.view["turn"] != ann.player
    assert (await fair.resume(ann)).room["host"] == ann.player
    assert await bob.refusal("edit_room", locked=True) == "not_host"


@pytest.mark.parametrize("twin", ["zoë b", "ZoëB", " Zoë   B", "Zoe\u0308 B", "Ｚoë B"])
async def test_a_name_that_differs_only_in_case_spacing_or_form_is_taken(fair, twin):
    zoe = await fair.host("Zoë B")
    answer = await (await fair.guest(twin)).ask("join_room", code=zoe.room["code"], role="spectator")
    assert (answer["code"], "taken" in answer["message"]) == ("name_taken", True)
    assert (await fair.guest(twin, token=zoe.token)).names == ["Zoë B"]


@pytest.mark.parametrize("phase", PHASES)
async def test_resuming_gives_the_same_view_as_staying(open_fair, phase):
    fair, ann, bob, _ = await room_in(phase, open_fair)
    before = bob.view
    await fair.drop(bob)
    bob = await fair.resume(bob)
    assert [message["type"] for message in bob.heard[:2]] == ["welcome", "room"]
    await ann.until(lambda: ann.view == bob.view == before)
    assert (bob.room["phase"], bob.last("result")) == (phase, ann.last("result"))


async def test_40_clients_behind_one_address_all_return_at_once(fair):
    wires = await fair.match(40, "sealed")
    await fair.drop(*wires)
    back = await asyncio.gather(*map(fair.resume, wires))
    assert [wire.player for wire in back] == [wire.player for wire in wires]
    await back[0].until(lambda: sum(member["connected"] for member in back[0].room["members"]) == 40)


async def test_deadlines_hold_when_a_clients_clock_is_off_or_the_servers_date_changes(fair, monkeypatch):
    ann, bob = await fair.match(turn_seconds=60)
    real_time = time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + 86_400)
    answer = await bob.fetch("sync", "sync", sent=300_000)
    assert answer["sent"] == 300_000
    assert answer["now"] < 30_000
    fair.clock.skip(1)
    await bob.do("sync", sent=0)
    assert bob.view["step"] == 0
    fair.clock.skip(60)
    await ann.until(lambda: ann.view["step"] == 1)
    assert ann.view["events"][-1]["at"] == 60_000


async def test_a_removed_player_may_return_under_a_better_name_unless_banned(fair):
    ann = await fair.host()
    rude, code = await fair.join(ann, "Rude"), ann.room["code"]
    await ann.do("kick", player=rude.player)
    await rude.sees("left", reason="kicked")
    polite = await fair.guest("Polite", token=rude.token, device="laptop")
    await polite.do("join_room", code=code)
    assert polite.names == ["Ann", "Polite"]
    await ann.do("kick", player=rude.player, ban=True)
    for name, proof in [("Saint", {"token": rude.token}), ("Saint", {"device": "laptop"}), ("polite", {})]:
        assert await (await fair.guest(name, **proof)).refusal("join_room", code=code) == "banned"
    assert (await fair.join(ann, "Classmate")).names == ["Ann", "Classmate"]
