"""A TCP proxy on loopback that delays, jitters, freezes and cuts."""

import asyncio
import math
from contextlib import suppress
from random import Random


class Proxy:
    """`delay_ms` and `jitter_ms` are for each direction. Bytes stay in order, as they do on a real link.

    All connections share `bits_per_second`, in both directions together.
    """

    def __init__(self, target_port, *, delay_ms=0, jitter_ms=0, seed=0, bits_per_second=math.inf, handshake_ms=0):
        self.delay_ms, self.jitter_ms = delay_ms, jitter_ms
        self.carried_bytes = 0
        self.is_down = False
        self.is_frozen = False
        """Swallows everything and closes nothing, like Wi-Fi out of range."""
        self._target_port = target_port
        self._bits_per_second, self._handshake_ms, self._busy_until = bits_per_second, handshake_ms, 0.0
        self._random = Random(seed)
        self._writers = []
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _serve(self, near_reader, near_writer):
        self._tasks.add(asyncio.current_task())
        self._writers.append(near_writer)
        with suppress(OSError):
            if not self.is_down:
                await asyncio.sleep(self._handshake_ms / 1000)
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
                self._writers.append(far_writer)
                await asyncio.gather(self._carry(near_reader, far_writer), self._carry(far_reader, near_writer))
        near_writer.close()

    async def _carry(self, reader, writer):
        loop, queue = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while item := await queue.get():
                await asyncio.sleep(item[0] - loop.time())
                if not self.is_frozen and not writer.is_closing():
                    writer.write(item[1])

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                delay_ms = self.delay_ms + self._random.uniform(-self.jitter_ms, self.jitter_ms)
                self.carried_bytes += len(data)
                self._busy_until = max(self._busy_until, loop.time()) + 8 * len(data) / self._bits_per_second
                queue.put_nowait((self._busy_until + delay_ms / 1000, data))
        queue.put_nowait(None)
        await delivery
        writer.close()
