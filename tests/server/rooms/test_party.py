import pytest

from kermis_protocol.playlist import PRESETS, points_for
from tests.support.fair import begin, play_out, whose_turn
from tests.support.waiting import until

PIG = {"game": "pig", "settings": {"goal": 10, "turn_seconds": 0}}
RACE = {"game": "bridges", "settings": {"seconds_per_question": 0}}


async def party(fair, *acts, guests=1, **fields):
    host = await fair.host()
    wires = [host] + [await fair.join(host, f"Guest {number}") for number in range(guests)]
    await host.do("set_playlist", acts=list(acts), **fields)
    return wires


async def race(host, *others):
    """Nobody answers, so all tie."""
    await begin(host, *others)
    await host.do("command", command={"kind": "finish"})


def table(wire):
    return {row["name"]: row["points"] for row in wire.room["playlist"]["table"]}


@pytest.mark.parametrize(
    ("places", "points"),
    [([1], [10]), ([1, 2, 3, 4], [10, 8, 5, 3]), ([1, 2, 2, 2], [10, 5, 5, 5]), (range(1, 31), [10, 9, 9, 9, 9, 8])],
)
def test_places_earn_points(places, points):
    assert [points_for(place, places) for place in places][: len(points)] == points
    assert points_for(64, range(1, 65)) == 1


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
async def test_every_preset_can_be_played(fair, preset):
    ann = await fair.guest("Ann", revision=2)
    await ann.do("create_room", game="pig")
    await ann.do("set_playlist", acts=[act.model_dump() for act in preset.acts])
    assert (ann.room["game"], ann.room["note"]) == (preset.acts[0].game, "")


async def test_an_evening_adds_up_across_a_crash_and_takes_a_latecomer_at_the_next_game(fair):
    ann, bob = await party(fair, RACE, PIG)
    await begin(ann, bob)
    cat = await fair.join(ann, "Cat")
    assert cat.room["waiting"] == [cat.player]
    await ann.do("command", command={"kind": "finish"})
    assert await ann.refusal("configure") == "wrong_phase"
    await fair.restart()
    ann, bob, cat = [await fair.resume(wire) for wire in (ann, bob, cat)]
    assert table(ann) == {"Ann": 8, "Guest 0": 8, "Cat": 0}
    await ann.do("next_game")
    assert (ann.room["game"], ann.room["phase"], len(ann.names)) == ("pig", "lobby", 3)
    await begin(ann, bob, cat)
    standings = (await play_out(ann, bob, cat))["standings"]
    places = [standing["place"] for standing in standings]
    assert table(ann) == {s["name"]: points_for(s["place"], places) + 8 * (s["name"] != "Cat") for s in standings}
    await ann.do("next_game")
    assert (ann.room["phase"], ann.room["playlist"]["played"]) == ("lobby", 2)
    assert await ann.refusal("next_game") == "wrong_phase"


async def test_practice_leaves_nothing_behind(fair):
    ann, bob = await party(fair, PIG)
    await ann.do("start", practice=True)
    await until(lambda: ann.view and bob.view)
    await play_out(ann, bob)
    assert (ann.room["practice"], ann.room["playlist"]["played"]) == (True, 0)
    assert (await ann.fetch("list_matches", "matches"))["matches"] == []
    await begin(ann, bob)
    assert not ann.room["practice"]


async def test_a_game_that_cannot_start_is_named_and_the_old_playlist_stays(fair):
    ann, _ = await party(fair, PIG)
    assert "Game 2 of the playlist" in (await ann.ask("set_playlist", acts=[RACE, {"game": "cubes"}]))["message"]
    assert ann.room["playlist"]["acts"] == [PIG]


async def test_people_take_turns_at_too_few_seats_and_sitting_out_a_tie_costs_nothing(fair):
    small = RACE | {"settings": RACE["settings"] | {"seats": 2}}
    [ann] = await party(fair, small, small, guests=0)
    await ann.do("add_bot")
    bob, cat = await fair.join(ann, "Bob"), await fair.join(ann, "Cat")
    await race(ann, bob)
    assert ann.room["waiting"][1:] == [cat.player]
    await ann.do("next_game")
    assert (ann.room["waiting"][1:], set(table(ann).values())) == ([bob.player], {8})


async def test_a_team_scores_its_members_average(fair):
    wires = await party(fair, PIG, guests=2, teams=2)
    ann = wires[0]
    assert [row["team"] for row in ann.room["playlist"]["table"]] == [0, 1, 0]
    await begin(*wires)
    await play_out(*wires)
    points, teams = table(ann), {row["team"]: row["points"] for row in ann.room["playlist"]["team_table"]}
    assert teams == {0: (points["Ann"] + points["Guest 1"]) / 2, 1: points["Guest 0"]}
    await ann.do("set_team", player=ann.player, team=1)
    await ann.do("next_game")
    assert {row["team"]: row["points"] for row in ann.room["playlist"]["team_table"]} == teams


async def test_a_hidden_table_reaches_only_the_host_until_the_end(fair):
    ann, bob = await party(fair, RACE, RACE)
    await ann.do("edit_room", standings_hidden=True)
    await race(ann, bob)
    await bob.sees("room", phase="finished")
    assert (set(table(ann).values()), set(table(bob).values())) == ({8}, {0})
    assert [await ann.refusal("start"), await ann.refusal("edit_room", generated_names=True)] == ["wrong_phase"] * 2
    await ann.do("next_game")
    await race(ann, bob)
    await bob.until(lambda: table(bob) == {"Ann": 16, "Guest 0": 16})


async def test_a_pupil_who_stands_in_learns_nothing_and_changes_no_switch(fair):
    ann, bob = await party(fair, RACE)
    await ann.do("edit_room", standings_hidden=True, generated_names=True)
    await fair.drop(ann)
    fair.clock.skip(25)
    await bob.sees("room", host=bob.player, stand_in=True)
    assert (bob.room["playlist"]["is_secret"], "Guest 0" in str(bob.room)) == (True, False)
    assert await bob.refusal("edit_room", standings_hidden=False) == "not_host"


async def test_typed_names_reach_the_host_alone_also_in_the_result_and_after_a_crash(fair):
    ann = await fair.host(game="bridges")
    await ann.do("edit_room", generated_names=True, chat_off=True)
    bob, cat = await fair.join(ann, "Bob Secret"), await fair.join(ann, "Cat")
    assert await bob.refusal("chat", text="It is me") == "chat_off"
    await begin(ann, bob, cat)
    await bob.do("leave")
    await fair.restart()
    teacher, pupil = await fair.resume(ann), await fair.resume(cat)
    await teacher.do("command", command={"kind": "finish"})
    assert {s["typed_name"] for s in teacher.last("result")["standings"]} == {None, "Bob Secret", "Cat"}
    for kind in ("list_matches", "list_spectators"):
        await pupil.do(kind)
    assert "Bob Secret" in str(ann.all("room"))
    assert "Secret" not in str(cat.heard + pupil.heard)
    await teacher.do("edit_room", generated_names=False)
    assert teacher.names == ["Ann", "Cat"]


async def test_a_guest_is_moved_for_by_one_keyboard_only_and_goes_with_it(fair):
    ann = await fair.host(settings={"turn_seconds": 0})
    bob = await fair.join(ann, "Bob")
    await bob.do("add_guest", name="Dee")
    await begin(ann, bob)
    dee = ann.room["members"][-1]["player"]
    await until(lambda: ann.view == bob.view)
    while ann.view["turn"] != dee:
        await (await whose_turn(ann, bob)).move("hold")
        await until(lambda: ann.view == bob.view)
    move = {"kind": "hold", "step": ann.view["step"]}
    assert await ann.refusal("move", seat=dee, move=move) == "not_seated"
    await bob.do("move", seat=dee, move=move)
    await fair.drop(bob)
    await ann.until(lambda: [member["connected"] for member in ann.room["members"]] == [True, False, False])
    await (await fair.resume(bob)).do("leave")
    await ann.until(lambda: ann.names == ["Ann"])


async def test_a_projector_is_never_the_host_and_keeps_no_room_open(fair):
    ann = await fair.host()
    screen = await fair.join(ann, "Screen", projector=True)
    assert await ann.refusal("hand_over", player=screen.player) == "no_such_member"
    await fair.drop(ann)
    fair.clock.skip(30)
    assert fair.rooms[screen.room["code"]].state.record.host == ann.player
    fair.clock.skip(300)
    await screen.sees("left", reason="closed")


async def test_cheers_come_in_batches(fair):
    ann = await fair.host()
    crowd = [await fair.join(ann, f"Fan {number}", role="spectator") for number in range(6)]
    for fan in crowd:
        await fan.send("cheer", cheer="wow")
    await ann.until(lambda: sum(message["cheers"]["wow"] for message in ann.all("cheers")) == 6)
    assert all(len(message["names"]) <= 3 for message in ann.all("cheers"))


async def test_a_profile_counts_matches_and_wins_and_keeps_the_best(fair):
    ann, bob = await fair.match(goal=10)
    results = [await play_out(ann, bob)]
    await begin(ann, bob)
    results.append(await play_out(ann, bob))
    [game] = (await ann.fetch("profile", "profile"))["games"]
    assert (game["matches"], game["wins"]) == (2, sum(r["standings"][0]["player"] == ann.player for r in results))
    [rows] = [table["rows"] for table in (await ann.fetch("list_scores", "scores", game="pig"))["tables"]]
    assert [best["best"] for best in game["bests"]] == [row["best"] for row in rows if row["player"] == ann.player]
