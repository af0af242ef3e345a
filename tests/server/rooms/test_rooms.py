"""Rooms as their members meet them, over real sockets."""

import pytest

from kermis_server.rooms.labels import CODE_ALPHABET, new_code
from tests.support.fair import begin, play_out, whose_turn


def test_codes_have_no_look_alikes_and_grow_when_they_run_out():
    assert not set(CODE_ALPHABET) & set("0O1IL2Z5S6G8BU")

    class AllShortOnes:
        def __contains__(self, code):
            return len(code) == 4

    assert (len(new_code(())), len(new_code(AllShortOnes()))) == (4, 5)


async def test_a_code_works_in_any_letter_case(fair):
    ann, bob = await fair.host(), await fair.guest("Bob")
    await bob.do("join_room", code=f" {ann.room['code'].lower()} ")
    await ann.until(lambda: ann.names == ["Ann", "Bob"])


async def test_the_live_list_follows_rooms_and_leaves_out_unlisted_ones(fair):
    looker = await fair.guest("Cat")
    assert (await looker.fetch("list_rooms", "rooms", live=True))["rooms"] == []
    hidden, ann = await fair.host("Hid", unlisted=True), await fair.host(title="Pigs only")
    await fair.join(ann, "Bob")
    await fair.join(hidden, "Dee")
    await looker.until(
        lambda: [(r["title"], r["players"]) for r in looker.last("rooms")["rooms"]] == [("Pigs only", 2)]
    )
    await ann.do("edit_room", unlisted=True)
    await looker.sees("rooms", rooms=[])


async def test_a_password_room_needs_its_password_to_play_or_to_watch(fair):
    ann, bob = await fair.host(password="sésame"), await fair.guest("Bob")
    for attempt in ({}, {"password": "sesame"}, {"role": "spectator"}):
        assert await bob.refusal("join_room", code=ann.room["code"], **attempt) == "room_password"
    await bob.do("join_room", code=ann.room["code"], password="sésame")
    await ann.do("edit_room", password="")
    assert not (await fair.join(ann, "Cat")).room["has_password"]


async def test_a_locked_room_takes_nobody_new_but_its_own_come_back(fair):
    ann = await fair.host()
    bob, cat = await fair.join(ann, "Bob"), await fair.guest("Cat")
    await ann.do("edit_room", locked=True)
    await fair.drop(bob)
    assert await cat.refusal("join_room", code=ann.room["code"]) == "room_locked"
    assert (await fair.resume(bob)).names == ["Ann", "Bob"]


async def test_a_full_room_offers_watching(fair):
    ann, cat = await fair.host(settings={"seats": 2}), await fair.guest("Cat")
    await ann.do("add_bot")
    answer = await cat.ask("join_room", code=(code := ann.room["code"]))
    assert answer["message"] == f"Room {code} is full (2 of 2). Watch it instead?"
    await cat.do("join_room", code=code, role="spectator")
    assert await cat.refusal("set_role", role="player") == "room_full"
    assert await ann.refusal("add_bot") == "room_full"


async def test_the_lobby_shows_ready_marks_pings_bots_and_a_count_of_spectators(fair):
    ann = await fair.host()
    bob, cat = await fair.join(ann, "Bob"), await fair.join(ann, "Cat", role="spectator")
    await bob.do("ready")
    await ann.do("add_bot", level="hard")
    await cat.until(
        lambda: [(m["ready"], m["bot"]) for m in cat.room["members"]] == [(False, None), (True, None), (True, "hard")]
    )
    await cat.until(lambda: cat.member(bob)["ping_ms"] is not None)
    assert cat.room["spectators"] == 1
    assert [m["name"] for m in (await bob.fetch("list_spectators", "spectators"))["spectators"]] == ["Cat"]
    await ann.do("kick", player=cat.room["members"][2]["player"])
    await cat.until(lambda: cat.names == ["Ann", "Bob"])


async def test_chat_reaches_everyone_as_clean_text(fair):
    ann = await fair.host()
    cat = await fair.join(ann, "猫", role="spectator")
    await cat.do("chat", text="\x1b[2J[b]привет")
    for wire in (ann, cat):
        await wire.sees("chat", player=cat.player, name="猫", text="[2J[b]привет")


@pytest.mark.parametrize("kind", ["start", "stop", "pause", "resume", "configure", "edit_room", "add_bot"])
async def test_only_the_host_runs_the_room(fair, kind):
    bob = await fair.join(await fair.host(), "Bob")
    assert await bob.refusal(kind) == "not_host"


async def test_only_the_host_deals_with_members(fair):
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    assert await bob.refusal("kick", player=ann.player) == "not_host"
    assert await bob.refusal("hand_over", player=bob.player) == "not_host"
    assert await bob.refusal("rename", player=ann.player, name="X") == "not_host"
    assert await ann.refusal("rename", player=bob.player, name="ANN") == "name_taken"
    await ann.do("rename", player=bob.player, name="Robert")
    await ann.do("edit_room", title="Class 4b")
    assert (await bob.sees("room", title="Class 4b"))["members"][1]["name"] == "Robert"


async def test_a_match_needs_enough_players_also_when_the_countdown_ends(open_fair):
    fair = await open_fair(countdown_seconds=30)
    ann = await fair.host()
    assert await ann.refusal("start") == "too_few_players"
    bob = await fair.join(ann, "Bob")
    await ann.do("start")
    assert 29_000 < ann.room["countdown_ms"] <= 30_000
    assert await ann.refusal("move", move={"kind": "roll", "step": 0}) == "wrong_phase"
    await bob.do("leave")
    fair.clock.skip(30)
    assert "at least 2 players" in (await ann.sees("room", phase="lobby"))["note"]
    assert ann.view is None


async def test_a_match_goes_from_countdown_to_standings_in_order(fair):
    ann, bob = await fair.match(goal=20)
    result = await play_out(ann, bob)
    story = [message.get("phase", message["type"]) for message in bob.heard if message["type"] != "done"]
    assert list(dict.fromkeys(story[story.index("countdown") :])) == [
        *("countdown", "playing", "match", "view", "result", "finished")
    ]
    assert {s["player"]: s["score"] for s in result["standings"]} == ann.view["scores"]
    assert [s["place"] for s in result["standings"]] == [1, 2]


async def test_the_first_turn_rotates_with_each_rematch(fair):
    wires = await fair.match(3, goal=1)
    openers = []
    for _ in range(4):
        openers.append(wires.index(await whose_turn(*wires)))
        await play_out(*wires)
        await begin(*wires)
    assert openers == [(openers[0] + match) % 3 for match in range(4)]


async def test_who_starts_is_drawn(fair):
    openers = set()
    while len(openers) < 2:
        wires = await fair.match()
        openers.add(wires.index(await whose_turn(*wires)))
    assert openers == {0, 1}


async def test_a_room_can_go_on_to_another_game_but_not_in_mid_match(fair):
    ann, bob = await fair.match(goal=1)
    assert await ann.refusal("configure", settings={"goal": 5}) == "wrong_phase"
    await play_out(ann, bob)
    assert await ann.refusal("configure", game="chess") == "unknown_game"
    assert await ann.refusal("configure", game="sealed", settings={"seats": 1}) == "bad_settings"
    await ann.do("configure", game="sealed")
    await begin(ann, bob)
    assert (bob.room["game"], bob.last("match")["setup"]) == ("sealed", {"table": "round"})


async def test_a_stopped_match_has_no_result(fair):
    ann, bob = await fair.match()
    await ann.do("stop")
    assert "stopped" in (await bob.sees("room", phase="lobby"))["note"]
    assert (await bob.fetch("list_matches", "matches"))["matches"] == bob.all("result") == []


async def test_a_pause_stops_match_time_and_moves(fair):
    ann, bob = await fair.match(turn_seconds=30)
    mover = await whose_turn(ann, bob)
    await ann.do("pause")
    paused_at = (await bob.fetch("sync", "sync", sent=1.5))["now"]
    fair.clock.skip(100)
    assert await bob.fetch("sync", "sync", sent=2) == {"type": "sync", "sent": 2, "now": paused_at}
    assert await mover.refusal("move", move={"kind": "hold", "step": 0}) == "wrong_phase"
    await ann.do("resume")
    await mover.sees("room", phase="playing")
    await mover.move("hold")
    assert mover.view["step"] == 1


async def test_a_teacher_can_host_without_playing(fair):
    teacher = await fair.host("Teacher", role="spectator", settings={"goal": 30})
    await teacher.do("add_bot", level="easy")
    await teacher.do("add_bot")
    await begin(teacher)
    assert await teacher.refusal("move", move={"kind": "roll", "step": 0}) == "not_seated"
    fair.clock.skip(1000)
    assert [s["bot"] for s in (await teacher.sees("result"))["standings"]] == [True, True]
    assert teacher.member(teacher)["role"] == "spectator"


async def test_a_spectator_joins_mid_match_sees_it_live_and_cannot_move(fair):
    ann, bob = await fair.match(goal=20)
    await (await whose_turn(ann, bob)).move("hold")
    mover = await whose_turn(ann, bob)
    cat = await fair.join(ann, "Cat", role="spectator")
    assert cat.view == ann.view
    for seat in (None, mover.player):
        assert await cat.refusal("move", move={"kind": "roll", "step": 1}, seat=seat) == "not_seated"
    result = await play_out(ann, bob)
    await cat.sees("room", phase="finished")
    assert (cat.view, cat.last("result")["standings"]) == (ann.view, result["standings"])
    await cat.do("set_role", role="player")
    await ann.until(lambda: ann.names == ["Ann", "Guest 1", "Cat"])


async def test_nobody_moves_out_of_turn_or_for_another_seat(fair):
    ann, bob = await fair.match()
    mover = await whose_turn(ann, bob)
    other = bob if mover is ann else ann
    assert await other.refusal("move", move={"kind": "roll", "step": 0}) == "not_your_turn"
    assert await other.refusal("move", move={"kind": "roll", "step": 0}, seat=mover.player) == "not_seated"
    assert await mover.refusal("move", move={"kind": "win", "step": 0}) == "bad_move"
    assert await mover.refusal("set_role", role="spectator") == "wrong_phase"
    assert len(ann.all("view")) == 1


async def test_a_player_who_arrives_mid_match_watches_and_is_seated_afterwards(fair):
    ann, bob = await fair.match(goal=10, seats=3)
    cat, dee = await fair.join(ann, "Cat"), await fair.guest("Dee")
    assert (cat.member(cat), cat.room["waiting"]) == (None, [cat.player])
    assert await dee.refusal("join_room", code=ann.room["code"]) == "room_full"
    await play_out(ann, bob)
    await cat.sees("room", phase="finished")
    assert cat.member(cat)["role"] == "player"
    assert len(cat.all("result")) == 1


async def test_whoever_left_a_match_and_comes_back_only_watches_it(fair):
    ann, bob, _ = await fair.match(3)
    await bob.do("leave")
    await bob.do("join_room", code=ann.room["code"])
    assert await bob.refusal("move", move={"kind": "roll", "step": bob.view["step"]}) == "not_seated"
    assert bob.view["gone"] == [bob.player]


async def test_an_absent_player_does_not_stall_an_untimed_match(fair):
    ann, bob = await fair.match()
    mover = await whose_turn(ann, bob)
    other = bob if mover is ann else ann
    await fair.drop(mover)
    fair.clock.skip(11)
    await other.until(lambda: other.view["turn"] == other.player and not other.member(mover)["connected"])


async def test_a_seat_that_stays_empty_between_matches_is_freed_and_given_back_on_return(fair):
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    await fair.drop(bob)
    fair.clock.skip(302)
    await ann.until(lambda: ann.names == ["Ann"])
    assert (await fair.resume(bob)).names == ["Ann", "Bob"]


async def test_handing_over_is_for_good(fair):
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    await ann.do("hand_over", player=bob.player)
    await fair.drop(ann)
    assert (await fair.resume(ann)).room["host"] == bob.player


async def test_a_creator_who_left_is_the_host_again_on_return(fair):
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    await ann.do("leave")
    await bob.sees("room", host=bob.player)
    await bob.do("edit_room", locked=True)
    await ann.do("join_room", code=bob.room["code"])
    await bob.sees("room", host=ann.player)


async def test_a_room_goes_with_its_last_person_and_bots_do_not_keep_it(fair):
    ann, bob = await fair.host(), await fair.host("Bob")
    await ann.do("add_bot")
    await begin(ann)
    await ann.do("leave")
    await fair.drop(bob)
    assert list(fair.rooms) == [bob.room["code"]]
    fair.clock.skip(302)
    assert not fair.rooms
    assert (await fair.resume(bob)).last("welcome")["room"] is None


async def test_an_exception_in_a_game_voids_only_its_own_match(open_fair, caplog):
    fair = await open_fair(expects_faults=True)
    (ann, bob), others = await fair.match(game="sealed"), await fair.match(goal=5)
    await ann.move("bid", amount=666)
    assert "voided" in (await bob.sees("room", phase="lobby"))["note"]
    assert "ZeroDivisionError" in caplog.text
    assert await play_out(*others)
    await begin(ann, bob)


async def test_a_game_that_fails_as_it_opens_is_voided_too(open_fair, monkeypatch):
    fair = await open_fair(expects_faults=True)
    monkeypatch.setattr("tests.support.sealed.Sealed.setup", property(lambda game: 1 / 0))
    ann = await fair.host(game="sealed")
    await ann.do("start")
    await ann.until(lambda: "voided" in ann.room["note"])


async def test_a_rude_name_does_not_return_in_the_result_when_its_owner_is_removed(fair):
    ann, rude = await fair.match()
    await ann.do("rename", player=rude.player, name="Nice")
    await ann.do("kick", player=rude.player)
    assert [standing["name"] for standing in ann.last("result")["standings"]] == ["Ann", "Nice"]


async def test_a_room_that_everyone_lost_mid_match_is_there_nine_minutes_later(fair):
    ann, bob = await fair.match()
    await fair.drop(ann, bob)
    fair.clock.skip(540)
    again = await fair.resume(ann)
    assert (again.view["step"], again.view["over"]) == (0, False)
    await again.sees("room", phase="playing")


async def test_a_stand_in_cannot_ban_the_creator(fair):
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    await fair.drop(ann)
    fair.clock.skip(22)
    await bob.sees("room", host=bob.player)
    assert await bob.refusal("kick", player=ann.player, ban=True) == "not_host"
