"""The teacher's desk in Chromium, after some weeks of tests that scripted pupils took."""

import asyncio
import io
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from kermis_content.library import Library
from tests.support.fair import Fair
from tests.web.browser import HOST, chromium
from tests.web.school import AMBIGUOUS, School, drop, follow
from tests.web.venue import Venue

PUPILS = ("Ada", "Bram", "Chloé", "Daan", "Elif", "Finn", "Gabi", "Hugo", "Isa")
LESSONS = ("general", "netherlands", "general", "netherlands")
SIZE = (1100, 700)


def pupil(random, pack, skill):
    """Of the wrong answers, most fall for the same one."""
    questions = {question.sign.text: question for question in Library().pack(pack).questions}

    def choose(view):
        question, texts = questions[view["question"]["text"]], [sign["text"] for sign in view["options"]]
        wrong = sorted(text for text in texts if text != question.right.text)
        return texts.index(question.right.text if random.random() < skill else random.choice(wrong[:1] + wrong))

    return choose


async def photograph(guest):
    await asyncio.sleep(1)
    return Image.open(io.BytesIO(await guest.page.screenshot()))


async def desk_pictures(browser, folder):
    async with Venue(browser, folder) as venue:
        fair = Fair(folder / "fair", allow_host=[HOST], packs=venue.packs, classroom=True)
        await fair.start()
        venue.port, random = fair.port, Random(3)
        school = await School(fair, venue).open()
        school_class = await school.add_class("3B", *PUPILS)
        for week, pack in enumerate(LESSONS):
            present = [name for name in PUPILS if random.random() > 0.1]
            choices = {name: pupil(random, pack, random.uniform(0.4, 0.8) + week / 20) for name in present}
            match = await school.test(school_class, choices, pack=pack, questions=8)
        teacher, pictures = await school.teacher(size=SIZE), {}
        await teacher.page.locator(f"a[href*='{match}']").first.click()
        pictures["desk-lesson"] = await photograph(teacher)
        await follow(teacher, "Classes")
        await teacher.page.get_by_role("link", name="3B").first.click()
        await follow(teacher, "Gradebook")
        pictures["desk-gradebook"] = await photograph(teacher)
        await follow(teacher, "Packs")
        await drop(teacher, "animals.csv", AMBIGUOUS)
        for column, role in enumerate(("Question", "Right answer", "Wrong answer"), 1):
            await teacher.field(f"Column {column}").select_option(label=role)
        pictures["desk-pack"] = await photograph(teacher)
        await fair.close()
        return pictures


async def all_desk_pictures():
    with tempfile.TemporaryDirectory() as folder:
        async with chromium() as browser:
            return await desk_pictures(browser, Path(folder))
