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
    takes_latecomers=True,
    check=check_pack,
    choices=pack_choices,
)
