"""Phones that all fetch the page, its files and a listening pack at once. It prints what each was sent, in bytes."""

import asyncio
import gzip
import os
import re
import sys

import uvloop

from kermis_client.connection import Connection
from kermis_protocol import requests

SOUNDS_AT_ONCE = 2


async def get(port, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    assert response.startswith(b"HTTP/1.1 200"), response[:200]
    return response


async def get_all(port, paths):
    return sum([len(await get(port, path)) for path in paths])


async def visit(port, sounds):
    page = await get(port, "/")
    files = re.findall(r'"(/static/[^"]+)"', gzip.decompress(page.partition(b"\r\n\r\n")[2]).decode())
    sizes = await asyncio.gather(*(get_all(port, [path]) for path in (*files, "/catalogue")))
    sizes += await asyncio.gather(*(get_all(port, sounds[lane::SOUNDS_AT_ONCE]) for lane in range(SOUNDS_AT_ONCE)))
    return len(page) + sum(sizes)


async def listening_sounds(port):
    async with Connection(f"127.0.0.1:{port}", "Teacher") as teacher:
        await teacher.request(requests.CreateRoom(game="bridges", settings={"pack": "english-listening"}))
        await teacher.request(requests.Start())
        async for state in teacher.changes():
            if state.match:
                return [f"/sounds/{sound}" for sound in state.match.setup["sounds"]]
    raise AssertionError("the race never began")


async def main(port, count, sounds):
    print(sum(await asyncio.gather(*(visit(port, sounds) for _ in range(count)))) / count, flush=True)


if __name__ == "__main__":
    port, count = int(sys.argv[1]), int(sys.argv[3])
    sounds = uvloop.run(listening_sounds(port))
    os.nice(19)  # it stands for forty other machines, so it must not take the server's core
    input("ready\n")
    uvloop.run(main(port, count, sounds))
