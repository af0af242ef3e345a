"""Steering and dragging in Dark Cemetery."""

import re

import msgpack
import pytest
from playwright.async_api import expect

from kermis_protocol import requests
from kermis_protocol.games.cemetery import HOLD_MS
from kermis_protocol.games.cemetery_level import SCREEN_HEIGHT, SCREEN_WIDTH
from tests.web.browser import KEYS, LAPTOP, MOUSE, PROJECTOR, TOUCH, Finger, middle_of
from tests.web.playing import hold_tilt, racer_of
from tests.web.venue import CRADLE_LEVEL, FUNNEL_LEVEL


async def rolling(venue, *, cheats=False, **options):
    """Also gives the list of the kinds of move that the page sends."""
    settings = {"first_level": CRADLE_LEVEL, "last_level": CRADLE_LEVEL, "cheats": cheats}
    referee, guest, moves = await venue.host("cemetery", settings, role="spectator"), await venue.device(**options), []

    def note(frame):
        if move := msgpack.unpackb(frame).get("move"):
            moves.append(move["kind"])

    guest.page.on("websocket", lambda socket: socket.on("framesent", note))
    await guest.join(referee.code, "Bea")
    await referee.start()
    await referee.until(lambda: racer_of(guest, referee).phase == "rolling")
    return guest, referee, moves


async def turns(guest, referee, side):
    sign, before = 1 if side == "right" else -1, racer_of(guest, referee).turn
    await referee.until(lambda: sign * (racer_of(guest, referee).turn - before) > 2 * HOLD_MS)


async def stops(guest, referee, moves):
    """Because the page says so: a hold that is not repeated lapses too, but late."""
    await referee.until(lambda: moves[-1] == "release" and racer_of(guest, referee).step == len(moves))
    await referee.until(lambda: racer_of(guest, referee).turn == racer_of(guest, referee).goal)
    turn, at = racer_of(guest, referee).turn, referee.view.at
    await referee.until(lambda: referee.view.at > at + HOLD_MS)
    return (racer_of(guest, referee).turn, moves[-1]) == (turn, "release")


@pytest.mark.parametrize("hands", [TOUCH, MOUSE, KEYS])
async def test_turning_stops_on_release_and_when_the_window_loses_the_focus(venue, hands):
    bea, referee, moves = await rolling(venue, hands=hands)
    let_go = await hold_tilt(bea, "left")
    await turns(bea, referee, "left")
    await let_go()
    assert await stops(bea, referee, moves)

    await hold_tilt(bea, "right")
    await turns(bea, referee, "right")
    await bea.page.evaluate("dispatchEvent(new Event('blur'))")
    assert await stops(bea, referee, moves)


async def test_turning_follows_a_sliding_finger_and_stops_when_the_touch_is_cancelled_or_the_page_hidden(venue):
    bea, referee, moves = await rolling(venue)
    finger, left = await Finger.of(bea), await middle_of(bea.button("Tilt left"))
    await finger.down(*left)
    await turns(bea, referee, "left")
    await finger.slide(*await middle_of(bea.button("Tilt right")))
    await turns(bea, referee, "right")
    await finger.cancel()
    assert await stops(bea, referee, moves)

    await finger.down(*left)
    await turns(bea, referee, "left")
    await bea.set_hidden(True)
    assert await stops(bea, referee, moves)


async def test_in_cheat_mode_the_ball_is_dragged_into_the_portal(venue):
    bea, referee, moves = await rolling(venue, cheats=True, size=LAPTOP)
    await expect(bea.page.get_by_text("Level 13: Cradle")).to_be_hidden()
    world = bea.page.locator(".world")
    (middle_x, middle_y), box = await middle_of(world), await world.bounding_box()
    scale = min(box["width"] / SCREEN_WIDTH, box["height"] / SCREEN_HEIGHT)

    def pixel_of(x, y):
        return middle_x + (x - SCREEN_WIDTH / 2) * scale, middle_y + (y - SCREEN_HEIGHT / 2) * scale

    finger = await Finger.of(bea)
    await finger.down(*pixel_of(40, 40))
    await finger.slide(*pixel_of(80, 20))
    await referee.until(lambda: abs(racer_of(bea, referee).balls[0].x - 800) <= 20)
    await finger.slide(*pixel_of(120, 40))
    await finger.up()
    await referee.until(lambda: racer_of(bea, referee).cleared == 1)
    assert "hold" not in moves


async def test_a_finisher_haunts_and_cheers_while_the_big_screen_calls_the_finish_and_the_last_call(venue):
    settings = {"first_level": FUNNEL_LEVEL, "last_level": FUNNEL_LEVEL, "last_call_seconds": 60, "seats": 16}
    ann = await venue.host("cemetery", settings)
    bea, screen = await venue.guest(ann), await venue.device(size=PROJECTOR, hands=MOUSE)
    await screen.open(f"{ann.code}/screen")
    await ann.start()
    await expect(screen.page.get_by_role("region")).to_have_count(2)
    await ann.until(lambda: racer_of(bea, ann).phase == "rolling")
    await ann.request(requests.Play(move={"kind": "restart", "step": 1}))
    await screen.sees(re.compile("Ann (dug their own grave|wants another go)"))

    let_go = await hold_tilt(bea, "right")
    await screen.sees("Bea lives to see the dawn!")
    await let_go()
    for each in (screen, bea):
        await expect(each.page.get_by_role("timer")).to_contain_text("Last call")
    await expect(screen.page.get_by_role("listitem").filter(has_text="Bea")).to_contain_text("1st")
    await expect(bea.button("Bravo!")).to_be_visible()
    await bea.press("Haunt Ann")
    await ann.until(lambda: [haunt.target for haunt in ann.view.haunts] == [ann.state.player])
    await expect(screen.page.get_by_role("region")).to_have_count(1)
