"""Each game's screen, by name."""

from kermis_client.games.board import Board
from kermis_client.games.bridges.board import BridgesBoard
from kermis_client.games.cemetery.board import CemeteryBoard
from kermis_client.games.cubes.board import CubesBoard
from kermis_client.games.lights.board import LightsBoard
from kermis_client.games.pig.board import PigBoard
from kermis_protocol.games import SPECS

BOARDS: dict[str, type[Board]] = {
    "pig": PigBoard,
    "bridges": BridgesBoard,
    "lights": LightsBoard,
    "cubes": CubesBoard,
    "cemetery": CemeteryBoard,
}


def game_title(game: str) -> str:
    """Also for a game that only a newer server has."""
    return SPECS[game].title if game in SPECS else game
