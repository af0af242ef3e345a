"""Lights and Cubes with their livelier settings, on a phone and on the big screen."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from kermis_protocol.games.cubes import CubesSetup
from tests.web.browser import NOTE_WHAT_SHOWS
from tests.web.playing import SETTINGS, pixel_of, score_in_cubes, score_in_lights
from tests.web.test_big_screen import big_screen


async def press(player):
    await player.until(lambda: player.view and player.state.now > player.view.starts_at + 50)
    await player.request(requests.Play(move={"kind": "press", "step": player.view.step, "at": 0}))


async def test_presses_come_on_the_big_screens_timeline_only_when_the_round_has_ended(venue):
    ann = await venue.host("lights", SETTINGS["lights"])
    bea, screen = await venue.guest(ann), await big_screen(venue, ann.code, reduced_motion="no-preference")
    await ann.start()
    await press(ann)
    await expect(screen.page.locator("[data-mood=ready]")).to_contain_text("Ann")
    timeline = screen.page.get_by_role("region", name="Presses").get_by_role("listitem")
    await expect(timeline).to_have_count(0)
    await score_in_lights(bea, ann)
    await expect(timeline).to_have_text([re.compile(r"(Ann|Bea) \d+ ms")] * 2)


async def test_whoever_is_knocked_out_may_cheer_without_spending_their_press(venue):
    ann = await venue.host("lights", {"pattern": "5", "delay_ms": 2000, "laps": 1, "knock_out": True, "rounds": 100})
    cat, bea = await venue.join(ann.code, "Cat"), await venue.guest(ann)
    await ann.start()
    for player in (ann, cat):
        await press(player)
    await bea.sees("You are out. Press on")
    await ann.until(lambda: ann.view.round > 1 and ann.state.now > ann.view.starts_at)
    await bea.press("Bravo!")
    await ann.until(lambda: ann.state.cheers)
    assert ann.seat_of(bea) not in ann.view.pressed


async def test_a_golden_cube_scores_three_and_is_called_out_and_hiding_leaves_only_the_field(venue):
    ann = await venue.host("cubes", {"seconds": 120, "size": "medium", "golden_cubes": True}, role="spectator")
    bea, screen = (
        await venue.guest(ann),
        await big_screen(venue, ann.code, reduced_motion="no-preference", script=NOTE_WHAT_SHOWS),
    )
    await bea.sees("A small golden cube scores 3.")
    await ann.start()
    specials = CubesSetup.model_validate(ann.state.match.setup).specials
    step, golden = next((step, special.cube) for step, special in enumerate(specials) if special)
    for _ in range(step):
        await score_in_cubes(bea, ann)
    await bea.next_frames()
    await bea.page.touchscreen.tap(*await pixel_of(bea, golden.x, golden.y))
    await screen.has_seen("strikes gold!")
    await bea.sees(f"Score {step + 3}")
    await bea.press("Hide")
    await expect(bea.page.get_by_role("button")).to_have_text(["Show"])
