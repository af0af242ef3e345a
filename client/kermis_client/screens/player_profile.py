"""The player's profile on a server."""

from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import GOLD, HAZE, MINT
from kermis_client.page import Page
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol import requests, updates
from kermis_protocol.games import game_title
from kermis_protocol.text import counted


class PlayerProfilePage(Page):
    HELP = (
        "This is what you have done under this name on this server. Practice is left out, and playing alone is no win."
        "\n\nA game's rating comes from matches against people, and everyone begins at 1000."
    )

    def __init__(self) -> None:
        super().__init__()
        self._totals = Line(classes="pager pager-text")
        self._listing = Listing(
            {"": 0, " ": 26}, empty="Finish a match, and it will be here.", choosable=False, classes="sheet"
        )

    def body(self) -> ComposeResult:
        yield from (
            TitleBar(f"{self.visit.name}'s profile", self.visit.shared_address),
            self._totals,
            self._listing,
            Skyline(),
        )

    def on_mount(self) -> None:
        self.kermis.attempt(self._load)

    async def _load(self) -> None:
        profile = await self.visit.request(requests.AskProfile())
        games = profile.games if isinstance(profile, updates.PlayerProfile) else []
        rows: list[Cells] = []
        for game in games:
            title = Content.assemble((game_title(game.game), f"bold {GOLD}"), _rating(game))
            rows.append([title, Content.styled(_tally([game]), "bold")])
            rows += [[Content.styled(f"  {best.rules}", HAZE), best.best] for best in game.bests]
        self._totals.set(_tally(games))
        self._listing.show({str(index): row for index, row in enumerate(rows)})


def _rating(game: updates.GameRecord) -> Content:
    if game.rating is None:
        return Content()
    basis = f" after {counted(game.rated_matches, 'match', 'matches')}"
    return Content.assemble((f"  Rating {game.rating}", f"bold {MINT}"), (basis, HAZE))


def _tally(games: list[updates.GameRecord]) -> str:
    return f"{counted(sum(g.matches for g in games), 'match', 'matches')}, {counted(sum(g.wins for g in games), 'win')}"
