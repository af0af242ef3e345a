"""The question files that were dropped on the desk. They stay in the data folder, and any room can play them."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kermis_content.disk_space import require_room
from kermis_content.library import KEPT_FOLDER, Library, hints_beside, hints_file
from kermis_content.pack import BrokenPack, Hints, Pack
from kermis_protocol import desk_updates
from kermis_protocol.desk_requests import DeskUpload, SettleKeptPack
from kermis_protocol.desk_updates import KeptPack
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.text import upload_name
from kermis_server.rooms.uploads import SUFFIX, write_whole

_PAGE = 50
_MOST_REMARKS = 100
_NO_FILE_NAME = re.compile(r"|con|prn|aux|nul|com\d|lpt\d|readme", re.IGNORECASE)
"""Windows keeps some of these for itself, and the library passes over the last."""


class KeptPackShelf:
    """Each method raises `Refusal`, and those that describe a pack also `StillReading`."""

    def __init__(self, data_folder: Path, library: Library) -> None:
        self._folder = (data_folder / KEPT_FOLDER).absolute()
        self._library = library

    def name_for(self, upload: DeskUpload) -> str:
        name = upload_name(upload.name).partition("-")[2]
        name = f"pack-{name}".rstrip("-") if _NO_FILE_NAME.fullmatch(name) else name
        namesake = next((other for other in self._library.names() if other.casefold() == name.casefold()), None)
        if namesake and not upload.replace:
            raise Refusal(ErrorCode.NAME_TAKEN, f"There is a pack called {namesake} already.", field="name")
        return namesake or name

    def keep(self, upload: DeskUpload, data: bytes) -> str:
        file = self._folder / (self.name_for(upload) + SUFFIX)
        with self._changing(file):
            require_room(self._folder.parent, len(data))
            write_whole(file, data, json.dumps(Hints(encoding=upload.encoding)))
        return file.stem

    def keep_hints(self, request: SettleKeptPack) -> None:
        file, hints = self._file(request.pack), Hints(request.columns, request.separator, request.encoding)
        if hints != hints_beside(file):
            with self._changing(file, is_the_same=True):
                hints_file(file).write_text(json.dumps(hints), encoding="ascii")

    def delete(self, name: str) -> None:
        with self._changing(file := self._file(name)):
            file.unlink()
            hints_file(file).unlink(missing_ok=True)

    def summaries(self) -> list[KeptPack]:
        summaries = []
        for name in self._library.kept_files():
            with self._library.mending(name):
                summaries.append(self._summary(name, self._library.pack(name)))
        return summaries

    def describe(self, name: str, start: int = 0) -> KeptPack:
        with self._library.mending(name):
            summary = self._summary(name, pack := self._library.pack(name))
            if isinstance(pack, BrokenPack):
                rows = [list(row) for row in pack.doubt.rows] if pack.doubt else []
                return summary.model_copy(update={"details": pack.details, "rows": rows})
            assert pack
            questions = [question.reported() for question in pack.questions[start : start + _PAGE]]
            remarks = {"skipped": _remarks(pack.skipped), "warnings": _remarks(pack.warnings)}
            return summary.model_copy(update={"questions": questions, **remarks})

    def _summary(self, name: str, pack: Pack | BrokenPack | None) -> KeptPack:
        columns, separator, encoding = hints_beside(self._file(name))
        summary = KeptPack(pack=name, title=name, columns=columns, separator=separator, encoding=encoding)
        if isinstance(pack, Pack):
            counts = {"question": pack.questions, "skipped": pack.skipped, "warning": pack.warnings}
            sizes = {f"{what}_count": len(items) for what, items in counts.items()}
            return summary.model_copy(update={"title": pack.title, "format": pack.format, **sizes})
        assert pack
        fault = pack.faults[0]
        problem = (
            f"Line {fault.line}: {fault.in_full}." if fault.line else f"{fault.in_full[:1].upper()}{fault.in_full[1:]}."
        )
        doubt = {"asks_for": pack.doubt.hint, "examples": list(pack.doubt.examples)} if pack.doubt else {}
        return summary.model_copy(update={"problem": problem, **doubt})

    def _file(self, name: str) -> Path:
        if (file := self._library.kept_files().get(name)) is None:
            raise Refusal(ErrorCode.NOT_FOUND, "The desk keeps no such pack.", field="pack")
        return file

    @contextmanager
    def _changing(self, file: Path, *, is_the_same: bool = False) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Refusal(ErrorCode.BAD_UPLOAD, f"The server cannot change its packs: {error.strerror}.") from error
        self._library.forget(file, is_sent_again=is_the_same)


def _remarks(remarks: Sequence[tuple[str, str]]) -> list[desk_updates.Remark]:
    return [desk_updates.Remark(where=where, reason=reason) for where, reason in remarks[:_MOST_REMARKS]]
