"""The live winning chances, which only spectators are told."""

from kermis_protocol.games.pig import PigChances
from kermis_protocol.model import GameData
from kermis_server.games.pig import tables
from kermis_server.games.pig.rules import Pig


def live_chances(game: Pig) -> GameData | None:
    if not game.is_solvable or game.due is None or not tables.is_solved(game.settings):
        return None
    odds = tables.odds(game.settings, game.scores[game.turn], game.best_rival(game.turn), game.turn_total)
    return PigChances(step=game.step, roll=odds.roll, hold=odds.hold).model_dump()
