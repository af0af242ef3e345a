from kermis_protocol.games.lights import LIGHTS
from kermis_server.games.contract import GameKind
from kermis_server.games.lights.bots import LightsBot
from kermis_server.games.lights.rules import Lights

KIND = GameKind(
    spec=LIGHTS,
    rules_version=1,
    draw=lambda settings, library, random: {},
    build=Lights,
    bot=LightsBot,
    private_views=True,
    view_without_standings=Lights.view_without_standings,
    revision_needed=lambda settings, library: 2 if settings.knock_out or settings.sudden_death else 1,
    light_show=Lights.light_show,
)
