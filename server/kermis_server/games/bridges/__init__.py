from kermis_protocol.games.bridges import BRIDGES
from kermis_server.games.bridges.bots import BridgesBot
from kermis_server.games.bridges.packs import check_pack, draw_questions, pack_choices
from kermis_server.games.bridges.rules import Bridges
from kermis_server.games.contract import GameKind

KIND = GameKind(
    spec=BRIDGES,
    rules_version=1,
    draw=draw_questions,
    build=Bridges,
    bot=BridgesBot,
    private_views=True,
    view_without_standings=Bridges.view_without_standings,
    takes_latecomers=True,
    check=check_pack,
    choices=pack_choices,
    uses_own_pack=lambda settings, library: not library.is_shipped(settings.pack),
)
