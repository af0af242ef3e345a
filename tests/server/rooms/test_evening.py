import pytest
from click.testing import CliRunner

from kermis_protocol.finale import finale_step
from kermis_protocol.playlist import Award
from kermis_server.cli import main
from kermis_server.games.contract import Feat
from kermis_server.rooms import awards
from kermis_server.store.open_rooms import Entrant, PlaylistRecord
from tests.support import school
from tests.support.evening import RACE, gather, race
from tests.support.fair import begin
from tests.support.packs import write_pack


@pytest.fixture
async def fair(open_fair, tmp_path):
    write_pack(tmp_path / "packs")
    return await open_fair(packs=tmp_path / "packs")


def table(wire):
    return {row["name"]: row["points"] for row in wire.room["playlist"]["table"]}


async def play_an_evening(fair, **room):
    """Cat is last after the first race, and wins by the second, which counts double."""
    ann, bob, cat = wires = await gather(fair, "Ann", "Bob", "Cat", **room)
    await ann.do("set_playlist", acts=[RACE, RACE], last_counts_double=True)
    for rivers in ((2, 1, 0), (0, 1, 4)):
        await race(fair, wires, rivers)
        await ann.do("next_game")
    return ann, bob, cat


async def test_the_last_game_counts_double_and_the_awards_say_what_happened(fair):
    ann, _, cat = await play_an_evening(fair)
    assert table(ann) == {"Cat": 3 + 20, "Bob": 7 + 14, "Ann": 10 + 6}
    comeback, knowing = ann.room["playlist"]["awards"]
    assert comeback == {"title": "Best comeback", "player": cat.player, "reason": "Climbed 2 places after game 1."}
    assert (knowing["title"], knowing["player"], knowing["reason"][:13]) == ("Know-it-all", cat.player, "4 of 4 right,")


async def test_the_finale_has_one_clock_for_all_and_is_over_after_a_restart(fair):
    ann, _, _ = await play_an_evening(fair)
    began = ann.room["finale_ms"]
    fair.clock.skip(20)
    assert (await fair.join(ann, "Late", role="spectator")).room["finale_ms"] >= began + 20_000
    await fair.restart()
    room = (await fair.resume(ann)).room
    assert (room["finale_ms"], room["playlist"]["awards"]) == (None, ann.room["playlist"]["awards"])


def test_the_finale_gives_the_awards_and_then_third_second_and_first():
    steps = dict.fromkeys(finale_step(age_ms, awards=2, rows=12)[:2] for age_ms in range(0, 60_000, 500))
    reveals = [(kind, row) for row in (2, 1, 0) for kind in ("drum_roll", "reveal")]
    assert list(steps) == [("opening", 0), ("award", 0), ("award", 1), *reveals, ("over", 0)]


def test_awards_go_to_people_before_bots_and_round_the_room_before_anyone_gets_a_second():
    entrants = {"ann": Entrant(name="Ann"), "bob": Entrant(name="Bob"), "bot": Entrant(name="Bot", is_bot=True)}
    playlist = PlaylistRecord(acts=[], entrants=entrants)
    awards.note_feats(playlist, [Feat("A", "bot", 9, ""), *(Feat(title, "ann", 2, "") for title in "ABCDEFG")])
    awards.note_feats(playlist, [Feat("A", "bob", 2, ""), Feat("G", "bob", 3, "Best.")])
    first, second, *others = awards.best_of(playlist)
    assert (first.player, second) == ("ann", Award(title="G", player="bob", reason="Best."))
    assert [award.title for award in others] == list("BCDE")


async def test_sitting_out_earns_what_the_last_place_does(fair):
    small = RACE | {"settings": RACE["settings"] | {"seats": 3}}
    ann, bob, cat, _ = await gather(fair, "Ann", "Bob", "Cat", "Dee")
    await ann.do("set_playlist", acts=[small])
    await race(fair, [ann, bob, cat], (2, 1, 0))
    assert table(ann) == {"Ann": 10, "Bob": 7, "Cat": 3, "Dee": 3}


async def test_a_client_that_cannot_count_double_is_told_so(fair):
    ann = await fair.host()
    await ann.do("set_playlist", acts=[RACE], last_counts_double=True)
    assert await ann.refusal("start") == "old_client"


async def test_an_evening_is_in_the_hall_of_fame_after_a_crash(fair):
    ann, _, _ = await play_an_evening(fair)
    await fair.restart()
    [kept] = (await (await fair.guest("Stranger")).fetch("list_evenings", "evenings"))["evenings"]
    assert [(s["name"], s["score"]) for s in kept["standings"]] == list(table(ann).items())
    assert (kept["games"], kept["players"], kept["awards"]) == (["bridges"] * 2, 3, ann.room["playlist"]["awards"])


async def test_an_unlisted_rooms_evening_is_for_those_who_were_there(fair):
    _, bob, _ = await play_an_evening(fair, unlisted=True)
    seen = [(await wire.fetch("list_evenings", "evenings"))["evenings"] for wire in (bob, await fair.guest("Stranger"))]
    assert [len(evenings) for evenings in seen] == [1, 0]


async def test_a_deleted_player_leaves_the_hall_of_fame_with_their_awards(fair):
    ann, _, cat = await play_an_evening(fair)
    await fair.stop()
    deleted = CliRunner().invoke(main, ["delete", "player", "Cat", "--yes", "--data", str(fair.data)])
    assert deleted.exit_code == 0, deleted.output
    await fair.start()
    [kept] = (await (await fair.resume(ann)).fetch("list_evenings", "evenings"))["evenings"]
    assert ([s["name"] for s in kept["standings"]], cat.player in str(kept)) == (["Bob", "Ann"], False)


async def test_a_rating_moves_only_in_matches_against_people(fair):
    async def rating(wire):
        [game] = (await wire.fetch("profile", "profile"))["games"]
        return game["rating"], game["rated_matches"]

    [ann] = await gather(fair, "Ann", settings=RACE["settings"])
    await ann.do("add_bot")
    await race(fair, [ann], [1])
    assert await rating(ann) == (None, 0)
    bob = await fair.join(ann, "Bob")
    await race(fair, [ann, bob], (0, 1))
    assert [await rating(bob), await rating(ann)] == [(1105, 1), (895, 1)]


async def test_votes_are_shown_to_all_survive_a_crash_and_end_with_the_next_match(fair):
    ann, bob, cat = await gather(fair, "Ann", "Bob", "Cat")
    fan = await fair.join(ann, "Fan", role="spectator")
    assert [await bob.refusal("call_vote"), await fan.refusal("vote", game="pig")] == ["not_host", "not_seated"]
    await ann.do("call_vote")
    assert await bob.refusal("vote", game="chess") == "unknown_game"
    for wire, game in ((bob, "pig"), (bob, "lights"), (cat, "lights"), (ann, "pig"), (ann, None)):
        await wire.do("vote", game=game)
    await fair.restart()
    ann, bob, cat = [await fair.resume(wire) for wire in (ann, bob, cat)]
    assert (cat.room["voting"], cat.room["votes"]) == (True, {"lights": [bob.player, cat.player]})
    await ann.do("configure", game="lights")
    assert not ann.room["voting"]
    await begin(ann, bob, cat)
    assert (ann.room["votes"], await bob.refusal("vote", game="pig")) == ({}, "wrong_phase")


async def test_a_vote_keeps_a_running_playlist_and_puts_a_finished_one_away(fair):
    ann, bob = await gather(fair, "Ann", "Bob")
    await ann.do("set_playlist", acts=[RACE])
    assert await bob.refusal("vote", game="pig") == "wrong_phase"
    await ann.do("call_vote")
    await bob.do("vote", game="pig")
    await race(fair, [ann, bob], (1, 0))
    await ann.do("next_game")
    assert table(ann) == {"Ann": 10, "Bob": 5}
    await ann.do("call_vote")
    assert (ann.room["playlist"], ann.room["finale_ms"]) == (None, None)


async def test_the_room_says_whether_a_big_screen_is_connected(fair):
    [ann] = await gather(fair, "Ann")
    assert not ann.room["has_big_screen"]
    screen = await fair.join(ann, "Screen", projector=True)
    await ann.sees("room", has_big_screen=True)
    await fair.drop(screen)
    await ann.sees("room", has_big_screen=False)


async def test_a_party_of_twelve_can_take_a_game_that_usually_seats_eight(fair):
    [ann] = await gather(fair, "Ann")
    for _ in range(11):
        await ann.do("add_bot")
    assert await ann.refusal("configure", game="cemetery", settings={"seats": 8}) == "bad_settings"
    await ann.do("configure", game="cemetery")
    assert ann.room["settings"]["seats"] == 16


async def test_an_old_client_is_told_to_update_before_it_gets_settings_that_it_cannot_read(fair):
    [ann] = await gather(fair, "Ann", game="cemetery")
    old = await fair.join(ann, "Old")
    await ann.do("configure", settings={"seats": 12})
    assert "newer Kermis" in (await old.sees("left"))["message"]
    assert {room["settings"]["seats"] for room in old.all("room")} == {8}


async def test_a_deleted_pupil_takes_their_awards_along(fair):
    teacher = await school.teacher_of(fair)
    made = await school.make_class(teacher)
    await teacher.do("create_room", game="bridges", role="spectator", class_id=made["class_id"])
    ada, ben = [await school.come_in(fair, teacher, picks=name) for name in ("Ada", "Ben")]
    await teacher.do("set_playlist", acts=[RACE, RACE])
    for rivers in ((0, 0, 1), (0, 4, 0)):
        await race(fair, [teacher, ada, ben], rivers)
        await teacher.do("next_game")
    assert [award["player"] for award in teacher.room["playlist"]["awards"]] == [ada.player]
    await teacher.do("delete_pupil", pupil=school.pupil_id(made, "Ada"))
    await teacher.until(lambda: teacher.room["playlist"]["awards"] == [])
    assert (await teacher.fetch("list_evenings", "evenings"))["evenings"] == []


async def test_whoever_only_came_during_the_last_game_is_not_in_the_hall_of_fame(fair):
    ann, bob = await gather(fair, "Ann", "Bob")
    await ann.do("set_playlist", acts=[RACE])
    await begin(ann, bob)
    await fair.join(ann, "Late")
    await ann.do("command", command={"kind": "finish"})
    [kept] = (await ann.fetch("list_evenings", "evenings"))["evenings"]
    assert {standing["name"] for standing in kept["standings"]} == {"Ann", "Bob"}


async def test_an_evening_with_private_marks_is_not_in_the_hall_of_fame(fair):
    ann, _ = wires = await gather(fair, "Ann", "Bob")
    await ann.do("edit_room", standings_hidden=True)
    await ann.do("set_playlist", acts=[RACE | {"settings": RACE["settings"] | {"mode": "test"}}, RACE])
    for _ in range(2):
        await race(fair, wires, (1, 0))
        await ann.do("next_game")
    assert (await ann.fetch("list_evenings", "evenings"))["evenings"] == []


async def test_beating_a_guest_at_ones_own_keyboard_or_a_latecomer_is_not_rated(fair):
    ann = await fair.host(settings={"turn_seconds": 0})
    await ann.do("add_guest", name="Dee")
    await begin(ann)
    await ann.do("remove_guest", player=ann.room["members"][-1]["player"])
    await ann.do("configure", **RACE)
    await begin(ann)
    await fair.join(ann, "Late")
    await ann.do("command", command={"kind": "finish"})
    games = (await ann.fetch("profile", "profile"))["games"]
    assert [(game["matches"], game["rating"]) for game in games] == [(1, None)] * 2
