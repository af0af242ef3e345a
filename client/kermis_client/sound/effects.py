"""Short tunes, played on a small barrel organ."""

import math
from array import array
from functools import cache

from kermis_client.sound.mixer import RATE

TUNES = {
    "check": ((0, 180), (4, 180), (7, 180), (12, 420)),
    "right": ((7, 110), (12, 300)),
    "wrong": ((-12, 170), (-15, 380)),
    "arrival": ((0, 130), (4, 130), (7, 130), (12, 260), (7, 130), (12, 560)),
    "stranded": ((-5, 300), (-6, 300), (-7, 300), (-8, 750)),
    "bounce": ((-22, 25), (-17, 55)),
    "death": ((6, 70), (0, 70), (-6, 70), (-12, 90), (-18, 380)),
    "portal": ((2, 45), (5, 45), (9, 45), (14, 45), (17, 45), (21, 280)),
    "button": ((-3, 40), (9, 110)),
    "coin": ((11, 70), (16, 260)),
    "boom": ((-17, 50), (-22, 60), (-26, 80), (-29, 300)),
    "drum_roll": ((-24, 50), (-22, 50)) * 12 + ((-21, 40), (-19, 40)) * 15,
    "fanfare": ((-5, 120), (0, 120), (4, 120), (7, 300), (4, 120), (7, 120), (12, 800)),
}
"""Each note is in semitones from C5, with its length in milliseconds."""
KNOCKS = frozenset({"bounce"})
"""These come so often that they must not cut another effect short."""
C5_HZ = 523.25
_LEVEL = 6000
_ATTACK_SAMPLES = 100


@cache
def effect(name: str) -> "array[int]":
    samples = array("h")
    for semitones, length_ms in TUNES[name]:
        step, count = math.tau * C5_HZ * 2 ** (semitones / 12) / RATE, RATE * length_ms // 1000
        for i in range(count):
            envelope = min(1, i / _ATTACK_SAMPLES) * (1 - i / count)
            samples.append(round(_LEVEL * envelope * (math.sin(i * step) + 0.3 * math.sin(3 * i * step))))
    return samples
