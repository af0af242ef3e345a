"""Plays each game with the real client on a real server, and draws its screen: `make pictures`.

It needs Chromium and the font DejaVu Sans Mono. The dice and the bots are not seeded, so look at what comes out.
"""

import asyncio
import os
import tempfile
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from docs.big_screen_pictures import big_screen_picture
from docs.desk_pictures import all_desk_pictures
from docs.phone_pictures import phone_pictures
from kermis_client.app import KermisApp
from kermis_client.art.palette import CREAM, NIGHT
from kermis_client.games.cubes.viewport import Viewport
from kermis_client.games.game_screen import GameScreen
from kermis_client.launch import Join
from kermis_client.profile import Profile
from kermis_protocol import requests
from kermis_protocol.address import Address
from kermis_server.config import Config
from kermis_server.server import serve
from tests.support.camera import strips_of

PICTURES = Path(__file__).with_name("pictures")
ADDRESS = Address("127.0.0.1", 7450)
SHOWN_ADDRESS = Address("192.168.1.20")
"""Only drawn, as a host on a home network would see it."""
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 10, 20, 16
GAP = 12
PATIENCE_SECONDS = 120
BLOCKS = {"▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "█": (0, 0, 1, 1), "▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 1, 1)}
"""What each fills of its cell. A font's own would leave seams."""


@cache
def font(is_bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if is_bold else ''}.ttf", FONT_SIZE)


def cells(app):
    """Each character with the place of its corner, and its style."""
    for row, strip in enumerate(strips_of(app)):
        column = 0
        for text, style, _ in strip:
            for character in text:
                yield column * CELL_WIDTH, row * CELL_HEIGHT, character, style
                column += cell_len(character)


def photograph(app):
    image = Image.new("RGB", (app.size.width * CELL_WIDTH, app.size.height * CELL_HEIGHT), NIGHT)
    draw, shown = ImageDraw.Draw(image), list(cells(app))

    def fill(x, y, block, colour):
        left, top, right, bottom = BLOCKS[block]
        corners = left * CELL_WIDTH, top * CELL_HEIGHT, right * CELL_WIDTH - 1, bottom * CELL_HEIGHT - 1
        draw.rectangle([origin + offset for origin, offset in zip((x, y, x, y), corners, strict=True)], colour)

    for x, y, _, style in shown:
        if style and style.bgcolor:
            fill(x, y, "█", style.bgcolor.get_truecolor().hex)
    for x, y, character, style in shown:
        ink = style.color.get_truecolor().hex if style and style.color else CREAM
        if character in BLOCKS:
            fill(x, y, character, ink)
        elif character != " ":
            draw.text((x, y), character, ink, font(bool(style and style.bold)))
    return image


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@asynccontextmanager
async def client(launch, name=None, size=(80, 24)):
    with tempfile.TemporaryDirectory() as folder:
        app = KermisApp(Profile(Path(folder)), name=name, launch=launch)
        async with app.run_test(size=size) as pilot:
            await until(lambda: not app.is_launching)
            yield pilot


@asynccontextmanager
async def match(game, bots, **settings):
    """Gives Ann's pilot and state, once her game is up."""
    async with client(Join(ADDRESS), "Ann") as pilot:
        visit = pilot.app.visit
        await visit.request(requests.CreateRoom(game=game, settings=settings))
        for level in bots:
            await visit.request(requests.AddBot(level=level))
        await visit.request(requests.Start())
        await until(lambda: isinstance(pilot.app.focused, GameScreen))
        yield pilot, visit.state


async def pig():
    """With a good stake, and the die in the air once more."""
    async with match("pig", ["normal", "hard"], goal=60) as (pilot, state):
        while True:
            await until(lambda: state.view.turn == state.player or state.view.over)
            view = state.view
            is_due = view.turn_total >= 8 and sum(score > 0 for score in view.scores.values()) >= 2
            await pilot.press("h" if view.turn_total >= 12 and not is_due else "r")
            if is_due or view.over:
                await asyncio.sleep(0.1)
                return photograph(pilot.app)
            await asyncio.sleep(0.7)


async def bridges():
    """Pointing at a bridge, at the second question."""
    async with match("bridges", ["easy", "normal", "hard"], card_seconds=0.5) as (pilot, state):
        await until(lambda: state.now > state.view.opens_at + 2500)
        await pilot.press("left", "enter")
        await until(lambda: state.view.step == 1 and state.now > state.view.opens_at + 200)
        await pilot.press("right")
        return photograph(pilot.app)


async def lights():
    """The target is on, in the third round."""
    async with match("lights", ["easy", "normal", "hard"], delay_ms=300, laps=2) as (pilot, state):
        for number in (1, 2, 3):
            await until(
                lambda number=number: (
                    state.view.round == number
                    and state.now > state.view.starts_at
                    and state.view.light_at(state.now - 60) == state.view.target
                )
            )
            if number < 3:
                await pilot.press("space")
        return photograph(pilot.app)


async def cubes():
    """One cube bursts, and the next is there."""
    async with match("cubes", ["easy", "normal"], seconds=30, size="large", animation="tumble") as (pilot, state):
        scene = pilot.app.focused.scene
        for _, x, y, _ in state.match.setup["cubes"][:6]:
            await asyncio.sleep(0.6)
            column, line = Viewport(scene.size.width, 2 * scene.size.height).to_pixel(x, y)
            await pilot.mouse_down(scene, (int(column), int(line) // 2))
        await asyncio.sleep(0.05)
        return photograph(pilot.app)


async def cemetery():
    """The seventh level, with rivals about."""
    async with match("cemetery", ["normal", "hard"], first_level=7) as (pilot, state):
        await until(lambda: state.view.racers[state.player].phase == "rolling")
        await pilot.press("d", "d", "d")
        await until(lambda: state.view.racers[state.player].clock_ms > 2200)
        return photograph(pilot.app)


async def stampede():
    """Some have banked, and the others are choosing."""
    async with match("stampede", ["easy", "normal", "hard"] * 2, rounds=20) as (pilot, state):
        while True:
            await until(
                lambda: state.view.phase == "choosing" and len(state.view.chosen) == len(state.view.standing) - 1
            )
            if 3 <= len(state.view.standing) <= 5:
                await asyncio.sleep(0.2)
                return photograph(pilot.app)
            await pilot.press("s")
            await until(lambda: state.view.phase != "choosing")


async def projector():
    """A race of twelve, well under way."""
    bots = ["easy", "normal", "hard", "hard"] * 3
    async with match("bridges", bots[1:], card_seconds=0, boat_speed=5, rivers=6) as (_, state):
        watching = Join(ADDRESS, state.room.code, "spectator", projector=True)
        async with client(watching, size=(160, 48)) as pilot:
            await until(lambda: max(state.view.road) >= 4)
            return photograph(pilot.app)


async def invitation():
    """The host's lobby, and its room's code."""
    async with client(Join(ADDRESS), "Ann", size=(120, 36)) as pilot:
        visit = pilot.app.visit
        await visit.request(requests.CreateRoom(game="bridges"))
        await until(lambda: visit.invitation.address)
        await asyncio.sleep(1)
        return photograph(pilot.app), visit.state.room.code


def side_by_side(*images):
    """All as high as the first."""
    height, left = images[0].height, 0
    images = [each.resize((each.width * height // each.height, height), Image.Resampling.LANCZOS) for each in images]
    row = Image.new("RGBA", (sum(each.width + GAP for each in images) - GAP, height))
    for each in images:
        row.paste(each, (left, 0))
        left += each.width + GAP
    return row


async def main():
    os.environ["KERMIS_DISCOVERY"] = "0"
    with tempfile.TemporaryDirectory() as data:
        config = Config(host=ADDRESS.host, port=ADDRESS.port, data=Path(data), countdown_seconds=0)
        async with serve(config) as server:
            server.connections.addresses.current = [SHOWN_ADDRESS]
            lobby, code = await invitation()
            door, *games = await phone_pictures(ADDRESS, code)
            scenes = (pig, stampede, bridges, lights, cubes, cemetery, projector)
            pictures = {play.__name__: await play() for play in scenes}
            pictures["big-screen"] = await big_screen_picture(ADDRESS)
    pictures |= {"scan": side_by_side(lobby, door), "phones": side_by_side(*games)} | await all_desk_pictures()
    for name, image in pictures.items():
        image.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
