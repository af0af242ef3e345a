"""Finished matches: their results, high scores and replays."""

import json
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from kermis_content.disk_space import has_room
from kermis_protocol.model import GameData
from kermis_protocol.replay import ReplayHeader
from kermis_protocol.updates import HighScore, MatchList, MatchSummary, Scores, ScoreTable, Standing
from kermis_server.store.database import Database

_PAGE = 30
_TABLES = 30
_TABLE_ROWS = 15
_IS_WITNESS = "EXISTS (SELECT 1 FROM witnesses WHERE match = matches.id AND player = ?2)"
VISIBLE = {
    "all": "(1 OR ?2)",
    "public": f"(NOT private OR {_IS_WITNESS})",
    "own": f"({_IS_WITNESS} OR EXISTS (SELECT 1 FROM standings WHERE match = matches.id AND player = ?2))",
}
"""By reach: the condition on a row of `matches` that the viewer in `?2` may know of."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FinishedMatch:
    header: ReplayHeader
    records: Iterable[tuple[str, str, int, int, str]]
    """Rules, player, merit, tiebreak and text."""
    witnesses: Iterable[str] | None
    """The only players who may see it, or None if everybody may."""
    replay: bytes | None
    owner: str | None = None
    was_guarded: bool = False
    """Whether a seat's own views are for that seat and the `owner` alone."""
    private_standings: list[Standing] | None = None
    """In place of the header's, if each is for its own seat and the `owner` alone."""


class StoredReplay(NamedTuple):
    data: bytes
    game: str
    settings: GameData
    owner: str | None
    was_guarded: bool | None
    """None for a match from a release that did not keep it."""


class History:
    def __init__(self, database: Database, max_replay_bytes: int) -> None:
        self._database = database
        self._max_replay_bytes = max_replay_bytes

    def add(self, finished: FinishedMatch) -> None:
        write, header, match = self._database.write, finished.header, finished.header.match
        write(
            "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)",
            *(match.match, match.game, header.title, json.dumps(match.settings)),
            *(header.finished_at, header.duration_ms, finished.witnesses is not None),
            *(finished.owner, finished.was_guarded, finished.private_standings is not None),
        )
        standings = {standing.player: standing for standing in finished.private_standings or header.result.standings}
        for s in standings.values():
            write(
                "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)",
                match.match,
                s.player,
                s.name,
                s.place,
                s.score,
                s.bot,
            )
        for player in finished.witnesses or ():
            write("INSERT OR IGNORE INTO witnesses VALUES (?, ?)", match.match, player)
        for rules, player, *performance in finished.records:
            if not (standing := standings[player]).bot:
                write(
                    "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    *(
                        match.match,
                        match.game,
                        rules,
                        player,
                        standing.name,
                        *performance,
                        standing.place == 1 and any(s.place > 1 for s in standings.values()),
                    ),
                )
                # REPLACE gives the row a new rowid, which is what orders the tables by their last use.
                write("REPLACE INTO score_tables VALUES (?, ?)", match.game, rules)
        if finished.replay is not None:
            self._add_replay(match.match, finished.replay)

    def _add_replay(self, match: str, replay: bytes) -> None:
        if not has_room(self._database.path.parent, 2 * len(replay)):  # in the write-ahead log, and in the database
            _log.warning("Match %s has its result but no replay: the disk is too full.", match)
            return
        end = "coalesce((SELECT start + length(data) FROM replays ORDER BY start DESC LIMIT 1), 0)"
        self._database.write(f"INSERT INTO replays VALUES ({end}, ?, ?)", match, replay)
        self._database.write(f"DELETE FROM replays WHERE start < {end} - ?", self._max_replay_bytes)

    def matches(self, viewer: str, before: str | None, reach: str = "public") -> MatchList:
        rows = list(
            self._database.read(
                f"""SELECT id, game, title, finished_at, duration_ms, private,
                           EXISTS (SELECT 1 FROM replays WHERE match = matches.id), private_marks AND owner IS NOT ?2
                    FROM matches
                    WHERE number < coalesce((SELECT number FROM matches WHERE id = ?1), 1 << 62) AND {VISIBLE[reach]}
                    ORDER BY number DESC LIMIT ?3""",
                *(before, viewer, _PAGE + 1),
            )
        )
        summaries = [
            MatchSummary(
                match=match,
                game=game,
                title=title,
                finished_at=finished_at,
                duration_ms=duration_ms,
                standings=self._standings(match, only=viewer if is_withheld and reach != "all" else None),
                private=bool(private),
                has_replay=bool(has_replay),
            )
            for match, game, title, finished_at, duration_ms, private, has_replay, is_withheld in rows[:_PAGE]
        ]
        return MatchList(matches=summaries, more=len(rows) > _PAGE)

    def _standings(self, match: str, only: str | None) -> list[Standing]:
        """With `only`, that player's alone, and without their place."""
        rows = self._database.read(
            "SELECT player, name, place, score, bot FROM standings WHERE match = ? ORDER BY place, rowid",
            match,
        )
        return [
            Standing(player=player, name=name, place=0 if only else place, score=score, bot=bool(bot))
            for player, name, place, score, bot in rows
            if only in (None, player)
        ]

    def replay(self, match: str, viewer: str | None, reach: str = "public") -> StoredReplay | None:
        row = self._database.read_one(
            f"""SELECT data, game, settings, owner, guarded FROM replays JOIN matches ON matches.id = replays.match
                WHERE id = ?1 AND {VISIBLE[reach]}""",
            *(match, viewer),
        )
        if row is None:
            return None
        data, game, settings, owner, guarded = row
        return StoredReplay(data, game, json.loads(settings), owner, None if guarded is None else bool(guarded))

    def scores(self, game: str) -> Scores:
        names = self._database.read(
            "SELECT rules FROM score_tables WHERE game = ? ORDER BY rowid DESC LIMIT ?", game, _TABLES
        )
        tables = [ScoreTable(rules=rules, rows=self._best(game, rules)) for (rules,) in list(names)]
        return Scores(game=game, tables=[table for table in tables if table.rows])

    def _best(self, game: str, rules: str) -> list[HighScore]:
        """Each player once, with their best. Of two equal performances, the earlier stays ahead."""
        best: dict[str, HighScore] = {}
        for player, name, text in self._database.read(
            "SELECT player, name, text FROM records WHERE game = ? AND rules = ? ORDER BY merit DESC, tiebreak, id",
            *(game, rules),
        ):
            if player not in best:
                wins, matches = self._database.read_one(
                    "SELECT sum(won), count(*) FROM records WHERE player = ? AND game = ? AND rules = ?",
                    *(player, game, rules),
                )
                best[player] = HighScore(player=player, name=name, best=text, wins=wins, matches=matches)
            if len(best) == _TABLE_ROWS:
                break
        return list(best.values())
