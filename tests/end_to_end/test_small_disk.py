"""A real server on a real disk of 8 MiB, of which 2 are the journal's reserve."""

import pytest

from tests.benchmarks.hostile_files import zipped
from tests.server.rooms.test_uploads import packs_of, upload
from tests.support.disks import MIB, files_in, small_disk
from tests.support.fair import begin, play_out, whose_turn
from tests.support.packs import write_pack
from tests.support.waiting import until
from tests.support.wire import Wire


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk", 8) as disk:
        yield disk


async def host(server, game, **settings):
    ann = await (await Wire.open(server.port)).hello("Ann")
    await ann.do("create_room", game=game, settings=settings)
    return ann


async def pig_match(server, **settings):
    ann, bob = await host(server, "pig", turn_seconds=0, **settings), await Wire.open(server.port)
    await (await bob.hello("Bob")).do("join_room", code=ann.room["code"])
    await begin(ann, bob)
    return ann, bob


async def test_an_upload_that_does_not_fit_is_refused_at_its_first_piece_and_play_goes_on(disk):
    with disk.server() as server:
        cat = await host(server, "bridges")
        refusal = await cat.ask("upload", name="big.csv", size=7 * MIB, offset=0, data=b"Question")
        assert "the disk is too full" in refusal["message"]
        assert files_in(disk.data / "uploads") == []
        assert await play_out(*await pig_match(server, goal=20))


async def test_a_small_zip_that_unpacks_to_more_than_fits_leaves_nothing_in_the_cache(disk):
    sounds = {f"{n}.mp3": b"\xff\xfb%d" % n + bytes(MIB) for n in range(6)}
    bank = "Question,Right,Wrong\n" + "".join(f"{name},yes,no\n" for name in sounds)
    with disk.server() as server:
        ann = await host(server, "bridges")
        await upload(ann, "quiet.zip", zipped({"bank.csv": bank, **sounds}))
        assert "the disk is too full" in (await packs_of(ann))["upload-quiet"]["problem"]
        assert files_in(disk.data / "pack-cache") == []


async def test_a_pack_that_met_a_full_disk_plays_as_soon_as_there_is_room(disk, tmp_path):
    (packs := tmp_path / "packs").mkdir()
    with disk.server("--packs", packs) as server:
        ann = await host(server, "bridges")
        disk.fill(leave=MIB)
        write_pack(packs)
        assert "the disk is too full" in (await packs_of(ann))["test"]["problem"]
        disk.clear()
        await ann.do("configure", settings={"pack": "test"})


async def test_play_goes_on_and_the_result_is_kept_when_another_program_takes_the_last_byte(disk):
    with disk.server() as server:
        ann, bob = await pig_match(server, goal=20)
        await until(lambda: (disk.data / "ballast").exists() and (disk.data / "ballast").stat().st_size == MIB // 2)
        disk.fill()
        mover = await whose_turn(ann, bob)
        for step in range(600):  # each takes 4 KiB of the write-ahead log, so far more than the ballast in all
            await mover.do("move", move={"kind": "hold", "step": step})
            mover = bob if mover is ann else ann
        await play_out(ann, bob)
        [match] = (await ann.fetch("list_matches", "matches"))["matches"]
        assert (len(match["standings"]), match["has_replay"]) == (2, False)
        disk.clear()
        await until((disk.data / "ballast").exists)
    assert "Play goes on for now" in server.log
    assert "no replay: the disk is too full" in server.log


async def test_a_server_starts_on_a_disk_that_an_earlier_release_filled_with_a_draft(disk):
    with disk.server() as server:
        ann = await host(server, "bridges")
        server.process.terminate()
        server.wait()
    (disk.data / "uploads" / ann.room["code"]).mkdir(parents=True)
    disk.fill(f"data/uploads/{ann.room['code']}/draft-{ann.player}")
    with disk.server() as server:
        back = await (await Wire.open(server.port)).hello("Ann", token=ann.token)
        assert back.room["code"] == ann.room["code"]
        assert files_in(disk.data / "uploads") == []


@pytest.mark.parametrize("command", ["check", "show", "import"])
def test_the_pack_commands_keep_no_reserve_in_the_temporary_folder(disk, tmp_path, command):
    (bank := tmp_path / "bank.csv").write_text("Question,Right,Wrong\nWhich?,This,That\n")
    disk.fill(leave=MIB // 2)
    done = disk.run_with_temp_here("kermis-server", "pack", command, bank)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_pack_command_names_the_temporary_folder_that_is_too_full(disk, tmp_path):
    (bank := tmp_path / "bank.csv").write_text("Question,Right,Wrong\nWhich?,This,That\n")
    disk.fill(leave=8192)
    refusal = disk.run_with_temp_here("kermis-server", "pack", "check", bank).stderr
    assert f"no room to read it: the disk that holds {tmp_path / 'disk'}" in refusal
