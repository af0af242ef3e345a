"""All the rooms of one server: opening, finding and restoring them."""

import logging

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import CreateRoom, JoinRoom
from kermis_protocol.text import clean_text
from kermis_server.clock import StaggeredVisits
from kermis_server.rooms.admission import let_in
from kermis_server.rooms.labels import checked_title, new_code
from kermis_server.rooms.listing import Listing
from kermis_server.rooms.passwords import hash_password
from kermis_server.rooms.room import Room
from kermis_server.rooms.services import Peer, Services
from kermis_server.store.open_rooms import MemberRecord, RoomRecord, StoredRoom

_log = logging.getLogger(__name__)


class Registry:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.directory = Listing(services.clock)
        self._upkeep = StaggeredVisits(services.clock, self.directory.rooms.values, self._keep_up)

    def room_of(self, player: str) -> Room | None:
        return self.directory.whereabouts.get(player)

    def find(self, code: str) -> Room | None:
        return self.directory.rooms.get("".join(code.split()).upper())

    def create(self, peer: Peer, request: CreateRoom) -> None:
        config = self.services.config
        self._require_roomless(peer)
        kind = self.services.game(request.game)
        settings = kind.spec.parse_settings(request.settings)
        title = checked_title(request.title, config.max_name_length) if request.title else f"{peer.name}'s room"
        if (
            len(self.directory.rooms) >= config.max_rooms
            or self.directory.rooms_by_address[peer.address] >= config.max_rooms_per_address
        ):
            raise Refusal(ErrorCode.SERVER_FULL, "There are too many rooms already. Join one, or try later.")
        record = RoomRecord(
            code=new_code(self.directory.rooms),
            game=request.game,
            settings=settings.model_dump(),
            title=title,
            host=peer.player,
            owner=peer.player,
            note=self.services.reservation(kind, settings),
            unlisted=request.unlisted,
            password_hash=hash_password(request.password),
        )
        room = Room(record, self.services, self.directory)
        room.save()
        room.log(f"opened for {room.kind.spec.title}")
        self.directory.add(room, peer.address)
        self.directory.unfollow(peer)
        room.admit(peer, request.role)

    def join(self, peer: Peer, request: JoinRoom) -> None:
        if (room := self.find(request.code)) is None:
            raise Refusal(
                ErrorCode.NO_SUCH_ROOM,
                f"There is no room {request.code[:20].upper()} on this server. Check the code with its host.",
            )
        if room is self.room_of(peer.player):
            room.connect(peer)  # a repeated join is harmless
            return
        self._require_roomless(peer)
        let_in(room, peer, request)
        self.directory.unfollow(peer)

    def drop(self, peer: Peer, *, keep_seat: bool = True) -> None:
        self.directory.unfollow(peer)
        room = self.room_of(peer.player)
        if room is None or room.presence.peers.get(peer.player) is not peer:
            return
        if keep_seat or (room.stage.has_running_match and room.roster[peer.player].role == "player"):
            room.disconnect(peer.player)
        else:
            room.remove(room.roster[peer.player])

    def sweep(self) -> None:
        self._upkeep.begin_round()

    def _keep_up(self, room: Room) -> None:
        try:
            if self.directory.rooms.get(room.code) is room:
                room.sweep()
        except Exception:
            _log.exception("Room %s: a fault in its upkeep", room.code)

    def restore(self) -> None:
        store = self.services.store
        journals = store.journals.load()
        for stored in store.rooms.load():
            try:
                room = self._reopen(stored)
            except (ValueError, KeyError, Refusal) as error:
                _log.warning("Room %s: cannot be restored (%s)", stored.code, clean_text(str(error))[:200])
                store.rooms.delete(stored.code)
                continue
            self.directory.add(room)
            room.stage.restore(journals.pop(room.code, None))
            room.log(f"restored, {room.record.phase}")
        for orphan in journals:
            store.journals.delete(orphan)
        self.services.uploads.keep_only(self.directory.rooms)

    def suspend(self) -> None:
        self._upkeep.cancel()
        self.directory.close()
        for room in self.directory.rooms.values():
            room.suspend()

    def _reopen(self, stored: StoredRoom) -> Room:
        record = RoomRecord.model_validate_json(stored.record)
        members = [MemberRecord.model_validate_json(member) for member in stored.members]
        if record.code != stored.code or all(member.player != record.host for member in members):
            raise ValueError("its record is damaged")
        return Room(record, self.services, self.directory, members)

    def _require_roomless(self, peer: Peer) -> None:
        if room := self.room_of(peer.player):
            raise Refusal(ErrorCode.IN_A_ROOM, f"You are in room {room.code}. Leave it first.")
