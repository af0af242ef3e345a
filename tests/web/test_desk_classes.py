"""Classes on the desk: their lists, their pupils and their gradebooks."""

import re

from playwright.async_api import expect

from tests.web.school import choosing, downloaded, drop, follow
from tests.web.venue import MARKUP


async def at_class(school, school_class, part=""):
    teacher = await school.teacher()
    await teacher.open(f"desk/classes/{school_class['class_id']}{part}")
    return teacher


def names_on(teacher):
    return teacher.page.get_by_role("list", name="Pupils").get_by_role("link")


async def test_a_pasted_list_is_looked_over_and_mended_before_it_is_stored(school):
    teacher = await school.teacher()
    await follow(teacher, "Make a class")
    await teacher.press("New class")
    await teacher.answer("The class's name", "3B")
    await teacher.page.get_by_label("Names to add").fill("Zoë de Vries\nBob Smit\n")
    await teacher.press("Read the names")
    box = teacher.dialog.get_by_label("Names", exact=True)
    await expect(box).to_have_value("Zoë de Vries\nBob Smit")
    assert (await school.classes())[0]["pupils"] == []

    await box.fill("x" * 61)
    await teacher.choose("Add 1 pupil")
    await expect(teacher.notices).to_contain_text("at most 60 characters")
    names = [MARKUP, *(f"{number} {'𠮷' * 57}" for number in range(39))]  # far more than fit one frame
    await box.fill("\n".join(names))
    await teacher.choose("Add 40 pupils")
    await expect(names_on(teacher)).to_have_text(names)


async def test_a_schools_file_is_dropped_on_a_class(school):
    teacher = await at_class(school, await school.add_class("3B", "Ann Lee"))
    await drop(teacher, "export.csv", b"Student ID;Last name;First name\n17;Lee;Ann\n18;Smit;Bob\n")
    await teacher.choose("Add 2 pupils")
    await expect(teacher.notices).to_contain_text("Added 1 pupil. 1 name was there already")
    await expect(names_on(teacher)).to_have_text(["Ann Lee", "Bob Smit"])


async def test_extra_time_shows_only_in_the_pupils_own_dialog(school):
    teacher = await at_class(school, await school.add_class("3B", "Ann", "Bob"))
    await teacher.press("Edit Bob")
    await teacher.field("Extra time").select_option("150")
    await teacher.type("Name", "Ann")
    await teacher.choose("Save")
    await expect(teacher.notices).to_contain_text("There is a pupil called Ann already.")
    await teacher.type("Name", "Rob")
    await teacher.choose("Save")
    await expect(teacher.page.get_by_role("list", name="Pupils")).to_have_text("AnnEditRobEdit")
    assert [pupil["time_percent"] for pupil in (await school.classes())[0]["pupils"]] == [100, 150]
    await follow(teacher, "Rob")
    await teacher.sees("Lessons with a mark")
    await expect(teacher.page.get_by_role("main")).not_to_contain_text(re.compile("time|150", re.IGNORECASE))
    await teacher.press("Edit")
    await expect(teacher.field("Extra time")).to_have_value("150")


async def test_the_gradebook_leaves_absences_empty_and_leads_to_a_pupil_over_time(school):
    school_class, _ = await school.usual_lesson()
    faultless = choosing("Canberra", "Paris", "Ottawa")
    await school.test(school_class, {"Cas": faultless, "Dot": faultless})
    teacher = await at_class(school, school_class, "/gradebook")
    rows = teacher.page.get_by_role("region", name="Gradebook").locator("tbody tr")
    await expect(rows.nth(2).get_by_role("cell")).to_have_text(["33", "100", "67%"])
    await expect(rows.nth(3).get_by_role("cell")).to_have_text(["", "100", "100%"])
    name, data = await downloaded(teacher, "CSV")
    assert (name.startswith("3B"), '"Cas",67,33,100' in data.decode()) == (True, True)
    await follow(teacher, "Cas")
    await expect(teacher.page.locator(".desk-chart circle")).to_have_count(2)
    await teacher.page.locator(".desk-row").last.click()
    await teacher.sees("Toronto")


async def test_a_lesson_opens_a_room_for_the_class_and_the_next_one_keeps_it(school):
    school_class = await school.add_class("3B", "Ann")
    await school.add_class("4A", "Zoe")
    teacher = await at_class(school, school_class)
    await teacher.sees("1 pupil")
    await teacher.press("Start a lesson")
    await teacher.field("Pack").select_option("Capitals")
    await teacher.choose("Open the room")
    await teacher.button("Menu").wait_for()
    await school.office.do("join_room", code=teacher.page.url.partition("#")[2], role="spectator")
    room = await school.office.sees("room", class_name="3B")
    assert (room["settings"]["pack"], room["members"][0]["role"]) == ("Capitals", "spectator")

    await teacher.press("Menu", "Teacher's desk", "Start a lesson")
    await teacher.field("Pack").select_option("test")
    await teacher.choose("Open the room")
    await teacher.is_in(room["code"])
    await school.office.until(lambda: school.office.room["settings"]["pack"] == "test")


async def test_a_class_is_renamed_and_deletions_say_what_goes(school):
    school_class, _ = await school.usual_lesson()
    teacher = await at_class(school, school_class)
    await teacher.press("Rename")
    await teacher.answer("The class's name", "4B")
    await expect(teacher.page.get_by_role("heading", name="4B")).to_be_visible()
    await teacher.press("Edit Bob", "Delete this pupil")
    await teacher.sees("their answers and marks in every lesson")
    await teacher.choose("Delete")
    await expect(names_on(teacher)).to_have_text(["Ann", "Cas", "Dot"])
    await teacher.press("Delete")
    await teacher.sees("with its 3 pupils and 1 lesson")
    await teacher.choose("Delete")
    await teacher.sees("There is no class yet.")
