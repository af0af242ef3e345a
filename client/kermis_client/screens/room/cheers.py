"""The crowd's cheers, in words, and when a digit is one."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from kermis_client.connection import State
from kermis_client.connection.clock import local_ms
from kermis_client.games import GAME_SCREENS
from kermis_protocol.updates import Cheers

CHEERS = {"bravo": "Bravo!", "wow": "Wow!", "haha": "Ha ha!", "ouch": "Ouch!"}
_STRAY_DIGITS_MS = 4000
"""For how long after a match a digit may still be meant for it."""


class GameDigits:
    """A game that uses digits keeps its players' throughout, also while it has no use for them."""

    def __init__(self) -> None:
        self.are_taken = False
        self._free_at = 0.0

    def follow(self, state: State, lasts: Callable[[float], bool]) -> bool:
        """True if `are_taken` has changed. `lasts` says whether a local time is still to come."""
        room, were_taken = state.room, self.are_taken
        screen = GAME_SCREENS.get(room.game) if room and room.phase not in ("lobby", "finished") else None
        if screen and state.is_seated and screen.binds("1"):
            self._free_at, self.are_taken = math.inf, True
        else:
            self._free_at = min(self._free_at, local_ms() + _STRAY_DIGITS_MS)
            self.are_taken = lasts(self._free_at)
        return self.are_taken != were_taken


def cheer_line(recent: Sequence[Cheers]) -> str:
    """Such as "Cat, Dan: BRAVO!  WOW!", with counts."""
    counts = sum((Counter(batch.cheers) for batch in recent), Counter[str]())
    words = [CHEERS[cheer].upper() + f" ×{n}" * (n > 1) for cheer, n in counts.most_common() if cheer in CHEERS]
    names = list(dict.fromkeys(name[:10] for batch in recent for name in batch.names))
    return f"{', '.join(names[:2])}{' and more' * (len(names) > 2)}: {'  '.join(words)}" if words else ""
