from kermis_protocol.games.bridges import BRIDGES
from kermis_server.games.bridges.bots import BridgesBot
from kermis_server.games.bridges.packs import check_pack, draw_questions, pack_choices, revision_needed, revisit
from kermis_server.games.bridges.rules import Bridges
from kermis_server.games.bridges.together import Together
from kermis_server.games.contract import GameKind

KIND = GameKind(
    spec=BRIDGES,
    rules_version=1,
    draw=draw_questions,
    build=lambda settings, *rest: (Together if settings.mode == "together" else Bridges)(settings, *rest),
    bot=BridgesBot,
    private_views=True,
    view_without_standings=lambda game, seat: game.view_without_standings(seat),
    takes_latecomers=True,
    check=check_pack,
    choices=pack_choices,
    uses_own_pack=lambda settings, library: not library.is_shipped(settings.pack),
    revision_needed=revision_needed,
    shows_questions_to_all=lambda settings: settings.mode == "together",
    scores_are_marks=lambda settings: settings.mode != "race",
    marks=lambda game: game.marks(),
    revisit=revisit,
)
