"""The bridge-quiz race over real sockets."""

import asyncio
import hashlib
from random import Random

import pytest

from kermis_protocol.replay import read_replay
from tests.support.documents import colour_of, picture
from tests.support.fair import begin
from tests.support.packs import side_of, write_pack
from tests.support.wire import http_get

UNTIMED = {"pack": "test", "seconds_per_question": 0}


@pytest.fixture
async def fair(open_fair, tmp_path):
    return await open_fair(packs=write_pack(tmp_path / "packs"))


async def settle(*wires):
    await asyncio.gather(*(wire.do("sync", sent=0) for wire in wires))


async def test_30_players_race_to_the_end_with_totals_that_add_up(fair):
    teacher = await fair.host("Teacher", "bridges", role="spectator", settings=UNTIMED)
    pupils = [await fair.join(teacher, f"Pupil {number}") for number in range(30)]
    watcher = await fair.join(teacher, "Projector", role="spectator")
    await begin(teacher, *pupils)
    random, given = Random(1), {pupil.player: {} for pupil in pupils}

    async def answer(pupil):
        mark = "right" if random.random() < 0.7 else "wrong"
        given[pupil.player][pupil.view["question"]["text"]] = mark
        await pupil.move("answer", side=side_of(pupil.view, "Good" if mark == "right" else "Bad"))

    for _ in range(17):
        fair.clock.skip(9)
        await settle(*pupils)
        await asyncio.gather(*(answer(pupil) for pupil in pupils if pupil.view["question"]["text"]))
    fair.clock.skip(9)
    result = await teacher.sees("result")
    report = result["details"]["report"]
    assert len(report["questions"]) == 16
    assert {standing["score"] == 10 for standing in result["standings"]} == {True, False}
    for standing in result["standings"]:
        marks = given[standing["player"]]
        assert report["marks"][standing["player"]] == [marks.get(text, "unanswered") for text in report["questions"]]
        assert standing["score"] == list(marks.values()).count("right")
    for pupil in pupils:
        mistakes = (await pupil.sees("result"))["details"]["mistakes"]
        assert [m["question"] for m in mistakes] == [q for q, mark in given[pupil.player].items() if mark == "wrong"]
    await watcher.sees("result", details={"mistakes": None, "report": None})
    assert not any(word in str(watcher.heard + teacher.all("view")) for word in ("Ask", "Good", "Bad"))
    _, replay = await http_get(fair.port, f"/replays/{result['match']}", Authorization=f"Bearer {teacher.token}")
    tracks = read_replay(replay).tracks
    assert tracks[pupils[0].player][0].view["question"]["text"].startswith("Ask")


async def test_the_server_refuses_an_early_answer(fair):
    [ann] = await fair.match(1, "bridges", **UNTIMED, card_seconds=60)
    assert await ann.refusal("move", move={"kind": "answer", "step": 0, "side": "left"}) == "too_early"


async def test_a_latecomer_takes_a_free_seat_mid_race_and_keeps_it_over_a_restart(fair):
    [ann] = await fair.match(1, "bridges", **UNTIMED, seats=3)
    fair.clock.skip(30)
    bob, cat = await fair.join(ann, "Bob"), await fair.join(ann, "Cat", role="spectator")
    assert bob.all("view")[0]["view"]["question"]["text"].startswith("Ask")
    assert bob.view["opens_at"] > 30_000
    await cat.do("set_role", role="player")
    assert cat.view["question"]["text"]
    await ann.until(lambda: [seat["name"] for seat in ann.last("match")["seats"]] == ["Ann", "Bob", "Cat"])
    assert await (await fair.guest("Dee")).refusal("join_room", code=ann.room["code"]) == "room_full"
    await settle(bob)
    await fair.restart()
    assert (await fair.resume(bob)).view == bob.view


async def test_nobody_gets_a_second_start_by_leaving(fair):
    ann, bob = await fair.match(2, "bridges", **UNTIMED)
    await bob.do("leave")
    await bob.do("join_room", code=ann.room["code"])
    assert (bob.member(bob), bob.view["question"]["text"]) == (None, "")


async def test_only_the_host_adds_time_or_ends_the_race(fair):
    ann, bob = await fair.match(2, "bridges", pack="test")
    extra = {"kind": "add_time", "seconds": 30, "player": bob.player}
    assert await bob.refusal("command", command=extra) == "not_host"
    assert await ann.refusal("command", command=extra | {"player": "nobody"}) == "no_such_member"
    assert await ann.refusal("command", command={"kind": "cheat"}) == "bad_move"
    await ann.do("command", command=extra)
    await bob.until(lambda: 270_000 in bob.view["car"])
    await ann.do("command", command={"kind": "finish"})
    await bob.sees("result")


async def test_a_pack_that_is_too_small_is_met_in_the_lobby_with_an_offer(fair, tmp_path):
    write_pack(tmp_path / "packs", "small", 8)
    ann = await fair.host(game="bridges", settings={"pack": "small"})
    assert "Race with 8 questions and 5 rivers instead?" in ann.room["note"]
    refused = await ann.ask("start")
    assert (refused["code"], refused["message"], ann.room["phase"]) == ("pack_too_small", ann.room["note"], "lobby")
    await ann.do("configure", settings=refused["offer"])
    await begin(ann)


async def test_a_pack_that_changes_spoils_a_countdown_but_never_a_race(open_fair, tmp_path):
    fair = await open_fair(packs=write_pack(tmp_path / "packs"), countdown_seconds=100)
    ann, bob = [await fair.host(name, "bridges", settings=UNTIMED) for name in ("Ann", "Bob")]
    await ann.do("start")
    fair.clock.skip(100)
    await bob.do("start")
    write_pack(tmp_path / "packs", questions=2)
    fair.clock.skip(100)
    assert "has only 2 questions" in (await bob.sees("room", phase="lobby"))["note"]
    assert await bob.refusal("start") == "pack_too_small"
    await fair.restart()
    assert (await fair.resume(ann)).view == ann.view


async def test_packs_are_listed_and_an_unknown_or_broken_one_is_refused_without_a_path(fair, tmp_path):
    write_pack(tmp_path / "packs", "broken", body="<question>")
    ann = await fair.guest("Ann")
    labels = {
        c["value"]: c["label"] for c in (await ann.fetch("list_choices", "choices", game="bridges"))["choices"]["pack"]
    }
    assert (labels["test"], labels["broken"][:27]) == ("Test (20 questions)", "Broken: broken.xml, line 2:")
    for name in ("broken", "nowhere", "../packs/test"):
        assert await ann.refusal("create_room", game="bridges", settings={"pack": name}) == "bad_settings"
    assert str(tmp_path) not in str(ann.heard)


async def test_sounds_come_by_their_hash_from_a_list_that_tells_nothing(fair):
    ann, bob = [(await fair.match(1, "bridges", pack="english-listening"))[0] for _ in range(2)]
    sounds = ann.last("match")["setup"]["sounds"]
    assert sounds == sorted(sounds) == bob.last("match")["setup"]["sounds"]
    wanted = ann.view["question"]["sound"] or ann.view["left"]["sound"]
    await fair.restart()
    status, mp3 = await http_get(fair.port, f"/sounds/{wanted}")
    assert (wanted in sounds, status, hashlib.sha256(mp3).hexdigest()) == (True, 200, wanted)
    assert (await http_get(fair.port, "/sounds/" + "0" * 64))[0] == 404


async def test_a_picture_comes_by_its_hash(fair, tmp_path):
    (tmp_path / "packs" / "sea.png").write_bytes(picture("blue"))
    rows = "Question,Picture,Right,Wrong,Explanation\nWhich sea?,sea.png,Good,Bad,It is salt\n"
    (tmp_path / "packs" / "seen.csv").write_text(rows)
    ann = await fair.guest("Ann", revision=2)
    await ann.do("create_room", game="bridges", settings={"pack": "seen", "questions": 1})
    await begin(ann)
    wanted = ann.view["question"]["picture"]
    status, jpeg = await http_get(fair.port, f"/pictures/{wanted}")
    assert (status, hashlib.sha256(jpeg).hexdigest(), colour_of(jpeg)) == (200, wanted, "blue")
    assert (await http_get(fair.port, f"/sounds/{wanted}"))[0] == 404
    assert (ann.view["question"]["text"], "It is salt" in str(ann.heard)) == ("Which sea?", False)
    choices = (await ann.fetch("list_choices", "choices", game="bridges"))["choices"]["pack"]
    assert "seen (1 question, with pictures)" in [choice["label"] for choice in choices]


@pytest.mark.parametrize(("direction", "shown", "asked"), [("forward", "front", "back"), ("backward", "back", "front")])
async def test_flashcards_are_asked_in_the_rooms_direction(fair, tmp_path, direction, shown, asked):
    (tmp_path / "packs" / "cards.txt").write_text("".join(f"front {n}\tback {n}\n" for n in range(5)))
    [ann] = await fair.match(1, "bridges", pack="cards", questions=5, direction=direction)
    question, *answers = (ann.view[sign]["text"].split() for sign in ("question", "left", "right"))
    assert (question[0], [side for side, _ in answers], [asked, question[1]] in answers) == (shown, [asked] * 2, True)


@pytest.mark.parametrize("new", [{"answers": 3}, {"mode": "test"}, {"mode": "together"}, {"hold_mistakes": True}])
async def test_a_client_of_revision_1_is_told_to_update_and_never_gets_such_a_match(fair, new):
    host = await fair.guest("Ann", revision=2)
    await host.do("create_room", game="bridges", settings=UNTIMED)
    early, away, late = await fair.join(host, "Early"), await fair.join(host, "Away"), await fair.guest("Late")
    await fair.drop(away)
    await host.do("configure", settings=UNTIMED | new)
    assert await late.refusal("join_room", code=host.room["code"]) == "old_client"
    assert await late.refusal("create_room", game="bridges", settings=UNTIMED | new) == "old_client"
    await begin(host)
    assert ("in a browser" in (await early.sees("left"))["message"], early.last("match")) == (True, None)
    assert await (await fair.dial()).refusal("hello", protocol=1, name="Away", token=away.token) == "old_client"


async def test_together_survives_a_crash_and_its_replay_is_not_for_strangers(fair):
    host = await fair.guest("Ann", revision=2)
    settings = UNTIMED | {"mode": "together", "questions": 1, "card_seconds": 0}
    await host.do("create_room", game="bridges", settings=settings)
    await begin(host)
    await host.move("answer", side=side_of(host.view, "Good"))
    await fair.restart()
    back = await fair.guest("Ann", token=host.token, revision=2)
    await back.sees("room", phase="playing")
    assert back.view == host.view
    await back.do("command", command={"kind": "next"})
    result = await back.sees("result")
    assert (result["standings"][0]["score"], (await http_get(fair.port, f"/replays/{result['match']}"))[0]) == (
        100,
        404,
    )
