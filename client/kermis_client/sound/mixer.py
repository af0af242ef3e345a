"""One audio device, and the voices that are mixed into it."""

import os
import sys
import threading
from array import array
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

RATE = 22_050
"""All sound is signed 16-bit mono at this rate."""
_BUFFER_MS = 40
_LOUDEST = 2**15 - 1
_LONGEST_SECONDS = 300


class Mixer:
    """A channel plays one sound at a time: a new one takes over. Without `open` it has no device."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._device: Any = None
        self._lock = threading.Lock()
        self._voices: dict[str, memoryview] = {}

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

    def play(self, channel: str, samples: "array[int]") -> None:
        with self._lock:
            self._voices[channel] = memoryview(samples)

    def stop(self, channel: str) -> None:
        with self._lock:
            self._voices.pop(channel, None)

    def pull(self, count: int) -> bytes:
        """The next samples. The device's thread calls this."""
        with self._lock:
            parts = [voice[:count] for voice in self._voices.values()]
            self._voices = {channel: voice[count:] for channel, voice in self._voices.items() if len(voice) > count}
        levels = (round(sum(column) * self.volume) for column in zip_longest(*parts, fillvalue=0))
        return array("h", (max(-_LOUDEST, min(_LOUDEST, level)) for level in levels)).tobytes().ljust(2 * count, b"\0")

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
