"""A room: its members coming and going, and its host. `Phases` runs its matches, and `Crier` reports on it."""

import logging
from collections.abc import Iterable
from functools import partial

from kermis_protocol import updates
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameSettings, GameSpec
from kermis_protocol.model import Role
from kermis_server.delivery.cheers import CheerRelay
from kermis_server.delivery.cursors import CursorRelay
from kermis_server.delivery.frames import frame
from kermis_server.delivery.presence import Presence
from kermis_server.games.contract import GameKind
from kermis_server.matches.led_boards import LedBoards
from kermis_server.rooms.description import Crier
from kermis_server.rooms.generated_names import named_for
from kermis_server.rooms.listing import Listing
from kermis_server.rooms.phases import Phases
from kermis_server.rooms.playlist import Party
from kermis_server.rooms.roster import Roster
from kermis_server.rooms.services import Peer, Services
from kermis_server.store.open_rooms import MemberRecord, RoomRecord

_log = logging.getLogger(__name__)


class Room:
    def __init__(
        self,
        record: RoomRecord,
        services: Services,
        directory: Listing,
        members: Iterable[MemberRecord] = (),
    ) -> None:
        self.record = record
        self.code = record.code
        self.services = services
        self.kind = services.game(record.game)
        self.settings = self.kind.spec.parse_settings(record.settings)
        self.roster = Roster(record.code, services.store.rooms, members)
        self.presence = Presence(services.clock)
        self.stage = Phases(self)
        self.wiring = LedBoards(self)
        self.cursors = CursorRelay(services.clock, self.presence)
        self.cheers = CheerRelay(services.clock, self.presence)
        self.party = Party(self)
        self._directory = directory
        self._was_left_mid_match = False
        self.crier = Crier(self, on_announce=partial(directory.changed, self))
        for member in self.roster:
            if member.is_person:
                self.presence.disconnect(member.player)
        self.wiring.rewire()

    def log(self, event: str) -> None:
        _log.info("Room %s: %s", self.code, event)

    def save(self) -> None:
        self.services.store.rooms.save(self.record)

    def set_game(self, kind: GameKind, settings: GameSettings, note: str) -> None:
        """Between matches."""
        self.kind, self.settings = kind, settings
        self.record.game, self.record.settings = kind.spec.name, settings.model_dump()
        self.unseat_unfit(kind.spec)
        self.wiring.rewire()
        self.stage.reset(note)

    def unseat_unfit(self, spec: GameSpec) -> None:
        """Gives up the seats that this game has no use for."""
        for member in self.roster.seated + self.roster.waiting:
            if member.bot and member.bot not in spec.bot_levels:
                self.roster.update(member, bot="hard")
            if (member.board and not spec.takes_boards) or (member.keyboard and not spec.shares_keyboard):
                self.roster.remove(member)
        if not spec.takes_boards:
            self.record.display = None

    def admit(self, peer: Peer, role: Role, *, projector: bool = False) -> None:
        """For someone who has passed the door."""
        wants_seat = role == "player" and not projector
        member = MemberRecord(
            player=peer.player,
            name=peer.name,
            role="spectator",
            rank=self.roster.next_rank(),
            waiting=wants_seat,
            device_hash=peer.device_hash,
            projector=projector,
        )
        self.roster.add(named_for(self, member))
        self._directory.whereabouts[peer.player] = self
        self.log(f"{peer.name} came to {'play' if wants_seat else 'watch'}")
        self.connect(peer)

    def connect(self, peer: Peer) -> None:
        """For a member who arrives or is back, also when an older connection is still here."""
        self.presence.forget(peer.player)
        if peer.player == self.record.owner != self.record.host and not self.roster[peer.player].projector:
            self.make_host(self.roster[peer.player])
        # Before the peer is reachable, so that the first thing it hears is the room, and then the match.
        self.stage.resume_if_interrupted()
        self.stage.update_attendance()
        self.fill_seats()
        self.presence.connect(peer)
        self.crier.announce(newcomer=peer)
        self.stage.show(peer)

    def disconnect(self, player: str) -> None:
        self.log(f"{self.roster[player].name} lost the connection")
        self.presence.disconnect(player)
        self._was_left_mid_match = self.stage.has_running_match
        self.stage.update_attendance()
        self.crier.announce()

    def remove(self, member: MemberRecord, reason: str = "left", message: str = "") -> None:
        self._remove_guests(member)
        peer = self.presence.peers.get(member.player)
        self.presence.forget(member.player)
        self.roster.remove(member)
        self.wiring.rewire()
        self._directory.whereabouts.pop(member.player, None)
        self.log(f"{member.name} {'left' if reason == 'left' else 'was ' + reason}")
        people = (other for other in self.roster if other.is_person and not other.projector)
        if (anyone := next(people, None)) is None:
            self.close()
        else:
            if member.player == self.record.host:
                self.make_host(self._successor() or anyone)
            self.stage.vacate(member.player)
            self.fill_seats()
            self.crier.announce()
        if peer:
            peer.send(frame(self.crier.describe()))
            peer.send(frame(updates.Left(code=self.code, reason=reason, message=message)))

    def set_role(self, member: MemberRecord, role: Role) -> None:
        if role == "spectator":
            if member.role == "player" and self.stage.has_running_match:
                raise Refusal(ErrorCode.WRONG_PHASE, "You are in this match. Finish it, or leave the room.")
            self._remove_guests(member)
            self.roster.update(member, role=role, waiting=False, ready=False)
        elif member.role != "player" and not (member.waiting or member.projector):
            if not self.party.is_on:
                self.require_free_seat("Keep watching until one is free.")
            self.roster.update(member, waiting=True, rank=self.roster.next_rank())
        self.fill_seats()
        self.crier.announce()

    def set_ready(self, member: MemberRecord, ready: bool) -> None:
        if member.role != "player":
            raise Refusal(ErrorCode.NOT_SEATED, "Take a seat first.")
        self.roster.update(member, ready=ready)
        self.crier.announce()

    def require_free_seat(self, advice: str) -> None:
        taken = len(self.roster.seated) + len(self.queue)
        if taken >= self.settings.seats:
            raise Refusal(ErrorCode.ROOM_FULL, f"Room {self.code} is full ({taken} of {self.settings.seats}). {advice}")

    def fill_seats(self) -> None:
        for member in self.queue:
            if (
                member.waiting
                and len(self.roster.seated) < self.settings.seats
                and self.stage.has_place_for(member.player)
            ):
                self.roster.update(member, role="player", waiting=False)
                self.stage.deal_in(member)

    def make_host(self, member: MemberRecord) -> None:
        self.record.host = member.player
        self.save()
        self.log(f"{member.name} is the host")

    def sweep(self) -> None:
        """Once a second: deals with those who have been away too long."""
        config, presence = self.services.config, self.presence
        is_mid_match = self.stage.has_running_match or self._was_left_mid_match
        patience = config.abandon_seconds if is_mid_match else config.absence_seconds
        if presence.quiet_seconds >= patience and all(self.roster[player].projector for player in presence.peers):
            self.close()
            return
        if presence.away_seconds(self.record.host) >= config.host_grace_seconds and (heir := self._successor()):
            self.make_host(heir)
            self.crier.announce()
        for player in list(presence.away_since):
            self._sweep_absentee(self.roster[player])
        self.crier.announce_small_news()
        self.stage.sweep()

    def is_away(self, player: str) -> bool:
        member = self.roster.get(player)
        if member and member.board:
            return not self.wiring.is_ready(member.board)
        return ((member and member.keyboard) or player) in self.presence.away_since

    def is_dispensable(self, member: MemberRecord) -> bool:
        """An absent spectator holds nothing that a newcomer should be turned away for."""
        absent = member.player in self.presence.away_since
        return absent and member.role == "spectator" and member.player not in (self.record.host, self.record.owner)

    def close(self) -> None:
        self.stage.clear()
        self.suspend()
        self.services.store.rooms.delete(self.code)
        self.services.uploads.discard(self.code)
        self._directory.remove(self)
        for projector in self.presence.peers.values():
            projector.send(frame(updates.Left(code=self.code, reason="closed", message="The room has closed.")))
        self.log("closed")

    def suspend(self) -> None:
        """Stops every timer, and leaves the stored room as it is."""
        self.stage.suspend()
        self.wiring.release_all()
        self.crier.cancel()
        self.cursors.cancel()
        self.cheers.cancel()
        self.presence.gallery.close()

    @property
    def listed(self) -> list[MemberRecord]:
        """The seats, and the host if the host only watches."""
        host = self.roster.get(self.record.host)
        return self.roster.seated + ([host] if host and host.role == "spectator" else [])

    @property
    def queue(self) -> list[MemberRecord]:
        """Who gets a seat next."""
        return [member for member in self.roster.waiting if member.player not in self.presence.away_since]

    def _successor(self) -> MemberRecord | None:
        candidates = (member for group in (self.roster.seated, self.roster) for member in group)
        return next(
            (member for member in candidates if member.player in self.presence.peers and not member.projector), None
        )

    def _remove_guests(self, member: MemberRecord) -> None:
        for guest in self.roster.seated:
            if guest.keyboard == member.player:
                self.remove(guest)

    def _sweep_absentee(self, member: MemberRecord) -> None:
        config, away_seconds = self.services.config, self.presence.away_seconds(member.player)
        if member.role == "player":
            if away_seconds >= config.absence_seconds and not self.stage.is_under_way:
                self._remove_guests(member)
                self.roster.update(member, role="spectator", waiting=True, ready=False)
                self.log(f"{member.name} is still away, so the seat is free")
                self.fill_seats()
                self.crier.announce()
        elif away_seconds >= config.abandon_seconds and self.is_dispensable(member):
            self.remove(member)
