"""The host's report as a CSV file."""

import csv
import io
from collections.abc import Sequence

from kermis_protocol.games.bridges import Report
from kermis_protocol.text import spreadsheet_text
from kermis_protocol.updates import Standing

MARKS = ("right", "wrong", "unanswered")


def marks_by_question(report: Report) -> list[list[str]]:
    return [[marks[i] for marks in report.marks.values() if i < len(marks)] for i in range(len(report.questions))]


def report_csv(report: Report, standings: Sequence[Standing], separator: str) -> bytes:
    """A row for each player and a column for each question, with totals for both. Excel needs the byte order mark."""
    questions = [f"Q{number}: {question}" for number, question in enumerate(report.questions, start=1)]
    rows: list[list[object]] = [["Player", "Place", "Result", *(mark.title() for mark in MARKS), *questions]]
    for standing in standings:
        marks: Sequence[str] = report.marks.get(standing.player, [])
        rows.append(
            [standing.typed_name or standing.name, standing.place, standing.note, *map(marks.count, MARKS), *marks]
        )
    by_question = marks_by_question(report)
    rows += [[f"Total {mark}", "", "", "", "", "", *(marks.count(mark) for marks in by_question)] for mark in MARKS]
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
