"""The race by keyboard and mouse, against a real server."""

import pytest
from textual import events

from kermis_client.games.game_screen import GameScreen
from kermis_client.profile import Profile
from kermis_client.sound.mixer import decode
from kermis_protocol.games.bridges import OUTCOME_MS
from tests.client.test_sound import RecordingMixer
from tests.support.fair import begin
from tests.support.packs import MP3S, write_pack, write_sounds
from tests.support.pilot import client, joining
from tests.support.waiting import until

QUICK = {"seconds_per_question": 0, "card_seconds": 0, "boat_speed": 5}
SPOKEN = """<question><text sound="q.mp3" caption="Which word?" delay="0"/>
<answer right="yes" sound="a.mp3" caption="tier"/><answer sound="b.mp3" caption="tyre">Rubber</answer></question>"""


@pytest.fixture
async def fair(open_fair, tmp_path):
    packs = write_pack(tmp_path / "packs", questions=3)
    write_sounds(write_pack(packs, "spoken", body=SPOKEN), "q.mp3", "a.mp3", "b.mp3")
    return await open_fair(packs=packs)


async def until_open(fair, me, step):
    """Skips the drive up to it. Goes by the screen's last frame, which on a busy machine can be well behind."""

    def is_open():
        moments = [screen.moment for screen in me.app.screen.query(GameScreen) if screen.moment]
        return any(moment.view.step == step and moment.now > moment.view.opens_at + 50 for moment in moments)

    await until(lambda: me.state.room.phase == "playing" and me.state.view and me.state.view.step == step)
    await me.skip(fair, to_match_ms=me.state.view.opens_at + 50)
    await until(is_open)


async def test_a_host_picks_a_pack_takes_the_offer_races_reviews_and_saves_the_report(fair):
    ann = await fair.host(game="bridges", settings=QUICK | {"rivers": 2}, role="spectator")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Bridges options")
        await ann.do("hand_over", player=me.state.player)
        await me.shows("S  Start")
        await me.click("general")
        await me.click("test: Test (3 questions)")
        await me.shows("has only 3 questions")
        await me.press("s")
        await me.click("Yes, and start")
        await me.shows("Question 1/3", "afternoon, fine")
        await until_open(fair, me, 0)
        await me.press("left" if me.state.view.left.text.startswith("Bad") else "right", "enter")
        await until(lambda: me.state.view.car.wrong)
        fair.clock.skip(5)
        await until_open(fair, me, 1)
        await me.shows("1 wrong", me.state.view.question.text)
        await me.click("Good")
        await me.skip(fair, OUTCOME_MS / 1000)
        await me.shows("in glorious sunshine")
        fair.clock.skip(5)
        await me.click("I  Review")
        await me.shows("Your mistakes", "✗ Bad", "✓ Good")
        await me.press("right", "right")
        await me.shows("Each question", "Ask 2?")
        await me.press("s")
        await me.shows("Save the report")
        await me.press("enter")
        await me.shows("Saved as")
    [saved] = (Profile().folder / "reports").iterdir()
    assert "Total unanswered" in saved.read_text(encoding="utf-8-sig")


async def test_without_audio_the_host_is_told_and_captions_stand_in(fair):
    ann = await fair.host(game="bridges", settings=QUICK | {"pack": "spoken", "questions": 1})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Audio", "ms none")
        assert (await ann.until(lambda: [m for m in ann.room["members"] if m["audio"] is False]))[0]["name"] == "Me"
        await me.press("c")
        await me.shows("No audio device")
        await begin(ann)
        await me.shows("♪ “Which word?”", "♪ “tier”", "♪ Rubber “tyre”")
        await ann.do("pause")
        await me.hides("Which word?")


async def test_with_audio_the_question_plays_by_itself_and_an_answer_when_it_is_pointed_at(fair):
    ann = await fair.host(game="bridges", settings=QUICK | {"pack": "spoken", "questions": 1})
    mixer = RecordingMixer()
    question, _, rubber = (decode(path.read_bytes()).tobytes()[6000:6400] for path in MP3S[:3])
    Profile().change(volume=10)
    async with client(joining(fair.port, ann), mixer=mixer) as me:
        await ann.until(lambda: [m for m in ann.room["members"] if m["audio"]])
        await me.click("C  Sound check")
        await until(lambda: any(mixer.recording))
        await me.click("Yes, I heard it")
        await begin(ann)
        await until(lambda: question in mixer.recording)
        await until_open(fair, me, 0)
        await me.shows("♪ Listen", "♪ Rubber")
        assert "tier" not in me.text
        await me.hover("Rubber")
        await until(lambda: rubber in mixer.recording)
        await me.press("space")
        await until(lambda: mixer.recording.count(question) == 2)
        await me.press("0")
        await me.shows("“tier”")
        await ann.until(lambda: [m for m in ann.room["members"] if m["audio"] is False])
    mixer.close()


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
async def test_a_spectator_sees_all_64_and_can_follow_one_with_its_texts_blank(fair, size):
    ann = await fair.host(game="bridges", settings=QUICK | {"pack": "test", "questions": 3})
    for _ in range(63):
        await ann.do("add_bot")
    await begin(ann)
    async with client(joining(fair.port, ann, "spectator"), size=size) as me:
        await me.shows("3 rivers to Scheveningen", *(f" {seat['name']} " for seat in ann.last("match")["seats"]))
        await me.press("right")
        await me.shows("Following", "★ beach")
        assert not any(word in me.text for word in ("Ask", "Good", "Bad"))
        await me.press("f")
        await me.shows("3 rivers to Scheveningen")


async def test_a_choice_is_stamped_with_the_time_of_its_key_and_not_of_the_frame(fair, monkeypatch):
    ann = await fair.host(game="bridges", settings=QUICK | {"rivers": 2, "questions": 3})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Bridges options")
        await begin(ann)
        await me.shows("Question 1/3")
        screen, moves = me.app.screen.query_one("BridgesScreen"), []
        await until_open(fair, me, 0)
        await me.press("left")
        monkeypatch.setattr(me.app.screen, "send", lambda request: moves.append(request.move))
        moment, key = screen.moment, events.Key("enter", None)
        key.time = moment.taken_at / 1000 + 60
        me.app.post_message(key)
        await until(lambda: moves)
        assert moves[0]["at"] > moment.now + 50_000
