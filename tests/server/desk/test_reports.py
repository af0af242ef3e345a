"""Reports that last: what is stored, who may read it, its files, and playing the missed ones again."""

import csv
import io
import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from kermis_server.cli import main
from tests.support.documents import picture
from tests.support.fair import begin
from tests.support.school import (
    answer,
    come_in,
    download,
    make_class,
    marks_in,
    open_lesson,
    settle,
    sit_test,
    teacher_of,
    wind,
)


def command(fair, *arguments):
    return CliRunner().invoke(main, [*arguments, "--data", str(fair.data)])


async def lesson(fair, teacher, names=("Ann", "Bob"), **settings):
    await open_lesson(teacher, same_order=True, **settings)
    ann, bob = [await come_in(fair, teacher, name) for name in names]
    return await sit_test(fair, teacher, {ann: "RRRW", bob: "WRRW"}), ann, bob


async def test_every_answer_is_stored_with_the_result_and_outlives_a_crash(fair, teacher):
    report, ann, _ = await lesson(fair, teacher)
    asked = list(dict.fromkeys(view["view"]["question"]["text"] for view in ann.all("view")))[:4]
    await fair.restart()
    assert await (await teacher_of(fair)).fetch("report", "report", match=report["summary"]["match"]) == report
    facts = json.loads(command(fair, "report", report["summary"]["match"], "--format", "json").stdout)
    assert [(pupil["name"], pupil["percent"]) for pupil in facts["pupils"]] == [("Ann", 75), ("Bob", 50)]
    given = facts["pupils"][0]["answers"]
    assert [each["question"] for each in given] == asked
    assert [each["chosen"] == each["right"] for each in given] == [True, True, True, False]
    assert all(each["chosen"] in each["offered"] and each["seconds"] > 0.5 for each in given)
    assert round(1000 * sum(each["seconds"] for each in given)) == ann.view["car"][4]
    hardest = facts["questions"][0]
    assert (hardest["text"], hardest["percent"], hardest["chosen"]) == (asked[3], 0, {given[3]["chosen"]: 2})
    assert [question["percent"] for question in facts["questions"]] == [0, 50, 100, 100]
    assert command(fair, "report").stdout.startswith(report["summary"]["match"])


async def test_not_asked_unanswered_and_absent_are_three_things(fair, teacher):
    await open_lesson(teacher, same_order=True)
    ann, bob = await come_in(fair, teacher, "Ann"), await come_in(fair, teacher, "Bob")
    await fair.drop(bob)
    await begin(teacher, ann)
    await wind(fair, 9, ann)
    await answer(ann, is_right=False)
    await wind(fair, 9, ann)
    await teacher.do("command", command={"kind": "finish"})
    result = await teacher.sees("result")
    assert [(standing["name"], standing["place"]) for standing in result["standings"]] == [("Ann", 1)]
    rows = list(csv.reader(io.StringIO(command(fair, "report", result["match"], "--format", "csv").stdout)))
    assert (rows[1][:2], rows[1][2][:10], rows[1][3:]) == (
        ["Ann", "0"],
        "wrong: Bad",
        ["unanswered", *["not asked"] * 2],
    )
    assert rows[2] == ["Bob", "", *["absent"] * 4]


async def test_a_seat_that_comes_late_is_not_absent_and_a_match_of_absentees_is_no_match(fair, teacher):
    await open_lesson(teacher)
    ann = await come_in(fair, teacher, "Ann")
    await fair.drop(ann)
    await begin(teacher)
    await teacher.do("command", command={"kind": "finish"})
    assert (await teacher.sees("room", phase="lobby"))["note"].startswith("None of its players was here")
    await begin(teacher)
    await fair.guest("Ann", token=ann.token, revision=2)
    await teacher.do("command", command={"kind": "finish"})
    assert [standing["name"] for standing in (await teacher.sees("result"))["standings"]] == ["Ann"]
    assert len((await teacher.fetch("list_reports", "reports"))["reports"]) == 1


async def test_a_report_is_for_its_rooms_owner_and_the_key_and_has_real_names(fair):
    host = await fair.guest("Host", revision=2)
    await open_lesson(host)
    await host.do("edit_room", generated_names=True)
    ann = await come_in(fair, host, "Ann")
    report = await sit_test(fair, host, {ann: "RRRR"})
    match, teacher = report["summary"]["match"], await teacher_of(fair)
    assert marks_in(report) == {"Ann": 100}
    for wire, may in ((host, True), (teacher, True), (ann, False)):
        assert len((await wire.fetch("list_reports", "reports"))["reports"]) == may
        assert (await wire.ask("report", match=match))["type"] == ("done" if may else "error")
        assert (await download(fair, wire, f"/reports/{match}.json"))[0] == (200 if may else 404)
    assert await ann.refusal("play_missed", match=match) == "not_found"
    assert await host.refusal("delete_report", match=match) == "not_owner"


async def test_text_stays_text_in_both_kinds_of_table(fair, teacher):
    report, *_ = await lesson(fair, teacher, names=("=1+1", "007"))
    path = f"/reports/{report['summary']['match']}"
    book = openpyxl.load_workbook(io.BytesIO((await download(fair, teacher, f"{path}.xlsx"))[1]))
    cells = [(cell.value, cell.data_type) for row in book["Pupils"]["A2:B3"] for cell in row]
    assert cells == [("007", "s"), (50, "n"), ("=1+1", "s"), (75, "n")]
    assert (book["Questions"].max_row, book["Answers"].max_row) == (5, 9)
    lines = (await download(fair, teacher, f"{path}.csv?separator=semicolon"))[1].decode("utf-8-sig").splitlines()
    assert [line.split(";")[:2] for line in lines[1:]] == [['"007"', "50"], ['"\'=1+1"', "75"]]


async def test_the_missed_ones_are_played_again_in_the_same_room_also_from_another_device(fair, teacher):
    report, ann, bob = await lesson(fair, teacher)
    desk = await teacher_of(fair, "Desk")
    room = await desk.fetch("play_missed", "missed_room", match=report["summary"]["match"])
    assert (room["code"], room["questions"]) == (teacher.room["code"], 2)
    await teacher.sees("room", phase="lobby")
    again = await sit_test(fair, teacher, {ann: "RR", bob: "RR"})
    missed = [report["questions"][number] for number in (0, 3)]
    assert sorted(map(str, again["questions"])) == sorted(map(str, missed))
    assert again["summary"]["pack"] == f"Missed in {report['summary']['pack']}"
    assert await desk.refusal("play_missed", match=again["summary"]["match"]) == "not_found"


@pytest.mark.parametrize("is_pack_gone", [False, True])
async def test_missed_ones_get_a_new_room_on_another_day_with_the_pictures_that_are_left(
    fair, teacher, tmp_path, is_pack_gone
):
    (tmp_path / "packs" / "sea.png").write_bytes(picture("blue"))
    (tmp_path / "packs" / "seen.csv").write_text("Question,Picture,Right,Wrong\n,sea.png,Good,Bad\nAnd?,,Good,Bad\n")
    school_class = await make_class(teacher)
    await open_lesson(teacher, school_class, pack="seen", questions=2)
    report = await sit_test(fair, teacher, {await come_in(fair, teacher, picks="Ada"): "WW"})
    await teacher.do("leave")
    if is_pack_gone:
        (tmp_path / "packs" / "seen.csv").unlink()
    await fair.restart()
    teacher = await teacher_of(fair)
    room = await teacher.fetch("play_missed", "missed_room", match=report["summary"]["match"])
    await settle(teacher)
    assert (room["questions"], room["left_out"]) == (2 - is_pack_gone, is_pack_gone)
    assert (teacher.room["code"], teacher.room["class_name"], teacher.room["note"]) == (room["code"], "3B", "")


async def test_a_deleted_lesson_leaves_no_report_replay_or_result_in_its_room(fair, teacher):
    report, ann, _ = await lesson(fair, teacher)
    await teacher.do("delete_report", match=(match := report["summary"]["match"]))
    assert (await download(fair, teacher, f"/replays/{match}"))[0] == 404
    assert (await teacher.fetch("list_reports", "reports"))["reports"] == []
    await fair.restart()
    ann = await fair.guest("Ann", token=ann.token, revision=2)
    await settle(ann)
    assert (ann.room["phase"], ann.last("result")) == ("lobby", None)


def test_the_commands_leave_a_released_database_as_it_is(tmp_path):
    released = Path(__file__).parents[2] / "fixtures" / "v0.1.0" / "kermis.db"
    database = Path(shutil.copy(released, tmp_path))
    listed, one = (CliRunner().invoke(main, ["report", *match, "--data", str(tmp_path)]) for match in ([], ["abc"]))
    assert (listed.exit_code, listed.stdout, one.exit_code) == (0, "", 1)
    assert "no report of match 'abc'" in one.stderr
    assert database.read_bytes() == released.read_bytes()
