"""The big screen's picture: four moments of an evening for twelve, taken in Chromium."""

import asyncio
import io

from PIL import Image

from kermis_protocol import requests
from kermis_protocol.playlist import Act
from tests.web.browser import MOUSE, PROJECTOR, Guest, chromium
from tests.web.venue import Player

ACTS = [
    Act(game="stampede", settings={"rounds": 2}),
    Act(game="bridges", settings={"questions": 7, "rivers": 5, "card_seconds": 0, "boat_speed": 5}),
]
TILE = (800, 450)
GAP = 12
PATIENCE_SECONDS = 240


async def big_screen_picture(address):
    async with chromium() as browser, Player(address, "Ann", revision=2) as host:
        await host.request(requests.CreateRoom(game="stampede", role="spectator"))
        await host.request(requests.SetPlaylist(acts=ACTS, last_counts_double=True))
        for level in ("easy", "normal", "hard") * 4:
            await host.request(requests.AddBot(level=level))
        screen = await Guest.with_device(browser, address.http_url, hands=MOUSE, size=PROJECTOR)
        await screen.open(f"{host.code}/screen")
        await screen.page.get_by_role("button").click()
        tiles = []

        async def when(condition):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not condition():  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

        async def photograph(after_seconds):
            await asyncio.sleep(after_seconds)
            tiles.append(Image.open(io.BytesIO(await screen.page.screenshot())).resize(TILE, Image.Resampling.LANCZOS))

        await photograph(2)
        for moment in (lambda view: len(view.standing) < 11 and view.standing, lambda view: max(view.road) >= 4):
            await host.start()
            await when(lambda moment=moment: moment(host.view))
            await host.request(requests.Cheer(cheer="wow"))
            await photograph(0.8)
            await when(lambda: host.room.phase == "finished")
            await host.request(requests.NextGame())
        await screen.page.get_by_text("the evening!").or_(screen.page.get_by_text("is shared")).wait_for(timeout=60_000)
        await photograph(1.5)
    sheet = Image.new("RGBA", (2 * TILE[0] + GAP, 2 * TILE[1] + GAP))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (index % 2 * (TILE[0] + GAP), index // 2 * (TILE[1] + GAP)))
    return sheet
