"""A room at work. Each event changes its plain state, and `changed` then stores and announces that."""

from collections.abc import Hashable
from functools import partial
from typing import Protocol

from kermis_protocol import requests, updates
from kermis_server.audience import permissions, roles, visibility
from kermis_server.delivery.cheers import CheerRelay
from kermis_server.delivery.cursors import CursorRelay
from kermis_server.delivery.frames import frame
from kermis_server.delivery.peer import Peer
from kermis_server.delivery.presence import Presence
from kermis_server.delivery.room_updates import RoomUpdates
from kermis_server.matches.led_boards import LedBoards
from kermis_server.rooms import absence, admission, loans, looks, members, playlist, pupils
from kermis_server.rooms.description import describe_room
from kermis_server.rooms.labels import checked_chat
from kermis_server.rooms.phases import Phases
from kermis_server.rooms.requests import host, member
from kermis_server.rooms.roster import RosterChanges
from kermis_server.rooms.services import Services
from kermis_server.rooms.state import RoomState


class RoomObserver(Protocol):
    def room_changed(self, code: str, changes: RosterChanges) -> None: ...

    def room_closed(self, code: str) -> None: ...


class Room:
    def __init__(self, state: RoomState, services: Services, observer: RoomObserver) -> None:
        clock = services.clock
        self.state = state
        self.code = state.record.code
        self.presence = Presence(clock, services.traffic)
        self._services = services
        self._observer = observer
        self._boards = LedBoards(services.boards, on_change=self.after_event)
        self.phases = Phases(state, self.presence, self._boards, services, on_change=self.after_event)
        self._updates = RoomUpdates(
            clock,
            services.traffic,
            self.presence,
            describe=self.describe,
            update_group=self._update_group,
            is_in_front=lambda player: player == state.record.host or state.roster[player].projector,
        )
        # Where a cursor goes tells how its player is doing.
        self._cursors = CursorRelay(clock, self.presence, may_see=partial(visibility.sees_standings, state))
        self._is_closing = False
        self._cheers = CheerRelay(clock, self.presence)

    def describe(self, reader: str) -> updates.Room:
        return describe_room(self.state, self.presence.peers, reader, self._services.clock.now_ms())

    def handle(self, peer: Peer, request: requests.BaseRequest) -> None:
        """A member's request. Raises `Refusal` or `NotYet`, before anything has changed."""
        if self.phases.recovery:
            self.phases.recovery.wait(is_arrival=False)
        state, services, sender = self.state, self._services, self.state.roster[peer.player]
        if type(request) in (requests.SetClass, requests.HandOver, requests.Leave):
            self._check_keys()
        permissions.require_allowed(state, sender, request)
        match request:
            case requests.Play():
                assert self.phases.match
                self.phases.match.play(request.seat or peer.player, request.move, peer.round_trip_ms)
            case requests.Point():
                self._cursors.move(peer.player, request.x, request.y)
            case requests.Command():
                self.phases.command(request.command)
            case requests.Say():
                text = checked_chat(request.text, services.config.max_chat_length)
                peer.spend_chat()
                self.presence.broadcast(frame(updates.Chat(player=sender.player, name=sender.name, text=text)))
            case requests.Cheer():
                peer.spend_chat()
                self._cheers.add(sender.player, sender.name, request.cheer)
            case requests.Upload():
                if host.receive_upload(request, peer.address, state, services.uploads):
                    self.after_event()
            case requests.HostRequest():
                if type(request) is requests.Start:
                    admission.require_revision(peer.revision, state)
                host.carry_out(request, state, self.phases, services)
                self.after_event(peer)
            case _:
                member.carry_out(request, sender, state, services)
                self.after_event(peer)

    def require_fit_for(self, revision: int) -> None:
        """For a member who is back with another client. Their seat waits for one that can show the match."""
        if self.state.record.phase != "lobby" or revision < self.state.kind.revision_to_read(self.state.settings):
            admission.require_revision(revision, self.state)

    def expect_arrival(self) -> None:
        """Call it before anything that leads to `connect`. Raises `NotYet` while the match is being brought back."""
        if self.phases.recovery:
            self.phases.recovery.wait(is_arrival=True)

    def connect(self, peer: Peer) -> None:
        """For a member who arrives or is back, also when an older connection is still here."""
        self.presence.remove(peer.player)
        self._note_key(peer)
        if peer.identity == peer.player:
            loans.end_loan(self.state, self.state.roster[peer.player])
        members.connect(self.state, peer.player)
        self.phases.resume_if_interrupted()
        seats_before = self._seats_in_match
        self._apply_consequences()
        if self._seats_in_match != seats_before:
            self.changed()  # the others hear of a latecomer before the match has one
        self.phases.follow_room()  # before the peer is reachable, so that it hears of the room before the match
        self.presence.add(peer)
        self.changed(peer, is_arrival=True)
        self.phases.catch_up(peer)

    def disconnect(self, peer: Peer, *, keep_seat: bool) -> None:
        """A seat in a running match is always kept."""
        state, player = self.state, peer.player
        if self.presence.peers.get(player) is not peer:
            return
        self.presence.remove(player)
        if keep_seat or (state.has_running_match and state.roster[player].role == "player"):
            members.disconnect(state, player, self._services.clock.now_ms())
        else:
            members.remove(state, state.roster[player])
        self.after_event()

    def restore(self) -> None:
        self.phases.restore()
        self.after_event()

    def interrupt(self, note: str) -> None:
        if self.phases.interrupt(note):
            self.after_event()

    def sweep(self) -> None:
        """Once a second."""
        config, presence = self._services.config, self.presence
        if self.phases.recovery and self.phases.recovery.has_begun:
            return  # somebody is at the door, and nobody is to blame for the wait
        if absence.is_deserted(self.state, presence.peers, presence.quiet_seconds, config):
            if self.phases.give_up():
                self._close()
            return
        self._mind_attendance()
        self._check_keys()
        if absence.deal_with_absentees(self.state, self._services.clock.now_ms(), config):
            self.after_event()
        else:
            self._updates.announce_small_news()
        self.phases.sweep()

    def suspend(self) -> None:
        """Stops every timer, and leaves the stored room as it is."""
        self.phases.suspend()
        self._boards.hold({})
        self._updates.cancel()
        self._cursors.cancel()
        self._cheers.cancel()
        self.presence.close()

    def after_event(self, cause: Peer | None = None) -> None:
        """For whoever has changed its state: what follows from that, and then `changed`."""
        state = self.state
        if self._is_closing:
            return
        if state.revision_to_stay > 1:
            self._send_off_old_clients()
        if state.is_taught and not state.has_its_owner:
            self.close("The teacher has left, so the room has closed.")
        elif members.any_person(state) is None:
            self._close()
        else:
            self._apply_consequences()
            self.changed(cause)
            self.phases.follow_room()

    def forget_result(self) -> None:
        """Of a match whose answers have been deleted."""
        if not self.state.is_under_way:
            record = self.state.record
            record.renamed, record.typed_names, record.pupils = {}, {}, {}
            self.phases.reset(record.note)
            self.after_event()

    def close(self, why: str) -> None:
        """A running match is stored as it stands."""
        self._is_closing = True
        self.phases.wind_up()
        for leaver in list(self.state.roster):
            self.state.roster.remove(leaver, "closed", why)
        self._close()

    def changed(self, cause: Peer | None = None, *, is_arrival: bool = False) -> None:
        """Stores the room and announces it, which happens nowhere else. It leaves the state as it is."""
        record, store, changes = self.state.record, self._services.store.rooms, self.state.roster.take_changes()
        store.save(record)
        for departure in changes.departures:
            store.delete_member(departure.player)
        for updated in changes.updated.values():
            store.save_member(self.code, updated)
        self._see_off(changes)
        self._route([record.host, *self.presence.direct, *changes.updated, *([cause.player] if cause else [])])
        headline = (
            record.phase,
            record.game,
            record.host,
            record.standings_hidden,
            record.voting,
            self._seats_in_match,
        )
        self._updates.announce(headline, cause, changes.updated, is_arrival=is_arrival)
        self._observer.room_changed(self.code, changes)

    @property
    def _seats_in_match(self) -> int:
        return len(self.state.roster.seated) if self.state.has_running_match else 0

    def _mind_attendance(self) -> None:
        """A match that nobody plays or watches stands still, which costs neither them nor the server any time."""
        state, presence = self.state, self.presence
        if state.record.interrupted and presence.is_anyone_awake:
            self.phases.resume_if_interrupted()
            self.after_event()
        elif state.record.phase == "playing" and absence.is_unattended(state, presence):
            self.interrupt("Nobody was here, so the match waited.")

    def _apply_consequences(self) -> None:
        """What follows from any change: free seats are filled, newcomers enter the table, and boards change hands."""
        state = self.state
        members.seat_the_queue(state, self.phases.has_place_for)
        pupils.bench_the_nameless(state)
        looks.hand_out(state, self._services.store.identities.picked_look)
        playlist.enrol(state)
        display = {state.record.display: None} if state.record.display else {}
        self._boards.hold(display | {seat.board: seat.player for seat in state.roster.seated if seat.board})
        state.ready_boards = self._boards.ready

    def _send_off_old_clients(self) -> None:
        for player, peer in self.presence.peers.items():
            if peer.revision < self.state.revision_to_stay and (outdated := self.state.roster.get(player)):
                loans.send_off(self.state, outdated, self._services.clock.now_ms(), "kicked", admission.TOO_OLD)

    def _check_keys(self) -> None:
        """The key may have been replaced since they connected."""
        if holders := self.state.key_holders:
            holders -= {player for player in holders if not self._services.store.owner_key.is_held_by(player)}

    def _note_key(self, peer: Peer) -> None:
        self.state.key_holders.discard(peer.player)
        if peer.identity == peer.player and self._services.store.owner_key.is_held_by(peer.identity):
            self.state.key_holders.add(peer.player)

    def _route(self, players: list[str]) -> None:
        for player in filter(self.presence.peers.__contains__, players):
            if player == self.state.record.host or self.state.roster[player].role == "player":
                self.presence.serve_directly(player)
            else:
                self.presence.serve_by_feed(player, self._update_group(player))

    def _see_off(self, changes: RosterChanges) -> None:
        leavers = [(self.presence.remove(departure.player), departure) for departure in changes.departures]
        for peer, (player, reason, message) in leavers:
            if peer and reason != loans.MOVED:
                if peer.revision >= self.state.kind.revision_to_read(self.state.settings):
                    peer.send(frame(self.describe(player)))
                peer.send(frame(updates.Left(code=self.code, reason=reason, message=message)))
            if peer and (reason == loans.MOVED or peer.identity != player):
                peer.start_over()

    def _update_group(self, player: str) -> Hashable:
        return roles.update_group(self.state, self.state.roster[player])

    def _close(self) -> None:
        changes = self.state.roster.take_changes()
        self._see_off(changes)
        self._observer.room_changed(self.code, changes)
        self.phases.clear()
        self.suspend()
        self._services.store.rooms.delete(self.code)
        self._services.uploads.discard(self.code)
        self._observer.room_closed(self.code)
        for projector in self.presence.peers.values():
            projector.send(frame(updates.Left(code=self.code, reason="closed", message="The room has closed.")))
        self.state.log("closed")
