"""All the rooms of one server, and who is in which: opening, finding and restoring them."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import CreateRoom, JoinRoom
from kermis_protocol.text import clean_text
from kermis_server.audience.roles import is_guarded
from kermis_server.audience.server_owner import require_may_open_room
from kermis_server.chores import Waiters
from kermis_server.clock import StaggeredVisits
from kermis_server.delivery.peer import Peer
from kermis_server.rooms import admission, pupils
from kermis_server.rooms.borrowers import Borrowers
from kermis_server.rooms.labels import checked_title, new_code
from kermis_server.rooms.listing import Listing
from kermis_server.rooms.passwords import hash_password
from kermis_server.rooms.room import Room
from kermis_server.rooms.roster import Roster, RosterChanges
from kermis_server.rooms.services import Services
from kermis_server.rooms.state import RoomState
from kermis_server.store.open_rooms import MEMBER_JSON, MemberRecord, RoomRecord, StoredRoom

_log = logging.getLogger(__name__)


class Registry:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room] = {}
        self.whereabouts: dict[str, Room] = {}
        """The room of each person who is in one."""
        self.borrowers = Borrowers()
        self.listing = Listing(services.clock, services.traffic, self.rooms)
        self._opened_from: dict[str, str] = {}
        self._rooms_by_address: Counter[str] = Counter()
        self._waiters: Waiters | None = None
        self._upkeep = StaggeredVisits(services.clock, self.rooms.values, self._keep_up)

    @property
    def is_restored(self) -> bool:
        return self._waiters is None

    def room_of(self, player: str) -> Room | None:
        return self.whereabouts.get(player)

    def find(self, code: str) -> Room | None:
        return self.rooms.get("".join(code.split()).upper())

    def create(self, peer: Peer, request: CreateRoom) -> None:
        config, games = self.services.config, self.services.games
        holds_key, library = self._holds_key(peer), self.services.uploads.library()
        has_class = request.class_id is not None
        require_may_open_room(holds_key=holds_key, classroom=config.classroom, has_class=has_class)
        self._require_roomless(peer)
        kind = games.named(request.game)
        settings = kind.spec.parse_settings(request.settings)
        title = checked_title(request.title, config.max_name_length) if request.title else f"{peer.name}'s room"
        if len(self.rooms) >= config.max_rooms or self._rooms_by_address[peer.address] >= config.max_rooms_per_address:
            raise Refusal(ErrorCode.SERVER_FULL, "There are too many rooms already. Join one, or try later.")
        record = RoomRecord(
            code=new_code(self.rooms),
            game=request.game,
            settings=settings.model_dump(),
            title=title,
            host=peer.player,
            owner=peer.player,
            note=games.reservation(kind, settings, library),
            revision=kind.revision_needed(settings, library),
            unlisted=request.unlisted,
            chat_off=config.classroom,
            is_teachers=holds_key,
            password_hash=hash_password(request.password),
        )
        state = self._new_state(record, [])
        if request.class_id is not None:
            pupils.set_class(state, self.services.store.classes.named(request.class_id))
        admission.require_revision(peer.revision, state)
        state.log(f"opened for {kind.spec.title}")
        admission.add_person(state, peer, request.role, peer.name)
        self.listing.unfollow(peer)
        self._open(state, peer.address).connect(peer)

    def join(self, peer: Peer, request: JoinRoom) -> None:
        if (room := self.find(request.code)) is None:
            message = f"There is no room {request.code[:20].upper()} on this server. Check the code with its host."
            raise Refusal(ErrorCode.NO_SUCH_ROOM, message, field="code")
        if room is not self.room_of(peer.player):  # a repeated join is harmless
            self._require_roomless(peer)
            room.expect_arrival()
            most_members = self.services.config.max_members
            admission.join(room.state, peer, request, most_members, holds_key=self._holds_key(peer))
            self.listing.unfollow(peer)
        room.connect(peer)

    def drop(self, peer: Peer, *, keep_seat: bool) -> None:
        self.listing.unfollow(peer)
        if room := self.room_of(peer.player):
            room.disconnect(peer, keep_seat=keep_seat)

    def sweep(self) -> None:
        if self.is_restored:  # or a room could close before anyone can return to it
            self._upkeep.begin_round()

    def restore(self) -> None:
        """Returns at once. Until all the stored rooms are open again, `require_restored` keeps people waiting."""
        self._waiters = Waiters()
        self.services.chores.add(self._restore(self._waiters))

    def require_restored(self) -> None:
        if self._waiters:
            raise self._waiters.not_yet()

    def interrupt(self, note: str) -> None:
        """Every running match, until somebody in its room is heard from."""
        for room in list(self.rooms.values()):
            room.interrupt(note)

    def suspend(self) -> None:
        self._upkeep.cancel()
        self.services.chores.cancel()
        self.listing.close()
        for room in self.rooms.values():
            room.suspend()

    def room_changed(self, code: str, changes: RosterChanges) -> None:
        for departure in changes.departures:
            self._forget(departure.player)
        self._note(self.rooms[code], changes.updated.values())
        self.listing.changed(code)

    def room_closed(self, code: str) -> None:
        for member in self.rooms.pop(code).state.roster:
            self._forget(member.player)
        self._rooms_by_address -= Counter([self._opened_from.pop(code)])
        self.listing.changed(code)

    def _restore(self, waiters: Waiters) -> Iterator[None]:
        store = self.services.store
        yield from store.journals.take_stock()
        yield from store.identities.forget_strangers()
        for stored in store.rooms.load():
            yield
            try:
                state = self._stored_state(stored)
            except (ValueError, LookupError, TypeError, Refusal) as error:
                _log.warning("Room %s: cannot be restored (%s)", stored.code, clean_text(str(error))[:200])
                store.rooms.delete(stored.code)
                continue
            self._open(state, address="").restore()
            state.log(f"restored, {state.record.phase}")
        for code in store.journals.rooms():
            if code not in self.rooms or not self.rooms[code].state.record.has_journal:
                store.journals.delete(code)
        self.services.uploads.keep_only(self.rooms)
        self._waiters = None
        waiters.release()

    def _open(self, state: RoomState, address: str) -> Room:
        room = self.rooms[state.record.code] = Room(state, self.services, self)
        self._note(room, state.roster)
        self._opened_from[room.code] = address
        self._rooms_by_address[address] += 1
        return room

    def _note(self, room: Room, members: Iterable[MemberRecord]) -> None:
        for member in members:
            if member.is_person:
                self.whereabouts[member.player] = room
                self.borrowers.note(member)

    def _forget(self, player: str) -> None:
        self.whereabouts.pop(player, None)
        self.borrowers.forget(player)

    def _new_state(self, record: RoomRecord, members: list[MemberRecord]) -> RoomState:
        games = self.services.games
        kind = games.named(record.game)
        has_own_pack = games.room_has_own_pack(record, self.services.uploads.library(record.code))
        state = RoomState(record, Roster(members), kind, kind.spec.parse_settings(record.settings), has_own_pack)
        state.is_in_classroom = self.services.config.classroom
        state.school_class = self.services.store.classes.named(record.class_id) if record.class_id else None
        return state

    def _stored_state(self, stored: StoredRoom) -> RoomState:
        """Everybody is away. A record from the first release says neither who uploaded, nor that it was guarded."""
        record = RoomRecord.model_validate_json(stored.record)
        members = [MEMBER_JSON.validate_json(member) for member in stored.members]
        if record.code != stored.code or all(member.player != record.host for member in members):
            raise ValueError("its record is damaged")
        if self.services.config.classroom and not record.is_teachers:
            raise ValueError("in a classroom, only the server's owner has rooms")
        state = self._new_state(record, members)
        if state.is_taught and state.has_its_owner:
            record.host = record.owner
        state.away_since_ms = {member.player: self.services.clock.now_ms() for member in members if member.is_person}
        uploads = self.services.uploads.names(record.code)
        record.uploaders = {name: record.uploaders.get(name, record.owner) for name in uploads}
        record.was_guarded |= state.has_running_match and is_guarded(state)
        return state

    def _keep_up(self, room: Room) -> None:
        try:
            if self.rooms.get(room.code) is room:
                room.sweep()
        except Exception:
            _log.exception("Room %s: a fault in its upkeep", room.code)

    def _holds_key(self, peer: Peer) -> bool:
        return self.services.store.owner_key.is_held_by(peer.identity)

    def _require_roomless(self, peer: Peer) -> None:
        if room := self.room_of(peer.player):
            raise Refusal(ErrorCode.IN_A_ROOM, f"You are in room {room.code}. Leave it first.")
