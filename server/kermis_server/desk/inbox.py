"""The files that are being sent to the desk, each gathered in memory until it is whole."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from kermis_content.library import StillReading
from kermis_content.pack import BadFile, Fault
from kermis_protocol.desk_requests import MOST_CLASS_LIST_BYTES, DeskUpload
from kermis_protocol.desk_updates import ClassList, KeptPack
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.desk.kept_packs import KeptPackShelf


@dataclass
class _File:
    size: int
    data: bytearray = field(default_factory=bytearray)
    last_piece: DeskUpload | None = None
    """It is served again when the file has been read."""
    pack: str = ""
    class_list: Future[ClassList | Fault] | None = None


class Inbox:
    def __init__(self, shelf: KeptPackShelf, most_pack_bytes: int) -> None:
        self.most_pack_bytes = most_pack_bytes
        self._shelf = shelf
        self._files: dict[str, _File] = {}
        self._reader = ThreadPoolExecutor(1, "class-list")

    def receive(self, sender: str, piece: DeskUpload) -> KeptPack | ClassList | None:
        """What was read, after the last piece. Raises `Refusal`, which may be `StillReading`."""
        file = self._files.get(sender)
        if file is None or file.last_piece is not piece:
            file = self._add(sender, piece)
            if len(file.data) < file.size:
                return None
            self._take(file, piece)
        return _when_read(file.class_list) if file.class_list else self._shelf.describe(file.pack)

    def forget(self, sender: str) -> None:
        self._files.pop(sender, None)

    def _add(self, sender: str, piece: DeskUpload) -> _File:
        most = self.most_pack_bytes if piece.kind == "pack" else MOST_CLASS_LIST_BYTES
        if piece.size > most:
            what = "question files" if piece.kind == "pack" else "class lists"
            raise Refusal(ErrorCode.BAD_UPLOAD, f"This server takes {what} of up to {most / 2**20:g} MiB.")
        if piece.offset == 0:
            if piece.kind == "pack":
                self._shelf.name_for(piece)
            self._files[sender] = _File(piece.size)
        file = self._files.get(sender)
        is_next = file is not None and not file.last_piece and (file.size, len(file.data)) == (piece.size, piece.offset)
        if not (file and is_next and piece.offset + len(piece.data) <= piece.size):
            raise Refusal(ErrorCode.BAD_UPLOAD, "A piece of the file is out of order. Send the file again.")
        file.data += piece.data
        return file

    def _take(self, file: _File, piece: DeskUpload) -> None:
        data, file.data = bytes(file.data), bytearray()
        if piece.kind == "pack":
            file.pack = self._shelf.keep(piece, data)
        else:
            file.class_list = self._reader.submit(_read_class_list, data, piece.encoding)
        file.last_piece = piece


def _read_class_list(data: bytes, encoding: str | None) -> ClassList | Fault:
    from kermis_content.class_list import read_class_list  # late, since it brings the readers along

    try:
        return read_class_list(data, encoding)
    except BadFile as error:
        return error.fault


def _when_read(reading: Future[ClassList | Fault]) -> ClassList:
    if not reading.done():
        raise StillReading(reading)
    if isinstance(outcome := reading.result(), Fault):
        raise Refusal(ErrorCode.BAD_UPLOAD, f"That cannot be read as a class list: {outcome.in_full}.")
    return outcome
