"""Packs on the desk: dropping, settling, replacing, playing and deleting one."""

import re

from playwright.async_api import expect

from tests.web.school import AMBIGUOUS, drop, follow

HEADINGS = b"Question,Right answer,Wrong answer\n"


async def at_packs(school):
    teacher = await school.teacher()
    await follow(teacher, "Packs")
    return teacher


def questions_on(teacher):
    return teacher.page.locator(".desk-read > li")


async def test_a_dropped_file_shows_what_was_read_and_skipped_and_can_be_played(school):
    teacher = await at_packs(school)
    rows = "".join(f"Ask {number} {'of many words ' * 5}?,Good,Bad\n" for number in range(60))
    await drop(teacher, "week3.csv", HEADINGS + b"No answers?,,\n" + rows.encode())
    await expect(questions_on(teacher)).to_have_count(50)
    await expect(teacher.page.get_by_role("group")).to_contain_text(re.compile("Skipped.*line 2"))
    await follow(teacher, "More questions")
    await teacher.sees("51 to 60 of 60")
    await teacher.press("Play it", "Open the room")
    await expect(teacher.field("Pack")).to_contain_text("week3")


async def test_an_ambiguous_file_is_settled_by_labelling_its_columns(school):
    teacher = await at_packs(school)
    await drop(teacher, "animals.csv", AMBIGUOUS)
    for column, role in enumerate(("Right answer", "Question", "Wrong answer"), 1):
        await teacher.field(f"Column {column}").select_option(label=role)
    await teacher.field("The first row is headings").check()
    await teacher.press("Read it again")
    await expect(questions_on(teacher)).to_have_count(3)
    await expect(questions_on(teacher).first).to_have_text("1katRight: catWrong: muis")
    await teacher.press("Read it differently")
    await expect(teacher.field("Columns")).to_have_value("headings:right,question,wrong")


async def test_a_file_that_was_read_in_the_wrong_encoding_is_read_again(school):
    teacher = await at_packs(school)
    await drop(teacher, "polish.csv", HEADINGS + "Boat?,łódź,dom\n".encode("cp1250"))
    await teacher.press("Read it differently")
    await teacher.field("Encoding").select_option(label="Cyrillic")
    await teacher.press("Read it again")
    await teacher.sees("łódź".encode("cp1250").decode("cp1251"))


async def test_a_namesake_replaces_a_pack_only_if_the_teacher_says_so(school):
    teacher = await at_packs(school)
    await drop(teacher, "week3.csv", HEADINGS + b"Old?,Good,Bad\n")
    await teacher.sees("Old?")
    await teacher.page.go_back()
    await drop(teacher, "week3.csv", HEADINGS + b"New?,Good,Bad\nNewer?,Good,Bad\n")
    await teacher.choose("Keep the old one")
    await expect(teacher.page.get_by_role("dialog")).to_have_count(0)
    assert (await school.office.fetch("kept_pack", "kept_pack", pack="week3"))["question_count"] == 1
    await drop(teacher, "week3.csv", HEADINGS + b"New?,Good,Bad\nNewer?,Good,Bad\n")
    await teacher.choose("Replace")
    await teacher.sees("Newer?")


async def test_a_file_without_questions_says_why_and_can_be_deleted(school):
    teacher = await at_packs(school)
    await drop(teacher, "scan.pdf", b"%PDF-1.7\n")
    await expect(teacher.page.get_by_role("alert")).to_contain_text(re.compile("cannot be played.*PDF"))
    await teacher.press("Delete")
    await teacher.choose("Delete")
    await teacher.sees("Drop a file of questions here")
    await expect(teacher.page.locator(".desk-row")).to_have_count(0)
