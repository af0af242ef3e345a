"""The teacher's desk with a school year stored: how soon each page is there, and what it costs a running match."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from kermis_protocol.replay import ReplayHeader
from kermis_protocol.report import Answer, PupilReport, ReportedQuestion, percent_of
from kermis_protocol.sign import Sign
from kermis_protocol.updates import Match, Result, Standing
from kermis_server.store import Store
from kermis_server.store.folder import DataFolder
from kermis_server.store.history import FinishedMatch
from kermis_server.store.reports import NewReport
from tests.support.fair import begin, whose_turn
from tests.support.processes import ServerProcess
from tests.support.wire import Wire, http_get
from tests.web.browser import MOUSE, Guest, chromium

CLASSES, PUPILS, LESSONS, QUESTIONS = 10, 30, 400, 20
_ROUNDS = 5


def store_a_year(data):
    """Gives the owner key, and the last lesson's match, class and first pupil."""
    random = Random(1)
    with DataFolder(data).serve() as database:
        store, names = Store(database, 0), [f"Pupil number {n}" for n in range(PUPILS)]
        classes = [store.classes.add_pupils(store.classes.add(f"Class {n}"), names) for n in range(CLASSES)]
        for number in range(LESSONS):
            _store_lesson(store, f"lesson{number}", classes[number % CLASSES], number // CLASSES, random)
        database.commit()
        return store.owner_key.read(), f"lesson{LESSONS - 1}", classes[-1].class_id, classes[-1].pupils[0].pupil


def _store_lesson(store, match, school_class, week, random):
    questions = [
        ReportedQuestion(
            sign=Sign(text=f"Which word completes sentence {number} of this week's reading text best?"),
            answers=[Sign(text=f"possible answer {place}") for place in range(4)],
            explanation=Sign(text="Because the verb before it always takes this preposition."),
        )
        for number in range(QUESTIONS)
    ]
    seats = [_seat(f"{match}-{at}", pupil.name, random) for at, pupil in enumerate(school_class.pupils)]
    standings = [Standing(player=seat.player, name=seat.name, place=1, score=seat.percent) for seat in seats]
    header = ReplayHeader(
        title="The teacher's room",
        finished_at=int(time.time()) - (LESSONS // CLASSES - week) * 7 * 24 * 3600,
        duration_ms=600_000,
        match=Match(match=match, game="bridges", settings={"mode": "test"}, seats=[], dice_hash="0" * 64),
        result=Result(match=match, standings=standings),
    )
    store.history.add(FinishedMatch(header, [], [seat.player for seat in seats], None))
    store.reports.add(match, "ROOM", NewReport(f"Week {week}", "test", questions, seats, None, None))
    pupils = {seat.player: pupil.pupil for seat, pupil in zip(seats, school_class.pupils, strict=True)}
    store.classes.note_seats(match, school_class.class_id, pupils)


def _seat(player, name, random):
    answers = [
        Answer(number, random.sample(range(4), 4), random.choice([0, 0, 0, 0, 0, 1, 2, 3]), random.randrange(15_000))
        for number in range(QUESTIONS)
    ]
    percent = percent_of(sum(answer.chosen == 0 for answer in answers), QUESTIONS)
    return PupilReport(player=player, name=name, percent=percent, answers=answers)


async def _timed_ms(work):
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


async def _play(players, waits_ms):
    """Pig, at up to 50 moves a second."""
    while True:
        mover = await whose_turn(*players)
        waits_ms.append(await _timed_ms(mover.move("hold" if mover.view["turn_total"] else "roll")))
        await asyncio.sleep(0.02)


async def answers():
    """The slowest of five of each request, the first included, and the longest that a move takes meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        key, match, class_id, _ = await asyncio.to_thread(store_a_year, Path(folder))
        with ServerProcess(folder, "--no-discovery", "--countdown-seconds", 0) as server:
            teacher = await (await Wire.open(server.port)).hello("Teacher", revision=2, owner_key=key)
            ann, bob = [await (await Wire.open(server.port)).hello(name) for name in ("Ann", "Bob")]
            await ann.do("create_room", game="pig", settings={"goal": 1000, "turn_seconds": 0})
            await bob.do("join_room", code=ann.room["code"])
            await begin(ann, bob)

            async def download(path):
                assert (await http_get(server.port, path, Authorization=f"Bearer {teacher.token}"))[0] == 200

            requests = {
                "lessons": lambda: teacher.do("list_reports"),
                "lessons_of_class": lambda: teacher.do("list_reports", class_id=class_id, pack="Week 0"),
                "lesson": lambda: teacher.do("report", match=match),
                "classes": lambda: teacher.do("list_classes"),
                "gradebook": lambda: teacher.do("gradebook", class_id=class_id),
            }
            files = {
                "gradebook_xlsx": lambda: download(f"/gradebooks/{class_id}.xlsx"),
                "report_xlsx": lambda: download(f"/reports/{match}.xlsx"),
            }
            figures, waits_ms = {}, []
            playing = asyncio.create_task(_play([ann, bob], waits_ms))
            for group, asks in (
                ("idle", {"sync": lambda: teacher.do("sync", sent=0)}),
                ("pages", requests),
                ("files", files),
            ):
                waits_ms.clear()
                for name, ask in asks.items():
                    taken_ms = [await asyncio.sleep(0.2, await _timed_ms(ask())) for _ in range(_ROUNDS)]
                    figures[f"{name}_ms"] = max(taken_ms)
                figures |= {f"move_{group}_ms": median(waits_ms), f"longest_move_{group}_ms": max(waits_ms)}
            assert playing.cancel()
            return figures


_UNTIL_PAINTED = """async ([address, selector]) => {
    const began = performance.now();
    location.hash = address;
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - began;
}"""


async def pages():
    """In Chromium, from a link until its page is painted: the slowest of five, the first included."""
    with tempfile.TemporaryDirectory() as folder:
        key, match, class_id, pupil = await asyncio.to_thread(store_a_year, Path(folder))
        wanted = {
            "lessons": ("lessons", f"a[href$='/{match}']"),
            "questions": (f"lessons/{match}", ".desk-questions"),
            "pupils": (f"lessons/{match}/pupils", ".desk-pupils"),
            "answers": (f"lessons/{match}/pupils/{pupil}", f"a[href$='/{match}/pupils']"),
            "debrief": (f"lessons/{match}/debrief", ".debrief"),
            "classes": ("classes", ".desk-tiles"),
            "gradebook": (f"classes/{class_id}/gradebook", ".desk-gradebook"),
            "over_time": (f"classes/{class_id}/pupils/{pupil}", ".desk-chart"),
        }
        with ServerProcess(folder, "--no-discovery") as server:
            async with chromium() as browser:
                teacher = await Guest.with_device(browser, f"http://127.0.0.1:{server.port}", hands=MOUSE)
                await teacher.open(f"desk={key}")
                await teacher.page.locator(wanted["lessons"][1]).wait_for()
                figures = {}
                for name, (address, selector) in [*wanted.items()] * _ROUNDS:
                    await teacher.page.evaluate(_UNTIL_PAINTED, ["#desk/packs", ".desk-drop"])
                    await asyncio.sleep(0.4)  # within the limit on queries
                    taken_ms = await teacher.page.evaluate(_UNTIL_PAINTED, [f"#desk/{address}", selector])
                    figures[f"{name}_ms"] = max(taken_ms, figures.get(f"{name}_ms", 0))
                return figures
