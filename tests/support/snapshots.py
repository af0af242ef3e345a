"""Screens as text files. `make test ARGS=--update-snapshots` writes them again: read the diff before committing it."""

import asyncio
import difflib
import zlib
from pathlib import Path

from tests.support.camera import strips_of
from tests.support.waiting import until

FOLDER = Path(__file__).parents[1] / "client" / "snapshots"
_SETTLE_SECONDS = 1


def picture(player):
    """Each row's text, and after it a checksum of its colours."""
    rows = []
    for strip in strips_of(player.app):
        colours = " ".join(each for text, style, _ in strip for each in [_colours(style)] * len(text))
        rows.append(f"{strip.text}│{zlib.crc32(colours.encode()):08x}\n")
    return "".join(rows)


def _colours(style):
    return f"{style.color and style.color.name}/{style.bgcolor and style.bgcolor.name}" if style else ""


async def check_snapshot(player, name, *, is_updating):
    """Waits until the screen is the stored one, so the test must hold its clocks still."""
    file = FOLDER / f"{name}-{player.app.size.width}x{player.app.size.height}.txt"
    if is_updating:
        await asyncio.sleep(_SETTLE_SECONDS)
        file.write_text(picture(player), encoding="utf-8")
    stored = file.read_text(encoding="utf-8")

    def difference():
        return "".join(difflib.unified_diff(stored.splitlines(True), picture(player).splitlines(True), file.name))

    await until(lambda: picture(player) == stored, difference)
