"""Describes a room, and tells its members when it has changed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kermis_protocol import updates
from kermis_server.clock import Throttle
from kermis_server.delivery.frames import frame
from kermis_server.rooms.services import Peer
from kermis_server.store.open_rooms import MemberRecord

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room

_INTERVAL_MS = 100
_PING_STEP_MS = 5
_CROWD = 50


class Crier:
    def __init__(self, room: "Room", on_announce: Callable[[], None]) -> None:
        self._room = room
        self._on_announce = on_announce
        self._throttle = Throttle(room.services.clock, _INTERVAL_MS, self._broadcast)
        self._is_count_stale = False
        self._pings: dict[str, int | None] = {}

    def announce(self, *, newcomer: Peer | None = None) -> None:
        """Changes that follow each other closely go out as one, so a crowd's arrival costs linear traffic."""
        self._arrange()
        presence = self._room.presence
        if newcomer and newcomer.player not in presence.front_row and len(presence.gallery) > _CROWD:
            self._is_count_stale, sent = True, False  # one more in a crowd is no news
        else:
            sent = self._throttle.ask()
        if newcomer and not (sent and newcomer.player in self._room.presence.front_row):
            newcomer.send(frame(self.describe(newcomer.player)))

    def announce_now(self) -> None:
        self._arrange()
        self._throttle.run_now()

    def announce_small_news(self) -> None:
        """Once a second: pings, and the size of a crowd."""
        front_row = self._room.presence.front_row
        if self._is_count_stale or any(
            _differs(peer.round_trip_ms, self._pings.get(player)) for player, peer in front_row.items()
        ):
            self.announce()

    def cancel(self) -> None:
        self._throttle.cancel()

    def describe(self, reader: str | None = None) -> updates.Room:
        room, record = self._room, self._room.record
        return updates.Room(
            code=room.code,
            game=record.game,
            phase=record.phase,
            host=record.host,
            settings=record.settings,
            members=[self._member(member, reader) for member in room.listed],
            title=record.title,
            spectators=self._spectator_count(),
            waiting=[member.player for member in room.queue],
            locked=record.locked,
            unlisted=record.unlisted,
            has_password=record.password_hash is not None,
            display=record.display,
            display_ready=room.wiring.is_ready(record.display or 0),
            stand_in=record.host != record.owner,
            generated_names=record.generated_names,
            chat_off=record.chat_off,
            standings_hidden=record.standings_hidden,
            practice=record.practice,
            playlist=room.party.describe(for_host=self._is_trusted(reader)),
            countdown_ms=room.stage.countdown_ms,
            note=record.note,
        )

    def summary(self) -> updates.RoomSummary:
        room, record = self._room, self._room.record
        return updates.RoomSummary(
            code=room.code,
            game=record.game,
            phase=record.phase,
            title=record.title,
            players=len(room.roster.seated),
            seats=room.settings.seats,
            spectators=self._spectator_count(),
            locked=record.locked,
            has_password=record.password_hash is not None,
        )

    def spectators(self, reader: str) -> updates.Spectators:
        members = (self._room.roster[player] for player in self._room.presence.peers)
        return updates.Spectators(spectators=[self._member(m, reader) for m in members if m.role == "spectator"])

    def _is_trusted(self, reader: str | None) -> bool:
        """A pupil who stands in for the teacher is not."""
        return reader == self._room.record.host == self._room.record.owner

    def _arrange(self) -> None:
        self._room.party.enrol()
        self._room.presence.arrange([member.player for member in self._room.listed])

    def _broadcast(self) -> None:
        presence, self._is_count_stale = self._room.presence, False
        self._pings = {player: peer.round_trip_ms for player, peer in presence.front_row.items()}
        record, public = self._room.record, frame(self.describe())
        has_secrets = record.generated_names or record.standings_hidden
        for player, peer in presence.front_row.items():
            peer.send(frame(self.describe(player)) if has_secrets and player == record.host else public)
        presence.gallery.post(public)
        self._on_announce()

    def _member(self, member: MemberRecord, reader: str | None) -> updates.Member:
        peer = self._room.presence.peers.get(member.player)
        return updates.Member(
            player=member.player,
            name=member.name,
            role=member.role,
            connected=not self._room.is_away(member.player),
            ready=member.ready or not member.is_person,
            board=member.board,
            bot=member.bot,
            keyboard=member.keyboard,
            typed_name=member.typed_name if self._is_trusted(reader) else None,
            ping_ms=peer.round_trip_ms if peer else None,
            audio=peer.audio if peer else None,
        )

    def _spectator_count(self) -> int:
        peers = self._room.presence.peers
        return len(peers) - sum(member.player in peers for member in self._room.roster.seated)


def _differs(ping_ms: int | None, announced_ms: int | None) -> bool:
    if ping_ms is None or announced_ms is None:
        return ping_ms != announced_ms
    return abs(ping_ms - announced_ms) >= max(_PING_STEP_MS, announced_ms // 5)
