"""On Windows each of Textual's timers holds a thread while it waits, so they must be few, and the threads enough."""

import asyncio
import threading

from textual.timer import Timer

from tests.support.pilot import client, joining
from tests.support.waiting import PATIENCE_SECONDS, until


async def test_cheers_and_messages_start_no_timer_of_textuals(open_fair, monkeypatch):
    fair = await open_fair()
    ann = await fair.host()
    fans = [await fair.join(ann, f"Fan {number}", role="spectator") for number in range(5)]
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await me.pilot.pause()
        started, start = [], Timer._start
        monkeypatch.setattr(Timer, "_start", lambda timer: started.append(timer.name) or start(timer))
        for number, fan in enumerate(fans, 1):
            await fan.do("cheer")
            await until(lambda number=number: len(me.state.cheers) == number)
            me.app.flash(f"Message {number}")
            await me.shows(f"Message {number}")
        assert started == []


async def test_each_cheer_and_message_goes_away_by_itself(fair, monkeypatch):
    monkeypatch.setattr("kermis_client.base_app._FLASH_SECONDS", 0.01)
    ann = await fair.host()
    cat = await fair.join(ann, "Cat", role="spectator")
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        for wire, cheer in ((ann, "bravo"), (cat, "wow")):
            await wire.do("cheer", cheer=cheer)
            await me.shows(f"{cheer.upper()}!")
        await me.hides("WOW!")
        me.app.flash("Soon gone")
        await until(lambda: not me.app.flash_text)


async def test_forty_timers_could_each_hold_a_thread_at_once():
    async with client():
        all_waiting = threading.Barrier(40, timeout=PATIENCE_SECONDS)
        arrivals = await asyncio.gather(*(asyncio.to_thread(all_waiting.wait) for _ in range(40)))
    assert sorted(arrivals) == list(range(40))
