"""Files a finished match: its result, its high scores, its replay, and who may see them."""

import time
from collections.abc import Iterable

from kermis_protocol import updates
from kermis_protocol.replay import ReplayHeader
from kermis_server.audience.roles import RoomFacts
from kermis_server.audience.visibility import owner_of_match, witnesses
from kermis_server.games.contract import Audience
from kermis_server.matches import messages
from kermis_server.matches.live_match import LiveMatch
from kermis_server.store.history import FinishedMatch


def finished_match(match: LiveMatch, result: updates.Result, room: RoomFacts, members: Iterable[str]) -> FinishedMatch:
    """`result` is the public's."""
    runner, record = match.runner, room.record
    header = ReplayHeader(
        title=record.title,
        finished_at=int(time.time()),
        duration_ms=match.now,
        match=messages.with_names(messages.opening(runner), record.renamed),
        result=result,
    )
    return FinishedMatch(
        header,
        records=runner.game.result(Audience()).records,
        witnesses=witnesses(room, [*runner.seats, *members]),
        replay=runner.recorder.finish(header),
        owner=owner_of_match(room),
        was_guarded=record.was_guarded and runner.kind.private_views,
    )
