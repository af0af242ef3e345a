"""One board: finding it, keeping watch over it, and passing it rounds."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import serialx

from kermis_protocol.text import clean_text
from kermis_server.board import devices
from kermis_server.board.lines import LineReader, sealed

_BAUD = 115_200
_PROTOCOL = "1"
_RETRY_SECONDS = 0.25
_REOPEN_SECONDS = 0.5
_SILENCE_SECONDS = 2.4
_DEAF_SECONDS = 4
"""An Arduino resets when its port is opened, and hears nothing for up to two seconds."""
_GIVE_UP_SECONDS = 12
_DRIFT = 64
_REPORT_MS = 60
_SILENT = "it has gone silent"
_log = logging.getLogger(__name__)


def new_number() -> int:
    """For a probe or a round. Random, so that nothing from before a restart can be taken for an answer."""
    return 1 + secrets.randbelow(999_999_999)


@dataclass(frozen=True)
class Round:
    number: int
    verb: str
    """"round" if the button counts, and "show" if it does not."""
    wait_ms: Callable[[], int]
    """How long until it starts, from now."""
    details: tuple[int, str, int, int]
    """Delay, pattern, target and steps."""

    def is_overdue(self) -> bool:
        length_ms = self.details[0] * self.details[3]
        return self.verb == "round" and -self.wait_ms() > length_ms + length_ms // _DRIFT + _REPORT_MS


class Listener(Protocol):
    def board_changed(self) -> None:
        """It has come or gone."""

    def board_pressed(self, port: "BoardPort", round_number: int, step: int, into_ms: int) -> None:
        """Once for each round."""


class BoardPort:
    def __init__(self, address: str) -> None:
        self.address = address
        self.kind: str | None = None
        """Such as "uno", while the board is there and answers."""
        self.trouble = ""
        self.listener: Listener | None = None
        self._serial: serialx.AsyncSerial | None = None
        self._round: Round | None = None
        self._is_confirmed = False
        self._token = new_number()
        self._heard_at = self._sent_at = 0.0

    def begin(self, wanted: Round) -> None:
        """It is sent until the board confirms it, also to a board that only comes back before it starts."""
        self._round, self._is_confirmed = wanted, False
        self._send_round()

    def end(self, *words: str) -> None:
        """With `stop` or a `reveal`."""
        self._round = None
        if self.kind:
            self._send(*words)

    async def run(self) -> None:
        """Until it is cancelled."""
        address, identity = self.address, None
        while True:
            try:
                async with serialx.async_serial_for_url(address, baudrate=_BAUD) as serial:
                    identity = await asyncio.to_thread(devices.identity, address) or identity
                    await self._converse(serial)
            except (OSError, ValueError, serialx.SerialException) as error:
                self._lose(
                    "it was unplugged" if self.kind else await asyncio.to_thread(devices.why_not, error, address)
                )
                address = (identity and await asyncio.to_thread(devices.find_again, identity)) or self.address
            await asyncio.sleep(_REOPEN_SECONDS)

    async def _converse(self, serial: serialx.AsyncSerial) -> None:
        reader, self._serial, self._heard_at = LineReader(), serial, time.monotonic()
        is_monitor = False
        try:
            while (silence := time.monotonic() - self._heard_at) < _GIVE_UP_SECONDS:
                if self.kind and silence > _SILENCE_SECONDS:
                    self._lose(_SILENT)
                elif not self.kind and not is_monitor and self.trouble != _SILENT and silence > _DEAF_SECONDS:
                    self._lose("it does not answer (is the firmware on it? see 'kermis-server board flash')")
                self._repeat()
                try:
                    async with asyncio.timeout(_RETRY_SECONDS / 2):
                        data = await serial.read(4096)
                except TimeoutError:
                    continue
                if not data:
                    raise ConnectionResetError("the other end has closed it")
                if not self.kind and b"ARMON>" in reader.unfinished + data:
                    is_monitor = True
                    self._lose(
                        "it runs a course monitor, which cannot report a result: use 'kermis-server board flash'"
                    )
                for words in reader.feed(data):
                    self._hear(words)
                await asyncio.sleep(0)  # endless noise must not keep the rooms waiting
        finally:
            self._serial = None

    def _repeat(self) -> None:
        if time.monotonic() - self._sent_at < _RETRY_SECONDS:
            return
        if self.kind is None:
            self._send("probe", self._token)
        elif self._round and not self._is_confirmed and self._round.wait_ms() < -1000 * _SILENCE_SECONDS / 2:
            self._round = None
            self._lose("it missed the start of a round")
        elif self._round and self._round.is_overdue():
            self._round = None  # silence takes longer to notice than a round can wait
            self._lose("it did not report how its round ended")
        else:
            self._send_round()

    def _hear(self, words: list[str]) -> None:
        match words:
            case ["board", kind, version, token] if token == str(self._token) and self.kind is None:
                self._found(clean_text(kind)[:20], version)
            case ["hello", *_] if self.kind:
                self._lose("it was reset")
            case ["ok" | "result" | "beat" as what, number, *state] if self.kind:
                self._heard_at = time.monotonic()
                if self._round and number == str(self._round.number):
                    self._hear_of_round(self._round, state if what != "ok" else [])

    def _hear_of_round(self, running: Round, state: list[str]) -> None:
        """A heartbeat repeats the result, in case its own line was lost."""
        self._is_confirmed = True
        match state:
            case ["none"]:
                self._round = None
            case ["win" | "lose", _, step, into_ms] if step.isdecimal() and into_ms.isdecimal():
                self._round = None
                if self.listener:
                    self.listener.board_pressed(self, running.number, int(step), int(into_ms))

    def _found(self, kind: str, version: str) -> None:
        self._heard_at = time.monotonic()
        if version != _PROTOCOL:
            self._lose("its firmware is of another version: use 'kermis-server board flash'")
            return
        self.kind, self.trouble = kind, ""
        _log.info("Board %s is ready (%s)", self.address, kind)
        if self._round and self._round.wait_ms() >= 0:
            self.begin(self._round)
        else:
            self._is_confirmed = True  # too late to join in; if it was only silent, its result may still come
        if self.listener:
            self.listener.board_changed()

    def _lose(self, trouble: str) -> None:
        was_there, self.kind = self.kind is not None, None
        if trouble != self.trouble:
            self.trouble = trouble
            _log.warning("Board %s is not ready: %s", self.address, trouble)
        if was_there:
            self._token = new_number()
            if self.listener:
                self.listener.board_changed()

    def _send_round(self) -> None:
        if self.kind and (wanted := self._round) and not self._is_confirmed and (wait_ms := wanted.wait_ms()) >= 0:
            self._send(wanted.verb, wanted.number, wait_ms, *wanted.details)

    def _send(self, *words: object) -> None:
        self._sent_at = time.monotonic()
        if self._serial and self._serial.is_open:
            self._serial.write_nowait(sealed(*words))
