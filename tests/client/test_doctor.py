import asyncio
import re
import socket
import time
from types import SimpleNamespace

import pytest

from kermis_client.doctor import network, terminal
from kermis_client.doctor.examination import examine
from kermis_client.profile import Preferences
from kermis_protocol.address import Address
from tests.support.processes import run
from tests.support.systems import IS_WINDOWS
from tests.support.terminal import Terminal

KITTY = "\x1b[?0u\x1b[?1006;2$y\x1bP1$r0;48:2:1:2:3m\x1b\\\x1b[?62;c"
PLAIN = "\x1b[?1006;0$y\x1b[?1;2c"


@pytest.mark.parametrize(
    ("finding", "verdict", "advice"),
    [
        (terminal.check_colours("truecolor", ""), "ok", ""),
        (terminal.check_colours("256", KITTY), "limited", "has 16 million: set COLORTERM"),
        (terminal.check_colours("standard", PLAIN), "failed", "xterm-256color"),
        (terminal.check_colours("truecolor", "", is_turned_off=True), "failed", "Unset"),
        (terminal.check_size(80, 24), "ok", ""),
        (terminal.check_size(200, 23), "failed", "enlarge"),
        (terminal.check_mouse(KITTY), "ok", ""),
        (terminal.check_mouse(PLAIN), "limited", "mouse reporting"),
        (terminal.check_mouse(""), "unknown", "click"),
        (terminal.check_key_release(KITTY), "ok", ""),
        (terminal.check_key_release(PLAIN), "limited", "mouse button" if IS_WINDOWS else "kitty"),
        (network.check_discovery([], ""), "limited", "5353"),
        (network.judge_link(Address("attic"), [200, 300]), "limited", "cable"),
    ],
)
def test_whatever_is_not_ok_comes_with_advice(finding, verdict, advice):
    assert finding.verdict == verdict
    assert advice in finding.advice


async def test_without_a_terminal_the_link_is_still_checked_and_needs_no_password(open_fair):
    fair = await open_fair(password="secret")
    result = await asyncio.to_thread(run, "kermis", "doctor", f"127.0.0.1:{fair.port}")
    assert result.returncode == 0
    for words in ("There is none", "An audio device opens", "turned off", f"127.0.0.1:{fair.port} answers in"):
        assert words in result.stdout


async def test_the_ping_is_finer_than_the_event_loops_clock(fair, monkeypatch):
    findings, tick = examine(Address("127.0.0.1", fair.port), None, Preferences(), has_terminal=False), time.monotonic()
    with monkeypatch.context() as patch:
        patch.setattr("asyncio.base_events.time", SimpleNamespace(**vars(time) | {"monotonic": lambda: tick}))
        *_, link = await asyncio.to_thread(list, findings)
    assert float(re.search(r"([\d.]+) at worst", link.fact)[1]) > 0


async def test_a_silent_small_terminal_and_a_closed_port_are_failures():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with Terminal("doctor", f"127.0.0.1:{deaf.getsockname()[1]}", size=(80, 20)) as doctor:
            assert await doctor.exit_code() == 1
            for words in (b"80 by 20", b"The terminal does not say", b"No server is running"):
                assert words in doctor.output
