import asyncio
import gc
import os
import sys

from kermis_server.config import Config
from kermis_server.server import serve
from tests.support.sealed import SEALED
from tests.support.systems import needs_posix
from tests.support.waiting import until
from tests.support.wire import Wire


async def come_and_go(port, number):
    """A third of the rooms finish a match, a third are left in the middle of one, and a third are deserted."""
    wire = await (await Wire.open(port)).hello("Ann")
    await wire.do("list_rooms", live=True)
    await wire.do("create_room", game="sealed")
    await wire.do("start")
    await wire.sees("view")
    if number % 3 == 0:
        await wire.move("bid", amount=1)
    if number % 3 != 2:
        await wire.do("leave")
    await wire.cut()


async def usage_after(server, rooms):
    for first in range(0, rooms, 50):
        await asyncio.gather(*(come_and_go(server.port, number) for number in range(first, first + 50)))
    await until(lambda: not server.registry.rooms and not server.connections.links)
    await until(lambda: not server.connections._costs._accounts)  # each closes a moment after its last request
    gc.collect()
    return len(asyncio.all_tasks()), len(os.listdir("/dev/fd")), sys.getallocatedblocks()  # noqa: PTH208


@needs_posix("/dev/fd")
async def test_after_2000_rooms_memory_tasks_and_files_are_back_where_they_were(tmp_path):
    config = Config(host="127.0.0.1", port=0, data=tmp_path, countdown_seconds=0, absence_seconds=0, abandon_seconds=0)
    async with serve(config, {"sealed": SEALED}) as server:
        tasks, files, blocks = await usage_after(server, 200)  # fills the caches that are filled once
        tasks_after, files_after, blocks_after = await usage_after(server, 2000)
    assert (tasks_after, files_after) == (tasks, files)
    assert blocks_after - blocks < 2000, "at least one object for each room was kept"
