"""The real commands and real mDNS, between two network namespaces."""

import re
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.lan import two_machines
from tests.support.processes import BIN
from tests.support.terminal import Terminal
from tests.support.waiting import until


@pytest.fixture
def lan():
    with two_machines() as machines:
        yield machines


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def start(machine, port, *flags):
            command = [BIN / "kermis-server", "--port", str(port), "--data", tmp_path / f"data{port}", *flags]
            log = tmp_path / f"{port}.log"
            with machine.inside(), log.open("w") as output:
                process = subprocess.Popen(command, stdout=output, stderr=output)
            stack.callback(process.wait)
            stack.callback(process.kill)
            process.log = log.read_text
            return process

        yield start


def kermis(machine, *arguments):
    with machine.inside():
        return Terminal(*arguments)


async def test_a_friend_joins_with_one_key_at_the_address_that_answers(lan, tmp_path):
    host, friend = lan
    host.ip("link add eth1 up type veth peer name eth2")
    host.ip("address add 10.1.0.1/24 dev eth1")  # announced as the likeliest, and out of the friend's reach
    with (
        kermis(friend, "--name", "Bob") as bob,
        kermis(host, "host", "--name", "Ann", "--data", tmp_path / "data") as ann,
    ):
        await until(lambda: re.search(r"J  Join +Ann's room +Pig · 1 of \d+ .* \d+ ms", bob.text), lambda: bob.text)
        bob.press("j")
        await bob.shows(f"kermis join {host.address} ")
        await ann.shows("Bob")


async def test_two_servers_on_one_machine_both_appear_and_each_goes_when_it_stops_or_crashes(lan, serve):
    host, friend = lan
    first, second = serve(host, 7001), serve(host, 7002)
    with kermis(friend) as bob:
        await until(lambda: bob.text.count("no rooms yet") == 2, lambda: bob.text)
        first.terminate()
        await until(lambda: bob.text.count("no rooms yet") == 1, lambda: bob.text)
        second.kill()
        await until(lambda: "no rooms yet" not in bob.text, lambda: bob.text)
    await until(lambda: first.poll() is not None)
    assert first.returncode == 0


async def test_a_server_without_a_network_runs_and_says_that_it_is_not_announced(lan, serve):
    host, _ = lan
    host.ip("address flush dev eth0")
    server = serve(host, 7001)
    await until(lambda: "friends must type the address" in server.log(), server.log)
    assert server.poll() is None
