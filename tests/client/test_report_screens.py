"""Reading reports, from a stand-in for the server that has just the lessons that each test needs."""

from contextlib import asynccontextmanager
from datetime import datetime

import pytest

from kermis_client.screens.reports.files import file_name
from kermis_protocol.codec import encode
from kermis_protocol.desk_updates import Classes, MissedRoom, ReportList, SchoolClass
from kermis_protocol.report import Answer, MatchReport, PupilReport, ReportedQuestion, ReportSummary
from kermis_protocol.sign import Emphasis, Sign
from tests.support.impostor import WELCOME, impostor
from tests.support.pilot import client, joining
from tests.support.snapshots import check_snapshot

OWNER = WELCOME | {"revision": 2, "is_owner": True}
LONG = "Because [b]he[/b] had been waiting for the train to Scheveningen since the morning"


def lesson(number, class_name="3B"):
    return ReportSummary(
        match=f"m{number}",
        finished_at=int(datetime(2020, 3, 30 - number, 9, 15).timestamp()),
        room="Ann's room",
        pack=f"French, week {number}",
        mode="test",
        pupils=3,
        percent=44 + 17 * number % 50,
        class_id=class_name,
        class_name=class_name,
    )


def question(text, *answers, **more):
    sign = text if isinstance(text, Sign) else Sign(text=text)
    return ReportedQuestion(sign=sign, answers=[Sign(text=answer) for answer in answers], **more)


def pupil(name, percent, *choices):
    answers = [Answer(number, [0, 1, 2], chosen, 2400) for number, chosen in choices]
    return PupilReport(player=name[:2], name=name, percent=percent, answers=answers, absent=not choices)


REPORT = MatchReport(
    summary=lesson(0),
    questions=[
        question("a cat", "un chat", "un chien", "un chou"),
        question("a dog", "un chien", "un cheval", "un chat", "never offered", explanation=Sign(text="As in canine.")),
        question(Sign(text="Why not?", emphasis=[Emphasis(start=4, end=7, style="bold")]), LONG, "No", "Never"),
        question("a horse", "un cheval", "un cheveu"),
    ],
    pupils=[
        pupil("Ada Visser", 100, (0, 0), (1, 0), (2, 0)),
        pupil("Bo [red]Li", 33, (0, 0), (1, 2), (2, 1), (1, 0)),
        pupil("Cem Kaya", 0, (0, 1), (1, None)),
        pupil("Dina Roos", None),
    ],
)


def listed(request):
    lessons = [lesson(number, "4A" if number % 2 else "3B") for number in range(6)]
    lessons = [each for each in lessons if request["class_id"] in (None, each.class_id)]
    first = [None, *(each.match for each in lessons)].index(request["before"])
    return encode(ReportList(reports=lessons[first : first + 4], more=len(lessons) > first + 4))


@asynccontextmanager
async def at_the_reports(report=REPORT, welcome=OWNER, **options):
    async with impostor(welcome) as fake, client(joining(fake.port), **options) as me:
        classes = Classes(classes=[SchoolClass(class_id=name, name=name) for name in ("3B", "4A")])
        fake.answers = {"list_reports": listed, "report": lambda _: encode(report)}
        fake.answers["list_classes"] = lambda _: encode(classes)
        await me.shows("Choose a room")
        await me.press("escape")
        await me.click("Reports")
        await me.shows("week 3")
        yield fake, me


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
async def test_the_list_the_questions_the_pupils_and_one_pupils_answers(request, size):
    is_updating = request.config.getoption("--update-snapshots")
    async with at_the_reports(size=size) as (_, me):
        for name, keys in {
            "reports": ["enter"],
            "report-questions": ["right"],
            "report-pupils": ["down", "enter"],
            "report-answers": [],
        }.items():
            await check_snapshot(me, name, is_updating=is_updating)
            await me.press(*keys)


async def test_older_reports_are_fetched_on_request_and_a_class_narrows_the_list():
    async with at_the_reports() as (_, me):
        await me.click("Older reports")
        await me.shows("week 0", "week 5")
        assert "Older" not in me.text
        await me.press("c")
        await me.shows("Which class?")
        await me.press("end", "enter")
        await me.shows("Reports of 4A", "week 1", "week 5")
        assert "3B" not in me.text


async def test_not_asked_unanswered_and_absent_are_three_things():
    async with at_the_reports() as (_, me):
        await me.press("enter")
        await me.shows("hardest first", "1 absent", "? unanswered")
        assert me.text.index("a dog") < me.text.index("Why not?") < me.text.index("a cat")
        assert "never offered" not in me.text
        await me.press("right")
        await me.shows("✗?··", "Bo [red]Li")
        await me.click("Cem Kaya")
        await me.shows("1 wrong, 1 unanswered, 2 not asked", "right was: un chien")
        await me.press("right")
        await me.shows("Dina Roos", "absent: never connected")


async def test_without_the_key_there_is_no_class_to_pick_no_gradebook_and_no_correcting():
    async with at_the_reports(welcome=OWNER | {"is_owner": False}) as (_, me):
        await me.shows("S Save")
        assert "C Class" not in me.text
        assert "Gradebook" not in me.text
        await me.press("enter")
        await me.shows("hardest first")
        await me.press("right")
        await me.shows("Each pupil", "← Questions")
        assert "Whose" not in me.text


@pytest.mark.parametrize("welcome", [WELCOME, OWNER | {"is_owner": False, "classroom": True}], ids=["old", "pupil"])
async def test_the_menu_has_no_reports_where_there_can_be_none(welcome):
    async with impostor(welcome) as fake, client(joining(fake.port)) as me:
        await me.shows("Choose a room")
        await me.press("escape")
        await me.shows("Replays")
        await me.hides("Reports")


@pytest.mark.parametrize("choice", [(4, 0), (0, 3)], ids=["question", "answer"])
async def test_a_report_that_does_not_add_up_is_refused_with_a_sentence(choice):
    async with at_the_reports(REPORT.model_copy(update={"pupils": [pupil("Eve", 0, choice)]})) as (_, me):
        await me.press("enter")
        await me.shows("That cannot be shown")


async def test_missed_questions_that_had_to_be_left_out_are_mentioned():
    async with at_the_reports() as (fake, me):
        fake.answers["play_missed"] = lambda _: encode(MissedRoom(code="KQ7M", questions=3, left_out=2))
        await me.press("p")
        await me.shows("3 missed questions. 2 more had to be left out")
        assert [(r["code"], r["role"]) for r in fake.heard if r["type"] == "join_room"] == [("KQ7M", "spectator")]


def test_a_suggested_name_has_the_class_and_the_date_and_leads_to_no_other_folder():
    day = datetime(2026, 3, 9)
    assert file_name("3B", "Irregular verbs", day) == "3B-2026-03-09-Irregular-verbs"
    assert file_name("../..\\C:", "~/?", day) == "C-2026-03-09"
