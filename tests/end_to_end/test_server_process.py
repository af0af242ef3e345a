"""`kermis-server` as a process."""

import re
import signal
import sys
from pathlib import Path

import pytest

from kermis_protocol.games import SPECS
from tests.crashes.rounds import Round, crash_rounds
from tests.support.processes import ServerProcess, run
from tests.support.systems import needs_posix
from tests.support.wire import Wire, http_get


@needs_posix("signals to send")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM], ids=repr)
async def test_it_logs_a_line_an_event_and_stops_cleanly(tmp_path, ending):
    with ServerProcess(tmp_path / "data", "--no-discovery") as server:
        assert await http_get(server.port, "/healthz") == (200, b"ok\n")
        assert run("kermis-server", "--port", server.port, "health").stdout == "ok\n"
        ann = await (await Wire.open(server.port)).hello("Ann\n\x1b")
        await ann.do("create_room", game="pig")
        server.process.send_signal(ending)
        assert await ann.closed() == 1001
        assert server.wait() == 0
    assert [line[21:] for line in server.log.splitlines()[1:]] == [
        f"Friends join with: kermis join 127.0.0.1:{server.port}",
        f"In a browser, on the same Wi-Fi: http://127.0.0.1:{server.port}/",
        "Phones cannot reach 127.0.0.1. Join a network, and leave out --host.",
        "Ann connected from 127.0.0.1",
        f"Room {ann.room['code']}: opened for Pig",
        f"Room {ann.room['code']}: Ann came to play",
        "Stopped. Rooms and matches will be back at the next start.",
    ]


async def test_a_flag_wins_over_a_variable_and_that_over_the_file(tmp_path, monkeypatch):
    (file := tmp_path / "server.toml").write_text("max-name-length = 3\nmax_chat_length = 3\nmax_rooms = 1\n")
    monkeypatch.setenv("KERMIS_MAX_NAME_LENGTH", "4")
    monkeypatch.setenv("KERMIS_MAX_CHAT_LENGTH", "4")
    with ServerProcess(tmp_path / "data", "--config", file, "--max-chat-length", 5) as server:
        ann, bob = [await (await Wire.open(server.port)).hello(name) for name in ("Anna", "Bob")]
        await ann.do("create_room", game="pig")
        assert "be 5 characters" in (await ann.ask("chat", text="123456"))["message"]
        assert await bob.refusal("create_room", game="pig") == "server_full"


def test_whatever_keeps_it_from_starting_gets_one_sentence(tmp_path):
    (tmp_path / "bad.toml").write_text("prot = 1")
    with ServerProcess(tmp_path / "taken") as first:
        for flags, sentence in [
            (["--port", first.port], "is in use"),
            (["--data", tmp_path / "taken"], "Another Kermis server"),
            (["--data", tmp_path / "bad.toml"], "Cannot use"),
            (["--port", "70000"], "'port' should be less than"),
            (["--config", tmp_path / "bad.toml"], "no option called 'prot'"),
            (["--packs", tmp_path / "none"], "does not exist"),
            (["--tls-cert", tmp_path / "bad.toml"], "PEM"),
        ]:
            result = run("kermis-server", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data", *flags)
            assert (result.returncode, result.stderr.count("\n"), sentence in result.stderr) == (1, 1, True)


@needs_posix("limit on the size of files")
async def test_when_the_disk_fills_up_it_stops_with_a_message_and_loses_nothing_that_was_seen(tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    with ServerProcess(tmp_path, "--countdown-seconds", 0, preexec_fn=small_disk) as server:
        ann, bob = [await (await Wire.open(server.port)).hello(name) for name in ("Ann", "Bob")]
        await ann.do("create_room", game="pig", settings={"turn_seconds": 0})
        await bob.do("join_room", code=ann.room["code"])
        await ann.do("start")
        mover = ann if (await ann.sees("view"))["view"]["turn"] == ann.player else bob
        step = 0
        while (await mover.ask("move", move={"kind": "hold", "step": step}))["type"] == "done":
            mover, step = bob if mover is ann else ann, step + 1
        assert "cannot save" in mover.last("error")["message"]
        await ann.closed()
        assert server.wait() == 1
    assert "is full" in server.log
    assert "Traceback" not in server.log
    with ServerProcess(tmp_path) as server:
        back = await (await Wire.open(server.port)).hello("Ann", token=ann.token)
        assert back.view["step"] == ann.view["step"] == step > 10


@needs_posix("way to keep a port for the next server")
async def test_no_game_loses_anything_to_a_kill_or_a_stop(tmp_path):
    rounds = [Round(play_seconds=0.3, stop_seconds=3), Round(play_seconds=2.2), Round(play_seconds=0.3)]
    report = await crash_rounds(tmp_path, rounds, rooms=len(SPECS) + 1, seed=1)
    assert report.faults == []
    assert {name for name, counts in report.counts.items() if counts["points"]} == {*SPECS, "playlist"}


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
def test_its_table_of_files_need_not_grow_when_a_crowd_arrives(tmp_path):
    with ServerProcess(tmp_path / "data", "--max-connections", 600) as server:
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    assert int(re.search(r"FDSize:\s+(\d+)", status)[1]) > 600
