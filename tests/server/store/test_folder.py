"""A database that cannot be used gets one sentence, and is left as it was."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from kermis_server.store.database import StoreError
from kermis_server.store.folder import DataFolder
from kermis_server.store.schema import MIGRATIONS
from tests.support.systems import needs_posix

NOBODY = 65534


def filled(path):
    folder = DataFolder(path)
    with folder.serve() as database:
        for number in range(300):
            database.write("INSERT INTO rooms VALUES (?, ?)", f"R{number}", "x" * 200)
        database.commit()
    return folder


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def assert_refused_and_untouched(folder, reason):
    before = folder.database_path.read_bytes()
    with pytest.raises(StoreError, match=reason), folder.serve():
        pass
    assert folder.database_path.read_bytes() == before


def test_a_newer_database_is_refused(tmp_path):
    folder = filled(tmp_path)
    execute(folder.database_path, "PRAGMA user_version = 99")
    assert_refused_and_untouched(folder, "newer Kermis")


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"not a database" * 99, lambda b: b[: len(b) // 2], lambda b: b[:-8192] + b"\xff" * 8192],
    ids=["replaced", "cut short", "overwritten"],
)
def test_a_damaged_database_is_refused(tmp_path, damage):
    folder = filled(tmp_path)
    folder.database_path.write_bytes(damage(folder.database_path.read_bytes()))
    assert_refused_and_untouched(folder, "is damaged")


def test_another_programs_database_is_refused(tmp_path):
    execute(tmp_path / "kermis.db", "CREATE TABLE recipes (name)")
    assert_refused_and_untouched(DataFolder(tmp_path), "not a Kermis database")


def test_a_log_without_its_database_is_not_overwritten(tmp_path):
    (tmp_path / "kermis.db-wal").write_bytes(b"precious")
    with pytest.raises(StoreError, match="is damaged"), DataFolder(tmp_path).serve():
        pass
    assert (tmp_path / "kermis.db-wal").read_bytes() == b"precious"


def test_a_second_server_on_the_same_folder_is_refused(tmp_path):
    with filled(tmp_path).serve():
        assert_refused_and_untouched(DataFolder(tmp_path), "Another Kermis server")
        assert DataFolder(tmp_path).server_pid() == os.getpid()
    assert DataFolder(tmp_path).server_pid() is None


@contextmanager
def ordinary_user():
    """Permissions do not bind root."""
    was_root = os.geteuid() == 0
    if was_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if was_root:
            os.seteuid(0)


@needs_posix("permission bits")
@pytest.mark.parametrize("what", ["kermis.db", "."])
def test_a_read_only_database_or_folder_is_refused_until_it_is_mended(tmp_path, what):
    filled(tmp_path)  # loads what is imported late, while that can still be read
    with ordinary_user(), tempfile.TemporaryDirectory() as name:
        folder = filled(Path(name))
        (folder.path / what).chmod(0o500)
        assert_refused_and_untouched(folder, "read-only|Permission denied")
        (folder.path / what).chmod(0o700)
        with folder.serve() as database:
            assert database.read_one("SELECT count(*) FROM rooms") == (300,)


def test_a_full_disk_fails_a_commit_whole(tmp_path):
    with filled(tmp_path).serve() as database:
        database.read_one("PRAGMA max_page_count = 1")
        database.write("DELETE FROM rooms WHERE code = 'R1'")
        database.write("INSERT INTO rooms VALUES ('BIG', ?)", "x" * 10**6)
        with pytest.raises(StoreError, match="is full"):
            database.commit()
        assert database.read_one("SELECT count(*) FROM rooms") == (300,)


def test_a_migration_makes_a_backup_first(tmp_path):
    filled(tmp_path)
    with DataFolder(tmp_path, [*MIGRATIONS, "DELETE FROM rooms"]).serve() as database:
        assert database.read_one("SELECT count(*) FROM rooms") == (0,)
        assert database.read_one("PRAGMA user_version") == (len(MIGRATIONS) + 1,)
    [backup] = tmp_path.glob("*backup*")
    assert execute(backup, "SELECT count(*) FROM rooms") == [(300,)]
    assert execute(backup, "PRAGMA user_version") == [(len(MIGRATIONS),)]


def test_a_migration_that_fails_halfway_changes_nothing(tmp_path):
    filled(tmp_path)
    assert_refused_and_untouched(DataFolder(tmp_path, [*MIGRATIONS, "DELETE FROM rooms; NONSENSE"]), "Cannot use")
