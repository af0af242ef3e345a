"""The award that Pig and Stampede share."""

from kermis_protocol.text import counted
from kermis_server.games.contract import Feat


class Greed:
    """The most that each seat has lost to a single throw."""

    def __init__(self) -> None:
        self._worst: dict[str, int] = {}

    def note_loss(self, seat: str, points: int) -> None:
        if points > self._worst.get(seat, 0):
            self._worst[seat] = points

    def feats(self) -> list[Feat]:
        return [
            Feat("Greediest pig", seat, points, f"Lost {counted(points, 'point')} to one pig.")
            for seat, points in self._worst.items()
        ]
