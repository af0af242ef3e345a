"""The owner key, and the switch with which only its holder opens rooms."""

import logging

import pytest
from click.testing import CliRunner

from kermis_protocol.replay import read_replay
from kermis_server.cli import main
from kermis_server.store.owner_key import OwnerKey
from tests.support.fair import begin
from tests.support.packs import write_pack
from tests.support.school import answer, come_in, download, key_of, marks_in, open_lesson, sit_test, teacher_of, wind
from tests.support.systems import IS_WINDOWS


@pytest.fixture
async def fair(open_fair, tmp_path):
    return await open_fair(packs=write_pack(tmp_path / "packs"), classroom=True)


async def refused_hello(fair, name="Eve", **fields):
    return await (await fair.dial()).refusal("hello", protocol=1, name=name, **fields)


async def test_only_the_key_opens_rooms_and_sees_packs_reports_and_others_replays(fair, teacher):
    await open_lesson(teacher, mode="race")
    ann, bob = await come_in(fair, teacher, "Ann"), await come_in(fair, teacher, "Bob")
    match = (await sit_test(fair, teacher, {ann: "RRRR", bob: "RRRW"}))["summary"]["match"]
    eve = await fair.guest("Eve", revision=2)
    assert await eve.refusal("create_room", game="bridges", settings={"pack": "test"}) == "not_owner"
    for pupil in (ann, eve):
        assert (await pupil.fetch("list_choices", "choices", game="bridges"))["choices"] == {}
        assert (await pupil.fetch("list_reports", "reports"))["reports"] == []
        assert await pupil.refusal("list_kept_packs") == "not_owner"
    assert (await eve.fetch("list_matches", "matches"))["matches"] == []
    assert (await eve.fetch("list_scores", "scores", game="bridges"))["tables"] == []
    assert (await download(fair, eve, f"/replays/{match}"))[0] == 404
    for wire, seats in ((ann, {ann.player}), (await teacher_of(fair), {ann.player, bob.player})):
        assert set(read_replay((await download(fair, wire, f"/replays/{match}"))[1]).tracks) == {None, *seats}


async def test_no_pupil_ever_stands_in_but_the_teachers_other_device_takes_over(fair, teacher):
    await open_lesson(teacher)
    ann = await come_in(fair, teacher, "Ann")
    assert await teacher.refusal("hand_over", player=ann.player) == "no_such_member"
    await teacher.do("edit_room", locked=True)
    await fair.drop(teacher)
    for _ in range(3):
        await wind(fair, 15, ann)
    assert await ann.refusal("start") == "not_host"
    other = await teacher_of(fair)
    await other.do("join_room", code=ann.room["code"], role="spectator")
    await other.sees("room", host=other.player, owner=other.player)


async def test_a_replaced_key_takes_no_room_over_and_the_new_one_takes_it_back(fair, teacher):
    await open_lesson(teacher)
    await (eve := await teacher_of(fair, "Eve")).do("join_room", code=teacher.room["code"])
    OwnerKey(fair.data).replace()
    await fair.drop(teacher)
    for _ in range(3):
        await wind(fair, 15, eve)
    assert await eve.refusal("start") == "not_host"
    back = await fair.guest("Teacher", token=teacher.token, revision=2)
    await (desk := await teacher_of(fair, "Desk")).do("join_room", code=back.room["code"], role="spectator")
    await desk.sees("room", owner=desk.player)


async def test_when_the_teacher_leaves_the_match_is_stored_and_the_room_closes(fair, teacher):
    await open_lesson(teacher)
    await begin(teacher, ann := await come_in(fair, teacher, "Ann"))
    await wind(fair, 9, ann)
    await answer(ann, is_right=True)
    await teacher.do("leave")
    assert ((await ann.sees("left"))["reason"], fair.rooms) == ("closed", {})
    assert all(room["host"] != ann.player for room in ann.all("room"))
    assert marks_in(await teacher.fetch("report", "report", match=ann.last("match")["match"])) == {"Ann": 25}


async def test_chat_starts_off_and_rude_names_are_refused(fair, teacher):
    await open_lesson(teacher)
    dick, _ = [await come_in(fair, teacher, name) for name in ("Dick", "Scunthorpe")]
    assert await dick.refusal("chat", text="hello") == "chat_off"
    assert await refused_hello(fair, "Sh1thead") == "bad_name"


async def test_a_room_that_a_pupil_opened_before_the_switch_does_not_come_back(open_fair):
    fair = await open_fair()
    await fair.host("Eve")
    await (teacher := await teacher_of(fair)).do("create_room", game="pig")
    fair.options["classroom"] = True
    await fair.restart()
    assert list(fair.rooms) == [teacher.room["code"]]


async def test_the_desk_command_prints_a_link_and_can_replace_the_key(fair, teacher):
    def link(*flags):
        return CliRunner().invoke(main, ["desk", "--data", str(fair.data), *flags]).stdout.strip()

    old = key_of(fair)
    assert link() == f"http://127.0.0.1:{fair.port}/#desk={old}"
    assert link("--new-key") == f"http://127.0.0.1:{fair.port}/#desk={key_of(fair)}"
    assert (await teacher.refusal("list_classes"), await refused_hello(fair, owner_key=old)) == (
        "not_owner",
        "owner_key",
    )
    assert (await teacher_of(fair)).last("welcome")["is_owner"]
    assert IS_WINDOWS or (fair.data / "owner.key").stat().st_mode & 0o077 == 0


async def test_the_key_lasts_is_told_to_nobody_and_guessing_it_is_slowed(fair, caplog):
    caplog.set_level(logging.INFO)
    key = key_of(fair)
    await fair.restart()
    await open_lesson(teacher := await teacher_of(fair))
    ann = await come_in(fair, teacher, "Ann")
    assert key == key_of(fair)
    assert key not in str(teacher.heard + ann.heard) + caplog.text
    codes = [await refused_hello(fair, owner_key=guess) for guess in ["", "é", *"abcdefghi"]]
    assert codes == ["owner_key"] * 10 + ["too_many_attempts"]
