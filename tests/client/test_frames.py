import asyncio
import subprocess
import sys
from copy import copy
from random import Random
from types import SimpleNamespace

import pyte
import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import Compositor
from textual.drivers._writer_thread import WriterThread
from textual.geometry import Region
from textual.strip import Strip

from kermis_client.pacer import SMOOTH_FRAME_SECONDS, USUAL_FRAME_SECONDS, Pacer, is_terminal_behind
from kermis_client.widgets.pixel_strip import PixelStrip
from tests.support.pilot import client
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


async def test_a_terminal_that_is_behind_gets_only_the_few_frames_that_keep_a_key_held(monkeypatch):
    writer, frames, rounds = WriterThread(sys.stdout), [], []
    clock = SimpleNamespace(perf_counter=lambda: 0.04 * len(rounds), process_time=lambda: 0)
    monkeypatch.setattr("kermis_client.pacer.time", clock)
    app = SimpleNamespace(_driver=SimpleNamespace(_writer_thread=writer))
    writer.write("a frame")
    pacer = Pacer(SMOOTH_FRAME_SECONDS)
    pacer.weigh = lambda *clocks: rounds.append(clocks)
    widget = SimpleNamespace(app=app, is_running=True)
    drawing = asyncio.create_task(pacer.run(widget, lambda: frames.append(len(rounds))))
    await until(lambda: len(frames) >= 2)
    assert is_terminal_behind(app) and frames[:2] == [5, 9]
    writer._queue.get()
    await until(lambda: frames[-1] - frames[-2] == 1)
    drawing.cancel()


async def test_a_part_of_the_screen_is_drawn_as_textual_would_have_drawn_it():
    async with client() as me:
        await me.shows("Hall of fame")
        sparing = me.app.screen._compositor
        usual = copy(sparing)
        usual.__class__ = Compositor

        def drawn(compositor, region):
            compositor._dirty_regions = {region}
            codes = compositor.render_partial_update().render_segments(me.app.console)
            pyte.Stream(screen := pyte.Screen(80, 24)).feed(codes)
            return screen.buffer

        with me.app._context():
            regions = [shown.intersection(clip) for shown, clip in usual.visible_widgets.values()]
            for region in [Region(3, 2, 20, 3), *regions]:
                assert not region or drawn(sparing, region) == drawn(usual, region)


def test_the_menu_loads_no_game_no_room_and_no_websocket_client():
    script = "import sys, kermis_client.cli, kermis_client.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not [name for name in loaded if name.startswith(("kermis_client.games", "kermis_client.screens.room"))]
    assert "websockets.asyncio.client" not in loaded
