"""What uploads take of the disk, and which of them make way."""

import errno
import shutil
import threading
from pathlib import Path

import pytest

from kermis_content import readings
from kermis_server.rooms import uploads
from tests.server.rooms.test_uploads import BANK, packs_of, upload
from tests.support.disks import files_in, leave_spare
from tests.support.waiting import until

FIRST = {"name": "a.csv", "size": 9, "offset": 0, "data": b"abc"}
UNCLEAR = BANK.replace(b"Question,Right,Wrong\n", b"")


def kept(fair):
    return [name.removesuffix(".txt") for name in files_in(fair.data / "uploads") if name.endswith(".txt")]


async def test_an_upload_is_refused_at_the_piece_where_the_disk_fills_and_can_be_sent_again(fair, monkeypatch):
    ann = await fair.host(game="bridges")
    await ann.do("upload", **FIRST)
    leave_spare(monkeypatch, 8)
    assert "the disk is too full" in (await ann.ask("upload", **FIRST | {"offset": 3}))["message"]
    assert files_in(fair.data / "uploads") == []
    leave_spare(monkeypatch, 2**20)
    await upload(ann, "a.csv", BANK)
    assert kept(fair) == ["upload-a"]


async def test_a_write_that_fails_leaves_nothing_and_spares_the_earlier_file_of_that_name(fair, monkeypatch):
    def fail(path, text, encoding):
        path.touch()
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    ann = await fair.host(game="bridges")
    await upload(ann, "a.csv", BANK)
    before = files_in(fair.data / "uploads")
    monkeypatch.setattr(Path, "write_text", fail)
    assert "Disk quota exceeded" in (await ann.ask("upload", **FIRST | {"size": 3}))["message"]
    assert files_in(fair.data / "uploads") == before
    assert "300 questions" in (await packs_of(ann))["upload-a"]["label"]


async def test_an_abandoned_upload_leaves_no_file_and_gives_its_place_to_another(open_fair, monkeypatch):
    fair = await open_fair(max_upload_megabytes=1, max_all_uploads_megabytes=1)
    ann, bob = await fair.host(game="bridges"), await fair.host("Bob", "bridges")
    await ann.do("upload", **FIRST)
    await fair.drop(ann)
    assert files_in(fair.data / "uploads") == []
    later = uploads.monotonic() + 61
    monkeypatch.setattr(uploads, "monotonic", lambda: later)
    await bob.do("upload", **FIRST)


async def test_a_restart_clears_what_a_killed_server_left_and_does_not_wait_for_that(fair, monkeypatch):
    ann = await fair.host(game="bridges")
    await upload(ann, "a.csv", BANK)
    await fair.crash()
    room = f"uploads/{ann.room['code']}"
    for name in (f"{room}/draft", f"{room}/upload-b.txt.hints", "uploads/GONE/upload-c.txt", "pack-cache/x.1.draft"):
        (fair.data / name).parent.mkdir(exist_ok=True)
        (fair.data / name).touch()
    may_tidy, tidy = threading.Event(), uploads.Uploads._tidy
    monkeypatch.setattr(uploads.Uploads, "_tidy", lambda *arguments: may_tidy.wait(60) and tidy(*arguments))
    await fair.start()
    await upload(await fair.host("Bob", "bridges"), "new.csv", BANK)
    assert "draft" in files_in(fair.data)
    may_tidy.set()
    await until(lambda: "x.1.draft" not in files_in(fair.data))
    assert files_in(fair.data / "uploads") == [f"upload-{n}.txt{end}" for n in ("a", "new") for end in ("", ".hints")]


async def test_only_a_pack_that_the_room_does_not_use_makes_way_and_the_host_is_told(fair, monkeypatch):
    monkeypatch.setattr(uploads, "_MOST_UNUSED", 2)
    ann = await fair.host(game="bridges")
    for name in ("now", "later"):
        await upload(ann, name, BANK)
    await ann.do("set_playlist", acts=[{"game": "pig"}, {"game": "bridges", "settings": {"pack": "upload-later"}}])
    await ann.do("configure", game="bridges", settings={"pack": "upload-now"})
    for name in ("x", "y", "z"):
        await upload(ann, name, BANK)
    [gone] = {"upload-x", "upload-y"} - set(kept(fair))
    assert {"upload-now", "upload-later", "upload-z"} < set(kept(fair))
    assert f"{gone} was deleted" in (await packs_of(ann))["upload-z"]["notes"][0]


async def test_a_room_keeps_a_file_for_each_game_of_a_playlist_that_is_not_set_yet(fair):
    ann = await fair.host(game="bridges")
    for number in range(12):
        await upload(ann, f"{number}.csv", BANK)
    assert len(kept(fair)) == 12


async def test_large_unused_files_make_way_sooner(open_fair):
    fair = await open_fair(max_upload_megabytes=1)
    ann = await fair.host(game="bridges")
    for name in "abcd":
        await upload(ann, name, bytes(2**20))
    assert kept(fair) == ["upload-b", "upload-c", "upload-d"]


async def test_the_host_is_told_when_a_different_file_takes_the_place_of_one_with_its_name(fair):
    ann = await fair.host(game="bridges")
    for data, is_told in ((BANK, False), (BANK, False), (BANK + b"More?,yes,no\n", True)):
        await upload(ann, "week.csv", data)
        assert ("took the place" in (await packs_of(ann))["upload-week"]["notes"][0]) == is_told
    await upload(ann, "week.xlsx", b"%PDF")
    assert "took the place" in (await packs_of(ann))["upload-week"]["label"]


@pytest.mark.parametrize("name", ["week 3.xlsx", "week_3.csv"])
async def test_a_file_of_another_name_cannot_take_the_place_of_a_pack_in_use_also_after_a_restart(fair, name):
    ann = await fair.host(game="bridges")
    await upload(ann, "week 3.csv", BANK)
    await ann.do("configure", settings={"pack": "upload-week-3"})
    await fair.restart()
    ann = await fair.resume(ann)
    assert "which this room is using" in (await ann.ask("upload", **FIRST | {"name": name}))["message"]
    assert "300 questions" in (await packs_of(ann))["upload-week-3"]["label"]
    await upload(ann, "lessons/week 3.csv", BANK + b"More?,yes,no\n")
    assert "301 questions" in (await packs_of(ann))["upload-week-3"]["label"]


async def test_a_pack_that_is_chosen_while_a_file_of_another_name_arrives_stays_too(fair):
    ann = await fair.host(game="bridges")
    await upload(ann, "a.xlsx", BANK)
    await ann.do("upload", **FIRST)
    await ann.do("set_playlist", acts=[{"game": "pig"}, {"game": "bridges", "settings": {"pack": "upload-a"}}])
    assert await ann.refusal("upload", **FIRST | {"offset": 3, "data": b"defghi"}) == "bad_upload"


async def test_an_upload_that_was_kept_without_its_files_name_can_be_sent_again(fair):
    ann = await fair.host(game="bridges")
    await upload(ann, "a.csv", UNCLEAR)
    (fair.data / "uploads" / ann.room["code"] / "upload-a.txt.hints").write_text('["question,right,wrong", null, null]')
    await fair.restart()
    await (ann := await fair.resume(ann)).do("configure", settings={"pack": "upload-a"})
    await upload(ann, "a.csv", BANK)


async def test_a_computer_that_has_had_its_share_of_reading_waits_also_in_a_new_room(fair, slow_reading):
    ann, bob = await fair.host(game="bridges"), await fair.host("Bob", "bridges")
    for wire in (ann, bob):
        await upload(wire, "a.csv", BANK)
    assert not (await packs_of(ann))["upload-a"]["problem"]
    assert "choose it again in 2 minutes" in (await packs_of(bob))["upload-a"]["problem"]
    slow_reading[0] = 120
    assert not (await packs_of(bob))["upload-a"]["problem"]


async def test_an_upload_whose_cache_was_lost_is_read_again_at_once_and_at_no_cost(fair, slow_reading):
    ann = await fair.host(game="bridges")
    await upload(ann, "a.csv", BANK)
    await packs_of(ann)
    shutil.rmtree(fair.data / "pack-cache")
    assert not (await packs_of(ann))["upload-a"]["problem"]
    slow_reading[0] = 120
    await upload(ann, "b.csv", BANK)
    assert not (await packs_of(ann))["upload-b"]["problem"]


async def test_no_upload_waits_for_its_turn_after_a_restart_without_the_cache(fair, slow_reading):
    ann = await fair.host(game="bridges")
    for name in "ab":
        await upload(ann, name, BANK)
    await fair.crash()
    shutil.rmtree(fair.data / "pack-cache", ignore_errors=True)
    await fair.start()
    packs = await packs_of(await fair.resume(ann))
    assert not any(packs[f"upload-{name}"]["problem"] for name in "ab")


async def test_a_file_that_is_sent_again_to_settle_a_doubt_does_not_wait_but_is_paid_for(fair, slow_reading):
    ann = await fair.host(game="bridges")
    await upload(ann, "a.csv", UNCLEAR)
    assert (await packs_of(ann))["upload-a"]["asks_for"] == "columns"
    await upload(ann, "a.csv", UNCLEAR, columns="question,right,wrong")
    assert not (await packs_of(ann))["upload-a"]["problem"]
    await upload(ann, "b.csv", BANK)
    assert "choose it again in 5 minutes" in (await packs_of(ann))["upload-b"]["problem"]


@pytest.mark.parametrize("files", [[UNCLEAR] * 3, [UNCLEAR, BANK], [BANK] * 2], ids=["twice", "other", "no doubt"])
async def test_any_other_file_that_is_sent_again_waits_for_its_turn(fair, slow_reading, files):
    ann = await fair.host(game="bridges")
    waits = []
    for data in files:
        await upload(ann, "a.csv", data)
        waits.append("must wait" in ((await packs_of(ann))["upload-a"]["problem"] or ""))
    assert waits == [False] * (len(files) - 1) + [True]


async def test_uploads_cannot_unpack_without_bound(fair, monkeypatch):
    monkeypatch.setattr(readings, "MOST_CACHED_UPLOAD_BYTES", 1000)
    ann, bob = await fair.host(game="bridges"), await fair.host("Bob", "bridges")
    for wire in (ann, bob):
        await upload(wire, "a.csv", BANK)
    assert not (await packs_of(ann))["upload-a"]["problem"]
    assert "try again later" in (await packs_of(bob))["upload-a"]["problem"]
    await ann.do("leave")
    assert not (await packs_of(bob))["upload-a"]["problem"]
