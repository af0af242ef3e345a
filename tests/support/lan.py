"""Two machines on one cable, as network namespaces. They are the only place where a test may send multicast."""

import ctypes
import os
import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import pytest

_CLONE_NEWNET = 0x40000000


class Machine:
    def __init__(self, address):
        self.name = f"kermis-test-{secrets.token_hex(4)}"
        self.address = address

    def ip(self, command):
        _ip(f"-n {self.name} {command}")

    @contextmanager
    def inside(self):
        """Processes that are started in here run on this machine, with discovery on. Do not await in it."""
        with Path("/proc/thread-self/ns/net").open() as home, Path("/run/netns", self.name).open() as away:
            _enter(away)
            try:
                with mock.patch.dict(os.environ, KERMIS_DISCOVERY="1"):
                    yield
            finally:
                _enter(home)


@contextmanager
def two_machines():
    if not shutil.which("ip"):
        pytest.skip("network namespaces need Linux and iproute2")
    host, friend = Machine("10.73.0.1"), Machine("10.73.0.2")
    with ExitStack() as stack:
        try:
            for machine in (host, friend):
                _ip(f"netns add {machine.name}")
                stack.callback(_ip, f"netns delete {machine.name}")
            host.ip(f"link add eth0 type veth peer name eth0 netns {friend.name}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"this user may not make network namespaces: {error.stderr.strip()}")
        for machine in (host, friend):
            machine.ip(f"address add {machine.address}/24 dev eth0")
            machine.ip("link set eth0 up")
            machine.ip("link set lo up")
        yield host, friend


def _ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True, text=True)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "cannot enter a network namespace")
