"""How a match ended: all that its room goes on showing, without the game that was played."""

from collections.abc import Mapping
from typing import Self

import msgpack
from pydantic import BaseModel

from kermis_protocol import updates
from kermis_protocol.model import GameData
from kermis_server.audience.roles import RoomFacts
from kermis_server.audience.visibility import keeps_marks_private, own_mark_only, result_audience, sees_typed_names
from kermis_server.delivery.frames import Framed, frame, frame_view
from kermis_server.games.contract import Audience
from kermis_server.matches import messages
from kermis_server.matches.runner import Runner


class Ending(BaseModel):
    """A stored format: new fields need defaults. Seats have the names that they began with."""

    rules_version: int
    opening: updates.Match
    at_ms: int
    public_view: bytes
    seat_views: dict[str, bytes]
    aside: GameData | None
    result: updates.Result
    """The public's."""
    seat_details: dict[str, GameData]
    """For each seat, those of the result's details that are not the public's."""
    host_details: GameData
    has_private_marks: bool = False

    @classmethod
    def of(cls, runner: Runner, at_ms: int, room: RoomFacts) -> Self:
        result = messages.result(runner)

        def own_details(audience: Audience) -> GameData:
            details = runner.game.result(audience).details
            return {key: value for key, value in details.items() if (key, value) not in result.details.items()}

        return cls(
            rules_version=runner.kind.rules_version,
            opening=messages.opening(runner),
            at_ms=at_ms,
            public_view=runner.views[None],
            seat_views={seat: view for seat, view in runner.views.items() if seat and seat not in runner.gone},
            aside=runner.kind.aside(runner.game),
            result=result,
            seat_details={seat: own_details(Audience(seat)) for seat in runner.seats},
            host_details=own_details(Audience(host=True)),
            has_private_marks=runner.kind.scores_are_marks(runner.settings) and keeps_marks_private(room),
        )

    @classmethod
    def decode(cls, data: bytes) -> Self:
        return cls.model_validate(msgpack.unpackb(data))

    def result_for(self, room: RoomFacts, player: str | None) -> updates.Result:
        """A `player` of None is the public."""
        seat, is_host = result_audience(room, player, self.seat_details) if player else Audience()
        details = self.result.details | (self.seat_details[seat] if seat else {})
        typed_names = room.record.typed_names if sees_typed_names(room, player) else {}
        details |= self.host_details if is_host else {}
        result = self.whole_result(room, typed_names).model_copy(update={"details": details})
        return own_mark_only(result, seat) if self.has_private_marks and not is_host else result

    def whole_result(self, room: RoomFacts, typed_names: Mapping[str, str]) -> updates.Result:
        """With every standing, and the public's details."""
        standings = [_named(standing, room.record.renamed, typed_names) for standing in self.result.standings]
        return self.result.model_copy(update={"standings": standings})

    def frames_for(self, room: RoomFacts, player: str) -> Framed:
        """For someone who has just arrived."""
        aside = None if player in self.seat_details else self.aside
        return Framed(
            frame(messages.with_names(self.opening, room.record.renamed))
            + frame_view(self.at_ms, self.seat_views.get(player, self.public_view))
            + (frame(updates.Aside(aside=aside)) if aside else b"")
            + frame(self.result_for(room, player))
        )


def _named(standing: updates.Standing, renamed: Mapping[str, str], typed_names: Mapping[str, str]) -> updates.Standing:
    if (seat := standing.player) not in renamed and seat not in typed_names:
        return standing
    return standing.model_copy(update={"name": renamed.get(seat, standing.name), "typed_name": typed_names.get(seat)})
