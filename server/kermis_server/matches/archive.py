"""Files a finished match: its result, its high scores and ratings, its replay, its report, and who may see them."""

import time
from collections.abc import Iterable

from kermis_protocol.replay import ReplayHeader
from kermis_protocol.report import PupilReport
from kermis_server.audience.roles import RoomFacts
from kermis_server.audience.visibility import has_public_scores, owner_of_match, witnesses
from kermis_server.games.contract import Audience, Marks
from kermis_server.matches import messages
from kermis_server.matches.ending import Ending
from kermis_server.matches.live_match import LiveMatch
from kermis_server.matches.runner import Runner
from kermis_server.store import Store
from kermis_server.store.history import FinishedMatch
from kermis_server.store.reports import NewReport


def file_match(match: LiveMatch, ending: Ending, room: RoomFacts, members: Iterable[str], store: Store) -> None:
    """Whatever the game could fail at comes before the first write."""
    runner, record = match.runner, room.record
    finished = _finished_match(match, ending, room, members)
    report = _report(runner, runner.kind.marks(runner.game), room) if runner.kind.marks else None
    store.history.add(finished)
    if has_public_scores(room) and not runner.kind.scores_are_marks(runner.settings):
        starters = {seat.player for seat in runner.header.seats}
        store.ratings.rate(runner.header.game, [each for each in ending.result.standings if each.player in starters])
    if report and report.seats:
        store.reports.add(ending.result.match, record.code, report)
    if record.class_id:
        store.classes.note_seats(ending.result.match, record.class_id, record.pupils)


def _report(runner: Runner, marks: Marks, room: RoomFacts) -> NewReport:
    record = room.record
    seats = [
        PupilReport(
            player=seat,
            name=record.typed_names.get(seat) or record.renamed.get(seat) or runner.seats[seat].name,
            percent=None if seat in runner.absent else percent,
            absent=seat in runner.absent,
            answers=[] if seat in runner.absent else list(answers),
        )
        for seat, (percent, answers) in marks.seats.items()
        if not runner.seats[seat].bot
    ]
    questions = [question.reported() for question in marks.questions]
    return NewReport(marks.title, marks.mode, questions, seats, owner_of_match(room), record.starting_heir or None)


def _finished_match(match: LiveMatch, ending: Ending, room: RoomFacts, members: Iterable[str]) -> FinishedMatch:
    runner, record = match.runner, room.record
    records = runner.game.result(Audience()).records if has_public_scores(room) else []
    shows_questions = runner.kind.shows_questions_to_all(runner.settings)
    header = ReplayHeader(
        title=record.title,
        finished_at=int(time.time()),
        duration_ms=match.now,
        match=messages.with_names(messages.opening(runner), record.renamed),
        result=ending.result_for(room, None),
    )
    return FinishedMatch(
        header,
        records=[entry for entry in records if entry.seat not in runner.absent],
        witnesses=witnesses(room, [*runner.seats, *members], shows_questions=shows_questions),
        replay=runner.recorder.finish(header),
        owner=owner_of_match(room),
        was_guarded=record.was_guarded and runner.kind.private_views,
        private_standings=ending.whole_result(room, typed_names={}).standings if ending.has_private_marks else None,
    )
