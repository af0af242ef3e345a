"""Each game from the door to the results, beside a terminal, through a reload and a crash of the server."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import expect

from kermis_client.profile import Profile
from tests.support.terminal import ENTER, Terminal
from tests.web.browser import KEYS, PHONE, SIDEWAYS, TOUCH
from tests.web.playing import SCORE, SETTINGS

_BETWEEN_KEYS_SECONDS = 0.2
_ONLY_IN_A_MATCH = {
    "pig": "first to 8",
    "lights": "Round 1 of",
    "cubes": "Score",
    "bridges": "Question 1/",
    "cemetery": "Lives",
    "stampede": "Round 1/2",
}
_WINNING_SCORES = {"pig": range(8, 14), "stampede": range(2 + 2 * 2, 6 + 2 * 6 + 1)}


def terminal_keys(referee, terminal):
    """What the terminal's player does now. He keeps the match going, and leaves the winning to the browser."""
    game, view, seat = referee.room.game, referee.view, referee.member("Tom").player
    if game == "pig":
        return "h" * (view.turn == seat and not view.over)
    if game == "lights":
        return " " * (bool(view.pressed) and seat not in view.pressed)
    if game == "stampede":
        return "b" * bool(view.chosen)
    if game == "cubes":
        return " " * (view.clickers[seat].hits + view.clickers[seat].misses == 0)
    if game == "cemetery":
        return "d" * (view.racers[seat].phase == "rolling")
    car = next(car for car in view.cars if car.player == seat)
    if car.side or car.ending or referee.state.now < car.opens_at:  # a key too many would answer the next question
        return ""
    columns = {
        word: line.index(word) for line in terminal.text.splitlines() for word in ("Good", "Bad") if word in line
    }
    return ("a" if columns["Good"] < columns["Bad"] else "d") + ENTER if len(columns) == 2 else ""


@asynccontextmanager
async def playing_along(terminal, referee):
    async def play():
        while not referee.state.result:
            if referee.status == "connected" and referee.room.phase == "playing" and referee.view:
                terminal.press(terminal_keys(referee, terminal))
            await asyncio.sleep(_BETWEEN_KEYS_SECONDS)

    task = asyncio.create_task(play())
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def shows_the_first_success(guest, referee):
    page, game = guest.page, referee.room.game
    if game == "pig":
        banked = referee.view.scores[referee.seat_of(guest)]
        own = page.get_by_role("list", name="Scores").get_by_role("listitem").filter(has_text="you")
        await expect(own).to_have_text(re.compile(rf"Bea\s*you\s*{banked}$"))
    elif game == "stampede":
        own = page.get_by_role("list", name="Scores").locator(".mine")
        await expect(own).to_have_text(re.compile(f"Bea{referee.view.scores[referee.seat_of(guest)]}$"))
    elif game == "lights":
        await expect(page.get_by_role("list", name="Standings").locator(".mine")).to_have_text(re.compile("Bea.*1$"))
    else:
        await guest.sees(
            {"cubes": "Score 1", "bridges": "River 2 of 2", "cemetery": re.compile(r"^\s*Level 12$")}[game]
        )


@pytest.mark.parametrize("hands", [TOUCH, KEYS])
@pytest.mark.parametrize("game", SETTINGS)
async def test_a_whole_match_is_played_through_a_reload_and_a_crash(closed_venue, game, hands):
    venue = await closed_venue.open()
    referee = await venue.host(game, SETTINGS[game], role="spectator")
    Profile().change(animations=False)  # his moving scenery would cost more than the browser does
    with Terminal("join", f"127.0.0.1:{venue.port}", referee.code, "--name", "Tom") as tom:
        bea = await venue.guest(referee, hands=hands, size=PHONE if hands == TOUCH else SIDEWAYS)
        seat = referee.seat_of(bea)
        await bea.press("Ready")
        await referee.until(lambda: referee.member("Bea").ready)
        await bea.sees("Tom")
        await tom.shows("Bea")
        await referee.start()
        await tom.shows(_ONLY_IN_A_MATCH[game])  # in his lobby the same keys do other things, such as open a dialog
        async with playing_along(tom, referee):
            await SCORE[game](bea, referee)

            await bea.page.reload()
            await shows_the_first_success(bea, referee)

            await venue.kill()
            await expect(bea.link_banner).to_be_visible()
            await venue.reopen()
            await expect(bea.link_banner).to_be_hidden()
            await referee.reaches("playing")
            await expect(bea.page.locator(".sign")).to_be_hidden()
            await shows_the_first_success(bea, referee)

            await SCORE[game](bea, referee)
            for part in (1 / 3, 2 / 3) if game == "cubes" else ():  # it lasts longer than one wait may
                await referee.until(lambda part=part: referee.state.now > part * referee.view.ends_at)
            result = await referee.until(lambda: referee.state.result)

        standings = {standing.name: standing for standing in result.standings}
        assert standings.keys() == {"Bea", "Tom"}
        assert standings["Bea"].player == seat
        assert standings["Bea"].score in _WINNING_SCORES.get(game, [2])
        await expect(bea.button("Replay")).to_be_visible()
        rows = [re.compile(rf"^{each.place}\s*{each.name}.*{each.score}$") for each in result.standings]
        await expect(bea.page.get_by_role("list", name="Standings").get_by_role("listitem")).to_have_text(rows)
        await tom.shows("Rematch")
