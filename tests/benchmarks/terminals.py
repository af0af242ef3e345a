"""The client in a real pty of 160 by 48, against a real server.

The pty claims synchronised output, so the client marks the end of each frame and no emulator is needed. A key's paint
is the first frame with something that only that key can bring about.
"""

import asyncio
import fcntl
import math
import os
import pty
import re
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count, cycle, pairwise
from random import Random
from statistics import median

from kermis_protocol import REVISION
from kermis_protocol.games.bridges import Car
from kermis_protocol.games.cubes import Clicker
from kermis_protocol.games.stampede import LANDING_MS
from tests.benchmarks.contenders import Kermis, cpu_seconds
from tests.support.processes import BIN
from tests.support.waiting import PATIENCE_SECONDS, until

_COLUMNS, _ROWS = 160, 48
_LEFT, _RIGHT = "\x1b[D", "\x1b[C"
_ASKS_FOR_SYNC, _HAS_SYNC, _FRAME_END = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
_PIXELS = "▀".encode()
_PAPER, _CHOSEN_PAPER = "48;2;255;250;235m", "48;2;255;233;138m"
_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Instructions")
Empty().run()
"""
_BUSY_SHARE = 0.6
_STARTS = 15


class Pty:
    def __init__(self, *command):
        self._profile = tempfile.TemporaryDirectory()
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", _ROWS, _COLUMNS, 0, 0))
        unwanted = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE", "KERMIS_", "TEXTUAL")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)} | {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "PYTHONUTF8": "1",
            "KERMIS_PROFILE": self._profile.name,
            "KERMIS_DISCOVERY": "0",
            "KERMIS_AUDIO_BACKEND": "null",
        }
        self.frame_times, self.received_bytes = [], 0
        self._frame, self._awaited = b"", None
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        asyncio.get_running_loop().remove_reader(self._master)
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        self._profile.cleanup()

    def press(self, keys):
        os.write(self._master, keys.encode())

    async def paints(self, pattern, *, is_marked=True):
        """When the next frame with `pattern` had arrived. The first frames of a program may be unmarked."""
        self._awaited = re.compile(pattern.encode()), is_marked, (arrival := asyncio.Future())
        return await asyncio.wait_for(arrival, PATIENCE_SECONDS)

    async def key_to_paint_ms(self, keys, pattern):
        await asyncio.sleep(Random().uniform(0.1, 0.2))  # so that keys fall anywhere between two frames
        pressed_at = time.perf_counter()
        self.press(keys)
        return 1000 * (await self.paints(pattern) - pressed_at)

    async def load(self, seconds):
        """Only a frame with pixels in it counts, and so not one with just a clock.

        A picture that stands still is not sent, so the median gap between frames tells how smooth the motion is.
        """
        began, self.frame_times, received = time.perf_counter(), [], self.received_bytes
        cpu, slices = cpu_seconds(self.process.pid), []
        for _ in range(math.ceil(seconds)):
            before, since = cpu_seconds(self.process.pid), time.perf_counter()
            await asyncio.sleep(1)
            slices.append((cpu_seconds(self.process.pid) - before) / (time.perf_counter() - since))
        elapsed = time.perf_counter() - began
        gaps = [later - earlier for earlier, later in pairwise(self.frame_times)]
        return {
            "frames_a_second": len(self.frame_times) / elapsed,
            "frame_gap_ms": 1000 * median(gaps or [elapsed]),
            "core_percent": 100 * (cpu_seconds(self.process.pid) - cpu) / elapsed,
            "busiest_second_percent": 100 * max(slices),
            "kb_a_second": (self.received_bytes - received) / elapsed / 1000,
        }

    def _read(self):
        with suppress(OSError):  # the program has ended, which `paints` will report
            data = os.read(self._master, 65536)
            self.received_bytes += len(data)
            if _ASKS_FOR_SYNC in data:
                os.write(self._master, _HAS_SYNC)
            *frames, self._frame = (self._frame + data).split(_FRAME_END)
            self.frame_times += [time.perf_counter() for frame in frames if _PIXELS in frame]
            if self._awaited:
                pattern, is_marked, arrival = self._awaited
                if not arrival.done() and any(map(pattern.search, frames if is_marked else [*frames, self._frame])):
                    arrival.set_result(time.perf_counter())


@asynccontextmanager
async def room(server, game, settings, command="join"):
    """The client in the lobby of a host who plays over a bare socket."""
    host = await server.guest(revision=REVISION)
    await host.do("create_room", game=game, settings=settings)
    with Pty(BIN / "kermis", command, f"127.0.0.1:{server.port}", host.latest["room"]["code"]) as client:
        await client.paints(" options", is_marked=False)
        yield host, client


async def start(host, client, pattern):
    host.send("start")
    await client.paints(pattern)
    await until(lambda: host.last)


async def load_during(play, client, seconds):
    playing = asyncio.create_task(play())
    figures = await client.load(_BUSY_SHARE * seconds)
    assert not playing.done(), playing.exception()
    playing.cancel()
    return figures


async def typical(press, seconds):
    """`press` gives one key's time."""
    deadline, times = time.perf_counter() + (1 - _BUSY_SHARE) * seconds, []
    while len(times) < 3 or time.perf_counter() < deadline:
        times.append(await press())
    return {"key_to_paint_ms": median(times)}


async def pig(server, seconds):
    """The dice never rest. The key holds, and the server passes the turn."""
    async with room(server, "pig", {"goal": 10_000, "turn_seconds": 0}) as (host, client):

        async def roll():
            while True:
                server.move([host], "roll") if host.view["turn"] == host.player else client.press("r")
                await asyncio.sleep(0.52)

        async def hold():
            if host.view["turn"] == host.player:
                server.move([host], "hold")
                await client.paints("YOUR TURN")
            return await client.key_to_paint_ms("h", "has the dice")

        await start(host, client, "first to")
        figures = await load_during(roll, client, seconds)
        await asyncio.sleep(0.6)
        return figures | await typical(hold, seconds)


async def bridges(server, seconds):
    """The boat, the card, the drive and the fade, with no time to read. The key lights up the other bridge."""
    settings = {"seconds_per_question": 0, "card_seconds": 0}
    async with room(server, "bridges", settings) as (host, client):
        sides = cycle([(_LEFT, f"{_CHOSEN_PAPER}.*{_PAPER}"), (_RIGHT, f"{_PAPER}.*{_CHOSEN_PAPER}")])

        async def answer():
            while True:
                client.press(_LEFT + "\r")
                await asyncio.sleep(0.25)

        async def point():
            return await client.key_to_paint_ms(*next(sides))

        await start(host, client, "Question")
        figures = await load_during(answer, client, seconds)
        host.send("stop")
        await client.paints(" options")
        await start(host, client, "Question")
        await asyncio.sleep(Car(*host.view["car"]).opens_at / 1000)
        return figures | await typical(point, seconds / 2)


async def lights(server, seconds):
    """Thirty steps a second. The key brings its verdict, once in each match."""
    async with room(server, "lights", {"delay_ms": 33, "pattern": "02467531" * 4, "laps": 20}) as (host, client):

        async def press():
            if host.view["pressed"]:
                host.send("stop")
                await client.paints(" options")
                await start(host, client, "catch 5")
            lag_ms = await client.key_to_paint_ms(" ", r"ms (late|early)|dead on")
            await until(lambda: host.view["pressed"])
            return lag_ms

        await start(host, client, "catch 5")
        return await client.load(_BUSY_SHARE * seconds) | await typical(press, seconds)


async def cubes(server, seconds):
    """A large cube with every animation, and shots. The key moves the crosshair, and its coordinates with it."""
    settings = {"seconds": 120, "size": "large", "all_animations": True, "movement": "right_left", "speed": 5}
    async with room(server, "cubes", settings) as (host, client):
        arrows, random = cycle([_LEFT, _RIGHT]), Random(1)

        async def shoot():
            while True:
                cell = f"{random.randrange(40, 120)};{random.randrange(12, 36)}"
                client.press(f"\x1b[<0;{cell}M\x1b[<0;{cell}m")
                await asyncio.sleep(0.25)

        async def nudge():
            return await client.key_to_paint_ms(next(arrows), r" x \d+ +y ")

        await start(host, client, "Score")
        figures = await load_during(shoot, client, seconds)
        assert any(Clicker(*clicker).misses for clicker in host.view["clickers"].values())
        return figures | await typical(nudge, seconds)


async def cemetery(server, seconds):
    """The camera follows a ball that is dragged to and fro over level 7.

    A turning slab cannot be told from the rest of the motion, so the key jumps to another level. That goes through
    the server as steering does, and changes the whole scene.
    """
    async with room(server, "cemetery", {"first_level": 7, "cheats": True}, "watch") as (host, client):

        async def drag():
            width = host.latest["match"]["setup"]["levels"][0]["width"]
            for step in count(1):
                x = round(width / 2 + (width / 2 - 80) * 2 / math.pi * math.asin(math.sin(step / 25)))
                host.send("move", move={"kind": "drag", "step": step, "x": x, "y": 0})
                await asyncio.sleep(0.04)
                assert host.view["racers"][host.player]["phase"] == "rolling"

        await start(host, client, "Lives")
        await until(lambda: host.view["racers"][host.player]["phase"] == "rolling")
        figures = await load_during(drag, client, seconds)
        client.press("w")
        await until(lambda: host.latest["room"].get("waiting"))
        await host.do("stop")
        await host.do("set_role", role="spectator")
        levels = cycle([("0", "Level 10"), ("7", "Level 7")])
        await start(host, client, "Level 7")
        return figures | await typical(lambda: client.key_to_paint_ms(*next(levels)), seconds / 2)


async def stampede(server, seconds):
    """A herd of 64 that chooses while the die is in the air, and of which some always bank. The key stays."""
    async with room(server, "stampede", {"rounds": 20}) as (host, client):
        herd, random = [host, *[await server.guest(revision=REVISION) for _ in range(62)]], Random(1)
        for member in herd[1:]:
            await member.do("join_room", code=host.latest["room"]["code"], role="player")

        async def choose(bankers=0.15):
            await until(lambda: host.view["phase"] == "choosing")
            view = host.view
            for member in herd:
                is_standing, banks = member.player in view["standing"], random.random() < bankers
                kind = ("bank" if banks else "stay") if is_standing else "call_safe"
                member.send("move", move={"kind": kind, "step": view["step"]})
                await asyncio.sleep(LANDING_MS / 1000 / len(herd))

        async def play():
            while True:
                await choose()
                client.press("s")
                await until(lambda: host.view["phase"] != "choosing")

        async def stay():
            await client.paints(r"Bank \d+ or stay")
            lag_ms = await client.key_to_paint_ms("s", "Staying")
            await choose(bankers=0)
            return lag_ms

        await start(host, client, "Round 1/20")
        figures = await load_during(play, client, seconds)
        host.send("stop")
        await client.paints(" options")
        host.send("start")
        return figures | await typical(stay, seconds)


async def menus(server, seconds):
    async def idle(client):
        await asyncio.sleep(0.5)
        return (await client.load(seconds / 3))["core_percent"]

    with Pty(BIN / "kermis") as client:
        await client.paints("Instructions", is_marked=False)
        main_menu = await idle(client)
    async with room(server, "pig", {"goal": 10_000}) as (_, client):
        making_its_tune = (await client.load(4))["core_percent"]
        return {
            "main_menu_percent": main_menu,
            "new_lobby_percent": making_its_tune,
            "lobby_percent": await idle(client),
        }


async def first_paint():
    async def wait_ms(*command):
        with Pty(*command) as client:
            return 1000 * (await client.paints("Instructions", is_marked=False) - client.began)

    pairs = [(await wait_ms(BIN / "kermis"), await wait_ms(sys.executable, "-c", _EMPTY_APP)) for _ in range(_STARTS)]
    ours, empty = (median(times) for times in zip(*pairs, strict=True))
    return {"kermis_ms": ours, "empty_app_ms": empty, "ratio": ours / empty}


def trials(seconds):
    async def served(trial):
        with Kermis() as server:
            return await trial(server, seconds)

    served_trials = (pig, bridges, lights, cubes, cemetery, stampede, menus)
    return {trial.__name__: partial(served, trial) for trial in served_trials} | {"first paint": first_paint}
