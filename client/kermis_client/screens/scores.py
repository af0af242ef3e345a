"""A server's high scores."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kermis_client.page import Page
from kermis_client.screens.player_profile import PlayerProfilePage
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol import requests, updates
from kermis_protocol.games import SPECS, game_title


class ScoresPage(Page):
    HELP = "Each game has a table for each rule set, with every player's best match. Bots are left out."
    BINDINGS = [
        key("left", "previous", "Previous table", priority=True),
        key("right", "next", "Next table", priority=True),
        key("p", "profile", "Your profile"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rules = Line(classes="pager-text")
        self._listing = Listing(
            {"  #": 3, "Name": 0, "Best": 22, "Wins": 6, "Matches": 7},
            empty="No high scores yet. Finish a match, and yours will be the first.",
            choosable=False,
            classes="sheet",
        )
        self._tables: list[tuple[str, updates.ScoreTable]] = []
        self._order = Line(classes="advice")
        self._index = 0

    def body(self) -> ComposeResult:
        yield TitleBar("High scores")
        yield Horizontal(ActionButton("◂", "previous"), self._rules, ActionButton("▸", "next"), classes="pager")
        yield from (self._order, self._listing)
        yield Skyline()

    def on_mount(self) -> None:
        self.kermis.attempt(self._load)

    def action_profile(self) -> None:
        self.app.push_screen(PlayerProfilePage())

    def action_previous(self) -> None:
        self._turn(-1)

    def action_next(self) -> None:
        self._turn(1)

    async def _load(self) -> None:
        status = await self.visit.request(requests.AskStatus())
        for game in status.games if isinstance(status, updates.Status) else []:
            if isinstance(scores := await self.visit.request(requests.ListScores(game=game)), updates.Scores):
                self._tables += [(game, table) for table in scores.tables]
        self._turn(0)

    def _turn(self, pages: int) -> None:
        if not self._tables:
            self._listing.show({})
            return
        self._index = (self._index + pages) % len(self._tables)
        game, table = self._tables[self._index]
        self._rules.set(f"{game_title(game)}: {table.rules}  ({self._index + 1} of {len(self._tables)})")
        self._order.set(SPECS[game].score_order if game in SPECS else "")
        me = self.visit.state.player
        self._listing.show(
            {
                str(rank): [
                    f"{rank:>3}",
                    Content.styled(row.name + " (you)" * (row.player == me), "bold"),
                    *(row.best, f"{row.wins:>4}", f"{row.matches:>7}"),
                ]
                for rank, row in enumerate(table.rows, start=1)
            }
        )
