"""Someone who has asked their device for less motion."""

import pytest
from playwright.async_api import expect

from tests.web.browser import eventually
from tests.web.playing import SETTINGS

_MOVES = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const picture = () => [...document.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()).join();
    const before = picture();
    for (let count = 0; count < 20; count++) await frame();
    return picture() !== before || document.getAnimations().some(({playState}) => playState === "running");
}"""


async def stills_on_request(guest):
    """It must move at first, or its stillness would prove nothing."""

    async def is_still():
        return not await guest.page.evaluate(_MOVES)

    await eventually(lambda: guest.page.evaluate(_MOVES))
    await guest.page.emulate_media(reduced_motion="reduce")
    return await eventually(is_still)


async def test_the_door_stands_still(venue):
    bea = await venue.device()
    await bea.open("KQ7M")
    assert await stills_on_request(bea)


@pytest.mark.parametrize(("game", "sign"), [("bridges", "Choose a bridge."), ("cemetery", "Restart")])
async def test_the_scenery_of_a_game_stands_still(venue, game, sign):
    referee = await venue.host(game, SETTINGS[game], role="spectator")
    bea = await venue.guest(referee)
    await referee.start()
    await expect(bea.page.get_by_text(sign)).to_be_attached()
    assert await stills_on_request(bea)
