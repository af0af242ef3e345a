"""Each game's screen, by name."""

from kermis_client.games.bridges.screen import BridgesScreen
from kermis_client.games.cemetery.screen import CemeteryScreen
from kermis_client.games.cubes.screen import CubesScreen
from kermis_client.games.game_screen import GameScreen, Guide
from kermis_client.games.lights.screen import LightsScreen
from kermis_client.games.pig.screen import PigScreen
from kermis_client.games.stampede.screen import StampedeScreen
from kermis_protocol.games import SPECS
from kermis_protocol.updates import Match, Room

GAME_SCREENS: dict[str, type[GameScreen]] = {
    "pig": PigScreen,
    "bridges": BridgesScreen,
    "lights": LightsScreen,
    "cubes": CubesScreen,
    "cemetery": CemeteryScreen,
    "stampede": StampedeScreen,
}


def guide_to(played: Room | Match) -> Guide:
    return GAME_SCREENS[played.game].guide(SPECS[played.game], played.settings)
