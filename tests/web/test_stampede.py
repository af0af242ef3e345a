"""Stampede on a phone and on the big screen, and what Pig gives those who wait."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.browser import SMALL_PHONE
from tests.web.inspection import Inspection
from tests.web.playing import SETTINGS, score_in_stampede
from tests.web.test_big_screen import big_screen


async def choose(player, kind):
    await player.request(requests.Play(move={"kind": kind, "step": player.view.step}))


async def test_the_big_screen_shows_who_has_chosen_and_only_then_what(venue):
    ann = await venue.host("stampede", SETTINGS["stampede"])
    bea, screen = await venue.guest(ann), await big_screen(venue, ann.code)
    await ann.start()
    await bea.press("Bank")
    await bea.sees("Banking. Shh!")
    await screen.sees("1 of 2 chosen")
    own = screen.page.get_by_role("list", name="The herd").get_by_role("listitem").filter(has_text="Bea")
    await expect(own).to_have_text("Bea✓")
    await bea.page.reload()
    await bea.sees("Chosen. Shh!")
    await expect(bea.button("Stay")).to_be_disabled()
    pot = ann.view.pot
    await choose(ann, "bank")
    await expect(screen.page.get_by_role("list", name="Scores")).to_contain_text(f"Bea{pot}")


async def test_someone_who_sits_calls_the_next_roll_and_cheers(venue):
    ann = await venue.host("stampede", SETTINGS["stampede"])
    await ann.start()
    bea = await venue.guest(ann, size=SMALL_PHONE)
    await bea.sees("Call the next roll!")
    inspection = Inspection(bea)
    await inspection.look("sitting", "Pig!", "Safe", "Bravo!")
    await bea.press("Pig!", "Wow!")
    await ann.until(lambda: ann.view.pig_calls == [1] and ann.state.cheers)
    await expect(bea.button("Safe")).to_be_disabled()
    assert not inspection.findings, inspection.report()


async def test_the_dice_check_out_after_a_match_alone_and_its_replay_plays(venue):
    referee = await venue.host("stampede", SETTINGS["stampede"] | {"rounds": 1}, role="spectator")
    bea = await venue.guest(referee)
    await referee.start()
    await score_in_stampede(bea, referee)
    await bea.sees("✓ Dice checked")
    await bea.press("Replay")
    await expect(bea.page.get_by_role("list", name="The herd").last).to_be_attached()
    await bea.sees("pot, faces ×2")


async def test_in_pig_whoever_waits_can_cheer_and_the_big_screen_says_whose_turn_it_is(venue):
    ann = await venue.host("pig", SETTINGS["pig"])
    bea, screen = await venue.guest(ann), await big_screen(venue, ann.code)
    await ann.start()
    if ann.view.turn != ann.state.player:
        await bea.press("Hold")
    await expect(screen.page.get_by_role("heading", level=2, name=re.compile("^Ann ?has the dice"))).to_be_visible()
    await bea.press("Ouch!")
    await ann.until(lambda: ann.state.cheers)
    await choose(ann, "hold")
    await expect(bea.button("Ouch!")).to_have_count(0)


async def test_long_names_are_whole_on_the_big_screen_and_stay_on_a_phone(venue):
    ann = await venue.host("stampede", SETTINGS["stampede"], name="Maximiliaan de Vries")
    for name in ("Wilhelmina de Groot", "Ferdinand van Aragon"):
        await venue.join(ann.code, name)
    bea, screen = await venue.guest(ann, watch=True, size=SMALL_PHONE), await big_screen(venue, ann.code)
    cut_short = "(all) => all.map((name) => name.scrollWidth - name.clientWidth)"
    assert await screen.page.get_by_role("list", name="3 players").locator("bdi").evaluate_all(cut_short) == [0] * 3
    await ann.start()
    await expect(scores := screen.page.get_by_role("list", name="Scores").locator("bdi")).to_have_count(3)
    assert await scores.evaluate_all(cut_short) == [0] * 3
    await expect(labels := bea.page.get_by_role("list", name="The herd").locator("bdi")).to_have_count(3)
    for label in await labels.all():
        await expect(label).to_be_in_viewport(ratio=0.99)
