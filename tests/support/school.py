"""A teacher, a class and its lessons, over real sockets."""

import asyncio

from tests.support.fair import begin
from tests.support.wire import http_get

TEST = {"pack": "test", "mode": "test", "questions": 4, "seconds_per_question": 0}
NAMES = ("Ada Lovelace", "Ben Okri", "Cy Twombly")


def key_of(fair):
    return (fair.data / "owner.key").read_text().strip()


async def teacher_of(fair, name="Teacher", **hello):
    return await fair.guest(name, revision=2, owner_key=key_of(fair), **hello)


async def make_class(teacher, name="3B", names=NAMES):
    made = await teacher.fetch("save_class", "school_class", name=name)
    return await teacher.fetch("add_pupils", "school_class", class_id=made["class_id"], names=list(names))


def pupil_id(school_class, name):
    return next(pupil["pupil"] for pupil in school_class["pupils"] if pupil["name"].startswith(name))


async def open_lesson(teacher, school_class=None, **settings):
    class_id = school_class and school_class["class_id"]
    await teacher.do("create_room", game="bridges", role="spectator", settings=TEST | settings, class_id=class_id)
    await settle(teacher)


async def come_in(fair, teacher, name="Somebody", *, picks=None, **fields):
    """`picks` is how a name on the class's list begins."""
    pupil = await fair.guest(name, revision=2)
    await pupil.do("join_room", code=teacher.room["code"], **fields)
    if picks:
        await pupil.do("pick_name", pupil=next(e["pupil"] for e in pupil.room["roll"] if e["name"].startswith(picks)))
    await settle(pupil)
    return pupil


async def settle(*wires):
    await asyncio.gather(*(wire.do("sync", sent=0) for wire in wires))


async def answer(pupil, is_right):
    word = "Good" if is_right else "Bad"
    option = next(at for at, sign in enumerate(pupil.view["options"]) if sign["text"].startswith(word))
    await pupil.move("answer", option=option)


async def wind(fair, seconds, *wires):
    fair.clock.skip(seconds)
    await settle(*wires)
    await settle(*wires)


async def sit_test(fair, teacher, answers):
    """`answers` has, for each pupil, letters such as "RRWR": right, right, wrong, right. Gives the report."""
    await begin(teacher, *answers)
    for letters in zip(*answers.values(), strict=True):
        await wind(fair, 9, *answers)
        for pupil, letter in zip(answers, letters, strict=True):
            await answer(pupil, letter == "R")
    await wind(fair, 3, *answers)
    await teacher.do("command", command={"kind": "finish"})
    return await teacher.fetch("report", "report", match=(await teacher.sees("result"))["match"])


def marks_in(report):
    return {pupil["name"]: "absent" if pupil["absent"] else pupil["percent"] for pupil in report["pupils"]}


async def download(fair, wire, path):
    return await http_get(fair.port, path, Authorization=f"Bearer {wire.token}")


async def send_to_desk(teacher, kind, name, data, **fields):
    """Gives the answer to the last piece, or to the first that is refused."""
    for offset in range(0, max(1, len(data)), 3000):
        piece = {"offset": offset, "data": data[offset : offset + 3000]}
        outcome = await teacher.ask("desk_upload", kind=kind, name=name, size=len(data), **piece, **fields)
        if outcome["type"] == "error":
            return outcome
    return teacher.last("kept_pack" if kind == "pack" else "class_list")
