"""The files that rooms' hosts have sent. Each room has a folder, which goes when the room does.

A file is gathered in memory and written when it is whole, so one that is never finished leaves nothing on the disk.
"""

import json
import shutil
import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PureWindowsPath
from time import monotonic
from typing import NamedTuple

from kermis_content.disk_space import require_room
from kermis_content.library import Library, Receipt, hints_file
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.playlist import MOST_ACTS
from kermis_protocol.requests import Upload
from kermis_protocol.text import upload_name
from kermis_server.config import Config
from kermis_server.store.leftovers import UPLOAD_DRAFT, UPLOADS_FOLDER

_MOST_UNUSED = MOST_ACTS
"""A host may send a file for each game of a playlist before setting it."""
_UNUSED_ROOM = 3
"""Those that a room does not use may together be this many times the largest upload."""
_ABANDONED_SECONDS = 60
SUFFIX = ".txt"
"""Any that the library lists would do, since it tells the format from the content."""


class Sender(NamedTuple):
    player: str
    address: str


@dataclass
class _Draft:
    player: str
    """Or a stand-in could finish a teacher's file, and own it."""
    size: int
    heard_at: float
    data: bytearray = field(default_factory=bytearray)


class Uploads:
    def __init__(self, config: Config, library: Library) -> None:
        self._home = (config.data / UPLOADS_FOLDER).absolute()
        self._most_bytes = config.max_upload_megabytes * 2**20
        self._most_in_all = config.max_all_uploads_megabytes * 2**20
        self._library = library
        self._drafts: dict[str, _Draft] = {}
        self._receipts: dict[str, dict[str, Receipt]] = {}
        self._stored_bytes: dict[str, int] = {}
        self._tidying = threading.Lock()
        """Held while a folder or `_stored_bytes` is used, since a thread goes through them after a restart."""

    def library(self, code: str | None = None, *, quotable: Collection[str] = ()) -> Library:
        """The server's content, with that room's uploads."""
        if not code:
            return self._library
        return self._library.with_uploads(self._home / code, quotable=quotable, receipts=self._receipts.get(code))

    def names(self, code: str) -> list[str]:
        """Of that room's uploads, as packs."""
        return sorted(file.stem for file in self._files(code))

    def receive(self, code: str, sender: Sender, chunk: Upload, in_use: Collection[str]) -> Receipt | None:
        """A receipt for the last chunk, with which the file is there. No pack `in_use` makes way for it."""
        if chunk.size > self._most_bytes:
            raise Refusal(ErrorCode.BAD_UPLOAD, f"This server takes files of up to {self._most_bytes // 2**20} MiB.")
        if upload_name(chunk.name) in in_use:
            _refuse_namesake(self._file_for(code, chunk), chunk)
        if chunk.offset == 0:
            self._begin(code, sender.player, chunk.size)
        return self._add(code, sender, chunk, in_use)

    def _add(self, code: str, sender: Sender, chunk: Upload, in_use: Collection[str]) -> Receipt | None:
        draft = self._drafts.get(code)
        if (
            draft is None
            or (draft.player, draft.size, len(draft.data)) != (sender.player, chunk.size, chunk.offset)
            or chunk.offset + len(chunk.data) > chunk.size
        ):
            raise Refusal(ErrorCode.BAD_UPLOAD, "A piece of the file is out of order. Send the file again.")
        draft.data += chunk.data
        draft.heard_at = monotonic()
        try:
            require_room(self._home, chunk.size)
            if len(draft.data) < chunk.size:
                return None
            with self._tidying:
                notes = self._keep(code, chunk, draft.data, in_use)
        except OSError as error:
            del self._drafts[code]
            raise Refusal(ErrorCode.BAD_UPLOAD, f"The server cannot keep the file: {error.strerror}.") from error
        del self._drafts[code]
        receipt = self._receipts.setdefault(code, {})[upload_name(chunk.name)] = Receipt(sender.address, notes)
        return receipt

    def put(self, code: str, sender: Sender, name: str, data: bytes, in_use: Collection[str]) -> str:
        """A whole file that the server has made, unless the room has it already. Gives its name as a pack."""
        whole = Upload(name=name, size=len(data), offset=0, data=data)
        file = self._file_for(code, whole)
        if not (file.exists() and file.read_bytes() == data):
            self._begin(code, sender.player, whole.size)
            self._add(code, sender, whole, in_use)
        return file.stem

    def discard(self, code: str) -> None:
        self._drafts.pop(code, None)
        self._receipts.pop(code, None)
        if (self._home / code).exists():
            with self._tidying:
                for file in self._files(code):
                    self._library.forget(file)
                shutil.rmtree(self._home / code, ignore_errors=True)
                self._stored_bytes.pop(code, None)

    def keep_only(self, codes: Collection[str]) -> None:
        """After a restart. It returns at once."""
        self._library.restore_uploads(partial(self._tidy, frozenset(codes)))

    def _tidy(self, codes: Collection[str]) -> list[Path]:
        kept = []
        for folder in self._home.glob("*"):
            with self._tidying, suppress(OSError):
                if folder.name not in codes and folder.name not in self._stored_bytes:
                    shutil.rmtree(folder, ignore_errors=True)
                    continue
                kept.append(folder)
                files = self._files(folder.name)
                self._stored_bytes[folder.name] = sum(file.stat().st_size for file in files)
                for stray in set(folder.iterdir()).difference(files, map(hints_file, files)):
                    stray.unlink()
        return kept

    def _files(self, code: str) -> list[Path]:
        return list((self._home / code).glob(f"*{SUFFIX}"))

    def _file_for(self, code: str, chunk: Upload) -> Path:
        """No part of its name is taken for a path."""
        return self._home / code / (upload_name(chunk.name) + SUFFIX)

    def _begin(self, code: str, player: str, size: int) -> None:
        now = monotonic()
        self._drafts = {
            room: draft
            for room, draft in self._drafts.items()
            if room != code and now < draft.heard_at + _ABANDONED_SECONDS
        }
        with self._tidying:
            used = sum(self._stored_bytes.values()) + len(self._drafts) * self._most_bytes
        if used + size > self._most_in_all:
            raise Refusal(ErrorCode.SERVER_FULL, "The server has no room for more uploads. Try again later.")
        self._drafts[code] = _Draft(player, size, now)

    def _keep(self, code: str, chunk: Upload, data: bytearray, in_use: Collection[str]) -> tuple[str, ...]:
        """Says what had to go for it."""
        target, notes, is_sent_again = self._file_for(code, chunk), [], False
        with suppress(FileNotFoundError):
            if not (is_sent_again := target.stat().st_size == len(data) and target.read_bytes() == data):
                notes.append("This file took the place of an earlier one of the same name.")
        write_whole(target, data, json.dumps([chunk.columns, chunk.separator, chunk.encoding, _file_name(chunk)]))
        self._library.forget(target, is_sent_again=is_sent_again)
        statuses = {file: file.stat() for file in self._files(code)}
        unused = [file for file in statuses if file.stem not in in_use]
        unused.sort(key=lambda file: (file == target, statuses[file].st_mtime_ns))
        while len(unused) > _MOST_UNUSED or sum(statuses[f].st_size for f in unused) > _UNUSED_ROOM * self._most_bytes:
            oldest = unused.pop(0)
            with suppress(OSError):
                oldest.unlink()
                del statuses[oldest]
                self._library.forget(oldest)
                self._receipts.get(code, {}).pop(oldest.stem, None)
                notes.append(f"To make room, {oldest.stem} was deleted: the oldest file that this room did not use.")
                hints_file(oldest).unlink()
        self._stored_bytes[code] = sum(status.st_size for status in statuses.values())
        return tuple(notes)


def _refuse_namesake(kept: Path, chunk: Upload) -> None:
    """Two file names can give one pack's name. The one it came under follows its hints, where that is known."""
    with suppress(OSError, ValueError):
        _, _, _, earlier = json.loads(hints_file(kept).read_bytes())
        if earlier != _file_name(chunk):
            clash = f"That file would take the place of {kept.stem}, which this room is using"
            raise Refusal(ErrorCode.BAD_UPLOAD, f"{clash}. Give it another name, and send it again.")


def _file_name(chunk: Upload) -> str:
    return PureWindowsPath(chunk.name).name


def write_whole(target: Path, data: bytes | bytearray, hints: str) -> None:
    """If it fails, an earlier file of that name is as it was, and nothing else is left."""
    draft = target.with_name(UPLOAD_DRAFT)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        hints_file(draft).write_text(hints, encoding="ascii")
        draft.replace(target)
        hints_file(draft).replace(hints_file(target))
    except OSError:
        for remove in (draft.unlink, hints_file(draft).unlink, target.parent.rmdir):
            with suppress(OSError):
                remove()
        raise
