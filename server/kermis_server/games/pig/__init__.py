from kermis_protocol.games.pig import PIG
from kermis_server.games.contract import GameKind
from kermis_server.games.pig.bots import PigBot
from kermis_server.games.pig.chances import live_chances
from kermis_server.games.pig.commentator import draw_commentary
from kermis_server.games.pig.rules import Pig
from kermis_server.games.pig.tables import foresee

KIND = GameKind(
    spec=PIG, rules_version=1, draw=draw_commentary, build=Pig, bot=PigBot, foresee=foresee, aside=live_chances
)
