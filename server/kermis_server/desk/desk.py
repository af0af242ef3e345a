"""Hands each of a teacher's requests to the part that answers it."""

from pydantic import BaseModel

from kermis_protocol import desk_requests as asks
from kermis_protocol.desk_updates import Classes, KeptPacks
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.report import MatchReport
from kermis_protocol.text import name_key
from kermis_server.audience import server_owner
from kermis_server.delivery.peer import Peer
from kermis_server.desk.class_book import ClassBook
from kermis_server.desk.inbox import Inbox
from kermis_server.desk.kept_packs import KeptPackShelf
from kermis_server.desk.missed import play_missed
from kermis_server.rooms.registry import Registry


class Desk:
    def __init__(self, registry: Registry) -> None:
        services = registry.services
        self._registry = registry
        self._config = services.config
        self._store = services.store
        self._class_book = ClassBook(registry)
        self._shelf = KeptPackShelf(services.config.data, services.uploads.library())
        self._inbox = Inbox(self._shelf, services.config.max_upload_megabytes * 2**20)

    def answer(self, request: asks.DeskRequest, peer: Peer) -> BaseModel | None:
        """Raises `Refusal` or `NotYet`."""
        holds_key = self._store.owner_key.is_held_by(peer.identity)
        if isinstance(request, asks.OwnerRequest):
            server_owner.require_key(holds_key=holds_key)
        reader = server_owner.report_reader(peer.identity, holds_key=holds_key, classroom=self._config.classroom)
        match request:
            case asks.ListReports():
                return self._store.reports.page(reader, request)
            case asks.AskReport():
                return self._report(request.match, reader)
            case asks.PlayMissed():
                return play_missed(self._report(request.match, reader), peer, self._registry)
            case asks.DeleteReport():
                self._class_book.delete_lesson(self._report(request.match, reader).summary.match)
                return None
            case asks.AssignPupil():
                self._class_book.correct(self._report(request.match, reader), request.player, request.pupil)
                return None
            case asks.DeskUpload():
                return self._inbox.receive(peer.identity, request)
            case asks.ListKeptPacks() | asks.AskKeptPack() | asks.SettleKeptPack() | asks.DeleteKeptPack():
                return self._about_packs(request)
        return self._about_classes(request)

    def forget(self, identity: str) -> None:
        """Of someone who has hung up."""
        self._inbox.forget(identity)

    def _report(self, match: str, reader: str | None) -> MatchReport:
        if (report := self._store.reports.report(match, reader)) is None:
            raise Refusal(ErrorCode.NOT_FOUND, "There is no such report, or it is somebody else's.", field="match")
        return report

    def _about_packs(self, request: asks.DeskRequest) -> BaseModel | None:
        match request:
            case asks.AskKeptPack():
                return self._shelf.describe(request.pack, request.start)
            case asks.SettleKeptPack():
                self._shelf.keep_hints(request)
                return self._shelf.describe(request.pack)
            case asks.DeleteKeptPack():
                self._shelf.delete(request.pack)
                return None
        return KeptPacks(packs=self._shelf.summaries(), upload_bytes=self._inbox.most_pack_bytes)

    def _about_classes(self, request: asks.DeskRequest) -> BaseModel | None:
        book = self._class_book
        match request:
            case asks.SaveClass():
                return book.save_class(request.class_id, request.name)
            case asks.DeleteClass():
                book.delete_class(request.class_id)
                return None
            case asks.AddPupils():
                return book.add_pupils(request.class_id, request.names)
            case asks.EditPupil():
                return book.edit_pupil(request)
            case asks.DeletePupil():
                return book.delete_pupil(request.pupil)
            case asks.AskGradebook():
                return self._store.reports.gradebook(self._store.classes.named(request.class_id))
        return Classes(classes=sorted(self._store.classes.by_id.values(), key=lambda each: name_key(each.name)))
