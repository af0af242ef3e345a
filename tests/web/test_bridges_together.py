"""Bridges with one question for all, at the host's pace."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.browser import KEYS, MOUSE, PROJECTOR, SMALL_PHONE
from tests.web.inspection import Inspection
from tests.web.lesson_packs import WORDY_ANSWERS
from tests.web.playing import SETTINGS, cross_bridge
from tests.web.test_bridges import EAR, LISTENING, hears

TOGETHER = SETTINGS["bridges"] | {"pack": "four", "answers": 4, "mode": "together"}


async def answer(player, word):
    await player.until(lambda: player.view)
    option = next(place for place, sign in enumerate(player.view.options) if sign.text.startswith(word))
    await player.request(requests.Play(move=player.view.answer(option).model_dump()))


def votes_for(guest, text):
    return guest.page.locator(".bridge").filter(has_text=text).locator(".votes")


async def test_a_host_who_plays_paces_the_questions_with_one_key(venue):
    ann = await venue.hosting_guest("bridges", TOGETHER, hands=KEYS)
    bea, _ = await venue.join(ann.code, "Bea"), await venue.join(ann.code, "Cas")
    await ann.press("Start")
    await answer(bea, "Bad cat")
    await ann.press(re.compile("^Good"))
    await ann.sees("2 of 3 answered")
    await ann.sees("Answer taken")

    async def go_on(label):
        await expect(ann.button(label)).to_be_enabled()
        await ann.page.keyboard.press("n")

    await go_on("Show the answer")
    for text in ("✓ Right!", "1 of 3 got it right", "Because it is so."):
        await ann.sees(text)
    await expect(votes_for(ann, "Bad cat")).to_contain_text("1 chose")
    await expect(votes_for(ann, "Bad dog")).to_contain_text("0 chose")
    await go_on("Next question")
    await ann.sees("Question 2 of 2")
    await go_on("Show the answer")
    await ann.sees("No answer")
    await go_on("Show the results")
    await expect(ann.page.get_by_role("list", name="Standings").get_by_role("listitem").first).to_contain_text("50%")


async def test_a_double_click_takes_one_step(venue):
    ann = await venue.hosting_guest("bridges", TOGETHER, hands=MOUSE)
    bea = await venue.join(ann.code, "Bea")
    await ann.press("Start")
    await expect(ann.button("Show the answer")).to_be_enabled()
    await ann.page.locator(".pace").evaluate("""(button) => {
        new MutationObserver((_, observer) => (observer.disconnect(), button.click()))
            .observe(button, {characterData: true, subtree: true});
        button.click();
    }""")
    await expect(ann.button("Next question")).to_be_enabled()
    await bea.request(requests.Sync(sent=0))
    assert bea.view.step == 0


async def test_a_player_has_no_pace_button_and_every_stage_is_accessible_and_fits(venue):
    settings = TOGETHER | {"pack": "wordy", "questions": 1, "seconds_per_question": 600}
    referee = await venue.host("bridges", settings, role="spectator")
    bea = await venue.guest(referee, size=SMALL_PHONE)
    await referee.start()
    inspection = Inspection(bea)
    await inspection.look("a question for all", *WORDY_ANSWERS)
    await expect(bea.button("Show the answer")).to_have_count(0)
    await cross_bridge(bea, "Bad")
    await bea.sees("✗ Wrong")
    await inspection.look("its spread", "Menu")
    await bea.resize(PROJECTOR)
    await inspection.look_into("Enlarge the explanation", shows="Done.")
    assert not inspection.findings, inspection.report()


async def test_the_big_screen_shows_and_plays_the_question_while_standings_are_hidden(venue):
    ann = await venue.host("bridges", LISTENING | {"mode": "together"})
    await ann.request(requests.EditRoom(standings_hidden=True))
    screen = await venue.guest(ann, "Screen", watch=True, hands=MOUSE, script=EAR)
    await ann.start()
    await expect(screen.page.get_by_role("heading", name="Who says this?")).to_be_visible()
    await screen.sees("0 of 1 answered")
    await hears(screen, venue, "question")
