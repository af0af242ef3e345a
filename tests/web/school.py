"""A classroom's server with classes and past lessons, which are played over bare wires on a clock that is wound on."""

import re

from playwright.async_api import expect

from kermis_protocol import REVISION
from tests.support.fair import begin
from tests.web.browser import MOUSE

CAPITALS = {
    "What is the capital of Australia?": ("Canberra", "Sydney", "Melbourne"),
    "What is the capital of France?": ("Paris", "Lyon", "Nice"),
    "What is the capital of Canada?": ("Ottawa", "Toronto", "Montreal"),
}
WHY = "It was built for the purpose."
AMBIGUOUS = b"dog,hond,kat\ncat,kat,muis\nhorse,paard,koe\nmouse,muis,hond\n"
_LONGER_THAN_ANY_ANIMATION_SECONDS = 4
_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector(".desk-drop").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def write_capitals(folder):
    rows = [("Question", "Right answer", "Wrong answer", "Wrong answer", "Explanation")]
    rows += [(text, *answers, WHY if "Australia" in text else "") for text, answers in CAPITALS.items()]
    (folder / "Capitals.csv").write_text("".join(",".join(row) + "\n" for row in rows), encoding="utf-8")


class School:
    def __init__(self, fair, venue):
        self.fair, self.venue = fair, venue
        self.office = None
        """A wire that holds the owner key."""

    async def open(self):
        write_capitals(self.venue.packs)
        self.office = await self.fair.guest("Office", revision=REVISION, owner_key=self.key)
        return self

    @property
    def key(self):
        return (self.fair.data / "owner.key").read_text(encoding="ascii").strip()

    async def teacher(self, **options):
        """A guest at the desk."""
        teacher = await self.venue.device(**{"hands": MOUSE} | options)
        await teacher.open(f"desk={self.key}")
        await expect(teacher.page.get_by_role("heading", name="Lessons")).to_be_visible()
        await teacher.page.get_by_role("link", name="Make a class").or_(teacher.field("Class")).wait_for()
        return teacher

    async def classes(self):
        return (await self.office.fetch("list_classes", "classes"))["classes"]

    async def add_class(self, name, *names):
        made = await self.office.fetch("save_class", "school_class", name=name)
        return await self.office.fetch("add_pupils", "school_class", class_id=made["class_id"], names=names)

    async def test(self, school_class, choices, *, pack="Capitals", questions=3):
        """Gives the match. `choices` has, by pupil, a function from a view to its option, or to None for stopping."""
        settings = {"pack": pack, "mode": "test", "questions": questions, "answers": 4, "seconds_per_question": 0}
        room = {"game": "bridges", "role": "spectator", "class_id": school_class["class_id"]}
        await self.office.do("create_room", settings=settings | {"card_seconds": 0}, **room)
        wires = {
            await self._seat(pupil): choices[pupil["name"]]
            for pupil in school_class["pupils"]
            if pupil["name"] in choices
        }
        await begin(self.office, *wires)
        playing = dict(wires)
        for step in range(questions):
            await self._wind_on(step, playing)
            playing = {wire: choose for wire, choose in playing.items() if await _answer(wire, choose)}
        self.fair.clock.skip(_LONGER_THAN_ANY_ANIMATION_SECONDS)
        if len(playing) < len(wires):
            await self.office.do("command", command={"kind": "finish"})
        await self.office.sees("room", phase="finished")
        for wire in (*wires, self.office):
            await wire.do("leave")
        for wire in wires:
            await wire.cut()
        return self.office.last("match")["match"]

    async def usual_lesson(self):
        """Gives 3B and its match. Ann is faultless, Bob misses Australia, Cas also Canada, and Dot is absent."""
        school_class = await self.add_class("3B", "Ann", "Bob", "Cas", "Dot")
        choices = {
            "Ann": choosing("Canberra", "Paris", "Ottawa"),
            "Bob": choosing("Sydney", "Paris", "Ottawa"),
            "Cas": choosing("Sydney", "Paris", "Toronto"),
        }
        return school_class, await self.test(school_class, choices)

    async def _seat(self, pupil):
        wire = await self.fair.guest(f"Device {pupil['pupil'][:6]}", revision=REVISION)
        await wire.do("join_room", code=self.office.room["code"])
        await wire.do("pick_name", pupil=pupil["pupil"])
        await wire.do("sync", sent=0)
        return wire

    async def _wind_on(self, step, wires):
        self.fair.clock.skip(_LONGER_THAN_ANY_ANIMATION_SECONDS)
        for wire in wires:
            await wire.until(lambda wire=wire: wire.view["step"] == step)
        self.fair.clock.skip(_LONGER_THAN_ANY_ANIMATION_SECONDS)


def choosing(*texts):
    """Someone who takes those answers, and stops at a question that has none of them."""
    return lambda view: next((at for at, sign in enumerate(view["options"]) if sign["text"] in texts), None)


async def _answer(wire, choose):
    if (option := choose(wire.view)) is not None:
        await wire.move("answer", option=option)
    return option is not None


async def follow(guest, *names):
    """Like `press`, for links."""
    for name in names:
        await guest.use(guest.page.get_by_role("link", name=name, exact=True).first)


async def drop(guest, name, data):
    """As when a file is dragged onto the page."""
    await guest.button("Choose a file…").wait_for()
    await guest.page.evaluate(_DROP, [name, list(data)])


async def downloaded(guest, kind):
    """The file's name and bytes."""
    await guest.press("Download")
    async with guest.page.expect_download() as coming:
        await guest.choose(re.compile(f"^{kind}"))
    download = await coming.value
    return download.suggested_filename, (await download.path()).read_bytes()
