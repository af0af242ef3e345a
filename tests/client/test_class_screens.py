"""A teacher and a class in terminals, against a real server."""

import json
from dataclasses import replace

import pytest

from kermis_client.profile import Profile
from kermis_client.screens.room.name_picker import likeliest, matching
from kermis_protocol import requests
from kermis_protocol.updates import RollEntry
from tests.support.fair import begin
from tests.support.packs import write_pack
from tests.support.pilot import client, joining
from tests.support.waiting import until

PUPILS = ["Ada Visser", "Bo Li", "Cem Kaya", "Zoë de Wit"]
TEST = {"pack": "test", "mode": "test", "questions": 2, "seconds_per_question": 0, "card_seconds": 0}


@pytest.fixture
async def fair(open_fair, tmp_path):
    return await open_fair(packs=write_pack(tmp_path / "packs", questions=2), classroom=True)


def key_of(fair):
    return (fair.data / "owner.key").read_text().strip()


def as_owner(fair):
    return client(replace(joining(fair.port), owner_key=key_of(fair)), "Teacher")


@pytest.fixture
async def desk(fair):
    """The key's holder, who has made class 3B."""
    desk = await fair.guest("Desk", revision=2, owner_key=key_of(fair))
    desk.class_id = (await desk.fetch("save_class", "school_class", name="3B"))["class_id"]
    listed = await desk.fetch("add_pupils", "school_class", class_id=desk.class_id, names=PUPILS)
    desk.pupils = {pupil["name"]: pupil["pupil"] for pupil in listed["pupils"]}
    return desk


async def open_room(desk):
    await desk.do("create_room", game="bridges", settings=TEST, role="spectator", class_id=desk.class_id)


async def come_in(fair, desk, code, name=None):
    pupil = await fair.guest("Pupil", revision=2)
    await pupil.do("join_room", code=code)
    if name:
        await pupil.do("pick_name", pupil=desk.pupils[name])
    return pupil


async def answer(fair, pupil, *words):
    for step, word in enumerate(words):
        await pupil.until(lambda step=step: pupil.view and pupil.view["step"] == step)
        fair.clock.skip(5)
        await pupil.move("answer", option=[sign["text"].split()[0] for sign in pupil.view["options"]].index(word))
        fair.clock.skip(5)


async def take_test(fair, desk):
    """Ada misses one of the two questions, and the others stay away."""
    await open_room(desk)
    ada = await come_in(fair, desk, desk.room["code"], "Ada Visser")
    await begin(desk, ada)
    await answer(fair, ada, "Good", "Bad")
    await desk.sees("room", phase="finished")
    await desk.do("leave")


async def at_the_report(me):
    await me.shows("Choose a room")
    await me.press("escape")
    await me.click("Reports")
    await me.click("50%")
    await me.shows("hardest first")


def test_typing_finds_a_name_whatever_its_case_accents_and_order():
    roll = [RollEntry(pupil=f"p{n}", name=name) for n, name in enumerate(["Joanna Li", "Anna Bos", "Ann Öz", "小明"])]
    assert [entry.name for entry in matching(roll, "ann")] == ["Ann Öz", "Anna Bos", "Joanna Li"]
    assert [entry.name for entry in matching(roll, "OZ, a")] == ["Ann Öz"]
    assert [entry.name for entry in matching(roll, "明")] == ["小明"]
    assert matching(roll, " ") == roll
    assert (likeliest(roll, "anna").name, likeliest(roll, "nna"), likeliest(roll, "")) == ("Anna Bos", None, None)


async def test_a_pupil_is_offered_the_name_they_came_under_confirms_it_and_gets_a_seat(fair, desk):
    await open_room(desk)
    async with client(joining(fair.port, desk), "zoe") as me:
        await me.shows("Who are you in 3B?", *PUPILS)
        await me.press("question_mark")
        await me.shows("so pick your own")
        await me.press("escape")
        await me.hides("so pick your own")
        await me.press("enter")
        await me.shows("You are Zoë de Wit?")
        await me.press("enter")
        await me.shows("Zoë de Wit (you)", "★ 3B")


async def test_the_list_follows_the_room_and_a_taken_name_leaves_the_cursor_on_nobody(fair, desk):
    await open_room(desk)
    async with client(joining(fair.port, desk), "Bo") as me:
        await me.shows("Bo Li")
        await come_in(fair, desk, desk.room["code"], "Bo Li")
        await me.hides("Bo Li")
        await me.press("enter", *"bo")
        await me.shows("No free name is like that")
        await desk.do("edit_room", locked=True)
        await me.shows("not letting people in")
        await desk.do("edit_room", locked=False)
        await me.press("backspace", "backspace", *"kay")
        await me.click("Cem Kaya")
        await me.click("No, back")
        await me.hides("You are Cem")
        assert me.state.room.needs_name


async def test_a_pupil_whose_pick_is_freed_in_a_match_picks_again_and_plays_on(fair, desk):
    await open_room(desk)
    async with client(joining(fair.port, desk)) as me:
        await me.click("Bo Li")
        await me.click("Yes, that is me")
        await me.shows("Bo Li (you)")
        await begin(desk)
        await until(lambda: me.state.view)
        await desk.do("set_pupil", player=me.state.player)
        await me.shows("Who are you in 3B?")
        await me.type("cem")
        await me.click("Yes, that is me")
        await me.shows("Question 1/2")
        assert me.state.name == "Cem Kaya"


async def test_a_teacher_sets_the_class_sees_who_is_missing_and_puts_picks_right(fair, desk):
    async with as_owner(fair) as me:
        await me.shows("Open a new room")
        await me.app.visit.request(requests.CreateRoom(game="bridges", settings=TEST, role="spectator"))
        for choice in ("M Host menu", "Make it a class's room", "3B  (4 pupils)"):
            await me.click(choice)
        await me.shows("0 of 4 in 3B")
        wrong = await come_in(fair, desk, me.state.room.code, "Ada Visser")
        await me.shows("Missing: Bo Li, Cem Kaya, Zoë de Wit.")
        for choice in ("M Host menu", "who is missing", "✓ here"):
            await me.click(choice)
        await me.shows("Who picked Ada Visser?")
        await me.press("down", "enter")
        await wrong.until(lambda: "Bo Li" in wrong.names)
        for choice in ("✓ here", "Free the name"):
            await me.click(choice)
        await wrong.sees("room", needs_name=True)
        await me.shows("0 of 4")
        for choice in ("Cem Kaya", "Newcomer"):
            await me.click(choice)
        await wrong.until(lambda: "Cem Kaya" in wrong.names)
        await me.press("escape")
        await me.click("Esc Leave")
        await me.shows("the room closes for everyone")
        await me.click("Leave, and close")
        await wrong.until(lambda: wrong.last("left"))


async def test_a_pupil_in_a_classroom_types_another_name_for_a_rude_one_and_can_open_no_room(fair):
    async with client(joining(fair.port), "Shithead") as me:
        await me.shows("Your name")
        await me.type("Sam")
        await me.shows("Sam at", "Enter a code")
        await me.press("n")
        assert not any(offer in me.text for offer in ("Open a new room", "New room", "Which game?"))
    assert Profile().name == "Sam"


async def test_a_report_and_the_gradebook_are_saved_under_the_class_and_the_date(fair, desk, monkeypatch):
    monkeypatch.setattr("kermis_client.screens.reports.files.local_separator", lambda: ";")
    await take_test(fair, desk)
    async with as_owner(fair) as me:
        await at_the_report(me)
        for key, kind in (("s", "JSON"), ("s", "JSON"), ("s", "CSV"), ("s", "Excel"), ("g", "CSV")):
            me.app.flash("")
            await me.press(key)
            await me.click(kind)
            await me.click("Enter  OK")
            await me.shows("Saved as")
    files = {file.name[len("3B-2026-03-09-") :]: file for file in (Profile().folder / "reports").glob("3B-2*")}
    assert set(files) == {"Test.json", "Test-2.json", "Test.csv", "Test.xlsx", "gradebook.csv"}
    assert json.loads(files["Test.json"].read_bytes())["pupils"][0]["percent"] == 50
    assert files["Test.xlsx"].read_bytes().startswith(b"PK")
    assert all(b";" in files[name].read_bytes() for name in ("Test.csv", "gradebook.csv"))


async def test_a_teacher_corrects_whose_answers_they_were_and_plays_the_missed_one(fair, desk):
    await take_test(fair, desk)
    async with as_owner(fair) as me:
        await at_the_report(me)
        await me.press("right", "w")
        await me.shows("They now count for Ada Visser.")
        await me.press("down", "enter")
        await me.shows("Those answers now count for Bo Li.")
        assert "absent" in next(line for line in me.text.split("\n") if "Ada Visser" in line)
        await me.press("p")
        await me.shows("Bridges options", "1 missed question")
        code = me.state.room.code
        for choice in ("M Host menu", "Reports:", "50%"):
            await me.click(choice)
        await me.shows("hardest first")
        await me.press("p")
        await me.shows("Bridges options")
        assert (me.state.room.code, me.state.is_host, me.state.is_seated) == (code, True, False)
