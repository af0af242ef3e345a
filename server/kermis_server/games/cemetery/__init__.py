from typing import Any

from kermis_protocol.games.cemetery import CEMETERY, CemeterySettings
from kermis_server.games.cemetery.abridging import abridge
from kermis_server.games.cemetery.bots import CemeteryBot
from kermis_server.games.cemetery.course import check_course, draw_course
from kermis_server.games.contract import Game, GameKind

_MOST_SEATS_IN_REVISION_1 = 8


def _build(*arguments: Any) -> Game:
    from kermis_server.games.cemetery.rules import Cemetery  # pymunk is heavy, and not there on every machine

    return Cemetery(*arguments)


def _revision(settings: CemeterySettings) -> int:
    return 2 if settings.seats > _MOST_SEATS_IN_REVISION_1 else 1


KIND = GameKind(
    spec=CEMETERY,
    rules_version=1,
    draw=draw_course,
    build=_build,
    bot=CemeteryBot,
    view_without_standings=lambda game, seat: game.view_without_standings(seat),
    abridge=abridge,
    check=check_course,
    revision_needed=lambda settings, library: _revision(settings),
    revision_to_read=_revision,
)
