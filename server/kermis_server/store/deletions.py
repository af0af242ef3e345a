"""What a server's owner can delete. Each is planned first, so that the owner can be asked."""

from collections.abc import Sequence
from typing import NamedTuple

from kermis_protocol.text import counted, name_key
from kermis_server.store.database import Database, StoreError


class Deletion(NamedTuple):
    what: str
    statements: Sequence[str]
    values: Sequence[str]

    def carry_out(self, database: Database) -> None:
        for statement in self.statements:
            database.write(statement, *self.values)
        database.commit()


def plan_match(database: Database, match: str) -> Deletion:
    if not (row := database.read_one("SELECT title FROM matches WHERE id = ?", match)):
        raise StoreError(f"There is no match '{match}'. 'kermis-server export' lists them.")
    what = f"match {match} in '{row[0]}', with its report, replay and high scores"
    return Deletion(what, ["DELETE FROM matches WHERE id = ?"], [match])


def plan_player(database: Database, wanted: str) -> Deletion:
    """`wanted` is a player id, or a name that only one player has used."""
    rows = list(database.read("SELECT DISTINCT player, name FROM standings WHERE NOT bot"))
    if database.has_table("evening_places"):  # someone who had to sit every game out is only there
        places = "SELECT player, json_extract(standing, '$.name') FROM evening_places"
        rows += database.read(f"{places} WHERE NOT json_extract(standing, '$.bot')")
    found = {player: name for player, name in rows if player == wanted} or {
        player: name for player, name in rows if name_key(name) == name_key(wanted)
    }
    if not found:
        raise StoreError(f"No player '{wanted}' has a result. 'kermis-server export' lists those who have.")
    if len(found) > 1:
        raise StoreError(f"{len(found)} players are called '{wanted}'. Name one by id: {', '.join(found)}.")
    [(player, name)] = found.items()
    (results,) = database.read_one("SELECT count(*) FROM standings WHERE player = ?", player)
    tables = (
        *("standings", "records", "witnesses", "identities"),
        *("report_seats", "pupil_seats", "ratings", "evening_places"),
    )
    statements = [
        # A replay holds the names of all who played.
        "DELETE FROM replays WHERE match IN (SELECT match FROM standings WHERE player = ?)",
        *(f"DELETE FROM {table} WHERE player = ?" for table in tables if database.has_table(table)),
    ]
    what = (
        f"{name} ({player}): {counted(results, 'result')}, their answers and high scores, and the replays they are in"
    )
    return Deletion(what, statements, [player])


def plan_scores(database: Database, game: str, rules: str | None) -> Deletion:
    tables = [name for (name,) in database.read("SELECT DISTINCT rules FROM records WHERE game = ?", game)]
    if not tables:
        raise StoreError(f"There are no high scores for '{game}'.")
    if rules not in tables:
        raise StoreError(f"Name one of these tables, in quotes: {'; '.join(tables)}.")
    statements = [f"DELETE FROM {table} WHERE game = ? AND rules = ?" for table in ("records", "score_tables")]
    return Deletion(f"the high-score table '{rules}' of {game}", statements, [game, str(rules)])
