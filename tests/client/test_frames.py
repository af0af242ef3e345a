import asyncio
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pyte
import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.drivers._writer_thread import WriterThread
from textual.strip import Strip

from kermis_client.pacer import SMOOTH_FRAME_SECONDS, USUAL_FRAME_SECONDS, Pacer, is_terminal_behind
from kermis_client.widgets.pixel_strip import PixelStrip
from tests.support.waiting import until


def seen(codes):
    """What each cell shows. A space has no ink, unless it is past the strip."""
    screen = pyte.Screen(61, 1)
    pyte.Stream(screen).feed(codes + "x")
    return [(cell.data, cell.data != " " and cell.fg, cell.bg) for cell in map(screen.buffer[0].get, range(61))]


def pace_after(pacer, frame_cost_seconds):
    now, cpu_seconds = pacer._weighed_at, pacer._cpu_seconds
    pacer.weigh(now + 1, cpu_seconds + frame_cost_seconds / pacer.frame_seconds)
    return 1 / pacer.frame_seconds


@pytest.mark.parametrize("colour_system", ["truecolor", "256", "standard"])
def test_a_row_of_pixels_looks_as_textual_would_have_drawn_it(colour_system):
    random, console = Random(1), Console(color_system=colour_system)
    colours = [b"\n\n\n\xff", *(random.randbytes(3) + b"\xff" for _ in range(2))]
    strip = PixelStrip(b"".join(random.choices(colours, k=120)))
    # New styles, since one keeps the codes of the first colour system that it was drawn in.
    usual = Strip(Segment(text, Style.from_color(style.color, style.bgcolor)) for text, style, _ in strip)
    assert seen(strip.render(console)) == seen(usual.render(console))


def test_a_row_of_pixels_can_be_cut_where_something_lies_over_it():
    red, blue = b"\xff\0\0\xff", b"\0\0\xff\xff"
    assert [part.text for part in PixelStrip(red * 6 + blue * 2).divide([1, 4])] == [" ", " ▀▀"]


def test_a_smooth_game_slows_down_to_stay_within_a_third_of_a_core_and_speeds_up_again():
    pacer = Pacer(SMOOTH_FRAME_SECONDS)
    assert pace_after(pacer, 0.003) >= 60
    assert 40 < pace_after(pacer, 0.007) < 1 / 3 / 0.007
    assert pace_after(pacer, 0.050) >= 30
    assert pace_after(pacer, 0.003) >= 60


def test_another_game_keeps_its_pace_however_cheap_its_frames():
    assert pace_after(Pacer(USUAL_FRAME_SECONDS), 0.0001) == 1 / USUAL_FRAME_SECONDS


async def test_no_frame_is_drawn_until_the_terminal_has_taken_the_last():
    writer, frames = WriterThread(sys.stdout), []
    app = SimpleNamespace(_driver=SimpleNamespace(_writer_thread=writer))
    writer.write("a frame")
    pacer = Pacer(SMOOTH_FRAME_SECONDS)
    rounds = []
    pacer.weigh = lambda *clocks: rounds.append(clocks)
    drawing = asyncio.create_task(pacer.run(SimpleNamespace(app=app, is_running=True), lambda: frames.append(1)))
    await until(lambda: len(rounds) > 3)
    assert is_terminal_behind(app) and not frames
    writer._queue.get()
    await until(lambda: frames)
    drawing.cancel()


def test_the_menu_loads_no_game_and_no_room():
    script = "import sys, kermis_client.cli, kermis_client.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not [name for name in loaded if name.startswith(("kermis_client.games", "kermis_client.screens.room"))]
