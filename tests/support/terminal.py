"""The client in a real pty, with a terminal emulator to read its screen."""

import asyncio
import os
import subprocess

import pyte

from tests.support.camera import cells_of_emulator, links_in
from tests.support.processes import BIN
from tests.support.systems import open_pty
from tests.support.waiting import until

ENTER, ESCAPE, DOWN, QUIT = "\r", "\x1b", "\x1b[B", "\x11"


class Terminal:
    def __init__(self, *arguments, size=(80, 24), cwd=None, command="kermis"):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = open_pty()
        import termios  # late, since Windows lacks it

        termios.tcsetwinsize(slave, (size[1], size[0]))
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [BIN / command, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            cwd=cwd,
            start_new_session=True,
        )
        os.close(slave)
        self._is_drained = False
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        asyncio.get_running_loop().remove_reader(self._master)
        os.close(self._master)

    @property
    def text(self):
        columns = range(self.screen.columns)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in range(self.screen.lines))

    @property
    def last_words(self):
        """What was printed after the client's own screen was put away."""
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def press(self, keys):
        os.write(self._master, keys.encode())

    async def shows(self, text):
        await until(lambda: text in self.text, lambda: self.text)

    async def scans_as(self, link):
        await until(lambda: links_in(cells_of_emulator(self.screen)) == [link], lambda: self.text)

    async def exit_code(self):
        await until(lambda: self._is_drained and self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    def _read(self):
        try:
            data = os.read(self._master, 65536)
        except OSError:
            data = b""
        if not data:
            self._is_drained = True
            asyncio.get_running_loop().remove_reader(self._master)
        self.output += data
        self._stream.feed(data)
