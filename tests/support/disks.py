"""Disks that a test can fill: a real small one, and a stand-in for the figure of free space."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from kermis_content import disk_space
from tests.support.processes import BIN, ServerProcess

MIB = 2**20


class SmallDisk:
    """A tmpfs in a namespace of its own, which needs no root and cannot outlive the test."""

    def __init__(self, mount, pid):
        self._mount = mount
        self._enter = ["nsenter", f"--target={pid}", "--user", "--mount", "--preserve-credentials"]
        self.root = Path(f"/proc/{pid}/root{mount}")
        self.data = self.root / "data"

    def server(self, *flags):
        flags = ("--countdown-seconds", 0, "--restart-seconds", 0, "--max-messages-per-second", 10**5, *flags)
        return ServerProcess(self._mount / "data", *flags, within=self._enter)

    def run_with_temp_here(self, command, *arguments):
        whole = [*self._enter, BIN / command, *arguments]
        return subprocess.run(whole, capture_output=True, encoding="utf-8", env=os.environ | {"TMPDIR": self._mount})

    @property
    def free(self):
        return shutil.disk_usage(self.root).free

    def fill(self, name="filler", leave=0):
        """As another program would."""
        with suppress(OSError), (self.root / name).open("ab", buffering=0) as file:
            while self.free > leave:
                file.write(bytes(min(MIB, self.free - leave)))

    def clear(self):
        (self.root / "filler").unlink()


@contextmanager
def small_disk(folder, mib):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs Linux's unshare and nsenter")
    folder.mkdir()
    script = f'mount -t tmpfs -o size={mib}m small "$0" && echo mounted && read -r _'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as keeper:
        if not keeper.stdout.readline():
            pytest.skip("this system lets no user mount a tmpfs")
        yield SmallDisk(folder, keeper.pid)


def leave_spare(monkeypatch, spare):
    """From now on, this process sees so many bytes beside the reserve."""
    monkeypatch.setattr(disk_space, "disk_usage", lambda path: (2**40, 0, disk_space.RESERVE_BYTES + spare))


def leave_free(monkeypatch, free):
    """From now on, this process sees so many bytes in all."""
    leave_spare(monkeypatch, free - disk_space.RESERVE_BYTES)


def files_in(folder):
    return sorted(name for _, _, names in os.walk(folder) for name in names)
