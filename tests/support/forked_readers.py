"""Pack readers that are forked from a process with the imports done, which are nine tenths of reading a small pack.

Each is still a process of its own, under the real caps. tests/content and tests/end_to_end start them the real way.
"""

import multiprocessing
import os
import subprocess
import sys
from types import SimpleNamespace

from kermis_content import prepared


class _Reader:
    """As much of `subprocess.Popen` as `prepared` uses."""

    def __init__(self, command, **_):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "kermis_content.readers", "av"])
        self._outputs, ends = zip(context.Pipe(duplex=False), context.Pipe(duplex=False), strict=True)
        arguments = [str(argument) for argument in command[command.index(prepared.__name__) + 1 :]]
        # Not `start`, after which any thread that starts a process may take this one's exit code away.
        self._process = context.Process._Popen(context.Process(target=_read, args=(arguments, *ends)))
        self.kill = self._process.kill
        for end in ends:
            end.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.returncode = self._process.wait()
        for each in (self._process, *self._outputs):
            each.close()

    def communicate(self, timeout):
        if self._process.wait(timeout) is None:
            raise subprocess.TimeoutExpired("reader", timeout)
        return [os.read(output.fileno(), 2**16) for output in self._outputs]


def _read(arguments, stdout, stderr):
    os.dup2(stdout.fileno(), 1)
    os.dup2(stderr.fileno(), 2)
    os.nice = lambda _: 0  # or it would wait for all the tests that run beside its own
    prepared._be_the_reader(*arguments)


def fork_readers(monkeypatch):
    if sys.platform == "linux":  # Windows cannot fork, and macOS's libraries may crash after it
        monkeypatch.setattr(prepared, "subprocess", SimpleNamespace(**vars(subprocess) | {"Popen": _Reader}))
