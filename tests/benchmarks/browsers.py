"""The browser client in real Chromium, as a phone of 390 by 844 with three pixels to the point."""

import asyncio
import tempfile
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from kermis_protocol import requests
from tests.support.proxy import Proxy
from tests.web.browser import Finger, chromium, middle_of
from tests.web.playing import cube_of, pixel_of
from tests.web.venue import Venue

BUSY = {
    "pig": {"goal": 10_000, "dice": 2},
    "bridges": {"card_seconds": 0, "boat_speed": 5, "cloudy_after": 0, "very_cloudy_after": 0, "rain_after": 0},
    "lights": {"delay_ms": 20, "laps": 8, "rounds": 100},
    "cubes": {"seconds": 120, "size": "large", "all_animations": True, "movement": "up_down", "speed": 1},
    "cemetery": {"first_level": 10},
    "stampede": {"rounds": 20},
}
_TARGETS = {
    "pig": ".moves button",
    "bridges": ".answer",
    "lights": ".wheel",
    "cemetery": ".pads button",
    "stampede": "button:has-text('Stay')",
}
_QUICKEST_TOLD_MS = 16
"""Chromium reports no input that was painted sooner, and rounds the others to 8 ms."""
_WATCH = """() => {
    const seen = (window.seen = {frames: 0, began: performance.now(), taps: []});
    requestAnimationFrame(function count() { seen.frames++; requestAnimationFrame(count); });
    const note = (list) => seen.taps.push(...list.getEntriesByName("pointerdown").map((entry) => entry.duration));
    new PerformanceObserver(note).observe({type: "event", durationThreshold: 16});
}"""
_SEEN = """() => {
    const ratios = [...document.querySelectorAll("canvas")].map((canvas) => canvas.width / canvas.clientWidth);
    return {...seen, ended: performance.now(), softest: Math.min(...ratios)};
}"""
_PAIRS, _EDGE_MS = 3, 10


@asynccontextmanager
async def open_venue():
    with tempfile.TemporaryDirectory() as folder:
        async with chromium() as browser, Venue(browser, Path(folder)) as venue:
            yield await venue.open()
        assert not venue.faults, venue.faults


async def first_visit():
    """With nothing cached, over 1.5 Mbit/s and a round trip of 100 ms. The name is typed at once."""
    async with open_venue() as venue:
        host = await venue.host()
        async with Proxy(venue.port, delay_ms=50, handshake_ms=100, bits_per_second=1.5e6) as link:
            guest = await venue.device(port=link.port, scale=3)
            began = time.perf_counter()
            await guest.page.goto(f"{guest.origin}/#{host.code}", wait_until="commit")
            await guest.page.wait_for_function("() => document.activeElement.name === 'name'")
            await guest.page.keyboard.type("Bea\n")
            await guest.page.wait_for_function("() => document.querySelector('.how-to li')")
            return {"kilobytes": link.carried_bytes / 1000, "seconds_to_lobby": time.perf_counter() - began}


async def tapping(guest, where, slowed, seconds):
    """About twice a second, at the place that `where` gives. A tap lasts until its frame is shown."""
    devtools = await guest.page.context.new_cdp_session(guest.page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    finger, taps = Finger(devtools), 0
    await asyncio.sleep(3)
    await guest.page.evaluate(_WATCH)
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        await finger.down(*await where())
        await asyncio.sleep(0.1)
        await finger.up()
        await asyncio.sleep(0.357)  # out of step with the frames
        taps += 1
    seen = await guest.page.evaluate(_SEEN)
    return {
        "frames_a_second": 1000 * seen["frames"] / (seen["ended"] - seen["began"]),
        "tap_ms": median(seen["taps"] + [_QUICKEST_TOLD_MS] * (taps - len(seen["taps"]))),
        "pixel_ratio": seen["softest"],
    }


async def playing(game, slowed, seconds):
    """Among three bots."""
    async with open_venue() as venue:
        host = await venue.host(game, BUSY[game], role="spectator")
        guest = await venue.guest(host, scale=3)
        for _ in range(3):
            await host.request(requests.AddBot())
        await host.start()
        place = game in _TARGETS and await middle_of(guest.page.locator(_TARGETS[game]).first)

        async def where():
            return place or await pixel_of(guest, (cube := cube_of(guest, host)).x, cube.y)

        return await tapping(guest, where, slowed, seconds)


async def fairness(rounds):
    """Pairs of browsers, one direct and one at 200 ± 20 ms, are touched at the same real instant in Lights."""
    random, outcomes = Random(1), []
    async with open_venue() as venue, Proxy(venue.port, delay_ms=100, jitter_ms=10) as far:
        settings = {"delay_ms": 100, "pattern": "05", "laps": 6, "rounds": rounds}
        host = await venue.host("lights", settings, role="spectator")
        guests = [await venue.guest(host, f"P{n} {p}", port=p) for n in range(_PAIRS) for p in (venue.port, far.port)]
        screens = [await guest.page.context.new_cdp_session(guest.page) for guest in guests]

        async def touch(pair, at):
            await asyncio.sleep((at - host.state.now) / 1000)
            start = {"type": "touchStart", "touchPoints": [{"x": 50, "y": 500}], "timestamp": time.time()}
            for event in (start, {"type": "touchEnd", "touchPoints": []}):
                await asyncio.gather(*(screen.send("Input.dispatchTouchEvent", event) for screen in pair))

        await host.start()
        for step in range(rounds):
            view = await host.until(lambda step=step: host.view.step == step and host.view)
            pairs = zip(screens[::2], screens[1::2], strict=True)
            await asyncio.gather(*(touch(pair, view.starts_at + random.uniform(30, 1000)) for pair in pairs))
            view = await host.until(lambda: host.view.revealed_at and host.view)
            presses = [view.presses[host.seat_of(guest)] for guest in guests]
            outcomes += [(view.starts_at, *pair) for pair in zip(presses[::2], presses[1::2], strict=True)]
    clear = [(a, b) for start, a, b in outcomes if _EDGE_MS < (a.at - start) % 100 < 100 - _EDGE_MS]
    return {
        "presses": len(clear),
        "same_verdict_percent": 100 * sum(near.verdict == far.verdict for near, far in clear) / len(clear),
        "gap_ms": median(abs(near.at - far.at) for near, far in clear),
    }


def trials(seconds):
    games = {f"{game}, CPU / {slowed}": partial(playing, game, slowed, seconds) for slowed in (1, 4) for game in BUSY}
    return {"first visit": first_visit} | games
