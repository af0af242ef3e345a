"""When updates come, and what a greeting and a refusal carry."""

import pytest

from tests.server.rooms.test_uploads import packs_of, upload
from tests.support.clocks import ManualClock


@pytest.mark.parametrize(
    ("hello", "revision"), [({}, 1), ({"revision": 1}, 1), ({"revision": 2}, 2), ({"revision": 9}, 2)]
)
async def test_a_welcome_names_the_latest_revision_that_both_understand(fair, hello, revision):
    assert (await fair.guest("Ann", **hello)).last("welcome")["revision"] == revision


async def test_twenty_quick_edits_reach_their_sender_one_by_one_and_everybody_else_as_one(open_fair):
    fair = await open_fair(clock=ManualClock)
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    before = len(bob.all("room"))
    for number in range(20):
        await ann.do("edit_room", title=f"Title {number}")
        assert ann.room["title"] == f"Title {number}"
    fair.clock.skip(0.1)
    await bob.sees("room", title="Title 19")
    assert len(bob.all("room")) == before + 1


def story(wire, since):
    return [message["type"] for message in wire.heard[since:] if message["type"] in ("room", "match", "view", "result")]


async def test_a_pause_is_announced_before_the_view_that_it_causes(fair):
    ann, bob = await fair.match(game="lights")
    since = len(bob.heard)
    await ann.do("pause")
    await bob.until(lambda: bob.view["step"] == 1)
    assert story(bob, since)[-2:] == ["room", "view"]
    assert bob.room["phase"] == "paused"


@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_a_latecomer_is_a_member_before_the_match_has_their_seat(fair, role):
    [ann] = await fair.match(1, "bridges")
    bob = await fair.join(ann, "Bob", role=role)
    await bob.do("set_role", role="player")
    await ann.until(lambda: len(ann.last("match")["seats"]) == 2)
    rooms_before = [message for message in ann.heard[: ann.heard.index(ann.last("match"))] if message["type"] == "room"]
    assert [member["name"] for member in rooms_before[-1]["members"]] == ["Ann", "Bob"]


async def test_a_match_whose_last_move_passes_the_limit_keeps_its_result(open_fair):
    fair = await open_fair(max_match_events=1)
    ann, bob = await fair.match(game="sealed")
    for wire in (ann, bob):
        await wire.move("bid", amount=1)
    assert (bob.room["phase"], story(bob, 0)[-3:]) == ("finished", ["view", "result", "room"])


async def test_a_refusal_names_the_field_at_fault(fair):
    ann = await fair.host(game="cubes")
    attempts = [
        ("start", {}, "seconds"),
        ("configure", {"settings": {"speed": 99}}, "speed"),
        ("configure", {"game": "bridges", "settings": {"pack": "nowhere"}}, "pack"),
        ("add_bot", {"level": "psychic"}, "level"),
        ("edit_room", {"title": " "}, "title"),
        ("chat", {"text": 7}, "text"),
    ]
    assert [(await ann.ask(kind, **fields))["field"] for kind, fields, _ in attempts] == [
        field for *_, field in attempts
    ]


async def test_an_unclear_upload_says_what_would_settle_it_in_fields_and_names_no_flag(fair):
    ann = await fair.host(game="bridges")
    await upload(ann, "week.csv", b"Who?,x,y,z\n")
    choice = (await packs_of(ann))["upload-week"]
    assert (choice["asks_for"], choice["examples"]) == ("columns", ["question,right,wrong,wrong"])
    assert choice["problem"] == "it has no headings that say what its columns hold"
    assert (await ann.ask("configure", settings={"pack": "upload-week"}))["asks_for"] == "columns"
    assert "--" not in str([message for message in ann.heard if message["type"] != "welcome"])
