"""A pack that has been read once and put in an SQLite file, from which single questions and sounds come at once.

Reading is done by a process of its own, under a cap on memory and time, so no file can stall or swell a server.
These files are a cache: any that is missing, damaged or from another version is made again.
"""

import gc
import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kermis_content.pack import BrokenPack, Doubt, Fault, Hints, Pack, Question, Remark

MOST_MEMORY_BYTES = 1024 * 2**20
MOST_SECONDS = 120
_MOST_STAMPS = 4000
_RETRY_SECONDS = (0.01, 0.05, 0.2, 1)
_WINDOWS_FLAGS = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
_TABLES = """
    CREATE TABLE about (json TEXT);
    CREATE TABLE questions (json TEXT);
    CREATE TABLE skipped (json TEXT);
    CREATE TABLE warnings (json TEXT);
    CREATE TABLE sounds (hash TEXT PRIMARY KEY, data BLOB);
"""
_Item = TypeVar("_Item")
Stamp = list[int] | None


class Prepared(NamedTuple):
    outcome: Pack | BrokenPack
    stamps: dict[str, Stamp]
    """Of every file whose change could change the outcome."""
    hints: Hints

    def is_current(self, hints: Hints) -> bool:
        return hints == self.hints and all(stamp(Path(path)) == known for path, known in self.stamps.items())


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_size]


def prepare(source: Path, hints: Hints, target: Path) -> Prepared:
    """Blocks, but without holding up other threads."""
    with suppress(Exception):
        if (earlier := _open(target)).is_current(hints):
            return earlier
    before, cause = stamp(source), "reading it failed, perhaps for want of memory or disk space"
    command = [sys.executable, "-P", "-m", __name__, str(source), str(target), json.dumps(hints)]
    try:
        subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=MOST_SECONDS,
            check=True,
            creationflags=_WINDOWS_FLAGS,
        )
        return _open(target)
    except subprocess.TimeoutExpired:
        cause = f"reading it took more than {MOST_SECONDS} seconds, which is the limit"
    except (subprocess.CalledProcessError, OSError, sqlite3.Error):
        pass
    return Prepared(BrokenPack(source.name, [Fault(0, cause)]), {str(source): before}, hints)


def _query(file: Path, sql: str, *values: object) -> list[Any]:
    """With a connection of its own, so that nothing holds the file open, and any thread may ask."""
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro&immutable=1", uri=True)) as database:
        return [value for (value,) in database.execute(sql, values)]


class _Table(Sequence[_Item]):
    def __init__(self, file: Path, name: str, length: int, parse: Callable[[str], _Item]) -> None:
        self._file, self._name, self._length, self._parse = file, name, length, parse

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[_Item]:
        return map(self._parse, _query(self._file, f"SELECT json FROM {self._name}"))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(numbers := range(self._length)[index], range):
            return [self[number] for number in numbers]
        return self._parse(_query(self._file, f"SELECT json FROM {self._name} WHERE rowid = ?", numbers + 1)[0])


class _Sounds(Mapping[str, bytes]):
    def __init__(self, file: Path, sizes: Mapping[str, int]) -> None:
        self._file, self._sizes = file, sizes

    def __len__(self) -> int:
        return len(self._sizes)

    def __iter__(self) -> Iterator[str]:
        return iter(self._sizes)

    def __getitem__(self, sound: str) -> bytes:
        with suppress(sqlite3.Error, IndexError):
            return bytes(_query(self._file, "SELECT data FROM sounds WHERE hash = ?", sound)[0])
        raise KeyError(sound)


def _open(file: Path) -> Prepared:
    about = json.loads(_query(file, "SELECT json FROM about")[0])
    outcome: Pack | BrokenPack
    if broken := about.get("broken"):
        doubt = broken["doubt"] and Doubt(*broken["doubt"])
        outcome = BrokenPack(broken["name"], [Fault(*broken["fault"])], doubt, broken["details"])
    else:
        questions = _Table(file, "questions", about["questions"], Question.model_validate_json)
        skipped, warnings = (
            _Table(file, name, about[name], lambda text: Remark(*json.loads(text))) for name in ("skipped", "warnings")
        )
        sizes = about["sounds"]
        outcome = Pack(about["format"], about["title"], questions, skipped, warnings, _Sounds(file, sizes), sizes)
    return Prepared(outcome, about["stamps"], Hints(*about["hints"]))


def read_here(source: Path, hints: Hints) -> Prepared:
    """In this process, with no cap."""
    from kermis_content import readers

    code = Path(readers.__file__)  # a new version may read the same file better
    stamps, media = {str(path): stamp(path) for path in (source, code)}, readers.folder_media(source)
    outcome: Pack | BrokenPack
    try:
        outcome = readers.read_pack(source, hints, media)
    except BrokenPack as broken:
        outcome = broken
    except MemoryError:
        cause = f"reading it takes more than {MOST_MEMORY_BYTES // 2**20} MiB of memory, which is the limit"
        outcome = BrokenPack(source.name, [Fault(0, cause)])
    return Prepared(outcome, {str(path): stamp(path) for path in media.touched[:_MOST_STAMPS]} | stamps, hints)


def _write(source: Path, target: Path, hints: Hints) -> None:
    pack, stamps, _ = read_here(source, hints)
    about: dict[str, Any] = {"hints": hints, "stamps": stamps}
    draft = target.with_suffix(f".{os.getpid()}.draft")
    with closing(sqlite3.connect(draft)) as database, database:
        database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {_TABLES}")
        if isinstance(pack, Pack):
            database.executemany("INSERT INTO questions VALUES (?)", ((q.model_dump_json(),) for q in pack.questions))
            database.executemany("INSERT INTO sounds VALUES (?, ?)", pack.sounds.items())
            for name, remarks in (("skipped", pack.skipped), ("warnings", pack.warnings)):
                database.executemany(f"INSERT INTO {name} VALUES (?)", ((json.dumps(remark),) for remark in remarks))
                about[name] = len(remarks)
            about.update(format=pack.format, title=pack.title, questions=len(pack.questions), sounds=pack.sound_sizes)
        else:
            about["broken"] = {
                "name": source.name,
                "fault": pack.faults[0],
                "doubt": pack.doubt,
                "details": pack.details,
            }
        database.execute("INSERT INTO about VALUES (?)", (json.dumps(about),))
    _replace(draft, target)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses for as long as a query or a virus scanner has either file open."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)


def _hold_back() -> None:
    gc.set_threshold(100_000)  # nearly all that is made here is kept
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # macOS has no such cap, and a lower one may be in force
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))


if __name__ == "__main__":
    _hold_back()
    _write(Path(sys.argv[1]), Path(sys.argv[2]), Hints(*json.loads(sys.argv[3])))
