"""Reads a question file into the cache, in a process of its own, so that no file can stall or swell a server."""

import errno
import gc
import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kermis_content.disk_space import NoRoom, require_room, spare_bytes
from kermis_content.media import folder_media
from kermis_content.pack import BrokenPack, Fault, Hints, Pack
from kermis_content.pack_cache import STEP_BYTES, CacheDamaged, Prepared, Stamp, open_cache, stamp, write_cache

MOST_MEMORY_BYTES = 1024 * 2**20
MOST_SECONDS = 120
"""Of processor time, which a busy or sleeping machine does not use up."""
DRAFT_SUFFIX = f".{secrets.token_hex(4)}.draft"
"""A draft with another ending was left by an earlier server."""
_PATIENCE = 1 if sys.platform == "win32" else 5
"""How many times `MOST_SECONDS` a reader is waited for. Windows has no other cap."""
_TICK_SECONDS = 0.1
_MOST_STAMPS = 4000
_READERS = Path(__file__).parent / "readers" / "__init__.py"
_WINDOWS_FLAGS = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) | getattr(subprocess, "DETACHED_PROCESS", 0)
"""No console, not even a hidden one: its host can outlive a reader that is killed as it starts, and hold our pipes."""


class _Ending(NamedTuple):
    """Of a reader."""

    exit_code: int | None
    """None if it was given up on."""
    cpu_seconds: float
    error: OSError | None
    is_out_of_memory: bool


def prepare(
    source: Path, hints: Hints, target: Path, unwanted: threading.Event | None = None, *, of_reserve: float = 0
) -> Prepared:
    """Blocks, but without holding up other threads, until it is done or `unwanted` is set."""
    with suppress(CacheDamaged, LookupError, TypeError):  # the last two if another version wrote it
        if (earlier := open_cache(target)).hints == hints and earlier.is_current:
            return earlier
    stamps, draft = _first_stamps(source), target.with_suffix(f".{secrets.token_hex(4)}{DRAFT_SUFFIX}")
    if obstacle := _obstacle(source):
        return setback(source, hints, f"the file cannot be read: {obstacle}", lambda: not _obstacle(source))
    try:
        target.parent.mkdir(exist_ok=True)
        require_room(target.parent, STEP_BYTES, of_reserve=of_reserve)
        ending = _run_reader([str(of_reserve), source, draft, target, json.dumps(hints)], unwanted or threading.Event())
    except OSError as error:
        return _not_kept(source, hints, target, error)
    finally:
        with suppress(OSError):
            draft.unlink()
    if cap := _cap_reached(ending):
        prepared = Prepared(BrokenPack(source.name, [Fault(0, cap)]), stamps, hints)
        with suppress(OSError):  # so that the next start need not find it out again
            write_cache(prepared, source.name, draft, target, of_reserve)
    else:
        prepared = _collect(source, hints, target, ending)
    return prepared._replace(cpu_seconds=ending.cpu_seconds)


def setback(source: Path, hints: Hints, cause: str, is_mended: Callable[[], bool] = lambda: False) -> Prepared:
    """A failure that says nothing about the file, so it is never cached."""
    return Prepared(BrokenPack(source.name, [Fault(0, cause)]), _first_stamps(source), hints, is_mended=is_mended)


def read_here(source: Path, hints: Hints) -> Prepared:
    """In this process, with no cap."""
    from kermis_content import readers

    stamps, media = _first_stamps(source), folder_media(source)
    outcome: Pack | BrokenPack
    try:
        outcome = readers.read_pack(source, hints, media)
    except BrokenPack as broken:
        outcome = broken
    return Prepared(outcome, {str(path): stamp(path) for path in list(media.touched)[:_MOST_STAMPS]} | stamps, hints)


def _first_stamps(source: Path) -> dict[str, Stamp]:
    return {str(path): stamp(path) for path in (source, _READERS)}  # a new version may read the same file better


def _obstacle(source: Path) -> str | None:
    """Such as a permission or another program's lock, which can go without the file's stamp changing."""
    try:
        if source.is_file():
            source.open("rb").close()
    except OSError as error:
        return error.strerror
    return None


def _interpreter() -> tuple[str, dict[str, str] | None]:
    """On Windows a venv's python.exe is a launcher. Killed as it starts, it leaves a child that holds our pipes."""
    if sys.platform == "win32":
        base = getattr(sys, "_base_executable", sys.executable)
        return base, os.environ | {"__PYVENV_LAUNCHER__": sys.executable}  # as multiprocessing does
    return sys.executable, None


def _run_reader(arguments: list[Path | str], unwanted: threading.Event) -> _Ending:
    """The wait is counted in ticks and not by the clock, so hours of sleep count as one tick."""
    python, environment = _interpreter()
    command = [python, "-P", "-m", __name__, str(MOST_MEMORY_BYTES), str(MOST_SECONDS), *arguments]
    pipe, waited = subprocess.PIPE, 0.0
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment, creationflags=_WINDOWS_FLAGS
    ) as reader:
        try:
            while waited < _PATIENCE * MOST_SECONDS and not unwanted.is_set():
                waited += _TICK_SECONDS
                with suppress(subprocess.TimeoutExpired):
                    report, complaints = reader.communicate(timeout=_TICK_SECONDS)
                    break
            else:
                return _Ending(None, min(waited, MOST_SECONDS), None, False)
        finally:
            reader.kill()
    try:
        cpu_seconds, error = json.loads(report)
    except ValueError:
        cpu_seconds, error = min(waited, MOST_SECONDS), None
    is_out_of_memory = b"MemoryError" in complaints or b"memory allocation of" in complaints  # Python's and Rust's
    return _Ending(reader.returncode, cpu_seconds, error and OSError(*error), is_out_of_memory)


def _cap_reached(ending: _Ending) -> str | None:
    if sys.platform != "win32" and ending.exit_code == -signal.SIGXCPU:
        return f"reading it takes more than {MOST_SECONDS} seconds, which is the limit"
    if sys.platform == "linux" and ending.is_out_of_memory:
        return f"reading it takes more than {MOST_MEMORY_BYTES // 2**20} MiB of memory, which is the limit"
    return None


def _collect(source: Path, hints: Hints, target: Path, ending: _Ending) -> Prepared:
    if ending.error:
        return _not_kept(source, hints, target, ending.error)
    if ending.exit_code is None:
        cause = f"reading it was given up after {_PATIENCE * MOST_SECONDS} seconds, which is the limit"
    elif ending.is_out_of_memory:
        cause = "the machine ran out of memory while reading it"
    elif ending.exit_code < 0:
        cause = f"the process that was reading it was killed, by signal {-ending.exit_code}"
    elif ending.exit_code:
        cause = f"the process that was reading it failed, with exit code {ending.exit_code}"
    else:
        with suppress(CacheDamaged):
            return open_cache(target)
        cause = "what was read of it was removed from the cache, or damaged there"
    return setback(source, hints, cause)


def _not_kept(source: Path, hints: Hints, target: Path, error: OSError) -> Prepared:
    if error.errno != errno.ENOSPC:
        return setback(source, hints, f"it could not be read into the cache: {error.strerror}")
    enough = max(0, spare_bytes(target.parent)) + 2 * STEP_BYTES
    cause = f"there is no room to read it: {NoRoom().strerror}"
    return setback(source, hints, cause, lambda: spare_bytes(target.parent) > enough)._replace(lacked_room=True)


def _hold_back(most_bytes: int, most_seconds: int) -> None:
    gc.set_threshold(100_000)  # nearly all that is made here is kept
    if sys.platform != "win32":
        import resource

        os.nice(10)
        for kind, caps in (
            (resource.RLIMIT_CORE, (0, 0)),
            (resource.RLIMIT_CPU, (most_seconds, most_seconds + 1)),
            (resource.RLIMIT_AS, (most_bytes, most_bytes)),
        ):
            with suppress(ValueError, OSError):  # macOS has no cap on memory, and a lower one may be in force
                resource.setrlimit(kind, caps)


def _be_the_reader(
    most_bytes: str, most_seconds: str, of_reserve: str, source: str, draft: str, target: str, hints: str
) -> None:
    _hold_back(int(most_bytes), int(most_seconds))
    prepared, error = read_here(Path(source), Hints(*json.loads(hints))), None
    try:
        write_cache(prepared, Path(source).name, Path(draft), Path(target), float(of_reserve))
    except OSError as failure:
        error = [failure.errno, failure.strerror]
    print(json.dumps([time.process_time(), error]), flush=True)
    os._exit(0)  # freeing a large pack piece by piece would take seconds


if __name__ == "__main__":
    _be_the_reader(*sys.argv[1:])
