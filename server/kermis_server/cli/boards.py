"""The commands for whoever has an LED board."""

import asyncio
import logging
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import click

from kermis_server.board import devices
from kermis_server.board.port import BoardPort, Round, new_number

IMAGES = Path(devices.__file__).parent / "images"
_BOOTLOADER_BAUD = {"uno": 115_200, "nano": 115_200, "nano-old": 57_600}
_WALK_MS = 300
_FIND_SECONDS = 15


@click.group()
def board() -> None:
    """Find, test and flash an LED board."""


@board.command("list")
def list_boards() -> None:
    """Show the serial ports that may be boards. None is opened."""
    ports = [(port, devices.guess(port)) for port in devices.list_ports() if port.vid is not None]
    for port, guess in sorted(ports, key=lambda entry: entry[1] is None):
        click.echo(f"{port.device}  {port.vid:04x}:{port.pid or 0:04x}  {f'probably {guess}' if guess else 'unknown'}")
    if not ports:
        advice = " brltty is running, and takes some boards' ports." * devices.is_running("brltty")
        click.echo(f"No USB serial port was found. Is the board plugged in, with a cable that carries data?{advice}")


@board.command()
@click.argument("port")
@click.option("--seconds", default=30.0, show_default=True, help="How long to wait for the button.")
def test(port: str, seconds: float) -> None:
    """Walk the lights of the board on PORT, and wait for its button."""
    logging.basicConfig(handlers=[logging.NullHandler()])  # this command says in its own words what is wrong
    asyncio.run(_Tester(BoardPort(port)).run(seconds))


@board.command()
@click.argument("kind", type=click.Choice([*_BOOTLOADER_BAUD, "stm32f3"]))
@click.argument("port", required=False)
def flash(kind: str, port: str | None) -> None:
    """Put the firmware on a board. An Arduino needs its PORT; nano-old is a Nano with the old bootloader."""
    if kind == "stm32f3":
        command = ["openocd", "-f", "board/stm32f3discovery.cfg", "-c", "program stm32f3.hex verify reset exit"]
    elif port is None:
        raise click.ClickException("Name the Arduino's port too. 'kermis-server board list' shows it.")
    else:
        port = str(Path(port).absolute()) if Path(port).is_symlink() else port  # the program runs in another folder
        command = ["avrdude", "-p", "atmega328p", "-c", "arduino", "-P", port, "-b", str(_BOOTLOADER_BAUD[kind])]
        command += ["-D", "-U", "flash:w:uno.hex:i"]
    if shutil.which(program := command[0]) is None:
        raise click.ClickException(
            f"This needs {program}. Install it with 'sudo apt install {program}', "
            f"'brew install {program.replace('openocd', 'open-ocd')}' or its Windows download, and try again."
        )
    if subprocess.run(command, cwd=IMAGES, check=False).returncode:
        raise click.ClickException(f"{program} failed; its reason is above. Stop any server that uses the board.")
    click.echo("The firmware is on the board. Try it with: kermis-server board test PORT")


class _Tester:
    def __init__(self, port: BoardPort) -> None:
        self._port = port
        self._pressed_light: int | None = None
        port.listener = self

    def board_changed(self) -> None:
        pass

    def board_pressed(self, port: BoardPort, round_number: int, step: int, into_ms: int) -> None:
        self._pressed_light = step % 8

    async def run(self, seconds: float) -> None:
        port, watch = self._port, asyncio.create_task(self._port.run())
        try:
            await self._until(lambda: port.kind is not None, _FIND_SECONDS, "No board answers there.")
            click.echo(f"Found a board ({port.kind}). Its lights now walk from 0 to 7. Press its button.")
            starts = time.monotonic() + 0.5
            details = (_WALK_MS, "01234567", 7, 65_535)
            port.begin(Round(new_number(), "round", lambda: round(1000 * (starts - time.monotonic())), details))
            await self._until(
                lambda: self._pressed_light is not None, seconds, "No press came. Check the button's wiring."
            )
            click.echo(f"The button works: it was pressed on light {self._pressed_light}.")
        finally:
            port.end("stop")
            watch.cancel()
            await asyncio.gather(watch, return_exceptions=True)

    async def _until(self, condition: Callable[[], bool], seconds: float, otherwise: str) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if self._port.trouble:
                raise click.ClickException(f"The board on {self._port.address} is not ready: {self._port.trouble}.")
            if time.monotonic() > deadline:
                raise click.ClickException(otherwise)
            await asyncio.sleep(0.02)
