"""`make first-release-test`: the terminal client of 0.1.0, in a pty, plays each of its games against this server.

It installs that client from the clone's history, which `make test` must not need.
"""

import asyncio
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, Cube, CubesSettings
from tests.support.fair import begin
from tests.support.terminal import Terminal

COMMIT = "298f861e74aecc7605a3e5b7974204bb7d415cfb"
RIGHT = "\x1b[C"
SETTINGS = {
    "pig": {"goal": 10},
    "bridges": {"questions": 12, "rivers": 1, "card_seconds": 0, "boat_speed": 5},
    "lights": {"pattern": "5555", "delay_ms": 1000, "rounds": 2},
    "cubes": {"seconds": 10, "size": "large"},
    "cemetery": {"last_level": 1},
}
KEYS = {"pig": "rrh", "bridges": [RIGHT, "\r"], "lights": " ", "cemetery": [RIGHT]}


@pytest.fixture(scope="module")
def old_kermis(tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("first"), Path(__file__).parents[1]
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=root)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    for arguments in (["--requirement", folder / "requirements.txt"], ["--no-deps", folder]):
        subprocess.run([folder / "venv/bin/pip", "install", "--quiet", *arguments], check=True)
    return folder / "venv/bin/kermis"


def clicks_on_cubes(host, seat):
    while True:
        match, step = host.last("match"), host.view["clickers"][seat][0]
        cube = shape_at(Cube(*match["setup"]["cubes"][step]), CubesSettings(**match["settings"]), 0)
        column, row = round(80 * cube.x / FIELD_WIDTH), 2 + round(19 * cube.y / FIELD_HEIGHT)
        yield f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("game", SETTINGS)
async def test_the_first_releases_terminal_scores_and_sees_the_result(old_kermis, fair, game):
    host = await fair.guest("Host", revision=2)
    await host.do("create_room", game=game, settings=SETTINGS[game], role="spectator")
    if game == "pig":
        await host.do("add_bot", level="easy")
    address = f"127.0.0.1:{fair.port}"
    with Terminal("join", address, host.room["code"], "--name", "Olga", command=old_kermis) as old:
        await old.shows("Olga")
        await host.until(lambda: "Olga" in host.names)
        await begin(host)
        seat = next(member["player"] for member in host.room["members"] if member["name"] == "Olga")
        keys = clicks_on_cubes(host, seat) if game == "cubes" else cycle(KEYS[game])
        while not host.all("result"):
            old.press(next(keys))
            await asyncio.sleep(0.4)
        await old.shows("Replay")
        own = next(standing for standing in host.last("result")["standings"] if standing["player"] == seat)
        assert own["score"] > 0, old.text
