"""A lesson on the desk: its report, its debrief, its files, and playing what was missed."""

import json
import re

from playwright.async_api import expect

from tests.web.school import WHY, choosing, downloaded, follow


async def at_lesson(school, match, part="", **options):
    teacher = await school.teacher(**options)
    await teacher.open(f"desk/lessons/{match}{part}")
    return teacher


def row_of(teacher, name):
    return teacher.page.get_by_role("row").filter(has=teacher.page.get_by_role("link", name=name, exact=True))


async def test_lessons_are_narrowed_by_class_pack_and_date_in_the_address(school):
    await school.usual_lesson()
    await school.test(await school.add_class("4A", "Zoe"), {"Zoe": lambda view: 0}, pack="test", questions=1)
    teacher = await school.teacher()
    lessons = teacher.page.locator(".desk-row")
    await expect(lessons).to_contain_text(["4A", "3B"])
    await teacher.field("Class").select_option(label="3B")
    await teacher.page.reload()
    await expect(lessons).to_have_text([re.compile("Capitals.*3 pupils.*67%")])
    await teacher.field("Pack").select_option("Test")
    await follow(teacher, "Show all lessons")
    await teacher.field("On or before").fill("2001-01-01")
    await teacher.sees("No lesson fits that.")
    await teacher.field("On or before").fill(await teacher.page.evaluate("new Date().toLocaleDateString('sv')"))
    await expect(lessons.last).to_contain_text("3B")


async def test_questions_come_hardest_first_with_a_bar_for_each_answer(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match)
    await expect(teacher.page.get_by_role("heading", level=3)).to_contain_text(["Australia", "Canada", "France"])
    hardest = teacher.page.locator(".desk-questions > li").first
    await expect(hardest).to_contain_text("33%")
    bars = ["Right: Canberra1", "Wrong: Sydney2", "Wrong: Melbourne0"]
    await expect(hardest.get_by_role("listitem")).to_have_text(bars)


async def test_not_asked_unanswered_and_absent_are_three_things(school):
    match = await school.test(await school.add_class("3B", "Ann", "Dot"), {"Ann": choosing()})
    teacher = await at_lesson(school, match, "/pupils")
    await expect(row_of(teacher, "Dot")).to_have_text("DotAbsent")
    strip = row_of(teacher, "Ann").get_by_role("img")
    await expect(strip).to_have_accessible_name(re.compile("(?=.*1 unanswered)(?=.*2 not asked)"))
    await follow(teacher, "Ann")
    answers = teacher.page.locator(".desk-answers > li")
    await expect(answers).to_have_text([re.compile(r"Unanswered.*Right answer.*\d s"), *[re.compile("Not asked$")] * 2])


async def test_answers_under_a_wrong_name_are_given_to_the_right_pupil(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match, "/pupils")
    await follow(teacher, "Bob")
    await teacher.sees("Sydney")
    await teacher.press("This was someone else", re.compile("^Dot"))
    await expect(row_of(teacher, "Dot")).to_contain_text("67%")
    await expect(row_of(teacher, "Bob")).to_contain_text("Absent")


async def test_the_debrief_hides_each_answer_until_a_key_and_names_nobody(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match)
    await teacher.press("Debrief")
    await teacher.sees("1 of 2")
    await expect(teacher.page.get_by_text(WHY)).to_be_hidden()
    await expect(teacher.page.locator("[data-mark]")).to_have_count(0)
    await teacher.page.keyboard.press("Space")
    await teacher.sees(WHY)
    await expect(teacher.page.locator("li[data-mark=right]")).to_contain_text("Canberra")
    await expect(teacher.page.get_by_role("listitem").filter(has_text="Sydney")).to_contain_text("chosen by2")
    await expect(teacher.page.get_by_role("main")).not_to_contain_text(re.compile("Ann|Bob|Cas"))
    await teacher.page.keyboard.press("PageDown")
    await teacher.sees("Canada")
    await expect(teacher.page.locator("[data-mark]")).to_have_count(0)
    await teacher.page.reload()
    await teacher.page.get_by_text("Canada").click()
    await teacher.sees("2 of 3 had it right")
    await teacher.press("Next")
    await teacher.sees("That was all of them.")
    await teacher.page.keyboard.press("Escape")
    await teacher.sees("Hardest first")


async def test_one_button_plays_the_missed_ones_and_the_desk_stays_in_reach(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match)
    await teacher.press("Play the missed ones again")
    await expect(teacher.field("Questions")).to_have_value("2")
    code = teacher.page.url.partition("#")[2]
    await teacher.press("Menu", "Teacher's desk", f"Room {code}")
    await teacher.is_in(code)
    await teacher.page.go_back()
    await expect(teacher.page.locator(".desk-row")).to_have_count(1)


async def test_a_report_is_saved_under_its_name_with_the_separator_of_the_locale(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match, locale="nl-NL")
    name, data = await downloaded(teacher, "CSV")
    assert re.fullmatch(r"3B.\d{4}-\d\d-\d\d.Capitals\.csv", name)
    assert '"Bob";67;' in data.decode()
    assert (await downloaded(teacher, "Spreadsheet"))[1].startswith(b"PK")
    facts = json.loads((await downloaded(teacher, "JSON"))[1])
    assert [pupil["percent"] for pupil in facts["pupils"]] == [100, 67, 33, None]


async def test_on_paper_a_lesson_is_whole_and_has_no_buttons(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match, size=(700, 200))
    await teacher.sees("Hardest first")
    await teacher.page.emulate_media(media="print")
    await expect(teacher.page.get_by_role("button")).to_have_count(0)
    await expect(teacher.page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
    last = await teacher.page.locator(".desk-questions > li").last.bounding_box()
    assert await teacher.page.evaluate("document.body.offsetHeight") >= last["y"] + last["height"] > 200


async def test_deleting_a_lesson_asks_first_and_its_address_then_says_so(school):
    _, match = await school.usual_lesson()
    teacher = await at_lesson(school, match)
    await teacher.press("Delete")
    await teacher.sees("the answers and marks of 3 pupils")
    await teacher.choose("Keep it")
    await teacher.page.reload()
    await teacher.press("Delete")
    await teacher.choose("Delete")
    await teacher.sees("Make a class")
    await teacher.open(f"desk/lessons/{match}")
    await teacher.sees("There is no such report")
