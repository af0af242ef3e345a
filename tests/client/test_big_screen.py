"""The big screen in a browser, the terminal's own projector, and which screen plays the music."""

import os
import sys
from dataclasses import replace

import pytest

from kermis_client.art.league_table import table_picture
from kermis_client.art.passing import CROSSING_MS, Procession, visible_parts
from kermis_client.art.podium import Ranked
from kermis_client.sound.scores import LOBBY_TUNE
from kermis_protocol import requests
from kermis_protocol.looks import look_of_seat
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.systems import IS_WINDOWS
from tests.support.waiting import until

FAKE_BROWSER = """import os, pathlib, sys
pathlib.Path({!r}).write_text(f"{{sys.argv[1]}} {{os.isatty(0)}} {{os.environ.get('TERM')}} {{os.getsid(0)}}.")
"""


def projecting(fair, host):
    return replace(joining(fair.port, host, "spectator"), projector=True)


def tunes_of(player):
    player.app.speaker.music = (tunes := [""]).append
    player.app.refresh_state()
    return tunes


@pytest.fixture
def no_quiet_start(monkeypatch):
    monkeypatch.setattr("kermis_client.screens.room.page._QUIET_START_MS", 0)


@pytest.mark.skipif(IS_WINDOWS, reason="It has no sessions, and no text browser to keep out.")
async def test_one_key_opens_the_big_screen_away_from_the_terminal_and_shows_its_link(fair, tmp_path, monkeypatch):
    (script := tmp_path / "browser.py").write_text(FAKE_BROWSER.format(str(seen := tmp_path / "seen")))
    seen.touch()
    monkeypatch.setenv("BROWSER", f"{sys.executable} {script} %s")
    monkeypatch.setenv("TERM", "xterm")
    async with client(joining(fair.port)) as me:
        await me.shows("Open a new room")
        await me.app.visit.request(requests.CreateRoom(game="pig"))
        await me.click("J Big screen")
        await me.shows(link := f"http://127.0.0.1:{fair.port}/#{me.state.room.code}/screen")
        await until(lambda: seen.read_text().endswith("."))
    *told, session = seen.read_text().removesuffix(".").split()
    assert (told, int(session) == os.getsid(0)) == ([link, "False", "None"], False)


async def test_the_lobbys_tune_gives_way_to_a_games_own_to_a_projector_and_to_the_match(fair, no_quiet_start):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        tunes = tunes_of(me)
        await until(lambda: tunes[-1] == LOBBY_TUNE)
        projector = await fair.join(ann, "Screen", role="spectator", projector=True)
        await until(lambda: tunes[-1] is None)
        await projector.do("leave")
        for game, tune in (("cemetery", "cemetery"), ("lights", LOBBY_TUNE)):
            await ann.do("configure", game=game)
            await until(lambda tune=tune: tunes[-1] == tune)
        await begin(ann)
        await until(lambda: tunes[-1] is None)


async def test_a_projector_plays_the_tune_and_chat_crosses_it_in_a_match(fair, no_quiet_start):
    ann = await fair.host(game="lights")
    await ann.do("chat", text="said before")
    async with client(projecting(fair, ann)) as screen:
        tunes = tunes_of(screen)
        await until(lambda: tunes[-1] == LOBBY_TUNE)
        await begin(ann)
        await screen.shows(f"Join at 127.0.0.1:{fair.port}  {ann.room['code']}")
        await ann.do("chat", text="[/]")
        await screen.shows("Ann: [/]")
        assert "said before" not in screen.text


def test_words_cross_one_after_the_other_and_a_flood_of_cheers_builds_no_long_queue():
    procession = Procession(20, is_large=False)
    for text in ["你好", *["Wow!"] * 100]:
        procession.add(text, "#ffffff", 0, is_cheer=True)

    def seen(now_ms):
        return [(left, text) for left, text, _ in visible_parts(procession.at(now_ms), 20)]

    assert seen(CROSSING_MS / 2) == [(10, "你好"), (17, "Wow")]
    assert seen(CROSSING_MS * 1.05)[0] == (1, "好")
    assert seen(CROSSING_MS * 2.3) == []


@pytest.mark.parametrize(
    ("players", "size", "in_small_type"), [(12, (160, 84), 0), (21, (160, 72), 0), (12, (80, 26), 36)]
)
def test_a_table_is_in_large_type_while_everyone_fits(players, size, in_small_type):
    ranking = [Ranked(n + 1, "Hannah", "25", (look_of_seat(n),)) for n in range(players)]
    assert len(table_picture(*size, "Result", ranking).captions) == in_small_type
