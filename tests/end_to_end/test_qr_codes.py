"""The real commands in a real terminal, read by a real decoder."""

import re

import pytest

from tests.support.terminal import Terminal

pytestmark = pytest.mark.usefixtures("no_music")


async def test_a_hosts_code_scans_and_its_link_also_lets_a_terminal_in(tmp_path):
    with Terminal("host", "--name", "Ann", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data") as host:
        await host.shows("Q  QR code")
        link = re.search(r"http://127.0.0.1:\d+/#\w+", host.text)[0]
        host.press("q")
        await host.scans_as(link)
        with Terminal("join", link, "--name", "Bob"):
            await host.shows("Ann, Bob")


@pytest.mark.parametrize(("encoding", "size"), [("utf-8", (80, 28)), ("ascii", (80, 48))])
async def test_a_server_prints_its_code_in_what_the_terminal_can_show(tmp_path, monkeypatch, encoding, size):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    flags = ("--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data")
    with Terminal(*flags, command="kermis-server", size=size) as server:
        await server.shows("Phones cannot reach")
        await server.scans_as(re.search(r"http://127.0.0.1:\d+/", server.output.decode(encoding))[0])
