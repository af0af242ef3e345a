"""A cable between the server and an emulated board, which can be unplugged and can spoil what it carries."""

import asyncio
import os
import tty
from contextlib import suppress


class Cable:
    def __init__(self, board, path):
        self.path = path
        self.to_board = self.to_server = lambda data: data
        self._loop = asyncio.get_running_loop()
        self._board = os.open(board.port, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        self._ends = None
        self._loop.add_reader(self._board, self._from_board)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.unplug()
        self._loop.remove_reader(self._board)
        os.close(self._board)

    def plug(self):
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        os.set_blocking(self._ends[0], False)
        self.path.symlink_to(os.ttyname(self._ends[1]))
        self._loop.add_reader(self._ends[0], lambda: self.type_on_board(self.to_board(os.read(self._ends[0], 4096))))

    def unplug(self):
        if self._ends:
            self.path.unlink()
            self._loop.remove_reader(self._ends[0])
            for end in self._ends:
                os.close(end)
            self._ends = None

    def type_on_board(self, data):
        os.write(self._board, data)

    def tell_server(self, data):
        with suppress(BlockingIOError):
            if self._ends:
                os.write(self._ends[0], data)

    def _from_board(self):
        self.tell_server(self.to_server(os.read(self._board, 4096)))
