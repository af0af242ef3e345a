"""Hearing and reading the answers in Bridges."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.browser import MOUSE, SMALL_PHONE, eventually
from tests.web.playing import SETTINGS, car_of, score_in_bridges
from tests.web.venue import LONG_ANSWERS, LONG_QUESTION

LISTENING = SETTINGS["bridges"] | {"pack": "listening", "questions": 1}
EAR = """{
    window.heard = [];
    const sizes = new WeakMap();
    const {decodeAudioData} = BaseAudioContext.prototype, {start} = AudioBufferSourceNode.prototype;
    BaseAudioContext.prototype.decodeAudioData = async function (file) {
        const size = file.byteLength, buffer = await decodeAudioData.call(this, file);
        sizes.set(buffer, size);
        return buffer;
    };
    AudioBufferSourceNode.prototype.start = function (...when) {
        if (sizes.has(this.buffer)) heard.push(sizes.get(this.buffer));
        start.apply(this, when);
    };
}"""
"""Notes the size of each file that is played."""
IS_CUT = """(text) => {
    const range = document.createRange();
    range.selectNodeContents(text);
    const ink = range.getBoundingClientRect(), box = text.getBoundingClientRect(), slack = 3;
    return ink.top < box.top - slack || ink.bottom > box.bottom + slack || ink.left < box.left || ink.right > box.right;
}"""


async def race(venue, settings, **options):
    referee = await venue.host("bridges", settings, role="spectator")
    guest = await venue.guest(referee, **options)
    await referee.start()
    return guest, referee


async def hears(guest, venue, *sounds):
    """Returns which of them was the last to be played."""
    by_size = {(venue.packs / "sounds" / f"{sound}.mp3").stat().st_size: sound for sound in sounds}

    async def last():
        return by_size.get(await guest.page.evaluate("heard.at(-1)"))

    return await eventually(last)


async def test_with_a_mouse_pointing_plays_an_answer_and_clicking_chooses_it(venue):
    bea, referee = await race(venue, LISTENING, hands=MOUSE, script=EAR)
    await hears(bea, venue, "question")
    await expect(bea.button("Drive left")).to_be_enabled()
    await bea.button("Drive left").hover()
    left = await hears(bea, venue, "good", "bad")
    await bea.button("Drive right").hover()
    await hears(bea, venue, "bad" if left == "good" else "good")
    assert car_of(bea, referee).side is None
    await bea.press("Drive left" if left == "good" else "Drive right")
    await referee.until(lambda: car_of(bea, referee).rivers == 1)


async def test_on_touch_listen_does_not_answer_and_the_bridge_does(venue):
    bea, referee = await race(venue, LISTENING, script=EAR)
    await hears(bea, venue, "question")
    await expect(bea.button("Drive left")).to_be_enabled()
    await bea.press("Listen to the left answer")
    left = await hears(bea, venue, "good", "bad")
    await bea.press("Hear the question again")
    await hears(bea, venue, "question")
    await referee.request(requests.Sync(sent=0))
    assert car_of(bea, referee).side is None
    await bea.press("Drive left" if left == "good" else "Drive right")
    await referee.until(lambda: car_of(bea, referee).rivers == 1)


async def test_a_silent_phone_gets_a_sound_check_and_then_captions(venue):
    referee = await venue.host("bridges", LISTENING, role="spectator")
    bea = await venue.guest(referee, script="navigator.audioSession = {type: 'auto'}")
    assert await bea.page.evaluate("navigator.audioSession.type") == "playback"
    await referee.until(lambda: referee.member("Bea").audio is True)
    await bea.press("Sound check")
    await expect(bea.dialog).to_contain_text("turn silent mode off")
    await bea.choose("No: show me captions instead")
    await referee.until(lambda: referee.member("Bea").audio is False)
    await referee.start()
    await expect(bea.page.get_by_role("heading", name="A low moo")).to_be_visible()
    await expect(bea.button(re.compile("^Listen"))).to_have_count(0)
    await score_in_bridges(bea, referee)


async def test_a_browser_without_sound_is_told_so_and_gets_captions_unasked(venue):
    referee = await venue.host("bridges", LISTENING, role="spectator")
    bea = await venue.guest(referee, script="delete window.AudioContext")
    await bea.press("Sound check")
    await expect(bea.dialog).to_contain_text("has no speaker")
    await bea.choose("Close")
    await referee.start()
    await expect(bea.button(re.compile("Good cow"))).to_be_visible()


async def test_long_answers_are_wholly_visible_on_a_small_phone(venue):
    bea, _ = await race(venue, SETTINGS["bridges"] | {"pack": "long", "questions": 1}, size=SMALL_PHONE)
    await expect(bea.button(LONG_ANSWERS[0])).to_be_enabled()
    for text in (bea.page.get_by_role("heading", name=LONG_QUESTION), *map(bea.button, LONG_ANSWERS)):
        await expect(text).to_be_in_viewport(ratio=1)
        assert not await text.evaluate(IS_CUT)
        assert await text.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= 12
