"""The files that rooms' hosts have sent. Each room has a folder, which goes when the room does."""

import json
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from kermis_content.library import HINTS_SUFFIX, Library
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import Upload
from kermis_protocol.text import upload_name
from kermis_server.config import Config

_KEPT_FILES = 3
_DRAFT = "draft"
_SUFFIX = ".txt"
"""Any that the library lists would do, since it tells the format from the content."""


class Uploads:
    def __init__(self, config: Config, library: Library) -> None:
        self._home = config.data / "uploads"
        self._config = config
        self._library = library

    def library(self, code: str | None = None, *, quotable: Collection[str] = ()) -> Library:
        """The server's content, with that room's uploads."""
        return self._library.with_uploads(self._home / code, quotable=quotable) if code else self._library

    def names(self, code: str) -> list[str]:
        """Of that room's uploads, as packs."""
        return sorted(file.stem for file in (self._home / code).glob(f"*{_SUFFIX}"))

    def receive(self, code: str, sender: str, chunk: Upload) -> bool:
        """True for the last chunk, with which the file is there. No part of its name is taken for a path."""
        if chunk.size > (most := self._config.max_upload_megabytes) * 2**20:
            raise Refusal(ErrorCode.BAD_UPLOAD, f"This server takes files of up to {most} MiB.")
        draft = self._home / code / f"{_DRAFT}-{sender}"  # or a stand-in could finish a teacher's file, and own it
        try:
            if chunk.offset == 0:
                self._begin(draft, chunk.size)
            if (
                not draft.exists()
                or draft.stat().st_size != chunk.offset
                or chunk.offset + len(chunk.data) > chunk.size
            ):
                raise Refusal(ErrorCode.BAD_UPLOAD, "A piece of the file is out of order. Send the file again.")
            with draft.open("ab") as file:
                file.write(chunk.data)
            if is_whole := chunk.offset + len(chunk.data) == chunk.size:
                self._finish(draft, chunk)
        except OSError as error:
            raise Refusal(ErrorCode.BAD_UPLOAD, f"The server cannot keep the file: {error.strerror}.") from error
        return is_whole

    def discard(self, code: str) -> None:
        if (self._home / code).exists():
            shutil.rmtree(self._home / code, ignore_errors=True)
            self._library.forget_missing()

    def keep_only(self, codes: Collection[str]) -> None:
        """After a restart."""
        for folder in self._home.glob("*"):
            if folder.name in codes:
                self.library(folder.name).read_ahead()
            else:
                shutil.rmtree(folder, ignore_errors=True)
        self._library.forget_missing()

    def _begin(self, draft: Path, size: int) -> None:
        for earlier in draft.parent.glob(f"{_DRAFT}*"):
            earlier.unlink()
        most_bytes = self._config.max_upload_megabytes * 2**20
        used = sum(
            most_bytes if file.name.startswith(_DRAFT) else file.stat().st_size for file in self._home.glob("*/*")
        )
        if used + size > self._config.max_all_uploads_megabytes * 2**20:
            raise Refusal(ErrorCode.SERVER_FULL, "The server has no room for more uploads. Try again later.")
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()

    def _finish(self, draft: Path, chunk: Upload) -> None:
        name = upload_name(chunk.name) + _SUFFIX
        hints = json.dumps([chunk.columns, chunk.separator, chunk.encoding])
        draft.with_name(name + HINTS_SUFFIX).write_text(hints, encoding="ascii")
        draft.replace(draft.with_name(name))
        others = [file for file in draft.parent.glob(f"*{_SUFFIX}") if file.name != name]
        for old in sorted(others, key=lambda file: -file.stat().st_mtime_ns)[_KEPT_FILES - 1 :]:
            with suppress(OSError):
                old.unlink()
                old.with_name(old.name + HINTS_SUFFIX).unlink()
        self._library.forget_missing()
