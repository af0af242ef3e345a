"""What those who sit say that the next roll will be. It earns an award, and never points."""

from collections import Counter

from kermis_protocol.games.stampede import PIG_CALL_MERIT
from kermis_protocol.text import counted
from kermis_server.games.contract import Feat


class Predictions:
    def __init__(self) -> None:
        self.says_pig: dict[str, bool] = {}
        """For the next roll."""
        self.right: list[str] = []
        self.wrong: list[str] = []
        self._pigs: Counter[str] = Counter()
        self._safe_rolls: Counter[str] = Counter()

    def judge(self, *, is_pig: bool) -> None:
        self.right = [seat for seat, says_pig in self.says_pig.items() if says_pig == is_pig]
        self.wrong = [seat for seat, says_pig in self.says_pig.items() if says_pig != is_pig]
        (self._pigs if is_pig else self._safe_rolls).update(self.right)
        self.says_pig = {}

    def merit(self, seat: str) -> int:
        return PIG_CALL_MERIT * self._pigs[seat] + self._safe_rolls[seat]

    def feats(self) -> list[Feat]:
        """Only for those who saw a pig coming."""
        return [Feat("Pig whisperer", seat, self.merit(seat), self._reason(seat)) for seat in self._pigs]

    def _reason(self, seat: str) -> str:
        safe_rolls = f" and {counted(self._safe_rolls[seat], 'safe roll')}" if self._safe_rolls[seat] else ""
        return f"Called {counted(self._pigs[seat], 'pig')}{safe_rolls}."
