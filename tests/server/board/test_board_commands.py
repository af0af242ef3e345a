import errno
import os
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from kermis_server.board import devices
from kermis_server.cli import main
from tests.support.systems import IS_WINDOWS, needs_posix


def usb(device, vid, pid, serial_number=None):
    return SimpleNamespace(device=device, resolved_device=device, vid=vid, pid=pid, serial_number=serial_number)


def board(*words):
    return CliRunner().invoke(main, ["board", *words])


def test_list_puts_likely_boards_first_and_says_when_there_are_none(monkeypatch):
    ports = [usb("/dev/ttyS0", None, None), usb("/dev/ttyUSB0", 0x1234, 1), usb("/dev/ttyACM0", 0x2341, 0x43)]
    monkeypatch.setattr(devices, "list_ports", lambda: ports)
    assert board("list").stdout.splitlines() == [
        "/dev/ttyACM0  2341:0043  probably an Arduino",
        "/dev/ttyUSB0  1234:0001  unknown",
    ]
    ports.clear()
    assert "No USB serial port" in board("list").stdout


def test_two_clones_with_one_serial_number_are_not_taken_for_each_other(monkeypatch):
    monkeypatch.setattr(devices, "list_ports", lambda: [usb("a", 1, 2, "0001"), usb("b", 1, 2, "0001")])
    assert devices.find_again(devices.identity("a")) is None


@needs_posix("groups of files")
def test_permission_denied_names_the_group(tmp_path):
    assert f"group '{tmp_path.group()}'" in devices.why_not(PermissionError(errno.EACCES, ""), str(tmp_path))


@pytest.mark.parametrize(("program", "number"), [("brltty", errno.ENOENT), ("ModemManager", errno.EBUSY)])
def test_a_program_that_is_known_to_take_ports_is_named_if_it_runs(monkeypatch, program, number):
    for is_running in (False, True):
        monkeypatch.setattr(devices, "is_running", lambda name, runs=is_running: runs and name == program)
        assert (program in devices.why_not(OSError(number, ""), "/dev/ttyUSB0")) == is_running


@needs_posix("shell scripts")
@pytest.mark.parametrize(("words", "program"), [(["uno", "/dev/ttyACM0"], "avrdude"), (["stm32f3"], "openocd")])
def test_flash_says_what_to_install_or_runs_it_beside_the_image(tmp_path, monkeypatch, words, program):
    usual_path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert f"apt install {program}" in board("flash", *words).stderr
    (tmp_path / program).write_text(f'#!/bin/sh\n(echo "$@"; head -c1 {words[0]}.hex) > {tmp_path}/called\n')
    (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{usual_path}")
    assert board("flash", *words).exit_code == 0
    arguments, image = (tmp_path / "called").read_text().splitlines()
    assert (f"{words[0]}.hex" in arguments, words[-1] in arguments, image) == (True, True, ":")


def test_testing_a_port_that_is_not_there_gets_one_sentence(tmp_path):
    result = board("test", "COM250" if IS_WINDOWS else str(tmp_path / "gone"))
    assert (result.exit_code, "not plugged in" in result.stderr) == (1, True)
