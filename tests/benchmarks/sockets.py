"""The least WebSocket client that will do, so that one core can drive thousands of them."""

import asyncio
import struct

_REQUEST = (
    "GET {} HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_BINARY, _PING, _PONG = 2, 9, 10


class Socket(asyncio.Protocol):
    def __init__(self):
        self.received_bytes = 0
        self.on_message = lambda message: None
        self.opened = asyncio.Event()
        self._buffer = b""

    @classmethod
    async def open(cls, port, path="/", on_message=None):
        transport, self = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        self.transport, self.on_message = transport, on_message or self.on_message
        transport.write(_REQUEST.format(path).encode())
        await self.opened.wait()
        return self

    def send(self, payload, opcode=_BINARY):
        """With a mask of zeros, which changes nothing."""
        length = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 0x80 | 126, len(payload))
        self.transport.write(bytes([0x80 | opcode]) + length + bytes(4) + payload)

    def data_received(self, data):
        self.received_bytes += len(data)
        data, start = self._buffer + data, 0
        if not self.opened.is_set() and (start := data.find(b"\r\n\r\n") + 4) > 3:
            self.opened.set()
        while self.opened.is_set() and start + 2 <= len(data):
            length, head = data[start + 1], {126: 4, 127: 10}.get(data[start + 1], 2)
            if head > 2:
                length = int.from_bytes(data[start + 2 : start + head])
            if (end := start + head + length) > len(data):
                break
            if data[start] & 15 == _PING:
                self.send(data[start + head : end], _PONG)
            elif data[start] & 15 == _BINARY:
                self.on_message(data[start + head : end])
            start = end
        self._buffer = data[start:] if self.opened.is_set() else data
