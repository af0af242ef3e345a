"""The evenings that were played to their end on a server."""

from datetime import datetime

from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.picture import Picture
from kermis_client.art.podium import CONFETTI_MS, podium_picture
from kermis_client.page import Page
from kermis_client.screens.room.people import in_colour, prizes, ranking_of
from kermis_client.widgets.awards import Awards
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.scene import Scene
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol import requests, updates
from kermis_protocol.games import game_title


class HallOfFamePage(Page):
    HELP = "Each playlist that was played to its end is here, with its podium and its awards. The arrows pick one."

    def __init__(self) -> None:
        super().__init__()
        self._evenings: list[updates.Evening] = []
        self._scene, self._games, self._awards = Scene(self._paint), Line(classes="headline"), Awards()
        self._listing = Listing(
            {"When": 11, "Evening": 0, "Won by": 26, "Players": 7},
            empty="Play a playlist to its end, and its winners will stand here.",
            choosable=False,
        )

    def body(self) -> ComposeResult:
        yield from (TitleBar("Hall of fame", self.visit.shared_address), self._scene, self._games)
        yield from (self._awards, self._listing)

    def on_mount(self) -> None:
        self.kermis.attempt(self._load)

    def on_option_list_option_highlighted(self) -> None:
        if evening := self._evening:
            self._games.set(" · ".join(map(game_title, evening.games)))
            self._awards.show(prizes(evening.awards, evening.standings))
            self._scene.repaint()

    @property
    def _evening(self) -> updates.Evening | None:
        return self._evenings[int(row)] if (row := self._listing.current) else None

    async def _load(self) -> None:
        answer = await self.visit.request(requests.ListEvenings())
        self._evenings = answer.evenings if isinstance(answer, updates.Evenings) else []
        self._games.display = bool(self._evenings)
        self._listing.show({str(index): _row(evening) for index, evening in enumerate(self._evenings)})

    def _paint(self, width: int, height: int) -> Picture:
        ranking = ranking_of(self._evening.standings) if self._evening else []
        return podium_picture(width, height, ranking, CONFETTI_MS + 100)


def _row(evening: updates.Evening) -> Cells:
    teams = [in_colour(f"The {team}", None) for team in evening.winning_teams]
    winners = teams or [in_colour(each.name, each.look) for each in evening.standings if each.place == 1]
    day = datetime.fromtimestamp(evening.finished_at).strftime("%d %b %Y")
    return [day, evening.title, Content(", ").join(winners), f"{evening.players:>7}"]
