"""The owner key: how a browser gets it, keeps it and loses it."""

import pytest
from playwright.async_api import expect

from kermis_server.store.owner_key import OwnerKey
from tests.web.browser import MOUSE, eventually
from tests.web.school import follow

BLOCKED_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("Blocked", "SecurityError"); }})"""
EVERYTHING_KEPT = "JSON.stringify([{...localStorage}, {...sessionStorage}, history.state])"


async def test_the_link_signs_in_without_a_name_and_leaves_no_key_in_the_address(school):
    teacher = await school.teacher()
    await expect(teacher.page).to_have_url(f"{teacher.origin}/#desk")
    await follow(teacher, "Classes")
    await teacher.page.reload()
    await teacher.sees("There is no class yet.")
    await teacher.page.go_back()
    await teacher.sees("Make a class")
    await teacher.press("Rooms")
    await expect(teacher.field("Your name")).to_have_value("Teacher")
    await teacher.press("Teacher's desk")
    await teacher.sees("Make a class")
    tab = await teacher.page.context.new_cdp_session(teacher.page)
    entries = (await tab.send("Page.getNavigationHistory"))["entries"]
    assert not any(school.key in entry["url"] for entry in entries)


async def test_a_pupil_is_told_how_to_sign_in_and_can_open_no_room(school):
    pupil = await school.venue.device()
    await pupil.open("desk")
    await pupil.sees("kermis-server desk")
    await pupil.press("To the rooms")
    await pupil.give_name("Bea")
    await pupil.press("Profile", "Close")
    await expect(pupil.button("Open a room")).to_have_count(0)
    await expect(pupil.button("Teacher's desk")).to_have_count(0)


async def test_a_wrong_key_is_forgotten_and_the_right_link_then_works(school):
    teacher = await school.venue.device(hands=MOUSE)
    await teacher.open("desk=mistaken")
    await teacher.sees("That link's key is wrong")
    assert "mistaken" not in await teacher.page.evaluate(EVERYTHING_KEPT)
    await teacher.open(f"desk={school.key}")
    await teacher.sees("Make a class")


async def test_a_wrong_link_does_not_sign_the_teacher_out(school):
    teacher = await school.teacher()
    await teacher.open("desk=mistaken")
    await expect(teacher.notices).to_contain_text("That link's key is wrong")
    await follow(teacher, "Classes")
    await teacher.sees("There is no class yet.")


@pytest.mark.parametrize("noticed_by", ["a request", "a reload"])
async def test_a_replaced_key_signs_out_and_keeps_the_room(school, noticed_by):
    teacher, old_key = await school.teacher(), school.key
    await teacher.press("Start a lesson", "Open the room", "Menu", "Teacher's desk")
    await teacher.sees("Make a class")
    [code] = school.fair.rooms
    OwnerKey(school.fair.data).replace()
    await (follow(teacher, "Classes") if noticed_by == "a request" else teacher.page.reload())
    await teacher.sees("its key has been replaced")
    assert old_key not in await teacher.page.evaluate(EVERYTHING_KEPT)
    await teacher.press(f"Back to room {code}")
    await teacher.is_in(code)


async def test_signing_out_forgets_the_key_and_the_server_knows(school):
    book = f"/gradebooks/{(await school.add_class('3B', 'Ann'))['class_id']}.csv"
    teacher = await school.teacher()
    token = await teacher.page.evaluate("JSON.parse(localStorage.kermis).players[0][1].token")
    status = "([path, token]) => fetch(path, {headers: {Authorization: `Bearer ${token}`}}).then((got) => got.status)"
    assert await teacher.page.evaluate(status, [book, token]) == 200
    await teacher.press("Sign out")
    await teacher.choose("Sign out")
    await expect(teacher.field("Your name")).to_be_visible()
    await expect(teacher.button("Open a room")).to_have_count(0)
    assert school.key not in await teacher.page.evaluate(EVERYTHING_KEPT)

    async def is_refused():
        return await teacher.page.evaluate(status, [book, token]) != 200

    await eventually(is_refused)
    await teacher.page.go_back()
    await teacher.sees("To sign in")


async def test_with_storage_blocked_the_key_stays_out_of_the_history(school):
    teacher = await school.teacher(script=BLOCKED_STORAGE)
    await follow(teacher, "Classes")
    await teacher.sees("There is no class yet.")
    kept = await teacher.page.evaluate("JSON.stringify(history.state)")
    assert ("Teacher" in kept, school.key in kept) == (True, False)


async def test_the_desk_comes_back_by_itself_after_a_restart(school):
    teacher = await school.teacher()
    await school.add_class("3B", "Ann")
    await school.fair.stop()
    await follow(teacher, "Classes")
    await school.fair.start()
    await teacher.sees("1 pupil")
