"""The reader's caps, and when a pack that failed is read again."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from xml.parsers import expat

import pytest

from kermis_content import pack_folders, prepared, reading_queue, readings
from kermis_content.library import Library, StillReading
from kermis_content.pack import Hints, Pack
from kermis_content.reading_queue import ReadingQueue
from tests.benchmarks.hostile_files import long_sheet_name, workbook
from tests.support.disks import files_in, leave_spare
from tests.support.packs import write_pack
from tests.support.systems import IS_WINDOWS, needs_posix
from tests.support.waiting import until


@cache
def endless():
    return workbook(b"<row/>" * 8_000_000)


@pytest.fixture
def library(tmp_path):
    (tmp_path / "packs").mkdir()
    library = Library(tmp_path / "packs", cache_folder=tmp_path / "cache")
    yield library
    library.close()


class Readers(list):
    """The reader processes that were started. Each first gets the signal that is next in `fates`."""

    def __init__(self):
        self.fates = []
        self._start = subprocess.Popen

    def __call__(self, command, **options):
        self.append(process := self._start(command, **options))
        if self.fates:
            Path(command[-3]).touch()  # its draft
            process.send_signal(self.fates.pop(0))
        return process


@pytest.fixture
def readers(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", readers := Readers())
    return readers


@pytest.fixture
def now(monkeypatch):
    now = [0]
    monkeypatch.setattr(readings, "monotonic", lambda: now[0])
    return now


def read(library, name="test"):
    while True:
        try:
            return library.pack(name)
        except StillReading as delay:
            delay.ready.result()


def outcome(tmp_path, content):
    (source := tmp_path / "bank").write_bytes(content)
    return prepared.prepare(source, Hints(), tmp_path / "bank.db").outcome


@needs_posix("cap on processor time")
def test_a_file_that_takes_too_long_is_told_so_and_is_not_read_again(tmp_path, monkeypatch, readers):
    monkeypatch.setattr(prepared, "MOST_SECONDS", 2)
    monkeypatch.setattr(prepared, "_PATIENCE", 1000)
    assert "more than 2 seconds, which is the limit" in str(outcome(tmp_path, endless()))
    assert "more than 2 seconds" in str(prepared.prepare(tmp_path / "bank", Hints(), tmp_path / "bank.db").outcome)
    assert len(readers) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
def test_a_file_that_takes_too_much_memory_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(prepared, "MOST_MEMORY_BYTES", 250 * 2**20)
    bomb = b"[%b{}]" % (b"{}," * 5_000_000)
    assert "more than 250 MiB of memory, which is the limit" in str(outcome(tmp_path, bomb))


@pytest.mark.parametrize("content", [b"<pack/>", workbook(b"")], ids=["XML", "xlsx"])
def test_an_xml_parser_that_runs_out_of_memory_is_not_taken_for_a_damaged_file(tmp_path, monkeypatch, content):
    def exhausted(*arguments, **options):
        (error := expat.ExpatError()).code = expat.errors.codes[expat.errors.XML_ERROR_NO_MEMORY]
        raise error

    monkeypatch.setattr("openpyxl.load_workbook", exhausted)
    monkeypatch.setattr(expat, "ParserCreate", lambda: SimpleNamespace(Parse=exhausted))
    (source := tmp_path / "bank").write_bytes(content)
    with pytest.raises(MemoryError):
        prepared.read_here(source, Hints())


def test_what_is_said_about_a_file_is_short_however_long_its_names_are(tmp_path):
    skipped = outcome(tmp_path, long_sheet_name(100_000)).skipped
    assert max(len(where) for where, _ in skipped) == 300


@needs_posix("SIGKILL")
def test_a_pack_whose_reader_was_killed_is_read_again_after_ever_longer_waits(library, tmp_path, readers, now):
    write_pack(tmp_path / "packs")
    readers.fates += [signal.SIGKILL] * 2
    for now[0], attempts in ((0, 1), (0.9, 1), (1, 2), (2.9, 2)):
        assert "was killed, by signal 9" in str(read(library))
        assert (len(readers), files_in(tmp_path / "cache")) == (attempts, [])
    now[0] = 3
    assert isinstance(read(library), Pack)


@needs_posix("SIGSTOP")
def test_a_pack_whose_reader_stood_still_is_read_again(library, tmp_path, monkeypatch, readers, now):
    write_pack(tmp_path / "packs")
    readers.fates += [signal.SIGSTOP]
    with monkeypatch.context() as patch:
        patch.setattr(prepared, "MOST_SECONDS", 1)
        patch.setattr(prepared, "_PATIENCE", 1)
        assert "given up after 1 seconds" in str(read(library))
    now[0] = 1
    assert isinstance(read(library), Pack)


def test_a_pack_that_met_a_full_disk_does_not_wait_for_its_turn(library, tmp_path, monkeypatch, now, slow_reading):
    write_pack(tmp_path / "packs")
    leave_spare(monkeypatch, 0)
    for now[0] in (0, 1):
        assert "the disk is too full" in str(read(library))
    leave_spare(monkeypatch, 2**20)
    assert isinstance(read(library), Pack)


def test_a_pack_that_never_fits_is_not_read_for_free_for_ever(library, tmp_path, monkeypatch, now, slow_reading):
    write_pack(tmp_path / "packs")
    leave_spare(monkeypatch, 0)
    for attempt in range(13):
        now[0] = 2**attempt
        refusal = str(read(library))
    assert "must wait" in refusal


def test_a_pack_whose_cache_was_lost_waits_for_its_turn_only_if_it_has_changed(library, tmp_path, slow_reading):
    write_pack(tmp_path / "packs")
    for _ in range(2):
        assert isinstance(read(library), Pack)
        shutil.rmtree(tmp_path / "cache")
    os.utime(tmp_path / "packs" / "test.xml", (1000, 1000))
    assert "must wait" in str(read(library))


def test_a_pack_that_another_program_had_locked_plays_once_that_lets_go(library, tmp_path, monkeypatch, now):
    def locked(*arguments):
        raise PermissionError(13, "Permission denied")

    write_pack(tmp_path / "packs")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert "cannot be read: Permission denied" in str(read(library))
    assert isinstance(read(library), Pack)


@pytest.mark.parametrize("stop", [Library.forget, lambda library, path: library.close()], ids=["deleted", "closed"])
async def test_a_reader_is_stopped_when_nobody_wants_its_pack(library, tmp_path, readers, stop):
    (path := tmp_path / "packs" / "test.xlsx").write_bytes(endless())
    with pytest.raises(StillReading) as delay:
        library.pack("test")
    await until(lambda: readers)
    stop(library, path)
    delay.value.ready.result()
    assert (readers[0].returncode, files_in(tmp_path / "cache")) == (1 if IS_WINDOWS else -signal.SIGKILL, [])


def test_a_reader_that_is_waited_for_too_long_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(prepared, "_PATIENCE", 0.01)
    assert "given up after 1.2 seconds" in str(outcome(tmp_path, endless()))


def test_a_reader_can_be_stopped_at_any_moment_of_its_start(tmp_path, monkeypatch):
    monkeypatch.setattr(prepared, "_TICK_SECONDS", 0.001)
    for milliseconds in range(40):
        monkeypatch.setattr(prepared, "_PATIENCE", milliseconds / 1000 / prepared.MOST_SECONDS)
        assert "given up" in str(outcome(tmp_path, endless()))


async def test_one_payer_gets_one_reader_and_waits_for_their_turn_while_others_are_served(monkeypatch):
    now, served, may_finish, queue = [0], [], threading.Event(), ReadingQueue()
    monkeypatch.setattr(reading_queue, "monotonic", lambda: now[0])

    def add(payer, name):
        queue.add(payer, lambda wait_seconds: served.append((name, wait_seconds)) or 0)

    queue.add("greedy", lambda wait_seconds: may_finish.wait(60) and 5.5)
    add("greedy", "second")
    add("other", "first")
    await until(lambda: served == [("first", 0)])
    may_finish.set()
    await until(lambda: queue.seconds_until_turn("greedy") == 5)
    add("other", "also before")
    await until(lambda: served == [("first", 0), ("also before", 0)])
    now[0] = 5
    add("other", "wakes the queue")
    await until(lambda: ("second", 0) in served)


def test_a_folder_is_listed_again_only_if_its_date_has_changed_or_after_a_second(tmp_path, monkeypatch):
    now, library = [0], Library(tmp_path)
    monkeypatch.setattr(pack_folders, "monotonic", lambda: now[0])

    def own_packs_after_adding(name, date):
        write_pack(tmp_path, name)
        os.utime(tmp_path, (date, date))
        return [name for name in library.names() if not library.is_shipped(name)]

    assert own_packs_after_adding("a", date=1000) == ["a"]
    assert own_packs_after_adding("b", date=1000) == ["a"]
    assert own_packs_after_adding("c", date=2000) == ["a", "b", "c"]
    now[0] = 1
    assert own_packs_after_adding("d", date=2000) == ["a", "b", "c", "d"]
