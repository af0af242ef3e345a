"""The tunes that loop, as text.

A line is a bar of a waltz: the bass on beat one, the chord on beats two and three, and six half beats of melody.
A dot lets the melody ring on.
"""

from typing import NamedTuple


class Score(NamedTuple):
    beat_ms: int
    bars: str


_CEMETERY = """
    D2  | F3 A3  D4  | D5  .   .   F5  A5  .
    A2  | F3 A3  D4  | G#5 .   A5  .   F5  .
    G2  | G3 Bb3 E4  | G5  .   .   Bb5 G5  E5
    A2  | G3 A3  E4  | C#5 .   .   .   A4  .
    D2  | F3 A3  D4  | D5  .   .   F5  A5  .
    F2  | F3 A3  D4  | D6  .   C#6 .   D6  .
    G2  | G3 Bb3 D4  | Bb5 .   A5  G5  F5  .
    A2  | E3 A3  C#4 | E5  .   .   .   .   .
    G2  | G3 Bb3 D4  | G5  .   .   Bb5 D6  .
    G2  | G3 Bb3 Eb4 | Eb6 .   D6  .   Bb5 .
    F2  | F3 A3  D4  | A5  .   .   F5  D5  .
    Bb2 | F3 G#3 D4  | G#5 .   F5  .   D5  .
    A2  | F3 A3  D4  | A5  .   F5  .   D5  F5
    A2  | G3 A3  E4  | E5  .   Bb4 .   C#5 .
    D2  | F3 A3  D4  | D5  .   .   .   A4  .
    C3  | G3 Bb3 E4  | .   .   G4  Bb4 C5  E5

    F2  | F3 A3  C4  | A5  F5  C5  F5  A5  C6
    F2  | F3 G#3 C#4 | C#6 .   .   .   G#5 .
    F2  | F3 A3  C4  | C6  A5  F5  A5  C6  A5
    F#2 | A3 C4  D4  | Eb6 .   D6  .   A5  .
    G2  | G3 Bb3 D4  | Bb5 G5  D5  G5  Bb5 D6
    G2  | G3 Bb3 Eb4 | Eb6 .   .   .   Bb5 .
    G#2 | F3 B3  D4  | D6  B5  G#5 F5  G#5 B5
    A2  | E3 A3  C#4 | C#6 .   A5  .   .   .
    D3  | F3 A3  D4  | F6  .   .   E6  D6  .
    C3  | E3 A3  C4  | E6  .   .   C6  A5  .
    Bb2 | F3 Bb3 D4  | D6  .   .   Bb5 F5  .
    A2  | F3 A3  C4  | C6  .   A5  .   F5  .
    G2  | G3 Bb3 Eb4 | Bb5 G5  Eb5 G5  Bb5 G5
    G#2 | F3 B3  D4  | F5  D5  B4  D5  F5  G#5
    A2  | E3 A3  C#4 | A5  .   .   .   E5  .
    A2  | G3 A3  E4  | .   .   A4  Bb4 B4  C#5
"""

_FAIR = """
    C3  | G3 C4  E4  | E5  .   G5  .   C6  .
    G2  | G3 C4  E4  | B5  C6  G5  .   E5  .
    D3  | G3 B3  F4  | F5  .   A5  .   G5  F5
    G2  | G3 B3  F4  | D5  .   .   .   G4  .
    D3  | G3 B3  F4  | D5  .   F5  .   B5  .
    G2  | G3 B3  F4  | A#5 B5  A5  .   F5  .
    C3  | G3 C4  E4  | E5  .   A5  .   G5  E5
    G2  | G3 C4  E4  | C5  .   .   .   G4  .
    C3  | G3 C4  E4  | E5  .   G5  .   C6  .
    E2  | G3 Bb3 E4  | D6  C6  Bb5 .   G5  .
    F2  | A3 C4  F4  | A5  .   C6  .   F6  .
    F#2 | A3 C4  D#4 | D#6 .   C6  .   A5  .
    G2  | G3 C4  E4  | G5  .   E6  .   C6  .
    G2  | G3 B3  F4  | D6  B5  G5  F5  E5  D5
    C3  | G3 C4  E4  | C5  .   E5  G5  C6  .
    C3  | G3 C4  E4  | .   .   .   .   B5  Bb5

    F2  | A3 C4  F4  | A5  .   .   G#5 A5  C6
    F2  | A3 C4  F4  | F5  .   .   .   A5  .
    C3  | G3 C4  E4  | G5  .   .   F#5 G5  C6
    C3  | G3 C4  E4  | E5  .   .   .   G5  .
    D3  | A3 C4  F4  | F5  E5  D5  .   A5  .
    G2  | G3 B3  F4  | G5  F5  D5  .   B5  .
    A2  | A3 C4  E4  | C6  .   B5  .   A5  .
    E2  | G#3 B3 E4  | G#5 .   .   .   E5  .
    F2  | A3 C4  F4  | A5  .   .   G#5 A5  C6
    D3  | A3 D4  F4  | F6  .   E6  .   D6  .
    C3  | G3 C4  E4  | E6  .   C6  .   G5  .
    A2  | G3 C#4 E4  | A5  .   C#6 .   E6  .
    D3  | F#3 C4 D4  | D6  C6  A5  .   F#5 .
    G2  | G3 B3  F4  | G5  A5  B5  .   D6  .
    C3  | G3 C4  E4  | C6  .   .   .   .   .
    G2  | G3 B3  F4  | .   .   G4  B4  C5  D5
"""

LOBBY_TUNE = "fair"
SCORES = {LOBBY_TUNE: Score(beat_ms=330, bars=_FAIR), "cemetery": Score(beat_ms=400, bars=_CEMETERY)}
