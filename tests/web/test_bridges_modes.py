"""Bridges with more answers, as a test, with mistakes that are held or come again, and with pictures."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.browser import KEYS, MOUSE, NOTE_WHAT_SHOWS, SIDEWAYS, SMALL_PHONE
from tests.web.inspection import Inspection
from tests.web.lesson_packs import WORDY_ANSWERS, WORDY_QUESTION
from tests.web.playing import SETTINGS, car_of, cross_bridge
from tests.web.test_bridges import IS_CUT, LISTENING, race

FOUR = SETTINGS["bridges"] | {"pack": "four", "answers": 4}
WORDY = FOUR | {"pack": "wordy", "questions": 1}
PICTURED = FOUR | {"pack": "pictured", "questions": 1}


async def place_of(guest, word):
    """Of the first answer that begins so, from 0, once answering is open."""
    await expect(guest.button(re.compile(f"^{word}"))).to_be_enabled()
    texts = await guest.page.locator(".answer").all_inner_texts()
    return next(place for place, text in enumerate(texts) if text.startswith(word))


async def test_four_bridges_are_chosen_by_their_digit_or_with_the_arrows(venue):
    bea, referee = await race(venue, FOUR, hands=KEYS)
    await bea.page.keyboard.press(str(await place_of(bea, "Good") + 1))
    await bea.sees("River 2 of 2")
    for key in ("ArrowLeft",) * 4 + ("ArrowRight",) * await place_of(bea, "Good") + ("Enter",):
        await bea.page.keyboard.press(key)
    await referee.until(lambda: car_of(bea, referee).rivers == 2)


async def test_four_long_answers_are_wholly_visible_on_a_small_phone_either_way_up(venue):
    bea, _ = await race(venue, WORDY, size=SMALL_PHONE)
    await expect(bea.button(WORDY_ANSWERS[0])).to_be_enabled()
    for size in (SMALL_PHONE, SIDEWAYS):
        await bea.resize(size)
        for text in (bea.page.get_by_role("heading", name=WORDY_QUESTION), *map(bea.button, WORDY_ANSWERS)):
            await expect(text).to_be_in_viewport(ratio=1)
            assert not await text.evaluate(IS_CUT)
            assert await text.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= 13


async def test_a_test_without_verdicts_tells_nothing_until_its_mark(venue):
    referee = await venue.host("bridges", FOUR | {"mode": "test", "verdicts": False}, role="spectator")
    bea = await venue.guest(referee, script=NOTE_WHAT_SHOWS)
    await bea.sees("You learn what was right when the test is over.")
    await expect(bea.page.get_by_text("Fewest mistakes wins")).to_have_count(0)
    await referee.start()
    await cross_bridge(bea, "Bad")
    assert "wrong" not in "".join(await bea.has_seen("Answer taken")).lower()
    await bea.sees("Question 2 of 2")
    await cross_bridge(bea, "Good")
    await bea.sees("The test is over.")
    await expect(bea.page.get_by_role("list", name="Marks")).to_have_text("Bea1 of 2 right50%")
    inspection = Inspection(bea)
    await inspection.look("a mark", "Lobby")
    await inspection.look_into("Review", shows="Because it is so.")
    assert not inspection.findings, inspection.report()


async def test_the_field_of_a_test_shows_progress_and_no_ranking(venue):
    ann = await venue.host("bridges", FOUR | {"mode": "test"})
    cas = await venue.join(ann.code, "Cas")
    screen = await venue.guest(ann, "Screen", watch=True, hands=MOUSE)
    await ann.start()
    await cas.until(lambda: cas.view and cas.state.now > cas.view.opens_at + 100)
    await cas.request(requests.Play(move=cas.view.answer(0).model_dump()))
    await expect(screen.page.locator(".field li")).to_have_text(["Ann 0/2", "Cas 1/2"])


async def test_a_mistake_is_held_with_its_explanation_and_then_comes_again(venue):
    bea, referee = await race(venue, WORDY | {"hold_mistakes": True, "ask_again": True}, hands=KEYS)
    await bea.page.keyboard.press(str(await place_of(bea, "Bad: the East") + 1))
    correction = bea.page.get_by_role("region", name="Wrong. The right answer")
    await expect(correction).to_be_focused()
    for text in (WORDY_QUESTION, f"You chose {WORDY_ANSWERS[2]}", f"It is {WORDY_ANSWERS[0]}", "decided. Done."):
        await expect(correction).to_contain_text(text)
    inspection = Inspection(bea)
    await inspection.look("a held mistake", "Go on")
    assert car_of(bea, referee).step == 0
    await bea.page.keyboard.press("Enter")
    await expect(bea.page.get_by_text("Q 2", exact=True)).to_be_visible()
    await expect(bea.button(WORDY_ANSWERS[0])).to_be_enabled()
    await inspection.look("four answers", *WORDY_ANSWERS)
    assert not inspection.findings, inspection.report()


async def test_without_captions_a_silent_player_is_asked_to_turn_sound_on(venue):
    referee = await venue.host("bridges", LISTENING | {"captions": False}, role="spectator")
    bea = await venue.guest(referee)
    await bea.press("Sound check")
    await bea.choose("No: show me captions instead")
    await referee.start()
    await bea.press("Turn sound on")
    await expect(bea.button("Listen to the left answer")).to_be_visible()
    await expect(bea.button("Turn sound on")).to_have_count(0)


async def test_pictures_are_enlarged_without_answering_and_come_back_in_the_review(venue):
    bea, referee = await race(venue, PICTURED, size=SMALL_PHONE)
    await expect(bea.page.get_by_role("img")).to_have_count(5)
    await expect(bea.button(re.compile("Bad teal"))).to_be_enabled()
    inspection = Inspection(bea)
    await inspection.look("pictures", "Picture of the question: enlarge")
    await bea.press("Picture of the third answer: enlarge")
    await expect(bea.dialog.get_by_role("img")).to_have_js_property("naturalWidth", 800)
    await bea.choose("Close")
    await referee.request(requests.Sync(sent=0))
    assert car_of(bea, referee).side is None
    await bea.use(bea.page.locator(".answer:not(:has(bdi))"))
    await bea.press("Review")
    await expect(bea.dialog.get_by_role("img")).to_have_count(4)
    await expect(bea.dialog).not_to_contain_text("(picture)")
    assert not inspection.findings, inspection.report()


async def test_a_picture_that_cannot_be_had_says_so_in_its_place(venue):
    referee = await venue.host("bridges", PICTURED, role="spectator")
    bea = await venue.guest(referee)
    await bea.page.route("**/pictures/*", lambda route: route.fulfill(status=404))
    await referee.start()
    await expect(bea.page.get_by_text("The picture is not available.")).to_have_count(5)
    await bea.press(re.compile("Good disc"))
    await referee.until(lambda: car_of(bea, referee).rivers == 1)
