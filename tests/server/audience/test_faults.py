"""A class, its teacher and a stranger, over real sockets."""

import pytest

from kermis_protocol.replay import read_replay
from kermis_server.store.folder import DataFolder
from tests.server.rooms.test_uploads import BANK, packs_of, upload
from tests.support.fair import begin
from tests.support.packs import side_of, write_pack
from tests.support.wire import http_get

UNTIMED = {"seconds_per_question": 0}
SWITCHES = ["generated_names", "chat_off", "standings_hidden"]


@pytest.fixture
async def fair(open_fair, tmp_path):
    return await open_fair(packs=write_pack(tmp_path / "packs"))


async def classroom(fair, guard=None):
    """A teacher who only watches, and two pupils. `guard` is a class switch, or where the room's pack comes from."""
    teacher = await fair.host("Teacher", "bridges", role="spectator", settings=UNTIMED)
    if guard in SWITCHES:
        await teacher.do("edit_room", **{guard: True})
    elif guard:
        if guard == "upload":
            await upload(teacher, "test.csv", BANK)
        await teacher.do("configure", settings=UNTIMED | {"pack": "upload-test" if guard == "upload" else "test"})
    return teacher, await fair.join(teacher, "Bob"), await fair.join(teacher, "Cat")


async def lose_link(fair, teacher, stand_in):
    await fair.drop(teacher)
    fair.clock.skip(22)
    await stand_in.sees("room", host=stand_in.player, stand_in=True)


async def tracks_for(fair, match, wire=None):
    status, replay = await http_get(
        fair.port, f"/replays/{match}", **({"Authorization": f"Bearer {wire.token}"} if wire else {})
    )
    assert status == 200
    return read_replay(replay).tracks


@pytest.mark.parametrize("guard", [None, "chat_off"])
async def test_a_stand_in_gets_no_report_and_the_teacher_does_on_return(fair, guard):
    teacher, bob, cat = await classroom(fair, guard)
    await lose_link(fair, teacher, bob)
    await begin(bob, cat)
    next(iter(fair.rooms.values())).phases.command({"kind": "finish"})
    assert (await bob.sees("result"))["details"]["report"] is None
    assert (await fair.resume(bob)).last("result")["details"]["report"] is None
    assert set((await fair.resume(teacher)).last("result")["details"]["report"]["marks"]) == {bob.player, cat.player}


@pytest.mark.parametrize("guard", [*SWITCHES, "upload", "packs folder"])
async def test_a_teachers_stand_in_can_spoil_nothing(fair, guard):
    teacher, bob, cat = await classroom(fair, guard)
    await lose_link(fair, teacher, bob)
    attempts = {
        "set_playlist": {},
        "kick": {"player": teacher.player},
        "rename": {"player": cat.player, "name": "Dunce"},
        "configure": {"settings": {"pack": "general"}},
        "edit_room": {"locked": True},
        "hand_over": {"player": cat.player},
    }
    assert {await bob.refusal(kind, **fields) for kind, fields in attempts.items()} == {"not_host"}
    assert "upload-test" not in await packs_of(bob)
    await begin(bob, cat)
    await bob.do("pause")
    await bob.do("resume")
    assert await bob.refusal("stop") == "not_host"


async def test_going_on_to_the_next_game_gives_a_stand_in_no_more_say(fair):
    teacher, bob, cat = await classroom(fair)
    await teacher.do("set_playlist", acts=[{"game": "bridges", "settings": {"pack": "test"}}] * 2)
    await begin(teacher, bob, cat)
    await teacher.do("command", command={"kind": "finish"})
    await lose_link(fair, teacher, bob)
    await bob.do("next_game")
    assert await bob.refusal("set_playlist") == "not_host"


async def test_an_upload_that_is_not_being_played_guards_the_room_too(fair):
    teacher, bob, _ = await classroom(fair)
    await upload(teacher, "tomorrow.csv", BANK)
    await lose_link(fair, teacher, bob)
    assert await bob.refusal("configure", settings={"pack": "upload-tomorrow"}) == "not_host"


async def test_a_stand_in_cannot_finish_the_upload_that_the_teachers_link_dropped_in(fair):
    teacher, bob, _ = await classroom(fair)
    await teacher.do("upload", name="exam.csv", size=101, offset=0, data=BANK[:100])
    await lose_link(fair, teacher, bob)
    assert await bob.refusal("upload", name="exam.csv", size=101, offset=100, data=b"?") == "bad_upload"


async def test_a_stand_in_at_a_party_runs_the_room_short_of_removing_its_owner(fair):
    ann, bob, cat = await classroom(fair)
    await lose_link(fair, ann, bob)
    await upload(bob, "mine.csv", BANK)
    assert (await packs_of(bob))["upload-mine"]["notes"]
    await bob.do("configure", settings={"pack": "upload-mine"})
    await bob.do("configure", game="lights")
    await bob.do("kick", player=cat.player)
    assert await bob.refusal("kick", player=ann.player) == "not_host"


async def test_an_heir_may_do_everything_and_sees_only_the_reports_of_matches_that_they_start(fair):
    teacher, bob, cat = await classroom(fair, "upload")
    await teacher.do("edit_room", chat_off=True, generated_names=True)
    await begin(teacher, bob, cat)
    await teacher.do("leave")
    await bob.sees("room", host=bob.player, stand_in=False)
    await bob.do("edit_room", chat_off=False)
    await cat.do("chat", text="At last")
    await bob.do("command", command={"kind": "finish"})
    assert bob.last("result")["details"]["report"] is None
    await begin(bob, cat)
    await bob.do("command", command={"kind": "finish"})
    assert bob.last("result")["details"]["report"]
    assert (await packs_of(bob))["upload-test"]["notes"] == []
    assert "'typed_name': 'Cat'" not in str(bob.heard)


async def test_an_heir_who_turns_generated_names_off_learns_no_typed_name(fair):
    teacher, bob, _ = await classroom(fair, "generated_names")
    await teacher.do("leave")
    await bob.do("edit_room", generated_names=False)
    await fair.join(bob, "Dee")
    await bob.until(lambda: "Dee" in bob.names)
    assert "Cat" not in str(bob.heard)


async def test_an_owner_who_left_before_a_match_has_no_right_to_it(fair):
    teacher, bob, cat = await classroom(fair, "packs folder")
    await teacher.do("leave")
    for unlisted in (False, True):
        await bob.do("edit_room", unlisted=unlisted)
        await begin(bob, cat)
        await bob.do("command", command={"kind": "finish"})
    [listed] = (await teacher.fetch("list_matches", "matches"))["matches"]
    assert list(await tracks_for(fair, listed["match"], teacher)) == [None]


@pytest.mark.parametrize(("revision", "stand_in"), [(1, True), (2, False)])
async def test_an_heir_of_revision_1_is_kept_from_drawing_withheld_scores(fair, revision, stand_in):
    teacher, bob, cat = await classroom(fair, "standings_hidden")
    bob = await fair.guest("Bob", token=bob.token, revision=revision)
    await teacher.do("leave")
    await begin(bob, cat)
    assert (bob.room["stand_in"], bob.room["standings_withheld"]) == (stand_in, True)


@pytest.mark.parametrize("guard", [*SWITCHES, "upload", "packs folder"])
async def test_a_seats_own_views_in_a_replay_are_for_that_seat_and_the_owner(fair, guard):
    teacher, bob, cat = await classroom(fair, guard)
    await teacher.do("edit_room", locked=True)
    await begin(teacher, bob, cat)
    await teacher.do("edit_room", **dict.fromkeys(SWITCHES[1:], False))  # what was guarded for a while stays so
    await teacher.do("command", command={"kind": "finish"})
    await teacher.do("leave")
    await fair.restart()
    stranger = await fair.guest("Eve")
    [match] = [match["match"] for match in (await stranger.fetch("list_matches", "matches"))["matches"]]
    whole = await tracks_for(fair, match, teacher)
    assert set(whole) == {None, bob.player, cat.player}
    assert await tracks_for(fair, match, bob) == {seat: whole[seat] for seat in (None, bob.player)}
    assert await tracks_for(fair, match, stranger) == await tracks_for(fair, match) == {None: whole[None]}


@pytest.mark.parametrize(("pack", "tracks"), [("packs folder", 1), (None, 3)])
async def test_a_replay_that_was_stored_without_its_audience_is_judged_by_its_pack(fair, pack, tracks):
    teacher, bob, cat = await classroom(fair, pack)
    await begin(teacher, bob, cat)
    await teacher.do("command", command={"kind": "finish"})
    with DataFolder(fair.data).visit() as database:
        database.write("UPDATE matches SET owner = NULL, guarded = NULL")
        database.commit()
    match = teacher.last("result")["match"]
    assert len(await tracks_for(fair, match)) == tracks
    assert bob.player in await tracks_for(fair, match, bob)


async def test_hidden_standings_are_withheld_from_the_moment_of_the_switch_until_the_end(fair):
    teacher, bob, cat = await classroom(fair, "packs folder")
    watcher = await fair.join(teacher, "Dee", role="spectator")
    await begin(teacher, bob, cat, watcher)
    fair.clock.skip(9)
    await bob.move("answer", side=side_of(bob.view, "Good"))
    await watcher.until(lambda: sum(watcher.view["road"]) == sum(cat.view["road"]) == 1)
    await teacher.do("edit_room", standings_hidden=True)
    await watcher.until(lambda: sum(watcher.view["road"]) == sum(cat.view["road"]) == 0)
    assert [(sum(wire.view["road"]), wire.room["standings_withheld"]) for wire in (teacher, bob)] == [
        (1, False),
        (1, True),
    ]
    await teacher.do("hand_over", player=cat.player)
    await cat.until(lambda: (sum(teacher.view["road"]), sum(cat.view["road"])) == (0, 1))
    await cat.do("command", command={"kind": "finish"})
    await watcher.until(lambda: sum(watcher.view["road"]) == sum(teacher.view["road"]) == 1)


@pytest.mark.parametrize("name", ["uploaded-exam", "upload-exam"])
async def test_no_name_gets_a_file_of_the_packs_folder_quoted(fair, tmp_path, name):
    (tmp_path / "packs" / f"{name}.csv").write_text("Secret?,x,y,z\n")
    (tmp_path / "packs" / "stray.xml").write_text("<pack>Secret</pack>")
    for wire in (await fair.guest("Eve"), await fair.host(game="bridges")):
        assert (await packs_of(wire))[name]["problem"]
        await wire.refusal("create_room", game="bridges", settings={"pack": "stray"})
        assert "Secret" not in str(wire.heard)
