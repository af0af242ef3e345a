"""High scores, the list of matches, and replays."""

import hashlib

import pytest

from kermis_protocol.replay import read_replay
from tests.support.fair import begin, play_out
from tests.support.wire import http_get


async def replay_status(fair, result, wire=None):
    headers = {"Authorization": f"Bearer {wire.token}"} if wire else {}
    return (await http_get(fair.port, f"/replays/{result['match']}", **headers))[0]


async def test_high_scores_are_kept_for_each_rule_set_without_bots(fair):
    ann = await fair.host(settings={"goal": 12, "turn_seconds": 1})
    await ann.do("add_bot")
    for settings in ({"goal": 12}, {"goal": 12}, {"goal": 12, "dice": 2}):
        await ann.do("configure", settings=settings | {"turn_seconds": 1})
        await begin(ann)
        fair.clock.skip(1000)
        await ann.sees("room", phase="finished")
    await fair.restart()
    tables = (await (await fair.guest("Cat")).fetch("list_scores", "scores", game="pig"))["tables"]
    assert [(table["rules"], [(row["name"], row["matches"]) for row in table["rows"]]) for table in tables] == [
        ("Goal 12, 2 dice, pig on 1", [("Ann", 1)]),
        ("Goal 12, 1 die, pig on 1", [("Ann", 2)]),
    ]


async def test_the_seed_that_is_shown_at_the_end_is_the_one_promised_at_the_start(fair):
    ann, bob = await fair.match(goal=30)
    dice = (await play_out(ann, bob))["dice"]
    assert hashlib.sha256(bytes.fromhex(dice["seed"])).hexdigest() == ann.last("match")["dice_hash"]
    events = {event["number"]: event for message in ann.all("view") for event in message["view"]["events"]}
    assert [face for event in events.values() for face in event["dice"]] == dice["rolls"]


async def test_a_replay_holds_the_views_that_were_shown_and_exists_only_afterwards(fair):
    ann, bob = await fair.match(goal=20)
    assert await replay_status(fair, ann.last("match"), ann) == 404
    result = await play_out(ann, bob)
    replay = read_replay((await http_get(fair.port, f"/replays/{result['match']}"))[1])
    assert list(replay.tracks) == [None]
    assert [frame.view for frame in replay.tracks[None]] == [message["view"] for message in ann.all("view")]
    assert replay.header.result.model_dump() == result


async def test_each_seats_own_views_are_in_the_replay_and_each_gets_its_own_result(fair):
    ann, bob = await fair.match(game="sealed")
    await bob.move("bid", amount=40)
    await ann.move("bid", amount=2)
    result = await bob.sees("result", details={"for": bob.player, "host": False})
    await ann.sees("result", details={"for": ann.player, "host": True})
    tracks = read_replay((await http_get(fair.port, f"/replays/{result['match']}"))[1]).tracks
    assert [tracks[seat][1].view["mine"] for seat in (None, ann.player, bob.player)] == [None, None, 40]


@pytest.mark.parametrize("privacy", [{"unlisted": True}, {"password": "sesame"}], ids=str)
async def test_a_private_rooms_match_is_for_its_members(fair, privacy):
    ann, bob = await fair.match(goal=5)
    watcher, stranger = await fair.join(ann, "Cat", role="spectator"), await fair.guest("Dee")
    await ann.do("edit_room", **privacy)
    result = await play_out(ann, bob)
    assert [await replay_status(fair, result, wire) for wire in (bob, watcher, stranger, None)] == [200, 200, 404, 404]
    assert [len((await w.fetch("list_matches", "matches"))["matches"]) for w in (watcher, stranger)] == [1, 0]


async def test_matches_are_listed_newest_first_a_page_at_a_time(fair):
    [ann], played = await fair.match(1, "sealed"), []
    for _ in range(33):
        await ann.move("bid", amount=1)
        played.insert(0, ann.last("result")["match"])
        await begin(ann)
    first = await ann.fetch("list_matches", "matches")
    rest = await ann.fetch("list_matches", "matches", before=first["matches"][-1]["match"])
    assert [match["match"] for match in first["matches"] + rest["matches"]] == played
    assert (first["more"], rest["more"]) == (True, False)
