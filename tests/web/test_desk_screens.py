"""Each page of the desk has no serious barrier, and fits a small phone either way up, a laptop and a projector."""

import re

from tests.web.browser import LAPTOP
from tests.web.inspection import Inspection, barriers, misfits
from tests.web.school import AMBIGUOUS, choosing, drop, follow

LONGEST_NAME = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh, Maria"


class DeskInspection(Inspection):
    async def page(self, text, *controls):
        """Once it shows that text. A wide page is laid out differently, so it is checked for barriers as well."""
        await self.guest.sees(text)
        found = await misfits(self.guest, LAPTOP, controls) + await barriers(self.guest)
        self.findings += [f"{text}: {each}" for each in found]
        await self.look(text, *controls)


async def test_a_lessons_pages_are_accessible_and_fit(school):
    school_class = await school.add_class("3B", LONGEST_NAME, "Bob", "Dot")
    await school.test(school_class, {LONGEST_NAME: choosing("Sydney", "Paris", "Ottawa"), "Bob": choosing()})
    teacher = await school.teacher()
    inspection = DeskInspection(teacher)
    await inspection.page("2 pupils", "Start a lesson")
    await teacher.page.locator(".desk-row").click()
    await inspection.page("Hardest first", "Debrief")
    await teacher.press("Debrief")
    await inspection.page("What is the capital", "Show the answer")
    await teacher.press("Show the answer")
    await inspection.page("had it right", "Next")
    await teacher.press("Close the debrief")
    await follow(teacher, "Pupils")
    await inspection.page("Unanswered")
    await follow(teacher, LONGEST_NAME)
    await inspection.page("Right answer:")
    await inspection.look_into("This was someone else", shows="Swap answers")
    await teacher.press("All their marks")
    await inspection.page("Lessons with a mark")
    await inspection.look_into("Edit", shows="Extra time")
    await follow(teacher, "All pupils", "Gradebook")
    await inspection.page("Marks are percentages")
    # A year of lessons fits no screen, so the gradebook scrolls sideways within its frame.
    assert not [each for each in inspection.findings if 'overflows: <div class="desk-scroller"' not in each], (
        inspection.report()
    )


async def test_the_pages_for_classes_and_packs_are_accessible_and_fit(school):
    await school.add_class("3B", LONGEST_NAME)
    teacher = await school.teacher()
    inspection = DeskInspection(teacher)
    await inspection.page("Make a class", "Start a lesson", "Sign out")
    await inspection.look_into("Start a lesson", shows="Open the room")
    await follow(teacher, "Classes")
    await inspection.page("1 pupil", "New class")
    await follow(teacher, re.compile("^3B"))
    await inspection.page("Add pupils")
    await teacher.page.get_by_label("Names to add").fill("Ann Lee")
    await inspection.look_into("Read the names", shows="One name a line")
    await follow(teacher, "Packs")
    await teacher.sees("Drop a file of questions here")  # the class's page takes files too
    await drop(teacher, "animals.csv", AMBIGUOUS)
    await inspection.page("What does each column hold?")
    await teacher.press("Read it again")
    await inspection.page("Read as csv")
    await follow(teacher, "Packs")
    await inspection.page("4 questions")
    await teacher.press("Sign out")
    await teacher.choose("Sign out")
    await teacher.field("Your name").wait_for()
    await teacher.open("desk")
    await inspection.page("To sign in", "To the rooms")
    assert not inspection.findings, inspection.report()
