from kermis_protocol.games.cubes import CUBES
from kermis_server.games.contract import GameKind
from kermis_server.games.cubes.bots import CubesBot
from kermis_server.games.cubes.rules import Cubes, check_chosen

KIND = GameKind(
    spec=CUBES,
    rules_version=1,
    draw=lambda settings, library, random: {},
    build=Cubes,
    bot=CubesBot,
    view_without_standings=Cubes.view_without_standings,
    minds_round_trips=True,
    revision_needed=lambda settings, library: 2 if settings.twists else 1,
    check=lambda settings, library: check_chosen(settings),
)
