"""Whatever happens to the pack cache under a running server, it is made again."""

import hashlib
import os
import shutil

import pytest

from tests.server.rooms.test_uploads import BANK, packs_of, upload
from tests.support.fair import begin
from tests.support.packs import MP3S, write_pack
from tests.support.wire import http_get

SOUND = MP3S[0].read_bytes() + b"Good"
"""Unlike any that ships."""
SETTINGS = {"pack": "test", "questions": 4, "rivers": 1}


def rewritten(change):
    def harm(cache):
        [file] = cache.iterdir()
        before = file.stat()
        file.write_bytes(change(file.read_bytes()))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # as a failing disk would leave it

    return harm


HARMS = {
    "folder removed": shutil.rmtree,
    "file removed": lambda cache: next(cache.iterdir()).unlink(),
    "emptied": rewritten(lambda data: b""),
    "overwritten": rewritten(lambda data: b"x" * len(data)),
    "bytes changed": rewritten(lambda data: data.replace(b"Good", b"Evil")),
}
harms = pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)


@pytest.fixture
def packs(tmp_path):
    (tmp_path / "packs" / "sounds").mkdir(parents=True)
    (tmp_path / "packs" / "sounds" / "a.mp3").write_bytes(SOUND)
    question = '<question><text sound="a.mp3">Ask {}?</text><answer right="yes">Good</answer>{}</question>'
    body = "".join(question.format(n, "<answer>Bad</answer>") for n in range(4)) + question.format("alone", "")
    return write_pack(tmp_path / "packs", body=body)


@harms
async def test_a_race_starts_with_the_right_questions(open_fair, packs, harm):
    fair = await open_fair(packs=packs)
    ann = await fair.host(game="bridges", settings=SETTINGS)
    harm(fair.data / "pack-cache")
    assert "4 questions" in (await packs_of(ann))["test"]["label"]
    await begin(ann)
    assert "Evil" not in str(fair.rooms[ann.room["code"]].phases.match.runner.header.content)


@harms
async def test_a_countdown_waits_for_the_pack(open_fair, packs, harm):
    fair = await open_fair(packs=packs, countdown_seconds=100)
    ann = await fair.host(game="bridges", settings=SETTINGS)
    await ann.do("start")
    harm(fair.data / "pack-cache")
    fair.clock.skip(100)
    await ann.sees("room", phase="playing")


@harms
async def test_a_running_race_keeps_its_sounds(open_fair, packs, harm):
    fair = await open_fair(packs=packs)
    await fair.match(1, "bridges", **SETTINGS)
    harm(fair.data / "pack-cache")
    assert await http_get(fair.port, f"/sounds/{hashlib.sha256(SOUND).hexdigest()}") == (200, SOUND)


async def test_a_sound_that_is_asked_for_right_after_a_start_waits_for_its_pack(open_fair, packs):
    fair = await open_fair(packs=packs)
    assert await http_get(fair.port, f"/sounds/{hashlib.sha256(SOUND).hexdigest()}") == (200, SOUND)
    assert (await http_get(fair.port, f"/sounds/{'0' * 64}"))[0] == 404


async def test_what_was_skipped_in_an_upload_is_listed_from_a_cache_that_is_made_again(fair):
    ann = await fair.host(game="bridges")
    await upload(ann, "a.csv", BANK)
    before = await packs_of(ann)
    rewritten(lambda data: data.replace(b"no wrong", b"no right"))(fair.data / "pack-cache")
    assert await packs_of(ann) == before
