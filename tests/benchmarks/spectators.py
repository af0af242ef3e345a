"""Spectators who all join at once. It prints what each was sent apart from views, in bytes."""

import asyncio
import os
import sys

import uvloop

from tests.benchmarks.contenders import KermisMember
from tests.benchmarks.sockets import Socket


async def watch(port, code, number):
    member = KermisMember()
    member.socket = await Socket.open(port, on_message=member.hear)
    await member.do("hello", protocol=1, name=f"Fan {number}")
    await member.do("join_room", code=code, role="spectator")
    return member


async def main(port, code, count):
    members = await asyncio.gather(*(watch(port, code, number) for number in range(count)))
    await asyncio.sleep(0.3)
    print(sum(member.other_bytes for member in members) / count, flush=True)


if __name__ == "__main__":
    os.nice(19)  # it stands for a thousand other machines, so it must not take the server's core
    input("ready\n")
    uvloop.run(main(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
