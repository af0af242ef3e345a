from kermis_protocol.games.stampede import STAMPEDE
from kermis_server.games.commentator import draw_lines
from kermis_server.games.contract import GameKind
from kermis_server.games.stampede.bots import StampedeBot
from kermis_server.games.stampede.rules import Stampede

KIND = GameKind(
    spec=STAMPEDE,
    rules_version=1,
    draw=lambda settings, library, random: draw_lines(STAMPEDE.name, library, random),
    build=Stampede,
    bot=StampedeBot,
    takes_latecomers=True,
    revision_needed=lambda settings, library: 2,
)
