"""Results as CSV or JSON, oldest first."""

import csv
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Any, TextIO

from kermis_protocol.text import spreadsheet_text
from kermis_server.store.database import Database

_MATCH_COLUMNS = ("match", "finished_at", "game", "room", "duration_ms", "settings")
_STANDING_COLUMNS = ("place", "player", "name", "score", "bot")


def write_json(database: Database, file: TextIO) -> None:
    json.dump(list(_matches(database)), file, ensure_ascii=False, indent=2)
    file.write("\n")


def write_csv(database: Database, file: TextIO) -> None:
    """One row for each standing."""
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_MATCH_COLUMNS + _STANDING_COLUMNS)
    for match in _matches(database):
        match["settings"] = " ".join(f"{key}={value}" for key, value in match["settings"].items())
        for standing in match.pop("standings"):
            writer.writerow(
                spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in (match | standing).values()
            )


def _matches(database: Database) -> Iterator[dict[str, Any]]:
    rows = database.read(
        """SELECT id, finished_at, game, title, duration_ms, settings, place, player, name, score, bot
           FROM matches JOIN standings ON standings.match = matches.id
           ORDER BY number, place, standings.rowid"""
    )
    split = len(_MATCH_COLUMNS)
    for values, group in groupby(rows, key=lambda row: row[:split]):
        match = dict(zip(_MATCH_COLUMNS, values, strict=True))
        standings = [dict(zip(_STANDING_COLUMNS, row[split:], strict=True)) for row in group]
        yield match | {
            "finished_at": datetime.fromtimestamp(match["finished_at"], UTC).isoformat(),
            "settings": json.loads(match["settings"]),
            "standings": [standing | {"bot": bool(standing["bot"])} for standing in standings],
        }
