"""Each game's schemas, by name."""

from kermis_protocol.games.bridges import BRIDGES
from kermis_protocol.games.cemetery import CEMETERY
from kermis_protocol.games.cubes import CUBES
from kermis_protocol.games.lights import LIGHTS
from kermis_protocol.games.pig import PIG
from kermis_protocol.games.spec import GameSpec
from kermis_protocol.games.stampede import STAMPEDE

SPECS: dict[str, GameSpec] = {
    PIG.name: PIG,
    BRIDGES.name: BRIDGES,
    LIGHTS.name: LIGHTS,
    CUBES.name: CUBES,
    CEMETERY.name: CEMETERY,
    STAMPEDE.name: STAMPEDE,
}


def game_title(game: str) -> str:
    """Also for a game that only a newer server has."""
    return SPECS[game].title if game in SPECS else game
