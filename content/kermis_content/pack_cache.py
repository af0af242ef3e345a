"""A pack that has been read once and put in an SQLite file, from which single questions and sounds come at once.

Anything may happen to such a file while it is in use, so each row has a checksum, and no wrong byte is handed on.
"""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kermis_content.disk_space import NoRoom, require_room
from kermis_content.pack import BrokenPack, Doubt, Fault, Hints, Pack, Question, Remark

STEP_BYTES = 64 * 2**10
"""How much is written between two looks at the disk."""
_LONGEST_REMARK = 300
_RETRY_SECONDS = (0.01, 0.05, 0.2, 1)
_Item = TypeVar("_Item")
Stamp = list[int] | None


def stamp(path: Path | str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path costs more than the call)
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_size]


class CacheDamaged(Exception):
    """The file is missing, or is not what was written."""


class CacheFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp = stamp(path)
        self._has_failed = False

    @property
    def size(self) -> int:
        return self._stamp[1] if self._stamp else 0

    @property
    def is_intact(self) -> bool:
        """As far as is known without reading it."""
        return not self._has_failed and stamp(self._path) == self._stamp

    def rows(self, table: str, first: int, count: int) -> list[bytes]:
        """With a connection of its own, so that nothing holds the file open, and any thread may ask."""
        address = f"{self._path.absolute().as_uri()}?mode=ro&immutable=1"
        query = f"SELECT checksum, data FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT ?"
        with suppress(sqlite3.Error, ValueError, TypeError), closing(sqlite3.connect(address, uri=True)) as database:
            found = enumerate(database.execute(query, (first, count)), first)
            rows = [data for number, (checksum, data) in found if zlib.crc32(data, number) == checksum]
            if len(rows) == count and self.is_intact:
                return rows
        self._has_failed = True
        raise CacheDamaged(self._path)


class Prepared(NamedTuple):
    outcome: Pack | BrokenPack
    """If it is from a cache file, its questions, remarks, sounds and pictures may raise `CacheDamaged`."""
    stamps: dict[str, Stamp]
    """Of every file whose change could change the outcome."""
    hints: Hints
    cache: CacheFile | None = None
    is_mended: Callable[[], bool] | None = None
    """Only for a failure that is not the file's fault: whether its cause is seen to have passed."""
    cpu_seconds: float = 0
    lacked_room: bool = False

    @property
    def is_current(self) -> bool:
        return all(stamp(path) == known for path, known in self.stamps.items())


class _Table(Sequence[_Item]):
    def __init__(self, file: CacheFile, name: str, length: int, parse: Callable[[bytes], _Item]) -> None:
        self._file, self._name, self._length, self._parse = file, name, length, parse

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[_Item]:
        return map(self._parse, self._file.rows(self._name, 0, self._length))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(numbers := range(self._length)[index], int):
            return self._parse(self._file.rows(self._name, numbers, 1)[0])
        if numbers and numbers.step == 1:
            return [self._parse(row) for row in self._file.rows(self._name, numbers.start, len(numbers))]
        return [self[number] for number in numbers]


class _Files(Mapping[str, bytes]):
    def __init__(self, file: CacheFile, table: str, hashes: Iterable[str]) -> None:
        self._file, self._table = file, table
        self._numbers = {digest: number for number, digest in enumerate(hashes)}

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __getitem__(self, digest: str) -> bytes:
        return self._file.rows(self._table, self._numbers[digest], 1)[0]


def open_cache(path: Path) -> Prepared:
    """Raises `CacheDamaged`."""
    about = json.loads((file := CacheFile(path)).rows("about", 0, 1)[0])
    outcome: Pack | BrokenPack
    if broken := about.get("broken"):
        doubt = broken["doubt"] and Doubt(*broken["doubt"])
        outcome = BrokenPack(broken["name"], [Fault(*broken["fault"])], doubt, broken["details"])
    else:
        questions = _Table(file, "questions", about["questions"], Question.model_validate_json)
        skipped, warnings = (
            _Table(file, name, about[name], lambda row: Remark(*json.loads(row))) for name in ("skipped", "warnings")
        )
        sounds, pictures = (_Files(file, name, about[name]) for name in ("sounds", "pictures"))
        media = (sounds, about["sounds"], pictures)
        outcome = Pack(about["format"], about["title"], questions, skipped, warnings, *media)
    return Prepared(outcome, about["stamps"], Hints(*about["hints"]), file)


def write_cache(prepared: Prepared, file_name: str, draft: Path, target: Path, of_reserve: float = 0) -> None:
    """Whole or not at all. Raises `NoRoom` before it takes more of the journal's reserve, and other `OSError`s."""
    try:
        with closing(sqlite3.connect(draft)) as database, database:
            # With so small a cache, the disk's free space tells how much has been written.
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = 10")
            for table, rows in _tables(prepared, file_name).items():
                database.execute(f"CREATE TABLE {table} (number INTEGER PRIMARY KEY, checksum INTEGER, data BLOB)")
                numbered = _numbered(rows, draft.parent, of_reserve)
                database.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", numbered)
        _replace(draft, target)
    except sqlite3.Error as error:
        raise NoRoom if error.sqlite_errorcode == sqlite3.SQLITE_FULL else OSError(0, str(error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _tables(prepared: Prepared, file_name: str) -> dict[str, Iterable[bytes]]:
    """What is said about a file is cut short, since a name that it quotes may be as long as the file."""
    about: dict[str, Any] = {"hints": prepared.hints, "stamps": prepared.stamps}
    tables: dict[str, Iterable[bytes]] = {}
    if isinstance(pack := prepared.outcome, Pack):
        about.update(format=pack.format, title=pack.title, questions=len(pack.questions), sounds=pack.sound_sizes)
        about.update(pictures=list(pack.pictures))
        tables["pictures"] = pack.pictures.values()
        tables["questions"] = (question.model_dump_json(exclude_defaults=True).encode() for question in pack.questions)
        tables["sounds"] = (pack.sounds[sound] for sound in pack.sound_sizes)
        for name, remarks in (("skipped", pack.skipped), ("warnings", pack.warnings)):
            tables[name] = (json.dumps(_cut_short(remark)).encode() for remark in remarks)
            about[name] = len(remarks)
    else:
        line, *words = pack.faults[0]
        fault = [line, *_cut_short(words, 2 * _LONGEST_REMARK)]
        details = _cut_short(pack.details, 2 * _LONGEST_REMARK)
        about["broken"] = {"name": file_name, "fault": fault, "doubt": pack.doubt, "details": details}
    return tables | {"about": [json.dumps(about).encode()]}


def _cut_short(texts: Iterable[Any], longest: int = _LONGEST_REMARK) -> list[str]:
    return [text[:longest] for text in texts]


def _numbered(rows: Iterable[bytes], folder: Path, of_reserve: float) -> Iterator[tuple[int, int, bytes]]:
    allowed = 0
    for number, data in enumerate(rows):
        if len(data) > allowed:
            require_room(folder, allowed := len(data) + STEP_BYTES, of_reserve=of_reserve)
        allowed -= len(data)
        yield number, zlib.crc32(data, number), data


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses for as long as a query or a virus scanner has either file open."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)
