"""For each role, game and phase: two rooms that differ only in what that role may not see give it the same bytes."""

import re
import time

import msgpack
import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request

from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import Cube, CubesSettings
from kermis_protocol.games.lights import LightsView
from kermis_server.net.guess_limits import GuessLimits
from kermis_server.net.http.responses import Resource
from kermis_server.net.http.routes import Routes
from kermis_server.net.http.web_client import WebClient
from tests.server.audience.lesson import SETTINGS, Lesson
from tests.support.chance import remove_chance

ROLES = ["teacher", "deputy", "pupil", "spectator", "projector", "stranger"]
HOSTS = ["owner", "stand-in", "heir"]


class Watched(Lesson):
    """It keeps all that each role is sent or can ask for, by phase."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.heard = {role: {} for role in ROLES}
        self._routes = Routes(self.registry, GuessLimits(self.clock, self.connections.config), "run", WebClient())

    async def look_around(self):
        self.wait(0.2)
        phase = self.phase
        for role in ROLES:
            if (person := getattr(self, role)).session:
                for kind in ("status", "list_rooms", "list_spectators", "list_matches", "profile"):
                    person.say(kind)
                for kind in ("list_scores", "list_choices"):
                    person.say(kind, game=self.game)
                if role != "deputy":  # whose dropping would move the host's role
                    person.drop()
                    person.connect(self.connections)
            frames, person.frames = person.frames, []
            pages = [await self._get(path, person) for path in self._paths()]
            self.heard[role][phase] = [
                frame.replace(person.token.encode(), b"-" * len(person.token)) for frame in frames
            ] + pages

    def _paths(self):
        match = self.teacher.latest.get("match") or self.deputy.latest.get("match")
        return ["/rooms", *([f"/replays/{match['match']}"] if match else [])]

    async def _get(self, path, person):
        found = self._routes.find(Request(path, Headers(Authorization=f"Bearer {person.token}")), "127.0.0.1")
        return found if isinstance(found, Resource) else await found


async def run_lesson(folder, game, host, *, secret="", is_known=lambda question: False, rival_plays=None):
    """With `rival_plays` it stops before the result, which is public."""
    (packs := folder / "packs").mkdir(parents=True)
    (packs / "upload-exam.csv").write_text(f"Who {secret}?,x,y,z\n")
    (packs / "faulty.xml").write_text(f"<pack>Stray {secret}</pack>")
    lesson = Watched(folder, game, rivals_name=f"Rival {secret}", packs=packs)
    teacher = lesson.teacher
    rows = [f"Ask {n}{'' if is_known(n) else secret}?,Good,Bad {'' if is_known(n) else secret}" for n in range(6)]
    files = {
        "test.csv": ["Question,Right,Wrong", *rows, f"Skipped {secret}?,,"],
        "unclear.csv": [f"Who {secret}?,x,y,z"],
    }
    for name, lines in files.items():
        data = "\n".join(lines).encode()
        teacher.do("upload", name=name, size=len(data), offset=0, data=data)
    teacher.do("configure", settings=SETTINGS[game] | ({"pack": "upload-test"} if game == "bridges" else {}))
    teacher.do("edit_room", generated_names=True, standings_hidden=True)
    lesson.let_the_class_in()
    lesson.wait(0.2)
    if host == "stand-in":
        lesson.lose_the_teachers_link()
    await lesson.look_around()
    lesson.host.do("start")
    if host == "heir":
        teacher.do("leave")
    await lesson.look_around()
    lesson.wait(3)
    if rival_plays:
        rival_plays(lesson)
    await lesson.look_around()
    lesson.host.do("pause")
    await lesson.look_around()
    if not rival_plays:
        lesson.host.do("resume")
        lesson.play_to_the_end()
        await lesson.look_around()
    return lesson


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    """Each is the same as the last, in all that it is not told to differ in."""
    monkeypatch.setattr(time, "time", lambda: 1_700_000_000)

    async def run(*arguments, **options):
        remove_chance(monkeypatch)
        return await run_lesson(tmp_path / f"lesson{len(list(tmp_path.iterdir()))}", *arguments, **options)

    return run


def who_can_tell(first, second):
    return {role for role in ROLES if first.heard[role] != second.heard[role]}


def questions_asked(*pupils):
    views = (
        msgpack.unpackb(frame)
        for pupil in pupils
        for frames in pupil.values()
        for frame in frames
        if type(frame) is bytes
    )
    texts = (message["view"].get("question", {}).get("text", "") for message in views if message["type"] == "view")
    return {int(number) for text in texts for number in re.findall(r"\d+", text)}


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("game", SETTINGS)
async def test_only_the_owner_can_tell_typed_names_files_and_questions_that_one_was_not_asked(lessons, game, host):
    first = await lessons(game, host)
    asked = questions_asked(first.heard["deputy"], first.heard["pupil"])
    second = await lessons(game, host, secret="psst", is_known=asked.__contains__)
    assert list(first.heard["pupil"]) == ["lobby", "countdown", "playing", "paused", "finished"]
    assert len(asked) <= 2
    assert who_can_tell(first, second) == {"teacher"}


def answer(lesson, *, well):
    lesson.wait(6)
    view = lesson.rival.latest["view"]["view"]
    side = "left" if view["left"]["text"].startswith("Good") == well else "right"
    lesson.rival.do("move", move={"kind": "answer", "step": 0, "side": side})
    lesson.wait(3)


def press(lesson, *, well):
    view = LightsView.model_validate(lesson.rival.latest["view"]["view"])
    at = view.middles()[0] + (0 if well else view.delay_ms)
    waited_ms = at - lesson.room.phases.match.now
    lesson.wait(waited_ms / 1000)
    lesson.rival.do("move", move={"kind": "press", "step": 0, "at": at})
    lesson.wait((15_000 - waited_ms) / 1000)


def click(lesson, *, well):
    now, match = lesson.room.phases.match.now, lesson.rival.latest["match"]
    shape = shape_at(Cube(*match["setup"]["cubes"][0]), CubesSettings(**match["settings"]), now)
    spot = {"x": round(shape.x), "y": round(shape.y)} if well else {"x": 0, "y": 0}
    lesson.rival.do("cursor", **spot)
    lesson.rival.do("move", move={"kind": "click", "step": 0, "at": now, **spot})


def steer(lesson, *, well):
    lesson.wait(3)
    lesson.rival.do("move", move={"kind": "nudge" if well else "restart", "step": 1})
    lesson.wait(1)


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize(
    ("game", "plays"), [("bridges", answer), ("lights", press), ("cubes", click), ("cemetery", steer)]
)
async def test_with_standings_hidden_only_the_owner_can_tell_how_a_rival_is_doing(lessons, game, plays, host):
    first = await lessons(game, host, rival_plays=lambda lesson: plays(lesson, well=True))
    second = await lessons(game, host, rival_plays=lambda lesson: plays(lesson, well=False))
    assert first.rival.latest["view"] != second.rival.latest["view"]
    assert who_can_tell(first, second) == ({"teacher"} if host == "owner" else set())
