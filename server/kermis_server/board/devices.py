"""The serial ports of this machine: which may be boards, and why one cannot be opened."""

import errno
import sys
from contextlib import suppress
from pathlib import Path

import serialx

_LIKELY = {
    (0x0483, 0x374B): "an STM32 Discovery",
    (0x0483, 0x3748): "an STM32 Discovery of revision A or B, which needs a 3.3 V adapter",
    (0x1A86, 0x7523): "an Arduino clone (CH340)",
    (0x0403, 0x6001): "a Nano or an adapter (FTDI)",
}
_ARDUINO_VENDORS = (0x2341, 0x2A03)


def list_ports() -> list[serialx.SerialPortInfo]:
    """Opens none of them."""
    with suppress(OSError, serialx.SerialException, NotImplementedError):
        return list(serialx.list_serial_ports())
    return []


def guess(port: serialx.SerialPortInfo) -> str | None:
    """Only a guess: it takes a handshake to know a board."""
    return "an Arduino" if port.vid in _ARDUINO_VENDORS else _LIKELY.get((port.vid or 0, port.pid or 0))


def identity(address: str) -> tuple[int | None, int | None, str] | None:
    """What the device there will still be known by after a replug, if it has a serial number."""
    for port in list_ports():
        if address in (port.device, port.resolved_device) and port.serial_number:
            return port.vid, port.pid, port.serial_number
    return None


def find_again(wanted: tuple[int | None, int | None, str]) -> str | None:
    """None also if two devices claim that number, as clones do."""
    found = [port.device for port in list_ports() if (port.vid, port.pid, port.serial_number) == wanted]
    return found[0] if len(found) == 1 else None


def why_not(error: Exception, address: str) -> str:
    number = getattr(error, "errno", None)
    if number == errno.ENOENT:
        advice = " (brltty is running, and takes some boards' ports: uninstall it)" * is_running("brltty")
        return f"it is not plugged in{advice}"
    if number in (errno.EACCES, errno.EPERM):
        if sys.platform != "win32":
            with suppress(OSError, KeyError):
                group = Path(address).group()
                return f"permission denied (add yourself to the group '{group}', and log in again)"
        return "access is denied (another program may be using it)"
    if number == errno.EBUSY:
        suspect = "ModemManager, another server" if is_running("ModemManager") else "another server"
        return f"it is in use, perhaps by {suspect} or a serial monitor"
    if isinstance(error, ConnectionRefusedError):
        return "nothing listens there"
    return f"it cannot be used ({getattr(error, 'strerror', None) or str(error) or 'no answer'})"


def is_running(program: str) -> bool:
    for name in Path("/proc").glob("[0-9]*/comm"):
        with suppress(OSError):
            if name.read_bytes().strip() == program.encode():
                return True
    return False
