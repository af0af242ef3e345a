"""Emulated LED boards that run the committed firmware images behind a pty.

Each chip is a child process, so a busy server in the test's own process cannot slow it down. It takes the lines
`receive HEX`, `button 0|1`, `overrun`, `reset` and `run MS`. It answers only `run`: with `lights MS_INTO_RUN MASK` for
each change, and then `done SLEEPS SENT_HEX`.
"""

import contextlib
import math
import os
import select
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.support.systems import open_raw_pty

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "server/kermis_server/board/images"
REACTION_MS = 10
HOLD_MS = 20
SLICE_MS = 4  # shorter than REACTION_MS, so that a light is seen before its press is due


class Board:
    """With `realtime`, emulated time follows the wall clock; without, it moves only in `run`.

    As on the real thing, the button counts only once it has been up for 30 ms, also after a reset.
    """

    kind: str

    def __init__(self, realtime=False):
        self.realtime = realtime
        self.now_ms = 0
        self.lights = frozenset()
        self.history = []
        self.sleeps = 0  # how often the core has gone to sleep
        self._frozen = False
        self._awaited_light = None
        self._button_plan = []
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._failure = None

    def _command(self):
        raise NotImplementedError

    def __enter__(self):
        # Holding the far end open keeps the pty alive and raw while its users come and go.
        self._wire, self._far_end = open_raw_pty()
        self._chip = subprocess.Popen(self._command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        os.set_blocking(self._wire, False)
        self.port = os.ttyname(self._far_end)
        self._run_chip(0)  # waits for the child, whose start-up must not count as emulated time
        self._clock = threading.Thread(target=self._follow_wall_clock, daemon=True)
        if self.realtime:
            self._clock.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        if self.realtime:
            self._clock.join()
        self._chip.kill()
        self._chip.communicate()
        os.close(self._wire)
        os.close(self._far_end)
        if self._failure:
            raise self._failure

    def set_button(self, down):
        self._tell(f"button {int(down)}")

    def press(self):
        """Pushes the button now, and lets go after HOLD_MS of emulated time."""
        with self._lock:
            self._plan_press(self.now_ms)

    def press_when(self, light):
        """Presses once, REACTION_MS after this light next comes on alone."""
        self._awaited_light = light

    def overrun(self):
        """Has the UART flag an overrun with the next byte that it receives."""
        self._tell("overrun")

    def reset(self):
        with self._lock:
            self._tell("reset")
            self._see(self.now_ms, frozenset())

    def freeze(self):
        """Stops the chip until `thaw`. Bytes sent to it meanwhile are lost."""
        with self._lock:
            self._frozen = True

    def thaw(self):
        self._frozen = False

    def run(self, ms):
        with self._lock:
            self._take_input()
            self._run_until(self.now_ms + ms)

    def _follow_wall_clock(self):
        began = time.monotonic()
        try:
            while not self._closing.is_set():
                select.select([self._wire], [], [], SLICE_MS / 1000)
                with self._lock:
                    # Catching up comes first, or new bytes would arrive in the chip's past.
                    self._run_until(int((time.monotonic() - began) * 1000))
                    self._take_input()
        except Exception as failure:
            self._failure = failure

    def _take_input(self):
        with contextlib.suppress(BlockingIOError):
            while data := os.read(self._wire, 1024):
                if not self._frozen:
                    self._tell(f"receive {data.hex()}")

    def _plan_press(self, at_ms):
        self._button_plan = sorted([*self._button_plan, (at_ms, True), (at_ms + HOLD_MS, False)])

    def _run_until(self, end_ms):
        while self.now_ms < end_ms:
            while self._button_plan and self._button_plan[0][0] <= self.now_ms:
                self.set_button(self._button_plan.pop(0)[1])
            stop_ms = min(end_ms, self._button_plan[0][0] if self._button_plan else math.inf)
            if self._awaited_light is not None:
                stop_ms = min(stop_ms, self.now_ms + SLICE_MS)
            if not self._frozen:
                self._run_chip(stop_ms - self.now_ms)
            self.now_ms = stop_ms

    def _run_chip(self, ms):
        self._tell(f"run {ms}")
        self._chip.stdin.flush()
        for line in self._chip.stdout:
            match line.split():
                case ["lights", after_ms, mask]:
                    self._see(self.now_ms + float(after_ms), frozenset(n for n in range(8) if int(mask) >> n & 1))
                case ["done", sleeps, *sent]:
                    self.sleeps += int(sleeps)
                    with contextlib.suppress(BlockingIOError):  # a UART does not wait for a reader either
                        os.write(self._wire, bytes.fromhex("".join(sent)))
                    return
        raise RuntimeError(f"The emulated {self.kind} stopped. Its reason is on stderr.")

    def _see(self, at_ms, lights):
        if lights == self.lights:
            return
        self.lights = lights
        self.history.append((at_ms, lights))
        if lights == {self._awaited_light}:
            self._awaited_light = None
            self._plan_press(round(at_ms) + REACTION_MS)

    def _tell(self, line):
        with self._lock:
            self._chip.stdin.write(line + "\n")


class F3Board(Board):
    kind = "stm32f3"

    def _command(self):
        return [sys.executable, Path(__file__).with_name("f3_chip.py"), IMAGES / "stm32f3.hex"]


class UnoBoard(Board):
    kind = "uno"

    def _command(self):
        simulator = ROOT / "firmware/build/uno-simulator"
        if not simulator.exists():
            raise FileNotFoundError(f"{simulator} is missing. Build it with `make -C firmware simulator`.")
        return [simulator, IMAGES / "uno.hex"]
