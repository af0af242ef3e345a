"""The show of hands: who has chosen, and who has called what, as far as the view tells it."""

from collections.abc import Iterable, Mapping

from kermis_server.games.contract import NEVER

CROWD_ABOVE = 16
CROWD_GAP_MS = 300


class Hands:
    """Each new view goes to every seat, so a view for each move costs the square of their number.

    In a crowd, the hands that go up in quick succession are therefore shown together.
    """

    def __init__(self) -> None:
        self.chosen: list[str] = []
        self.pig_calls: list[str] = []
        self.safe_calls: list[str] = []
        self.due = NEVER
        """When to `show` those that are held back."""
        self._shown_at = 0

    def note_change(self, now: int, seats: int, chosen: Iterable[str], says_pig: Mapping[str, bool]) -> None:
        if seats > CROWD_ABOVE and now < self._shown_at + CROWD_GAP_MS:
            self.due = self._shown_at + CROWD_GAP_MS
        else:
            self.show(now, chosen, says_pig)

    def show(self, now: int, chosen: Iterable[str], says_pig: Mapping[str, bool]) -> None:
        self.chosen = list(chosen)
        self.pig_calls = [seat for seat in says_pig if says_pig[seat]]
        self.safe_calls = [seat for seat in says_pig if not says_pig[seat]]
        self._shown_at, self.due = now, NEVER
