"""Tests, together, more bridges, held mistakes and pictures, by keyboard and mouse against a real server."""

from dataclasses import replace

import pytest
from PIL import Image

from kermis_client.games.bridges.together import SETTLE_MS
from kermis_client.profile import Profile
from kermis_client.sound.mixer import decode
from kermis_protocol.games.bridges import OUTCOME_MS
from tests.client.test_bridges_screens import QUICK, SPOKEN, until_open
from tests.client.test_sound import RecordingMixer
from tests.support.camera import strips_of
from tests.support.fair import begin
from tests.support.packs import MP3S, write_pack, write_sounds
from tests.support.pilot import client, joining
from tests.support.waiting import until

FOUR = "".join(
    f'<question><text>Ask {n}?</text><answer right="yes">Good {n}</answer><answer>Bad {n}</answer>'
    f"<answer>Poor {n}</answer><answer>Worse {n}</answer><explanation>Because [b]{n}.</explanation></question>"
    for n in range(2)
)
PICTURED = """<question><text picture="teal.png"/><answer right="yes">Good</answer><answer>Bad</answer></question>"""


@pytest.fixture
async def fair(open_fair, tmp_path, monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.stage._LAST_LOOK_MS", 0)
    packs = write_pack(tmp_path / "packs", "four", body=FOUR)
    write_sounds(write_pack(packs, "spoken", body=SPOKEN), "q.mp3", "a.mp3", "b.mp3")
    Image.new("RGB", (400, 300), (0, 128, 128)).save(write_pack(packs, "pictured", body=PICTURED) / "teal.png")
    return await open_fair(packs=packs)


async def room(fair, **settings):
    usual = QUICK | {"pack": "four", "questions": 2, "answers": 4}
    ann = await fair.guest("Ann", revision=2)
    await ann.do("create_room", game="bridges", settings=usual | settings, role="spectator")
    await ann.do("sync", sent=0)
    return ann


async def start(me, ann):
    await me.shows("Bridges options")
    await begin(ann)


async def take(me, word):
    number = next(n for n, sign in enumerate(me.state.view.signs, start=1) if sign.text.startswith(word))
    await me.press(str(number))


async def settled(me):
    screen = me.app.screen.query_one("TogetherScreen")
    since = screen.moment.taken_at
    await until(lambda: screen.moment.taken_at > since + SETTLE_MS)


def teal_cells(me):
    colours = ((text, style.bgcolor.get_truecolor()) for strip in strips_of(me.app) for text, style, _ in strip)
    return sum(len(text) for text, (red, green, blue) in colours if red < 8 and 120 < green < 136 and 120 < blue < 136)


async def test_a_test_with_four_bridges_tells_each_verdict_and_ends_with_a_mark(fair):
    ann = await room(fair, mode="test")
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("Question 1/2", "Good", "Bad", "Poor", "Worse")
        await take(me, "Worse")
        await me.shows("✗ Wrong. The answer is: Good")
        fair.clock.skip(5)
        await until_open(fair, me, 1)
        await me.click("Good")
        await me.skip(fair, OUTCOME_MS / 1000)
        await me.shows("The test is handed in.")
        fair.clock.skip(5)
        await me.shows("Your mark is 50%: 1 of 2 right.")


async def test_the_arrows_reach_each_of_four_bridges(fair):
    ann = await room(fair)
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("Worse")
        await me.press("right", "right", "left", "enter")
        await until(lambda: me.state.view.car.side == "third")


async def test_without_verdicts_an_answer_is_only_taken_and_the_field_shows_only_progress(fair):
    ann = await room(fair, mode="test", verdicts=False)
    await ann.do("add_bot")
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("Worse")
        await take(me, "Bad")
        await me.shows("Answer taken")
        assert "wrong" not in me.text.lower()
        fair.clock.skip(5)
        await until_open(fair, me, 1)
        await me.click("Bad")
        await me.skip(fair, OUTCOME_MS / 1000)
        await me.shows("The test is handed in.")
        await me.press("f")
        await me.shows("a test of 2 questions", "✓ handed in")
        assert "wrong" not in me.text


async def test_a_mistake_is_held_with_its_explanation_and_then_asked_again(fair):
    ann = await room(fair, questions=1, hold_mistakes=True, ask_again=True)
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("Worse")
        await take(me, "Poor")
        await until(lambda: me.state.view.solution)
        fair.clock.skip(30)
        await me.shows("Ask", "Poor", "Good", "Because [b]", "Enter  Go on")
        assert "Worse" not in me.text
        await me.click("Enter  Go on")
        await until_open(fair, me, 1)
        await me.shows("Question 2  ")
        await me.click("Good")
        await until(lambda: me.state.view.car.side)
        fair.clock.skip(30)
        await me.click("I  Review")
        await me.shows("✗ Poor", "Because [b]")


async def test_a_host_who_plays_paces_it_with_one_key(fair):
    ann = await room(fair, mode="together")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Bridges options")
        await ann.do("set_role", role="player")
        await ann.do("hand_over", player=me.state.player)
        await me.click("S  Start")
        await me.shows("0 of 2 answered", "Choose: press 1 to 4")
        await take(me, "Good")
        await me.shows("1 of 2 answered", "is taken", "G  Show the answer")
        await settled(me)
        await me.press("g")
        await me.shows("✓ Right! You have 1 right", "Because [b]", "G  Next question")
        await settled(me)
        await me.click("G  Next question")
        await me.shows("Question 2/2")
        await me.click("Bad")
        await settled(me)
        await me.press("pagedown")
        await me.shows("✗ Wrong.", "G  Finish")
        await settled(me)
        await me.press("g")
        await me.shows("Your mark is 50%")


async def test_a_press_that_crosses_the_last_answer_does_not_skip_the_solution(fair, monkeypatch):
    monkeypatch.setattr("kermis_client.games.bridges.together.SETTLE_MS", 10**9)
    ann = await room(fair, mode="together")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Bridges options")
        await ann.do("hand_over", player=me.state.player)
        await me.click("S  Start")
        await me.click("Good")
        await me.shows("G  Next question")
        sent = []
        monkeypatch.setattr(me.app.screen, "send", sent.append)
        await me.press("g")
        await me.pilot.pause()
        assert sent == []


async def test_the_big_screen_shows_and_plays_the_question_also_when_standings_are_hidden(fair):
    ann = await room(fair, mode="together", pack="spoken", questions=1)
    await ann.do("edit_room", standings_hidden=True)
    await ann.do("set_role", role="player")
    mixer, question = RecordingMixer(), decode(MP3S[0].read_bytes()).tobytes()[6000:6400]
    Profile().change(volume=10)
    async with client(replace(joining(fair.port, ann, "spectator"), projector=True), mixer=mixer) as me:
        await me.shows("Everybody gets the same question")
        await begin(ann)
        await me.shows("0 of 1 answered", "♪ Listen", "♪ Rubber")
        await until(lambda: question in mixer.recording)
        assert "HUSH" not in me.text
        assert "standings are hidden" not in me.text
    mixer.close()


async def test_without_captions_a_player_who_cannot_hear_is_told_to_turn_sound_on(fair):
    ann = await room(fair, pack="spoken", questions=1, captions=False)
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("turn sound on")


async def test_a_picture_is_shown_enlarged_without_answering_and_reviewed(fair):
    ann = await room(fair, pack="pictured", questions=1)
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("Z Enlarge", "Good")
        await until(lambda: 100 < teal_cells(me) < 400)
        await me.press("left", "z")
        await until(lambda: teal_cells(me) > 700)
        await me.press("1", "right")
        await me.shows("Answer 1 ·")
        await me.press("enter")
        await me.shows("Good", "Bad")
        assert me.state.view.car.side is None
        await me.click("Bad")
        await until(lambda: me.state.view.car.wrong)
        fair.clock.skip(30)
        await me.click("I  Review")
        await until(lambda: "Your mistakes" in me.text and 50 < teal_cells(me) < 200)
        await me.press("z")
        await until(lambda: teal_cells(me) > 400)


async def test_a_picture_that_is_not_the_one_asked_for_is_said_to_be_missing(fair, monkeypatch):
    async def another(self, picture):
        return b"not it"

    monkeypatch.setattr("kermis_client.connection.Connection.fetch_picture", another)
    ann = await room(fair, pack="pictured", questions=1)
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await until_open(fair, me, 0)
        await me.shows("(a picture that cannot")


async def test_a_replay_of_together_shows_the_spread(fair):
    ann = await room(fair, mode="together", questions=1)
    async with client(joining(fair.port, ann)) as me:
        await start(me, ann)
        await me.click("Good")
        await me.shows("✓ Right!")
        await ann.do("command", command={"kind": "next"})
        await me.click("V  Replay")
        await me.shows("Replay:")
        await me.press("end")
        await me.shows("1 of 1 answered", "Because [b]")


async def test_someone_who_was_absent_is_not_on_the_end_screen(fair):
    ann = await room(fair, mode="test")
    bob = await fair.guest("Bob", revision=2)
    await bob.do("join_room", code=ann.room["code"])
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Bob")
        await bob.cut()
        await me.shows("away")
        await begin(ann)
        await ann.do("command", command={"kind": "finish"})
        await me.shows("Your mark is 0%: 0 of 2 right.")
        assert "Bob" not in me.text
