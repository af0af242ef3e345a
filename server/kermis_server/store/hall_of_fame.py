"""The evenings that were played to their end."""

import json
from collections.abc import Sequence

from kermis_protocol.playlist import Award
from kermis_protocol.updates import Evening, Evenings, Standing
from kermis_server.store.database import Database
from kermis_server.store.history import VISIBLE

_LATEST = 50
_PLACES_SHOWN = 3


class HallOfFame:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        last_match: str,
        games: Sequence[str],
        standings: Sequence[Standing],
        awards: Sequence[Award],
        winning_teams: Sequence[str],
    ) -> None:
        """Each player has a row, with their awards, so that deleting a player leaves nothing of them."""
        write = self._database.write
        write("INSERT INTO evenings VALUES (?, ?, ?)", last_match, json.dumps(games), json.dumps(winning_teams))
        for standing in standings:
            own = [award.model_dump() for award in awards if award.player == standing.player]
            row = standing.player, standing.place, standing.model_dump_json(), json.dumps(own)
            write("INSERT INTO evening_places VALUES (?, ?, ?, ?, ?)", last_match, *row)

    def latest(self, viewer: str, reach: str) -> Evenings:
        rows = self._database.read(
            f"""SELECT id, title, finished_at, games, winning_teams FROM evenings JOIN matches ON id = evenings.match
                WHERE {VISIBLE[reach]} ORDER BY number DESC LIMIT ?1""",
            *(_LATEST, viewer),
        )
        return Evenings(evenings=[self._evening(*row) for row in list(rows)])

    def _evening(self, match: str, title: str, finished_at: int, games: str, winning_teams: str) -> Evening:
        query = "SELECT standing, awards FROM evening_places WHERE match = ? ORDER BY place, rowid"
        rows = [(standing, json.loads(awards)) for standing, awards in self._database.read(query, match)]
        shown = [standing for index, (standing, awards) in enumerate(rows) if index < _PLACES_SHOWN or awards]
        return Evening(
            title=title,
            finished_at=finished_at,
            games=json.loads(games),
            standings=[Standing.model_validate_json(standing) for standing in shown],
            players=len(rows),
            awards=[Award.model_validate(award) for _, awards in rows for award in awards],
            winning_teams=json.loads(winning_teams),
        )
