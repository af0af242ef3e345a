"""Classes: picking a name, correcting a pick, extra time, the gradebook, and deleting."""

import io
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from click.testing import CliRunner

from kermis_protocol.replay import read_replay
from kermis_server.cli import main
from tests.support.fair import begin
from tests.support.school import (
    NAMES,
    TEST,
    come_in,
    download,
    make_class,
    marks_in,
    open_lesson,
    pupil_id,
    send_to_desk,
    settle,
    sit_test,
    teacher_of,
    wind,
)
from tests.support.wire import http_get


@pytest.fixture
async def school_class(teacher):
    await open_lesson(teacher, made := await make_class(teacher))
    return made


def free_names(wire):
    return [entry["name"] for entry in wire.room["roll"]]


async def test_a_pasted_list_is_shown_first_and_names_are_added_once(teacher):
    read = await send_to_desk(teacher, "class_list", "pasted", b"Last name\tFirst name\nOkri\tBen\nLovelace\tAda\n")
    assert read["names"] == ["Ben Okri", "Ada Lovelace"]
    made = await make_class(teacher, names=read["names"])
    made = await teacher.fetch("add_pupils", "school_class", class_id=made["class_id"], names=["ben okri", "Cy"])
    assert [pupil["name"] for pupil in made["pupils"]] == ["Ben Okri", "Ada Lovelace", "Cy"]
    assert (await send_to_desk(teacher, "class_list", "empty", b""))["code"] == "bad_upload"
    assert await teacher.refusal("save_class", name="3b") == "name_taken"


async def test_a_pupil_gets_a_seat_by_picking_a_free_name(fair, teacher, school_class):
    ada = await come_in(fair, teacher, picks="Ada")
    other = await come_in(fair, teacher)
    assert (other.room["needs_name"], free_names(other), free_names(ada)) == (True, list(NAMES[1:]), [])
    assert other.names == ["Ada Lovelace", "Teacher"]
    assert await other.refusal("pick_name", pupil=pupil_id(school_class, "Ada")) == "name_taken"
    assert await ada.refusal("pick_name", pupil=pupil_id(school_class, "Ben")) == "no_such_member"
    await teacher.until(lambda: [entry["player"] for entry in teacher.room["roll"]] == [ada.player, None, None])


async def test_the_list_is_only_for_those_with_the_code_while_people_are_let_in(fair, teacher, school_class):
    stranger, watcher = await fair.guest("Eve", revision=2), await come_in(fair, teacher, "Tv", projector=True)
    late = await come_in(fair, teacher)
    await sit_test(fair, teacher, {await come_in(fair, teacher, picks="Ada"): "RRRR"})
    assert await teacher.refusal("edit_room", unlisted=False) == "bad_settings"
    for kind, fields in (("list_rooms", {}), ("list_matches", {}), ("list_scores", {"game": "bridges"})):
        await stranger.do(kind, **fields)
    assert await stranger.refusal("list_classes") == "not_owner"
    known = str(stranger.heard) + (await http_get(fair.port, "/rooms"))[1].decode()
    assert not any(secret in known for secret in ("Ada", teacher.room["code"]))
    assert "Ben" not in str(watcher.heard)
    await teacher.do("edit_room", locked=True)
    await late.until(lambda: not late.room["roll"])
    assert await late.refusal("pick_name", pupil=pupil_id(school_class, "Ben")) == "room_locked"


async def test_a_name_is_free_for_another_device_between_matches_and_not_in_one(fair, teacher, school_class):
    await fair.drop(await come_in(fair, teacher, picks="Ada"))
    ada, ben = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    assert ben.names == ["Ada Lovelace", "Ben Okri", "Teacher"]
    await begin(teacher, ada, ben)
    await fair.drop(ada)
    await ben.do("leave")
    assert free_names(await come_in(fair, teacher)) == ["Cy Twombly"]


async def test_yesterdays_seat_is_empty_and_its_pupil_comes_late_with_all_her_time(fair, teacher, school_class):
    await teacher.do("configure", settings=TEST | {"seconds_per_question": 1})
    await come_in(fair, teacher, picks="Ada")
    await fair.restart()
    teacher = await teacher_of(fair, token=teacher.token)
    await begin(teacher, ben := await come_in(fair, teacher, picks="Ben"))
    assert [entry["player"] for entry in teacher.room["roll"]] == [None, ben.player, None]
    await wind(fair, 5, teacher)
    ada = await come_in(fair, teacher, picks="Ada")
    assert ada.view["car"][4:6] == [0, 4000]
    assert ada.view["opens_at"] > 10_000


async def test_the_average_is_of_tests_and_a_correction_also_holds_for_the_next_lesson(fair, teacher, school_class):
    pupil = await come_in(fair, teacher, picks="Ada")
    match = (await sit_test(fair, teacher, {pupil: "RRRW"}))["summary"]["match"]
    await teacher.do("assign_pupil", match=match, player=pupil.player, pupil=pupil_id(school_class, "Ben"))
    await teacher.do("play_missed", match=match)
    await sit_test(fair, teacher, {pupil: "R"})
    lines = (await download(fair, teacher, f"/gradebooks/{school_class['class_id']}.csv"))[1].decode().splitlines()
    assert lines[1:3] == ['"Ada Lovelace","","",""', '"Ben Okri",75,75,100']
    assert all(words in lines[0] for words in ("Average of tests", "(test)", "(race)"))


async def test_a_pupil_whose_phone_died_in_a_test_is_given_their_own_seat_back(fair, teacher, school_class):
    await begin(teacher, ada := await come_in(fair, teacher, picks="Ada"))
    await fair.drop(ada)
    borrowed = await come_in(fair, teacher)
    await teacher.do("set_pupil", player=borrowed.player, pupil=pupil_id(school_class, "Ada"))
    await borrowed.closed()
    again = await fair.guest("Ada", token=borrowed.token, revision=2)
    await again.until(lambda: again.view)
    assert (again.player, again.view["question"], again.room["needs_name"]) == (ada.player, ada.view["question"], False)


async def test_nobody_gets_a_second_start_in_place_of_their_answers(fair, teacher, school_class):
    ada, ben = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    await begin(teacher, ada, ben)
    await ben.do("leave")
    newcomer = await come_in(fair, teacher)
    for name in ("Ada", "Ben"):
        assert (
            await teacher.refusal("set_pupil", player=newcomer.player, pupil=pupil_id(school_class, name)) == "in_use"
        )


async def test_another_classs_missed_ones_leave_the_room_its_class(fair, teacher, school_class):
    report = await sit_test(fair, teacher, {await come_in(fair, teacher, picks="Ada"): "RRRW"})
    await teacher.do("set_class", class_id=(await make_class(teacher, "4C", ["Dot"]))["class_id"])
    await teacher.do("play_missed", match=report["summary"]["match"])
    await teacher.sees("room", class_name="4C", phase="lobby")
    await teacher.until(lambda: teacher.room["settings"]["questions"] == 1)
    assert teacher.room["class_name"] == "4C"


async def test_marks_follow_the_pupil_across_days_devices_and_generated_names(fair, teacher, school_class):
    await teacher.do("edit_room", generated_names=True)
    ada, ben = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    first = await sit_test(fair, teacher, {ada: "RRRR", ben: "RWWW"})
    assert marks_in(first) == {"Ada Lovelace": 100, "Ben Okri": 25, "Cy Twombly": "absent"}
    assert "Lovelace" not in str(ben.heard[ben.heard.index(ben.last("match")) :])
    await teacher.do("leave")
    await fair.restart()
    await open_lesson(teacher := await teacher_of(fair), school_class)
    await sit_test(fair, teacher, {await come_in(fair, teacher, "New phone", picks="Ada"): "RRWW"})
    status, workbook = await download(fair, teacher, f"/gradebooks/{school_class['class_id']}.xlsx")
    rows = list(openpyxl.load_workbook(io.BytesIO(workbook)).active.values)[1:]
    assert rows == [("Ada Lovelace", 75, 100, 50), ("Ben Okri", 25, 25, None), ("Cy Twombly", None, None, None)]
    assert (status, (await download(fair, ada, f"/gradebooks/{school_class['class_id']}.csv"))[0]) == (200, 404)
    written = CliRunner().invoke(main, ["gradebook", "3b", "-o", str(fair.data.parent), "--data", str(fair.data)])
    [file] = fair.data.parent.glob("3B gradebook 20??-??-??.csv")
    assert (written.exit_code, file.read_text("utf-8-sig").splitlines()[2]) == (0, '"Ben Okri",25,25,""')


async def test_a_pupil_is_told_no_mark_but_their_own(fair, teacher, school_class):
    ada, ben = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    screen = await come_in(fair, teacher, "Screen", projector=True)
    match = (await sit_test(fair, teacher, {ada: "RRRW", ben: "RWWW"}))["summary"]["match"]
    for wire, marks in ((ada, [(0, 75)]), (screen, []), (teacher, [(1, 75), (2, 25)])):
        [listed] = (await wire.fetch("list_matches", "matches"))["matches"]
        for told in (await wire.sees("result"), listed):
            assert [(standing["place"], standing["score"]) for standing in told["standings"]] == marks
    assert read_replay((await download(fair, ada, f"/replays/{match}"))[1]).header.result.standings == []


async def test_a_wrong_pick_is_freed_or_corrected_also_afterwards(fair, teacher, school_class):
    one, two = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    await teacher.do("set_pupil", player=two.player, pupil=pupil_id(school_class, "Ada"))
    await one.sees("room", needs_name=True)
    assert (one.names, free_names(one)) == (["Ada Lovelace", "Teacher"], list(NAMES[1:]))
    await one.do("pick_name", pupil=pupil_id(school_class, "Ben"))
    match = (await sit_test(fair, teacher, {one: "RRRR", two: "WWWW"}))["summary"]["match"]
    for name, marks in (("Ada", [100, 0, "absent"]), ("Cy", ["absent", 0, 100])):
        await teacher.do("assign_pupil", match=match, player=one.player, pupil=pupil_id(school_class, name))
        assert list(marks_in(await teacher.fetch("report", "report", match=match)).values()) == marks


async def test_a_pick_that_is_corrected_in_a_match_counts_for_that_match(fair, teacher, school_class):
    await begin(teacher, pupil := await come_in(fair, teacher, picks="Ada"))
    await teacher.do("set_pupil", player=pupil.player)
    await pupil.sees("room", needs_name=True)
    await pupil.do("pick_name", pupil=pupil_id(school_class, "Cy"))
    await teacher.do("command", command={"kind": "finish"})
    report = await teacher.fetch("report", "report", match=(await teacher.sees("result"))["match"])
    assert marks_in(report) == {"Ada Lovelace": "absent", "Ben Okri": "absent", "Cy Twombly": 0}


async def test_extra_time_is_remembered_and_shown_to_nobody_else(fair, teacher, school_class):
    await teacher.do("edit_pupil", pupil=pupil_id(school_class, "Ada"), time_percent=150)
    await teacher.do("configure", settings={"pack": "test", "questions": 4, "seconds_per_question": 10})
    await fair.restart()
    teacher = await teacher_of(fair, token=teacher.token)
    ada, ben = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    await begin(teacher, ada, ben)
    await fair.restart()
    ada, ben, teacher = [await fair.guest("Back", token=wire.token, revision=2) for wire in (ada, ben, teacher)]
    await settle(ada, ben, teacher)
    budgets = [car[5] for car in (ada.view["car"], ben.view["car"], *teacher.view["cars"])]
    assert budgets == [60_000, 40_000, 40_000, 40_000]
    assert "time_percent" not in str(ben.heard)


@pytest.mark.parametrize("what", ["pupil", "class"])
async def test_deleting_leaves_no_name_or_answer_in_the_database(fair, teacher, school_class, what):
    ada, ben = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Ben")
    await sit_test(fair, teacher, {ada: "RRRW", ben: "RRWW"})
    wanted = {"pupil": pupil_id(school_class, "Ada")} if what == "pupil" else {"class_id": school_class["class_id"]}
    await begin(teacher, ada, ben)
    assert await teacher.refusal(f"delete_{what}", **wanted) == "in_use"
    await teacher.do("command", command={"kind": "finish"})
    await teacher.do(f"delete_{what}", **wanted)
    await ada.sees("left")
    reports = (await teacher.fetch("list_reports", "reports"))["reports"]
    assert [report["percent"] for report in reports] == ([0, 50] if what == "pupil" else [])
    with closing(sqlite3.connect(fair.data / "kermis.db")) as database:
        dump = "\n".join(database.iterdump())
        assert database.execute("SELECT count(*) FROM replays").fetchone() == (0,)
    assert not any(name in dump for name in ("Lovelace", b"Lovelace".hex().upper()))
    assert ("Okri" in dump) == (what == "pupil")


async def test_the_file_keeps_no_name_after_a_playlist_a_wrong_pick_and_an_earlier_deletion(
    fair, teacher, school_class
):
    await teacher.do("delete_pupil", pupil=pupil_id(school_class, "Ben"))
    await teacher.do("set_playlist", acts=[{"game": "bridges", "settings": TEST}] * 2)
    ada, cy = await come_in(fair, teacher, picks="Ada"), await come_in(fair, teacher, picks="Cy")
    match = (await sit_test(fair, teacher, {ada: "RRRR", cy: "WWWW"}))["summary"]["match"]
    await cy.until(lambda: cy.room["playlist"]["played"])
    assert len({(row["place"], row["points"]) for row in cy.room["playlist"]["table"]}) == 1
    await teacher.do("assign_pupil", match=match, player=ada.player, pupil=None)
    await teacher.do("delete_pupil", pupil=pupil_id(school_class, "Ada"))
    await fair.close()
    stored = b"".join(file.read_bytes() for file in fair.data.glob("kermis.db*"))
    assert (b"Lovelace" in stored, b"Twombly" in stored) == (False, True)
