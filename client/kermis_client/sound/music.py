"""Turns a score into a loop, for a plucked bass, a soft organ and a music box."""

import cmath
import math
import threading
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, repeat
from operator import add, mul
from typing import NamedTuple

from kermis_client.sound.mixer import RATE
from kermis_client.sound.scores import SCORES, Score


class Overtone(NamedTuple):
    multiple: float
    level: int
    decay_ms: int


class Instrument(NamedTuple):
    attack_ms: int
    length_ms: int
    overtones: tuple[Overtone, ...]


# A laptop cannot play the bass's lowest tone, so its overtones have to carry it.
_BASS = Instrument(10, 1000, (Overtone(1, 1000, 600), Overtone(2, 700, 400), Overtone(3, 350, 250)))
_ORGAN = Instrument(25, 340, (Overtone(1, 420, 260), Overtone(3, 110, 160)))
_MUSIC_BOX = Instrument(3, 1100, (Overtone(1, 1500, 420), Overtone(2.005, 300, 250), Overtone(5.4, 260, 50)))
_FADE_MS = 150
_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_rendering = threading.Lock()


def tune(name: str) -> "array[int]":
    """Blocks, the first time."""
    with _rendering:  # a thread cannot be cancelled, so a quick off and on would otherwise render it twice
        return _render(SCORES[name])


@cache
def _render(score: Score) -> "array[int]":
    bars = [line for line in score.bars.splitlines() if line.strip()]
    half_beat = _samples(score.beat_ms) // 2
    length = 6 * half_beat * len(bars)
    loop, sound = array("h", bytes(2 * length)), cache(_sound)
    for number, bar in enumerate(bars):
        for position, instrument, notes in strokes(bar):
            start, samples = (6 * number + position) * half_beat, sound(instrument, notes)
            _add(loop, start, samples[: length - start])
            _add(loop, 0, samples[length - start :])  # what rings past the end is heard at the beginning
    return loop


def strokes(bar: str) -> Iterator[tuple[int, Instrument, str]]:
    """Each with its place in the bar, in half beats."""
    bass, chord, melody = (" ".join(part.split()) for part in bar.split("|"))
    yield from ((0, _BASS, bass), (2, _ORGAN, chord), (4, _ORGAN, chord))
    yield from ((position, _MUSIC_BOX, note) for position, note in enumerate(melody.split()) if note != ".")


def _add(loop: "array[int]", start: int, samples: "array[int]") -> None:
    span = slice(start, start + len(samples))
    loop[span] = array("h", map(add, loop[span], samples))


def _sound(instrument: Instrument, notes: str) -> "array[int]":
    """It begins and ends at zero, so it never clicks."""
    count, attack, fade = _samples(instrument.length_ms), _samples(instrument.attack_ms), _samples(_FADE_MS)
    waves = [_wave(hertz_of(note), overtone, count) for note in notes.split() for overtone in instrument.overtones]
    envelope = [i / attack for i in range(attack)] + [1.0] * (count - attack - fade)
    envelope += [i / fade for i in reversed(range(fade))]
    levels = map(sum, zip(*waves, strict=True))
    return array("h", [int(level.imag * gain) for level, gain in zip(levels, envelope, strict=True)])


def _wave(hertz: float, overtone: Overtone, count: int) -> Iterator[complex]:
    """A dying sine is a point that turns and shrinks: one multiplication a sample, and that in C."""
    step = cmath.exp(complex(-1 / _samples(overtone.decay_ms), math.tau * hertz * overtone.multiple / RATE))
    return accumulate(repeat(step, count - 1), mul, initial=complex(overtone.level))


def hertz_of(note: str) -> float:
    semitones = _SEMITONES_FROM_A[note[0]] + {"": 0, "#": 1, "b": -1}[note[1:-1]] + 12 * (int(note[-1]) - 4)
    return 440 * math.pow(2, semitones / 12)


def _samples(length_ms: int) -> int:
    return RATE * length_ms // 1000
