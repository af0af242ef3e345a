"""A server's finished matches, to play back."""

from datetime import datetime
from functools import partial

from textual.app import ComposeResult

from kermis_client.page import Page
from kermis_client.screens.replay import watch_replay
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol import requests, updates
from kermis_protocol.games import game_title
from kermis_protocol.text import minutes

_OLDER = " older"  # no match's id begins with a space


class HistoryPage(Page):
    HELP = (
        "Choose a match to watch it again. A private room's matches are listed only for those who were in it. "
        "When the server's replay storage is full, the oldest replays go, but their results stay."
    )

    def __init__(self) -> None:
        super().__init__()
        self._listing = Listing(
            {"When": 13, "Game": 8, "Standings": 0, "Length": 9},
            empty="No match has been finished here yet.",
            classes="sheet",
        )
        self._matches: dict[str, updates.MatchSummary] = {}

    def body(self) -> ComposeResult:
        yield from (TitleBar("Replays"), self._listing)
        yield Skyline()

    def on_mount(self) -> None:
        self.kermis.attempt(self._load)

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if event.row == _OLDER:
            self.kermis.attempt(self._load)
        elif self._matches[event.row].has_replay:
            self.kermis.attempt(partial(watch_replay, self, event.row))
        else:
            self.kermis.flash("The server no longer has the replay of that match.")

    async def _load(self) -> None:
        page = await self.visit.request(requests.ListMatches(before=next(reversed(self._matches), None)))
        if isinstance(page, updates.MatchList):
            known = len(self._matches)
            self._matches |= {match.match: match for match in page.matches}
            rows = {match.match: _row(match) for match in self._matches.values()}
            self._listing.show(rows | {_OLDER: ["", "", "Older matches…", ""]} if page.more else rows)
            self._listing.options.highlighted = known


def _row(match: updates.MatchSummary) -> Cells:
    return [
        datetime.fromtimestamp(match.finished_at).strftime("%d %b %H:%M"),
        game_title(match.game),
        "(private) " * match.private + ", ".join(f"{s.name} {s.score}" for s in match.standings[:16]),
        minutes(match.duration_ms) if match.has_replay else "no replay",
    ]
