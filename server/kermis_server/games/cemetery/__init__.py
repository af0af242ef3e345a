from typing import Any

from kermis_protocol.games.cemetery import CEMETERY
from kermis_server.games.cemetery.bots import CemeteryBot
from kermis_server.games.cemetery.course import check_course, draw_course
from kermis_server.games.contract import Game, GameKind


def _build(*arguments: Any) -> Game:
    from kermis_server.games.cemetery.rules import Cemetery  # pymunk is heavy, and not there on every machine

    return Cemetery(*arguments)


KIND = GameKind(
    spec=CEMETERY,
    rules_version=1,
    draw=draw_course,
    build=_build,
    bot=CemeteryBot,
    view_without_standings=lambda game, seat: game.view_without_standings(seat),
    check=check_course,
)
