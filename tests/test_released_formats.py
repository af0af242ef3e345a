"""What any release stored or said is still read, whole."""

import json
import shutil
from pathlib import Path

import msgpack
import pytest
from click.testing import CliRunner

from kermis_client.connection import State
from kermis_client.playback import Playback
from kermis_client.profile import Profile
from kermis_content.levels import read_level
from kermis_content.readers import read_pack
from kermis_protocol.address import Address
from kermis_protocol.codec import decode_request, decode_update
from kermis_protocol.replay import read_replay
from kermis_server.cli import main
from tests.support.school import make_class, teacher_of
from tests.support.wire import http_get

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("v*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def test_a_database_opens_with_its_rooms_running_match_results_and_replays(
    release, expected, open_fair, tmp_path
):
    (tmp_path / "data0").mkdir()
    shutil.copy(release / "kermis.db", tmp_path / "data0")
    fair = await open_fair()
    ann = await fair.guest("Whoever", token=expected["token"])
    assert holds(ann.room, {key: expected["room"][key] for key in ("code", "game", "host", "settings", "title")})
    assert ann.names == [member["name"] for member in expected["room"]["members"]]
    assert holds(ann.all("view")[0]["view"], expected["view"])
    assert holds(await ann.fetch("list_scores", "scores", game="pig"), expected["scores"])
    assert holds(await ann.fetch("list_matches", "matches"), expected["matches"])
    _, replay = await http_get(fair.port, f"/replays/{expected['result']['match']}")
    assert holds(read_replay(replay).header.result.model_dump(), expected["result"])
    racer = await fair.guest("Whoever", token=expected["race"]["token"])
    assert holds(racer.all("view")[0]["view"], expected["race"]["view"])
    newcomer = await fair.guest("Dee")
    assert await newcomer.refusal("join_room", code=expected["private_room"], password="wrong") == "room_password"
    await newcomer.do("join_room", code=expected["private_room"], password="sesame")
    assert holds(newcomer.room["playlist"], expected["playlist"])


async def test_a_race_that_was_running_ends_with_a_report_and_classes_can_be_made(
    release, expected, open_fair, tmp_path
):
    (tmp_path / "data0").mkdir()
    shutil.copy(release / "kermis.db", tmp_path / "data0")
    fair = await open_fair()
    racer = await fair.guest("Whoever", token=expected["race"]["token"])
    await racer.sees("room", phase="playing")
    await racer.do("command", command={"kind": "finish"})
    report = await racer.fetch("report", "report", match=(await racer.sees("result"))["match"])
    assert racer.player in [pupil["player"] for pupil in report["pupils"]]
    assert expected["race"]["view"]["question"] in [question["sign"] for question in report["questions"]]
    assert len((await make_class(await teacher_of(fair), "4C"))["pupils"]) == 3


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
async def test_ratings_evenings_classes_and_reports_are_as_they_were(release, expected, open_fair, tmp_path):
    (tmp_path / "data0").mkdir()
    shutil.copy(release / "kermis.db", tmp_path / "data0")
    fair = await open_fair()
    for token, request, answer, fields, told in expected["answers"]:
        asker = await (fair.guest("Whoever", token=token, revision=2) if token else teacher_of(fair))
        assert holds(await asker.fetch(request, answer, **fields), told)


def test_a_database_is_exported_as_it_is(release, expected, tmp_path):
    database = Path(shutil.copy(release / "kermis.db", tmp_path))
    exported = CliRunner().invoke(main, ["export", "--format", "json", "--data", str(tmp_path)])
    assert expected["result"]["match"] in [match["match"] for match in json.loads(exported.stdout)]
    assert database.read_bytes() == (release / "kermis.db").read_bytes()


def test_a_pack_and_a_level_read_the_same(release):
    pack = read_pack(release / "pack.xml")
    assert ([question.right.text for question in pack.questions], pack.skipped) == (["A dolphin", "True"], [])
    level = read_level(release / "finale.level").model_dump(mode="json")
    assert holds(level, json.loads((release / "finale.json").read_text()))


def test_a_replay_file_plays_to_its_end(release, expected):
    playback = Playback(read_replay((release / "match.kermis").read_bytes()))
    playback.advance(10**9)
    assert holds(playback.view.model_dump(), expected["final_view"])
    assert playback.dice_fault() is None


def test_an_old_clients_requests_mean_the_same(release):
    for frame in msgpack.unpackb((release / "requests.msgpack").read_bytes()):
        request = decode_request(frame)
        assert holds(dict(request) | request.model_dump(), msgpack.unpackb(frame))  # a dump leaves some defaults out


def test_an_old_servers_updates_are_understood_and_no_field_has_gone(release):
    for frame in msgpack.unpackb((release / "updates.msgpack").read_bytes()):
        State().apply(update := decode_update(frame))
        assert holds(update.model_dump(), msgpack.unpackb(frame))


def test_a_profile_keeps_its_options_and_tokens(release, expected, tmp_path):
    profile = Profile(shutil.copytree(release / "profile", tmp_path / "profile"))
    assert holds(profile.preferences.model_dump(), {"name": "Zoë", "animations": False, "recent": ["192.0.2.1"]})
    assert profile.preferences.keys == {"pig": {"h": "z"}}
    assert profile.token(Address("192.0.2.1"), "Zoë") == expected["token"]
