"""Where the main menu leads. These pages bring in every game, so the menu loads them only once one is chosen."""

from collections.abc import Callable

from kermis_client.page import Page
from kermis_client.screens.hall_of_fame import HallOfFamePage
from kermis_client.screens.history import HistoryPage
from kermis_client.screens.options import OptionsPage
from kermis_client.screens.reading import credits_page, instructions_page
from kermis_client.screens.reports.lessons import LessonsPage
from kermis_client.screens.rooms import RoomsPage
from kermis_client.screens.scores import ScoresPage
from kermis_client.screens.servers import ServersPage
from kermis_protocol.model import Role

_NEEDS_SERVER: dict[str, Callable[[], Page]] = {
    "Play": lambda: RoomsPage("player"),
    "Watch": lambda: RoomsPage("spectator"),
    "High scores": ScoresPage,
    "Hall of fame": HallOfFamePage,
    "Replays": HistoryPage,
    "Reports": LessonsPage,
}
_ROLES: dict[str, Role] = {"Play": "player", "Watch": "spectator"}
_LOCAL: dict[str, Callable[[], Page]] = {
    "Options": OptionsPage,
    "Instructions": instructions_page,
    "Credits": credits_page,
}


def page_for(label: str, *, has_server: bool) -> Page:
    """One that needs a server comes after the list of servers, if there is none yet."""
    if label in _LOCAL:
        return _LOCAL[label]()
    return _NEEDS_SERVER[label]() if has_server else ServersPage(_NEEDS_SERVER[label], _ROLES.get(label))
