"""One audio device, and the voices that are mixed into it."""

import os
import sys
import threading
from array import array
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import add
from typing import Any

RATE = 22_050
"""All sound is signed 16-bit mono at this rate."""
_BUFFER_MS = 40
_LOUDEST = 2**15 - 1
_LONGEST_SECONDS = 300
_GAIN_BITS = 14
"""The volume is applied as a whole number, which is much cheaper than rounding each sample."""


@dataclass
class _Voice:
    samples: "array[int]"
    loops: bool
    position: int = 0

    @property
    def is_over(self) -> bool:
        return self.position == len(self.samples) and not self.loops

    def take(self, count: int) -> "array[int]":
        part = self.samples[self.position : self.position + count]
        self.position += len(part)
        while self.loops and len(part) < count:
            self.position = min(count - len(part), len(self.samples))
            part += self.samples[: self.position]
        return part


class Mixer:
    """A channel plays one sound at a time: a new one takes over. Without `open` it has no device."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._device: Any = None
        self._lock = threading.Lock()
        self._voices: dict[str, _Voice] = {}

    @property
    def has_device(self) -> bool:
        return self._device is not None

    def open(self, backend: str | None = None) -> None:
        """Call it before the screen is up. `backend` is a name in `miniaudio.Backend`."""
        try:
            import miniaudio
        except ImportError:  # there is no build of it for every machine
            return
        try:
            with _quiet_stderr():
                device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=RATE,
                    buffersize_msec=_BUFFER_MS,
                    backends=[miniaudio.Backend[backend.upper()]] if backend else None,
                    app_name="Kermis",
                )
                next(stream := self._stream())
                device.start(stream)
        except (miniaudio.MiniaudioError, KeyError):
            return
        self._device = device

    def close(self) -> None:
        if self._device:
            self._device.close()
            self._device = None

    def play(self, channel: str, samples: "array[int]", *, loop: bool = False) -> None:
        with self._lock:
            self._voices[channel] = _Voice(samples, loops=loop and len(samples) > 0)

    def stop(self, channel: str) -> None:
        with self._lock:
            self._voices.pop(channel, None)

    def pull(self, count: int) -> bytes:
        """The next samples. The device's thread calls this."""
        with self._lock:
            parts = [voice.take(count) for voice in self._voices.values()]
            self._voices = {channel: voice for channel, voice in self._voices.items() if not voice.is_over}
        if not parts or not (gain := round(self.volume * 2**_GAIN_BITS)):
            return bytes(2 * count)
        longest, *others = sorted(parts, key=len, reverse=True)
        levels = longest.tolist()
        for part in others:
            levels[: len(part)] = map(add, levels, part)
        levels = [level * gain >> _GAIN_BITS for level in levels]
        if max(levels, default=0) > _LOUDEST or min(levels, default=0) < -_LOUDEST:
            levels = [max(-_LOUDEST, min(_LOUDEST, level)) for level in levels]
        return array("h", levels).tobytes().ljust(2 * count, b"\0")

    def _stream(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            count = yield self.pull(count)


def decode(mp3: bytes) -> "array[int]":
    """Blocks. What is not an mp3 gives silence, and what is endless is cut."""
    import miniaudio

    samples = array("h")
    try:
        for chunk in miniaudio.stream_memory(mp3, nchannels=1, sample_rate=RATE, frames_to_read=8192):
            samples += chunk
            if len(samples) > _LONGEST_SECONDS * RATE:
                break
    except miniaudio.MiniaudioError:
        pass
    return samples


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """ALSA writes dozens of lines straight to the terminal when it finds no device."""
    sys.stderr.flush()
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
