"""What one player has done on this server."""

from kermis_protocol.updates import GameRecord, PersonalBest, PlayerProfile
from kermis_server.store.database import Database
from kermis_server.store.ratings import Ratings

_MOST_BESTS = 30


def player_profile(database: Database, player: str) -> PlayerProfile:
    """A win needs somebody to have been beaten."""
    tallies = database.read(
        """SELECT game, count(*), sum(place = 1 AND EXISTS (
                      SELECT 1 FROM standings AS rival WHERE rival.match = own.match AND rival.place > 1))
           FROM standings AS own JOIN matches ON matches.id = own.match
           WHERE player = ? GROUP BY game ORDER BY count(*) DESC, game""",
        player,
    )
    return PlayerProfile(player=player, games=[_record(database, player, *tally) for tally in list(tallies)])


def _record(database: Database, player: str, game: str, matches: int, wins: int) -> GameRecord:
    skill = Ratings(database).skill(player, game)
    return GameRecord(
        game=game,
        matches=matches,
        wins=wins,
        bests=_bests(database, player, game),
        rating=skill.rating if skill.matches else None,
        rated_matches=skill.matches,
    )


def _bests(database: Database, player: str, game: str) -> list[PersonalBest]:
    rows = database.read(
        """SELECT rules, text FROM (
               SELECT rules, text, row_number() OVER (PARTITION BY rules ORDER BY merit DESC, tiebreak, id) AS rank
               FROM records INDEXED BY records_by_player WHERE player = ? AND game = ?)
           WHERE rank = 1 ORDER BY rules LIMIT ?""",
        *(player, game, _MOST_BESTS),
    )
    return [PersonalBest(rules=rules, best=text) for rules, text in rows]
