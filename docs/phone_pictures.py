"""The browser client's pictures, taken in Chromium at the size of a phone."""

import asyncio
import io

from PIL import Image

from kermis_protocol import requests
from tests.web.browser import Guest, chromium
from tests.web.venue import Player

SCENES = {
    "bridges": ({"card_seconds": 0}, ".signs.open"),
    "pig": ({"goal": 50}, ".pig.mine"),
    "stampede": ({}, ".stampede.choosing-stage"),
    "lights": ({}, ".hub:has-text('Catch')"),
    "cubes": ({"seconds": 30, "size": "large"}, ".gallery"),
    "cemetery": ({"first_level": 2}, ".cemetery:not(:has(.banner))"),
}
"""Each game's settings, and what is on the screen when it is time."""


async def photograph(guest):
    await asyncio.sleep(1)
    return Image.open(io.BytesIO(await guest.page.screenshot())).resize((390, 780), Image.Resampling.LANCZOS)


async def phone_pictures(address, code):
    """The way into the room with that code, and then each game."""
    async with chromium() as browser, Player(address, "Host", revision=2) as host:
        guest = await Guest.with_device(browser, address.http_url, size=(390, 780), scale=2)
        await guest.open(code)
        await guest.give_name("Bea")
        pictures = [await photograph(guest)]
        await host.request(requests.CreateRoom(game="pig", role="spectator"))
        await guest.join(host.code, "Bea")
        for level in ("normal", "hard"):
            await host.request(requests.AddBot(level=level))
        for game, (settings, moment) in SCENES.items():
            await host.request(requests.Configure(game=game, settings=settings))
            await host.start()
            await guest.page.locator(moment).wait_for(timeout=120_000)
            if game == "pig":
                await guest.press("Roll")
            pictures.append(await photograph(guest))
            await host.request(requests.Stop())
        return pictures
