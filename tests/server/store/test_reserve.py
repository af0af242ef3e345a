"""What is not the journal keeps out of its reserve."""

import logging
import shutil
from pathlib import Path
from queue import Queue

import pytest

from kermis_server.cli import log
from kermis_server.store.database import StoreError
from kermis_server.store.folder import DataFolder
from kermis_server.store.schema import MIGRATIONS
from tests.server.store.test_folder import assert_refused_and_untouched, filled
from tests.support.disks import MIB, files_in, leave_free, leave_spare
from tests.support.fair import play_out

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "v0.1.0" / "kermis.db"


async def test_a_match_without_room_for_its_replay_keeps_its_result_and_scores(fair, monkeypatch, caplog):
    ann, bob = await fair.match(goal=20)
    leave_spare(monkeypatch, 0)
    await play_out(ann, bob)
    assert [match["has_replay"] for match in (await ann.fetch("list_matches", "matches"))["matches"]] == [False]
    assert (await ann.fetch("list_scores", "scores", game="pig"))["tables"]
    assert "no replay" in caplog.text


def test_an_upgrade_without_room_for_its_backup_changes_nothing(tmp_path, monkeypatch):
    filled(tmp_path)
    leave_free(monkeypatch, 50_000)
    assert_refused_and_untouched(DataFolder(tmp_path, [*MIGRATIONS, "DELETE FROM rooms"]), "too full.*Free 1 MiB")
    assert list(tmp_path.glob("*backup*")) == []


@pytest.mark.parametrize("free", [30 * MIB, MIB // 2])
def test_an_upgrade_may_use_the_reserve_for_its_backup(tmp_path, monkeypatch, free):
    shutil.copy(FIRST_RELEASE, tmp_path)
    leave_free(monkeypatch, free)
    with DataFolder(tmp_path).serve() as database:
        assert database.read_one("PRAGMA user_version") == (len(MIGRATIONS),)
    assert len(list(tmp_path.glob("kermis-v*-backup-1.db"))) == 1


def test_a_backup_that_was_cut_off_is_not_taken_for_one(tmp_path, monkeypatch):
    def cut_off(self, target):
        target.write_bytes(b"half")
        raise StoreError

    filled(tmp_path)
    newer = DataFolder(tmp_path, [*MIGRATIONS, "DELETE FROM rooms"])
    with monkeypatch.context() as patch:
        patch.setattr(DataFolder, "back_up", cut_off)
        with pytest.raises(StoreError), newer.serve():
            pass
    with newer.serve():
        assert [file.name for file in tmp_path.glob("*backup*")] == [f"kermis-v{len(MIGRATIONS)}-backup-1.db"]


@pytest.mark.parametrize(
    ("free_kib", "kept_kib"), [(4096, [100, 300, 800]), (1024, [100, 300, 800]), (900, [100, 300]), (0, [100])]
)
def test_a_start_on_a_full_disk_clears_drafts_and_only_as_much_of_the_cache_as_it_needs_largest_first(
    tmp_path, monkeypatch, free_kib, kept_kib
):
    (cache := tmp_path / "pack-cache").mkdir()
    (cache / "pack.123.draft").touch()
    for kib in (300, 800, 100):
        (cache / f"{kib}.db").write_bytes(bytes(kib * 1024))
    leave_free(monkeypatch, free_kib * 1024)
    with DataFolder(tmp_path).serve():
        assert files_in(cache) == [f"{kib}.db" for kib in kept_kib]


@pytest.mark.parametrize(("short_mib", "lines"), [(-1, ["news", "trouble"]), (1, ["trouble"]), (40, [])])
def test_on_a_full_disk_the_log_keeps_only_warnings_and_then_nothing(tmp_path, monkeypatch, short_mib, lines):
    leave_spare(monkeypatch, -short_mib * 2**20)
    (file := tmp_path / "server.log").touch()
    queue = Queue()
    for text, level in (("news", logging.INFO), ("trouble", logging.WARNING)):
        queue.put(logging.makeLogRecord({"msg": text, "levelno": level}))
    queue.put(None)
    log._write(queue, file)
    assert file.read_text().split() == lines
