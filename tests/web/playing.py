"""Playing each game in a browser, with settings under which being slow costs nothing.

Each `score_*` makes one successful move with the guest's own hands, and returns when the server has counted it.
`referee` is any `Player` in the room who sees everybody's standing.
"""

import asyncio
import re

from playwright.async_api import expect

from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, CubesSettings, CubesSetup
from tests.web.browser import KEYS, MOUSE, TOUCH, Finger, eventually, middle_of
from tests.web.venue import FUNNEL_LEVEL

SETTINGS = {
    "pig": {"goal": 8, "turn_seconds": 0},
    "lights": {"pattern": "5555", "target": 5, "delay_ms": 5000, "laps": 20, "rounds": 2},
    "cubes": {"seconds": 60, "size": "large"},
    "bridges": {"pack": "test", "questions": 2, "seconds_per_question": 0, "card_seconds": 0, "boat_speed": 5},
    "cemetery": {"first_level": FUNNEL_LEVEL, "last_level": FUNNEL_LEVEL + 1},
    "stampede": {"rounds": 2, "choice_seconds": 120},
}
"""Each takes two successes to win."""

_ARROW_UNITS = 50


async def move_in_pig(guest, referee, move):
    """`move` is Roll or Hold."""
    step = referee.view.step
    await referee.until(lambda: guest.step == step)  # a move on an older view is dropped without a word
    await guest.next_frames()
    await expect(guest.button(move)).to_be_enabled()
    await (guest.page.keyboard.press(move[0].lower()) if guest.hands == KEYS else guest.press(move))
    await referee.until(lambda: referee.view.step > step)


async def score_in_pig(guest, referee):
    """Banks one roll the first time, and all that is still needed after that. The others must pass the dice on."""
    seat = referee.seat_of(guest)
    banked = referee.view.scores[seat]
    wanted = referee.room.settings["goal"] - banked if banked else 1
    while referee.view.scores[seat] == banked:
        await referee.until(lambda: referee.view.turn == seat)
        await move_in_pig(guest, referee, "Hold" if referee.view.turn_total >= wanted else "Roll")


async def play_pig_for_two(guest, referee):
    """On a shared device, to the end. Each banks every roll."""
    while not (view := referee.view).over:
        await guest.sees(re.compile(f"{referee.room.member(view.turn).name}.?'s turn"))
        await move_in_pig(guest, referee, "Hold" if view.turn_total else "Roll")


async def score_in_lights(guest, referee):
    seat = referee.seat_of(guest)
    won = referee.view.scores[seat]

    async def try_once():
        """A round that is interrupted starts afresh, and the press may fall just outside it."""
        if referee.view.scores[seat] > won:
            return True
        if await guest.page.get_by_role("status").filter(has_text="Catch the square").count():
            size = guest.page.viewport_size
            await _strike(guest, size["width"] * 0.1, size["height"] * 0.6)
        return False

    await eventually(try_once, lambda: repr(referee.view))


def cube_of(guest, referee):
    """The shape that the guest has to hit now, in a sprint."""
    match, step = referee.state.match, referee.view.clickers[referee.seat_of(guest)].step
    cube = CubesSetup.model_validate(match.setup).cubes[step]
    return shape_at(cube, CubesSettings.model_validate(match.settings), referee.state.now)


async def pixel_of(guest, x, y):
    """Where a place in the field of Cubes is on the screen. Held upright, the field stands on end."""
    gallery = guest.page.locator(".gallery")
    (middle_x, middle_y), box = await middle_of(gallery), await gallery.bounding_box()
    along, across = sorted((box["width"], box["height"]), reverse=True)
    scale = min(along / FIELD_WIDTH, across / FIELD_HEIGHT)
    offset = ((x - FIELD_WIDTH / 2) * scale, (y - FIELD_HEIGHT / 2) * scale)
    right, down = reversed(offset) if box["height"] > box["width"] else offset
    return middle_x + right, middle_y + down


async def score_in_cubes(guest, referee):
    seat, cube = referee.seat_of(guest), cube_of(guest, referee)
    hits = referee.view.clickers[seat].hits
    await expect(guest.page.get_by_role("timer")).to_have_text(re.compile(r"\d\.\d"))
    await guest.next_frames()
    if guest.hands == KEYS:
        await _aim_with_arrows(guest, cube)
        await guest.page.keyboard.press("Space")
    else:
        await _strike(guest, *await pixel_of(guest, cube.x, cube.y))
    await referee.until(lambda: referee.view.clickers[seat].hits > hits)


async def _aim_with_arrows(guest, cube):
    """On a screen that lies on its side."""
    shown = re.findall(r"\d+", await guest.page.locator(".coordinates").inner_text())
    x, y = map(int, shown or (FIELD_WIDTH // 2, FIELD_HEIGHT // 2))
    for distance, back, forth in ((cube.x - x, "ArrowLeft", "ArrowRight"), (cube.y - y, "ArrowUp", "ArrowDown")):
        key, repeats = forth if distance > 0 else back, round(abs(distance) / _ARROW_UNITS)
        # All at once, as a held key repeats: one by one, each would wait for a frame while the match's time runs.
        await asyncio.gather(*(guest.page.keyboard.down(key) for _ in range(repeats)))
        await guest.page.keyboard.up(key)


def car_of(guest, referee):
    return next(car for car in referee.view.cars if car.player == referee.seat_of(guest))


async def cross_bridge(guest, word):
    """Chooses the answer that begins with that word, once answering is open."""
    answer = guest.button(re.compile(rf"^\W*{word}"))
    await expect(answer).to_be_enabled()
    if guest.hands == KEYS:
        is_left = (await middle_of(answer))[0] < guest.page.viewport_size["width"] / 2
        await guest.page.keyboard.press("ArrowLeft" if is_left else "ArrowRight")
        await guest.page.keyboard.press("Enter")
    else:
        await guest.use(answer)


async def score_in_bridges(guest, referee):
    rivers = car_of(guest, referee).rivers
    await guest.sees(f"River {rivers + 1} of")
    await cross_bridge(guest, "Good")
    await referee.until(lambda: car_of(guest, referee).rivers > rivers)


def racer_of(guest, referee):
    return referee.view.racers[referee.seat_of(guest)]


async def hold_tilt(guest, side):
    """Returns what lets go again. `side` is left or right."""
    place = await middle_of(guest.button(f"Tilt {side}"))
    if guest.hands == TOUCH:
        finger = await Finger.of(guest)
        await finger.down(*place)
        return finger.up
    if guest.hands == MOUSE:
        await guest.page.mouse.move(*place)
        await guest.page.mouse.down()
        return guest.page.mouse.up
    await guest.page.keyboard.down(key := f"Arrow{side.title()}")
    return lambda: guest.page.keyboard.up(key)


async def score_in_cemetery(guest, referee):
    cleared = racer_of(guest, referee).cleared
    await referee.until(lambda: racer_of(guest, referee).phase == "rolling")
    let_go = await hold_tilt(guest, "right")
    await referee.until(lambda: racer_of(guest, referee).cleared > cleared)
    await let_go()


async def score_in_stampede(guest, referee):
    """Banks a round's first roll. The others must choose too."""
    seat = referee.seat_of(guest)
    banked = referee.view.scores[seat]
    await referee.until(lambda: seat in referee.view.standing)
    await guest.sees(f"Bank {referee.view.pot} or stay?")
    await expect(guest.button("Bank")).to_be_enabled()
    await (guest.page.keyboard.press("b") if guest.hands == KEYS else guest.press("Bank"))
    await referee.until(lambda: referee.view.scores[seat] > banked)


async def _strike(guest, x, y):
    if guest.hands == KEYS:
        await guest.page.keyboard.press("Space")
    else:
        await (guest.page.touchscreen.tap(x, y) if guest.hands == TOUCH else guest.page.mouse.click(x, y))


SCORE = {
    "pig": score_in_pig,
    "lights": score_in_lights,
    "cubes": score_in_cubes,
    "bridges": score_in_bridges,
    "cemetery": score_in_cemetery,
    "stampede": score_in_stampede,
}
