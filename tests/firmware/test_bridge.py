"""Faults that users of other serial bridges have reported, between a real server and the real F3 image.

They run in real time, so `make test-firmware` has them and `make test` does not.
"""

import asyncio
import os
import subprocess
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from kermis_server.board import devices
from tests.firmware.emulators import F3Board
from tests.support.cable import Cable
from tests.support.fair import begin
from tests.support.processes import BIN
from tests.support.waiting import until


@pytest.fixture
def board():
    with F3Board(realtime=True) as board:
        yield board


@pytest.fixture
async def cable(board, tmp_path):
    with Cable(board, tmp_path / "ttyBOARD") as cable:
        yield cable


@pytest.fixture
async def fair(open_fair, cable):
    return await open_fair(board=[str(cable.path)])


def port(fair):
    return fair.server.registry.services.boards[0]


def bea(wire):
    return next((member for member in wire.room["members"] if member["board"]), {})


async def seated(fair, cable, **settings):
    cable.plug()
    ann = await fair.host(game="lights", settings={"delay_ms": 150, "laps": 20} | settings)
    await ann.do("seat_board", board=1, name="Bea")
    await ann.until(lambda: bea(ann).get("connected"))
    return ann


async def verdict(ann):
    """Bea's, after Ann has pressed too."""
    await asyncio.sleep((ann.view["starts_at"] + 20 - (await ann.fetch("sync", "sync", sent=0))["now"]) / 1000)
    await ann.move("press", at=0)
    return (await ann.until(lambda: ann.view["presses"]))[bea(ann)["player"]]["verdict"]


async def test_the_server_runs_without_its_board_says_why_once_and_picks_it_up(fair, cable, caplog):
    await until(lambda: port(fair).trouble)
    assert (await (await fair.guest("Ann")).fetch("status", "status"))["boards"] == [
        {"board": 1, "kind": None, "in_use": False}
    ]
    cable.plug()
    await until(lambda: port(fair).kind == "stm32f3")
    assert [
        r.getMessage().rpartition(": ")[2]
        for r in caplog.get_records("setup") + caplog.records
        if "not ready" in r.getMessage()
    ] == ["it is not plugged in"]


@pytest.mark.parametrize("fault", ["unplug", "reset", "silence"])
async def test_a_fault_shows_within_3_seconds_voids_the_round_and_heals(fair, cable, board, fault):
    ann = await seated(fair, cable)
    await begin(ann)
    await until(lambda: board.lights)
    heard, began = len(ann.heard), time.monotonic()
    {"unplug": cable.unplug, "reset": board.reset, "silence": board.freeze}[fault]()
    await ann.until(lambda: any(m["type"] == "room" and not m["members"][1]["connected"] for m in ann.heard[heard:]))
    assert time.monotonic() - began < 3
    assert await verdict(ann) == "void"
    {"unplug": cable.plug, "reset": lambda: None, "silence": board.thaw}[fault]()
    await ann.until(lambda: bea(ann)["connected"])
    await ann.do("pause")  # the next round must begin after the board is back, however slow this machine is
    await ann.do("resume")
    await ann.until(lambda: ann.room["phase"] == "playing" and ann.view["round"] == 2)
    await until(lambda: not board.lights)
    board.press_when(5)
    assert await verdict(ann) == "win"


async def test_a_board_that_is_deaf_for_2_seconds_after_opening_is_found(fair, cable, board):
    hears_from = time.monotonic() + 2.5
    cable.to_board = lambda data: data if time.monotonic() > hears_from else b""
    cable.to_server = lambda data: b"\xff\x00\xf8boot" + data if data.startswith(b"board") else data
    cable.plug()
    assert await until(lambda: port(fair).kind) == "stm32f3"


async def test_a_lost_start_is_sent_again_and_a_lost_result_comes_with_the_heartbeat(fair, cable, board):
    ann, starts = await seated(fair, cable), []
    cable.to_board = lambda data: b"" if b"round" in data and not starts.append(data) and len(starts) < 3 else data
    cable.to_server = lambda data: data.replace(b"result", b"rxsult")
    board.press_when(5)
    await begin(ann)
    assert await verdict(ann) == "win"
    assert len(starts) >= 3


async def test_modem_probes_and_bounce_leave_a_round_alone(fair, cable, board):
    ann = await seated(fair, cable, pattern="5", delay_ms=1000)
    await begin(ann)
    await until(lambda: board.lights)
    cable.type_on_board(b"AT\rAT+GCAP\r~\x00x\xf0~")
    for is_down in (True, False, True, False):
        board.set_button(is_down)
    board.press()
    assert await verdict(ann) == "win"
    assert bea(ann)["connected"]


async def test_an_echo_is_not_a_board_and_a_course_monitor_is_named(fair, cable, monkeypatch):
    monkeypatch.setattr("kermis_server.board.port._DEAF_SECONDS", 1)
    cable.to_server, cable.to_board = lambda data: b"", lambda data: cable.tell_server(data) or b""
    cable.plug()
    await until(lambda: "does not answer" in port(fair).trouble)
    cable.tell_server(b"\r\nARMON> ")
    await until(lambda: "course monitor" in port(fair).trouble and "board flash" in port(fair).trouble)
    assert port(fair).kind is None


async def test_a_second_server_on_the_same_port_is_told_that_it_is_in_use(fair, cable, open_fair):
    cable.plug()
    await until(lambda: port(fair).kind)
    second = await open_fair(board=[str(cable.path)])
    assert "in use" in await until(lambda: port(second).trouble)
    assert port(fair).kind


async def test_a_replug_under_a_new_name_is_followed_by_serial_number(fair, cable, monkeypatch, tmp_path):
    def listed():
        name = str(cable.path)
        return [
            SimpleNamespace(device=name, resolved_device=name, vid=1, pid=2, serial_number="A1")
        ] * cable.path.exists()

    monkeypatch.setattr(devices, "list_ports", listed)
    cable.plug()
    await until(lambda: port(fair).kind)
    cable.unplug()
    await until(lambda: not port(fair).kind)
    cable.path = tmp_path / "ttyOTHER"
    cable.plug()
    assert await until(lambda: port(fair).kind)


async def test_a_display_behind_a_socket_mirrors_the_round_in_step_beside_a_second_board(open_fair, cable):
    with F3Board(realtime=True) as display:
        far_end, loop = os.open(display.port, os.O_RDWR | os.O_NOCTTY), asyncio.get_running_loop()

        async def relay(reader, writer):
            loop.add_reader(far_end, lambda: writer.write(os.read(far_end, 999)))
            with suppress(ConnectionResetError):  # the server may close while a line from the board is unread
                while data := await reader.read(999):
                    os.write(far_end, data)
            loop.remove_reader(far_end)
            writer.close()

        listener = await asyncio.start_server(relay, "127.0.0.1", 0)
        fair = await open_fair(board=[str(cable.path), f"socket://127.0.0.1:{listener.sockets[0].getsockname()[1]}"])
        ann = await seated(fair, cable, delay_ms=600, pattern="1234", target=3)
        await ann.do("set_display", board=2)
        await ann.sees("room", display_ready=True)
        await begin(ann)
        await until(lambda: display.lights == {2})
        now = (await ann.fetch("sync", "sync", sent=0))["now"]
        assert (now - ann.view["starts_at"] + 50) // 600 % 4 == 1
        display.press()
        await until(lambda: display.lights == {4})
        await ann.do("stop")
        await until(lambda: not display.lights)
        await fair.stop()
        listener.close()
    os.close(far_end)


async def test_a_board_serves_one_room_and_is_back_in_its_seat_after_a_restart(fair, cable):
    ann, bob = await seated(fair, cable), await fair.host("Bob", "lights")
    assert await bob.refusal("set_display", board=1) == "board_taken"
    assert await bob.refusal("seat_board", board=2, name="X") == "no_such_board"
    await fair.restart()
    ann, bob = await fair.resume(ann), await fair.resume(bob)
    await ann.until(lambda: bea(ann)["connected"])
    await ann.do("configure", game="pig")
    assert ann.names == ["Ann"]
    await bob.do("seat_board", board=1, name="Bea")


async def test_the_test_command_walks_the_lights_and_waits_for_the_button(board):
    board.press_when(7)
    tester = await asyncio.create_subprocess_exec(
        BIN / "kermis-server", "board", "test", board.port, stdout=subprocess.PIPE
    )
    assert b"pressed on light 7" in (await tester.communicate())[0]
    assert [lights for _, lights in board.history if len(lights) == 1][:8] == [{light} for light in range(8)]


async def test_silence_just_before_a_round_ends_voids_it_too(fair, cable, board):
    ann = await seated(fair, cable, laps=1)
    await begin(ann)
    await until(lambda: board.lights)
    board.freeze()
    assert await verdict(ann) == "void"


async def test_a_board_that_has_pressed_gets_no_second_go_after_a_pause(fair, cable, board):
    ann, starts = await seated(fair, cable), []
    board.press_when(3)
    await begin(ann)
    await ann.until(lambda: ann.view["pressed"])
    cable.to_board = lambda data: starts.extend([data] * (b"round" in data)) or data
    await ann.do("pause")
    await ann.do("resume")
    await ann.sees("room", phase="playing")
    assert (await verdict(ann), starts) == ("lose", [])


async def test_firmware_of_another_version_is_named_once(fair, cable, caplog, monkeypatch):
    monkeypatch.setattr("kermis_server.board.port._PROTOCOL", "2")
    probes = []
    cable.to_board = lambda data: probes.append(data) or data
    cable.plug()
    await until(lambda: len(probes) > 18)
    reasons = [record.getMessage() for record in caplog.records if "not plugged" not in record.getMessage()]
    assert ["another version" in reason for reason in reasons] == [True]
