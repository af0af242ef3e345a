"""How strong each person is at each game, from their matches against other people."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from kermis_protocol.updates import Standing
from kermis_server.store.database import Database

_MODEL = PlackettLuce()
_FIRST_RATING = 1000
_POINTS_A_MU = 40


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + _POINTS_A_MU * (self.mu - _MODEL.mu))


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def skill(self, player: str, game: str) -> Skill:
        query = "SELECT mu, sigma, matches FROM ratings WHERE player = ? AND game = ?"
        return Skill(*self._database.read_one(query, player, game) or ())

    def rate(self, game: str, standings: Sequence[Standing]) -> None:
        """Only those with a token of their own, so nobody climbs by beating bots, or a guest at their keyboard."""
        if len(people := [standing for standing in standings if self._is_person(standing.player)]) < 2:
            return
        before = [self.skill(person.player, game) for person in people]
        after = _MODEL.rate(
            [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before], ranks=[person.place for person in people]
        )
        for person, old, [new] in zip(people, before, after, strict=True):
            row = person.player, game, new.mu, new.sigma, old.matches + 1
            self._database.write("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", *row)

    def _is_person(self, player: str) -> bool:
        return self._database.read_one("SELECT 1 FROM identities WHERE player = ?", player) is not None
