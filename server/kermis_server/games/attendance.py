"""Which of a match's seats are away, and which have left for good."""

from collections.abc import Iterable

from kermis_server.games.contract import DESERTED_MS, Notice


class Attendance:
    def __init__(self) -> None:
        self.away_since: dict[str, int] = {}
        self.gone: list[str] = []
        """In the order in which they left."""

    def note(self, event: Notice, now: int) -> None:
        match event:
            case ("dropped", str(seat), _):
                self.away_since[seat] = now
            case ("returned", str(seat), _):
                self.away_since.pop(seat, None)
            case ("left", str(seat), _):
                self.gone.append(seat)

    def remaining(self, seats: Iterable[str]) -> list[str]:
        return [seat for seat in seats if seat not in self.gone]

    def is_deserted(self, seats: Iterable[str], now: int) -> bool:
        """Whether all of these have left, or have been away too long to wait for."""
        return all(now - self.away_since.get(seat, now) >= DESERTED_MS for seat in self.remaining(seats))
