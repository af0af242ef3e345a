"""The reports of finished matches: every answer, and the marks that follow from them."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from kermis_protocol.desk_requests import ListReports
from kermis_protocol.desk_updates import Gradebook, ReportList, SchoolClass
from kermis_protocol.model import GameData
from kermis_protocol.report import Answer, MatchReport, PupilReport, ReportedQuestion, ReportSummary
from kermis_protocol.text import name_key
from kermis_server.store.database import Database

_PAGE = 50
_TEST = "test"
_SUMMARIES = """
    SELECT matches.id, finished_at, matches.title, reports.title, mode, classes.id, coalesce(classes.name, ''),
           (SELECT json_array(count(percent), round(avg(percent))) FROM report_seats WHERE match = reports.match)
    FROM reports JOIN matches ON matches.id = reports.match LEFT JOIN classes ON classes.id = matches.class_id
"""
EVERYBODY = "*"
_READABLE = f"?1 IN ('{EVERYBODY}', reports.owner, reports.heir)"


class NewReport(NamedTuple):
    title: str
    mode: str
    questions: Sequence[ReportedQuestion]
    seats: Sequence[PupilReport]
    owner: str | None
    heir: str | None
    """With `owner`, who may read it without the owner key."""


class Origin(NamedTuple):
    """What a match was played with, and where."""

    game: str
    settings: GameData
    room: str


class Reports:
    """A `reader` is a player id, `EVERYBODY` for the server's owner, or None for someone who may read none."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, match: str, room: str, report: NewReport) -> None:
        questions = json.dumps([question.model_dump(exclude_defaults=True) for question in report.questions])
        values = (match, room, report.title, report.mode, report.owner, report.heir, questions)
        self._database.write("INSERT INTO reports VALUES (?, ?, ?, ?, ?, ?, ?)", *values)
        for seat in report.seats:
            fields = (match, seat.player, seat.name, seat.percent, seat.absent, json.dumps(seat.answers))
            self._database.write("INSERT INTO report_seats VALUES (?, ?, ?, ?, ?, ?)", *fields)

    def delete(self, match: str) -> None:
        self._database.write("DELETE FROM matches WHERE id = ?", match)

    def page(self, reader: str | None, wanted: ListReports) -> ReportList:
        found = self._summaries(
            f"""WHERE {_READABLE} AND (?2 IS NULL OR class_id = ?2) AND (?3 IS NULL OR reports.title = ?3)
                AND (?4 IS NULL OR finished_at < ?4)
                AND number < coalesce((SELECT number FROM matches WHERE id = ?5), 1 << 62)
                ORDER BY number DESC LIMIT {_PAGE + 1}""",
            *(reader, wanted.class_id, wanted.pack, wanted.until, wanted.before),
        )
        packs = self._database.read(f"SELECT DISTINCT title FROM reports WHERE {_READABLE} ORDER BY title", reader)
        return ReportList(reports=found[:_PAGE], more=len(found) > _PAGE, packs=[title for (title,) in packs])

    def all(self) -> list[ReportSummary]:
        """Oldest first."""
        return self._summaries("ORDER BY number")

    def report(self, match: str, reader: str | None) -> MatchReport | None:
        if not (found := self._summaries(f"WHERE {_READABLE} AND matches.id = ?2", reader, match)):
            return None
        (questions,) = self._database.read_one("SELECT questions FROM reports WHERE match = ?", match)
        pupils = self._seats(match) + self._absentees(found[0])
        return MatchReport(
            summary=found[0],
            questions=[ReportedQuestion.model_validate(question) for question in json.loads(questions)],
            pupils=sorted(pupils, key=lambda pupil: name_key(pupil.name)),
        )

    def origin(self, match: str) -> Origin:
        game, settings, room = self._database.read_one(
            "SELECT game, settings, room FROM reports JOIN matches ON id = match WHERE match = ?", match
        )
        return Origin(game, json.loads(settings), room)

    def gradebook(self, school_class: SchoolClass) -> Gradebook:
        lessons = self._summaries("WHERE class_id = ? ORDER BY number", school_class.class_id)
        rows = self._database.read(
            """SELECT pupil, match, percent FROM pupils JOIN pupil_seats ON pupil = pupils.id
               JOIN report_seats USING (match, player) WHERE class_id = ?""",
            school_class.class_id,
        )
        percents = {(pupil, match): percent for pupil, match, percent in rows}
        marks = {p.pupil: [percents.get((p.pupil, lesson.match)) for lesson in lessons] for p in school_class.pupils}
        are_tests = [lesson.mode == _TEST for lesson in lessons]
        counted = are_tests if any(are_tests) else [True] * len(lessons)
        return Gradebook(school_class=school_class, lessons=lessons, marks=marks, counted=counted)

    def _summaries(self, clauses: str, *values: Any) -> list[ReportSummary]:
        return [_summary(*row) for row in self._database.read(f"{_SUMMARIES} {clauses}", *values)]

    def _seats(self, match: str) -> list[PupilReport]:
        rows = self._database.read(
            """SELECT player, coalesce(pupils.name, report_seats.name), percent, absent, answers, pupil
               FROM report_seats LEFT JOIN pupil_seats USING (match, player) LEFT JOIN pupils ON pupils.id = pupil
               WHERE match = ?""",
            match,
        )
        return [
            PupilReport(
                player=player,
                name=name,
                percent=percent,
                absent=bool(absent),
                answers=[Answer(*answer) for answer in json.loads(answers)],
                pupil=pupil,
            )
            for player, name, percent, absent, answers, pupil in rows
        ]

    def _absentees(self, lesson: ReportSummary) -> list[PupilReport]:
        """Those who were on the class's list by then, and had no seat."""
        rows = self._database.read(
            """SELECT id, name FROM pupils WHERE class_id = ? AND added_at <= ?
               AND id NOT IN (SELECT pupil FROM pupil_seats WHERE match = ?)""",
            *(lesson.class_id, lesson.finished_at, lesson.match),
        )
        return [PupilReport(player=pupil, pupil=pupil, name=name, percent=None, absent=True) for pupil, name in rows]


def _summary(
    match: str, finished_at: int, room: str, pack: str, mode: str, class_id: str | None, class_name: str, marks: str
) -> ReportSummary:
    count, average = json.loads(marks)
    return ReportSummary(
        match=match,
        finished_at=finished_at,
        room=room,
        pack=pack,
        mode=mode,
        pupils=count,
        percent=None if average is None else int(average),
        class_id=class_id,
        class_name=class_name,
    )
