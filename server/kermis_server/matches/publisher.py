"""Tells each audience what it may know of a match, and files the match when it is over."""

import time
from typing import TYPE_CHECKING

from kermis_protocol import updates
from kermis_protocol.dice import seed_hash
from kermis_protocol.replay import ReplayHeader
from kermis_server.delivery.frames import Framed, frame, frame_view
from kermis_server.games.contract import Audience
from kermis_server.matches.live_match import Match
from kermis_server.rooms.services import Peer
from kermis_server.store.history import FinishedMatch

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room


class Publisher:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._seats_told = 0

    def open(self, match: Match) -> None:
        self._seats_told = len(match.runner.seats)
        self._room.presence.broadcast(frame(self._opening(match)))

    def catch_up(self, match: Match, peer: Peer) -> None:
        peer.send(frame(self._opening(match)))
        peer.send(frame_view(match.now, match.runner.views[self._viewpoint(match, peer.player)]))
        if peer.player not in match.runner.seats and (aside := self._aside(match)):
            peer.send(aside)
        if match.runner.is_over:
            peer.send(frame(self._result(match, self._audience(match, peer.player))))

    def send_views(self, match: Match) -> None:
        if len(match.runner.seats) != self._seats_told:
            self.open(match)
        presence, views, now = self._room.presence, match.runner.views, match.now
        frames = {seat: frame_view(now, views[seat]) for seat in match.runner.take_changed()}
        has_onlookers = (
            len(presence.peers) > len(presence.front_row) or self._room.record.host not in match.runner.seats
        )
        aside = self._aside(match) if has_onlookers and None in frames else b""
        for player, peer in presence.front_row.items():
            if view := frames.get(self._viewpoint(match, player)):
                peer.send(view if player in match.runner.seats else Framed(view + aside))
        if public := frames.get(None):
            presence.gallery.post_view(Framed(public + aside))

    def conclude(self, match: Match) -> None:
        """Everything that the game could fail at comes first, so that a result is whole or not there."""
        room = self._room
        result = self._result(match, Audience())
        personal = {
            peer: frame(self._result(match, self._audience(match, player)))
            for player, peer in room.presence.front_row.items()
        }
        if not room.record.practice:
            self._file(match, result)
            room.party.score(result.standings)
        for peer, frames in personal.items():
            peer.send(frames)
        room.presence.gallery.post(frame(result))
        room.log(f"match {result.match} ended: " + ", ".join(f"{s.name} {s.score}" for s in result.standings))

    def _file(self, match: Match, result: updates.Result) -> None:
        room, record = self._room, self._room.record
        header = ReplayHeader(
            title=record.title,
            finished_at=int(time.time()),
            duration_ms=match.now,
            match=self._opening(match),
            result=result,
        )
        is_private = record.unlisted or record.password_hash is not None
        room.services.store.history.add(
            FinishedMatch(
                header,
                records=match.runner.game.result(Audience()).records,
                witnesses=[*match.runner.seats, *(m.player for m in room.roster)] if is_private else None,
                replay=match.runner.recorder.finish(header),
            )
        )

    def _aside(self, match: Match) -> Framed:
        aside = match.runner.kind.aside(match.runner.game)
        return frame(updates.Aside(aside=aside)) if aside else Framed(b"")

    def _viewpoint(self, match: Match, player: str) -> str | None:
        return player if player in match.runner.views and player not in match.runner.gone else None

    def _audience(self, match: Match, player: str) -> Audience:
        return Audience(player if player in match.runner.seats else None, host=player == self._room.record.host)

    def _seats(self, match: Match) -> list[updates.Seat]:
        renamed = self._room.record.renamed
        return [s.model_copy(update={"name": renamed.get(s.player, s.name)}) for s in match.runner.seats.values()]

    def _opening(self, match: Match) -> updates.Match:
        header = match.runner.header
        return updates.Match(
            match=header.match,
            game=header.game,
            settings=header.settings,
            seats=self._seats(match),
            setup=match.runner.game.setup,
            dice_hash=seed_hash(header.seed),
        )

    def _result(self, match: Match, audience: Audience) -> updates.Result:
        outcome = match.runner.game.result(audience)
        seats = {seat.player: seat for seat in self._seats(match)}
        record = self._room.record
        typed_names = record.typed_names if audience.host and record.host == record.owner else {}
        return updates.Result(
            match=match.runner.header.match,
            standings=[
                updates.Standing(
                    player=seat,
                    name=seats[seat].name,
                    place=place,
                    score=score,
                    bot=bool(seats[seat].bot),
                    note=note,
                    typed_name=typed_names.get(seat),
                )
                for seat, place, score, note in outcome.placings
            ],
            dice=match.runner.dice.proof(),
            details=outcome.details,
        )
