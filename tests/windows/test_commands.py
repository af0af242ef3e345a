"""Both commands as Windows starts them, with no stand-in."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

from kermis_client.child_server import ChildServer
from kermis_client.connection import Connection
from kermis_protocol import requests
from tests.support.processes import ServerProcess, run
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


def test_packs_are_written_shown_imported_and_checked(tmp_path):
    def pack(*arguments):
        result = run("kermis-server", "pack", *arguments, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout

    (tmp_path / "首都.gift").write_text("::一::中国的首都? {=北京 ~上海}\n", encoding="utf-8")
    pack("new", "mine.xml")
    assert "北京" in pack("show", "首都.gift")
    pack("import", "首都.gift")
    assert json.loads(pack("show", "首都.xml", "--json"))["questions"][0]["right"] == "北京"
    assert re.findall(r"(\S+) is fine", pack("check", "*.xml")) == ["mine.xml", "首都.xml"]


async def test_a_password_arrives_as_it_was_typed(tmp_path):
    with ServerProcess(tmp_path, "--password", "pa$$word%OS%") as server:
        async with Connection(f"127.0.0.1:{server.port}", "Ann", password="pa$$word%OS%") as ann:
            assert ann.status == "connected"


def test_a_running_server_is_examined_backed_up_and_stopped(tmp_path):
    with ServerProcess(data := tmp_path / "data") as server:
        assert run("kermis-server", "--port", server.port, "health").stdout == "ok\n"
        assert f"127.0.0.1:{server.port} answers in" in run("kermis", "doctor", f"127.0.0.1:{server.port}").stdout
        assert run("kermis-server", "backup", tmp_path / "copy.db", "--data", data).returncode == 0
        assert run("kermis-server", "stop", "--data", data).stdout == "The server has stopped.\n"


async def test_the_server_of_kermis_host_starts_and_ends_with_its_client(tmp_path):
    server = ChildServer(["--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path)])
    try:
        await asyncio.to_thread(server.wait_until_ready)
        async with Connection(server.address, "Ann") as ann:
            await ann.request(requests.CreateRoom(game="pig"))
    finally:
        server.stop()
    await until(lambda: "Stopped." in (tmp_path / "server.log").read_text(encoding="utf-8"))


def test_run_py_hands_its_flags_to_kermis_host():
    command = [sys.executable, ROOT / "run.py", "play", "--bots", "99"]
    refused = subprocess.run(command, input="", capture_output=True, encoding="utf-8")
    assert (refused.returncode, "room for 15 bots at most" in refused.stderr) == (1, True)
