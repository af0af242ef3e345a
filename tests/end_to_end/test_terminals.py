"""The real commands in real ptys."""

import os
import re
import signal
import socket
import time

import pytest

from kermis_server.store.folder import DataFolder
from tests.support.processes import run
from tests.support.terminal import DOWN, ENTER, QUIT, Terminal
from tests.support.waiting import until
from tests.support.wire import Wire, http_get

pytestmark = pytest.mark.usefixtures("no_music")


@pytest.fixture
def data(tmp_path):
    folder = DataFolder(tmp_path / "data")
    yield folder
    if pid := folder.server_pid():
        os.kill(pid, signal.SIGKILL)


def hosting(data, *flags):
    return Terminal("host", "--name", "Ann", "--host", "127.0.0.1", "--port", 0, "--data", data.path, *flags)


async def invitation(host):
    await host.shows("Pig options")
    port, code = re.search(r"kermis join 127.0.0.1:(\d+) (\w+)", host.text).groups()
    return int(port), code


async def test_two_clients_finish_a_match_while_a_third_watches(data, tmp_path):
    with hosting(data, "--game", "pig", "--set", "goal=8", "--countdown-seconds", 0.2) as ann:
        port, code = await invitation(ann)
        with (
            Terminal("join", f"127.0.0.1:{port}", code.lower(), "--name", "Bob") as bob,
            Terminal("watch", f"127.0.0.1:{port}", code, "--name", "Cat", size=(160, 48)) as cat,
        ):
            for terminal in (ann, bob, cat):
                await terminal.shows("1 watching")
                await terminal.shows("Bob")
            referee = await (await Wire.open(port)).hello("Referee")
            await referee.do("join_room", code=code, role="spectator")
            terminals = {
                member["player"]: {"Ann": ann, "Bob": bob}[member["name"]] for member in referee.room["members"]
            }
            ann.press("s")
            while not (view := await referee.until(lambda: referee.view))["over"]:
                # A key that comes before the terminal knows of its turn does nothing, so press until it works.
                terminals[view["turn"]].press("h" if view["turn_total"] >= 8 else "r")
                again_at = time.monotonic() + 0.5
                await until(lambda v=view, t=again_at: referee.view["step"] > v["step"] or time.monotonic() > t)
            result = await referee.sees("result")
            winner = result["standings"][0]
            for terminal in (ann, bob, cat):
                await terminal.shows("✓ Dice checked")
                await until(lambda t=terminal: re.search(rf"1 {winner['name']}.* {winner['score']} ", t.text))
            assert "YOUR TURN" not in cat.output.decode(errors="replace")
            (tmp_path / "saved.kermis").write_bytes((await http_get(port, f"/replays/{result['match']}"))[1])
            await referee.cut()
            ann.press(QUIT)
            await ann.shows("Others are still here")
            ann.press(DOWN + ENTER)
            assert await ann.exit_code() == 0
            await bob.shows("The server was stopped")
    assert data.server_pid() is None
    with Terminal("replay", tmp_path / "saved.kermis") as viewer:
        await viewer.shows("Replay: Ann's room")
        viewer.press("\x1b[F")
        await viewer.shows(f"{winner['name']} wins!")


async def test_a_host_who_names_no_game_gets_the_picker_and_starts_one_with_a_key(data):
    with hosting(data, "--bots", 1, "--countdown-seconds", 0) as ann:
        for words in ("▶ Pig", "Dark Cemetery", "kermis join 127.0.0.1", "Q  QR code", "L  Playlist", "Here (2)"):
            await ann.shows(words)
        ann.press("s")
        await ann.shows("first to 100")


@pytest.mark.parametrize("ending", [QUIT, "\x03", signal.SIGKILL, signal.SIGHUP], ids=repr)
async def test_the_server_does_not_outlive_its_client(data, ending):
    with hosting(data, "--game", "pig", "--bots", 2) as ann:
        await until(lambda: ann.text.count("normal bot") == 2, lambda: ann.text)
        assert data.server_pid()
        ann.press(ending) if isinstance(ending, str) else ann.process.send_signal(ending)
        await until(lambda: data.server_pid() is None)


async def test_a_crashed_server_is_restarted_and_can_be_left_running_for_the_others(data):
    with hosting(data, "--game", "pig") as ann:
        port, code = await invitation(ann)
        os.kill(crashed := data.server_pid(), signal.SIGKILL)
        await until(lambda: data.server_pid() not in (None, crashed))
        await until(lambda: "is back" in (data.path / "server.log").read_text())
        bob = await (await Wire.open(port)).hello("Bob")
        await bob.do("join_room", code=code)
        await ann.shows("Bob")
        ann.press(QUIT)
        await ann.shows("1 other person")
        ann.press(ENTER)
        assert await ann.exit_code() == 0
        assert "kermis-server stop" in ann.last_words
    await bob.do("chat", text="still here")
    await bob.cut()
    assert run("kermis-server", "stop", "--data", data.path).stdout == "The server has stopped.\n"


async def test_a_wrong_address_and_a_busy_port_each_get_one_sentence(data):
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with (
            hosting(data, "--port", busy.getsockname()[1]) as host,
            Terminal("join", f"127.0.0.1:{deaf.getsockname()[1]}") as guest,
        ):
            for terminal, sentence in ((host, "is in use"), (guest, "No server is running")):
                assert await terminal.exit_code() == 1
                assert sentence in terminal.last_words
                assert terminal.last_words.count("\n") == 1


async def test_a_question_file_with_unclear_columns_shows_its_first_rows_and_plays_with_the_flag(data, tmp_path):
    (file := tmp_path / "week3.csv").write_text("Who?,x,y,z\nWhere?,p,q,r\n", encoding="utf-8")
    with hosting(data, "--pack", file) as host:
        assert await host.exit_code() == 1
        assert "--columns" in host.last_words
        assert host.last_words.splitlines()[-2:] == ["  Who? | x | y | z", "  Where? | p | q | r"]
    with hosting(data, "--pack", file, "--columns", "question,right,wrong,wrong", "--set", "questions=2") as host:
        await host.shows("Bridges options")
    assert len(list(data.path.glob("*/*.db"))) == 1, "the check and the server share one reading"


async def test_a_projector_that_cannot_look_for_a_server_says_what_to_type():
    with Terminal("watch", "--projector") as projector:
        assert await projector.exit_code() == 1
        assert "kermis watch --projector ADDRESS" in projector.last_words


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["join", "127.0.0.1"], "needs a terminal"),
        (["join", "KQ7M"], "needs a terminal"),
        (["doctor", "not an address"], "is not a server's address"),
        (["host"], "needs a terminal"),
        (["join", "not an address"], "is not a server's address"),
        (["host", "--set", "gaol=5"], "no setting called 'gaol'"),
        (["host", "--set", "goal=many"], "'goal' should be a valid integer"),
        (["host", "--bots", "16"], "room for 15 bots"),
        (["replay", __file__], "not a Kermis replay"),
    ],
)
def test_a_command_that_cannot_work_says_why_in_one_line(arguments, sentence):
    result = run("kermis", *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert sentence in result.stderr


async def test_a_host_who_quits_a_match_against_bots_finds_it_again(data):
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        flags = ("--port", reserved.getsockname()[1], "--bots", 1, "--countdown-seconds", 0, "--restart-seconds", 0)
        for is_first_time in (True, False):
            with hosting(data, "--game", "pig", *flags) as ann:
                if is_first_time:
                    await ann.shows("Everyone is ready")
                    ann.press("s")
                await ann.shows("first to 100")
                ann.press(QUIT)
                assert await ann.exit_code() == 0


async def test_a_host_whose_own_connection_is_gone_is_still_asked(data):
    with hosting(data, "--game", "pig") as ann:
        port, _ = await invitation(ann)
        with Terminal("join", f"127.0.0.1:{port}", "--name", "Ann"):
            await ann.shows("from somewhere else")
            ann.press(QUIT)
            await ann.shows("Others may still be here")


async def test_a_terminal_that_was_stopped_and_goes_on_still_quits_and_leaves_its_screen(data):
    with hosting(data, "--game", "pig") as ann:
        await invitation(ann)
        ann.process.send_signal(signal.SIGSTOP)
        os.waitpid(ann.process.pid, os.WUNTRACED)  # noqa: ASYNC222 (a SIGCONT that overtook it would cancel it)
        ann.output = b""
        ann.process.send_signal(signal.SIGCONT)
        await until(lambda: b"Pig options" in ann.output.partition(b"\x1b[?1049h")[2])
        ann.press(QUIT)
        assert await ann.exit_code() == 0
        assert ann.output.count(b"\x1b[?1049l") == 2
