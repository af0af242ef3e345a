from kermis_protocol.looks import COLOURS
from kermis_protocol.replay import read_replay
from tests.support.evening import gather
from tests.support.fair import begin
from tests.support.wire import http_get

CRAB = {"character": "crab", "colour": "jade"}
RACE = {"game": "bridges", "settings": {"seconds_per_question": 0}}


def looks(listed):
    return {each["name"]: each["look"] for each in listed}


async def test_a_look_stays_through_every_game_table_and_replay_whoever_goes_first(fair):
    ann, bob, cat = await gather(fair, "Ann", "Bob", "Cat")
    await bob.do("set_look", **CRAB)
    await ann.do("set_playlist", acts=[RACE, RACE])
    worn = looks(ann.room["members"])
    assert (worn["Bob"], len({look["colour"] for look in worn.values()})) == (CRAB, 3)
    for _ in range(2):
        await begin(ann, bob, cat)
        assert await bob.refusal("set_look", **CRAB) == "wrong_phase"
        await ann.do("command", command={"kind": "finish"})
        result = ann.last("result")
        replay = read_replay((await http_get(fair.port, f"/replays/{result['match']}"))[1]).header.model_dump()
        tables = (
            ann.last("match")["seats"],
            result["standings"],
            ann.room["playlist"]["table"],
            replay["match"]["seats"],
        )
        assert [looks(table) for table in tables] == [worn] * 4
        await ann.do("next_game")


async def test_a_persons_colour_is_refused_and_a_bot_gives_way(fair):
    ann, bob = await gather(fair, "Ann", "Bob")
    await ann.do("add_bot")
    own, _, bots = (member["look"] for member in ann.room["members"])
    assert await bob.refusal("set_look", character="crab", colour=own["colour"]) == "look_taken"
    assert await bob.refusal("set_look", character="crab", colour="#ff0000") == "bad_message"
    assert await bob.refusal("set_look", seat=ann.player, **CRAB) == "no_such_member"
    await bob.do("set_look", **bots)
    assert bob.member(bob)["look"] == bots
    assert len({member["look"]["colour"] for member in bob.room["members"]}) == 3


async def test_a_full_room_shares_colours_but_never_a_whole_look(fair):
    [ann] = await gather(fair, "Ann")
    for _ in range(63):
        await ann.do("add_bot")
    worn = [tuple(member["look"].values()) for member in ann.room["members"]]
    assert (len(set(worn)), len({colour for _, colour in worn[: len(COLOURS)]})) == (64, len(COLOURS))


async def test_a_picked_look_comes_back_in_another_room_after_a_restart_unless_names_are_generated(fair):
    _, bob = await gather(fair, "Ann", "Bob")
    await bob.do("set_look", **CRAB)
    await bob.do("leave")
    await fair.restart()
    [cat], bob = await gather(fair, "Cat"), await fair.resume(bob)
    await bob.do("join_room", code=cat.room["code"])
    assert bob.member(bob)["look"] == CRAB
    await bob.do("leave")
    await cat.do("edit_room", generated_names=True)
    await bob.do("join_room", code=cat.room["code"])
    assert bob.member(bob)["look"] != CRAB


async def test_whoever_comes_back_from_watching_keeps_their_character_but_takes_nobodys_colour(fair):
    ann, bob = await gather(fair, "Ann", "Bob")
    await bob.do("set_look", **CRAB)
    await bob.do("set_role", role="spectator")
    await ann.do("set_look", character="cat", colour="jade")
    await bob.do("set_role", role="player")
    assert bob.member(bob)["look"] == {"character": "crab", "colour": "sky"}


async def test_a_latecomer_has_their_look_in_the_match_also_after_a_crash(fair):
    [ann] = await gather(fair, "Ann", settings=RACE["settings"])
    await begin(ann)
    bob = await fair.join(ann, "Bob")
    worn = looks(bob.room["members"])
    await fair.restart()
    assert looks((await fair.resume(bob)).last("match")["seats"]) == worn


async def test_generated_names_take_the_picked_looks_away(fair):
    ann, bob = await gather(fair, "Ann", "Bob")
    await bob.do("set_look", **CRAB)
    await ann.do("set_playlist", acts=[RACE])
    await ann.do("edit_room", generated_names=True)
    assert "crab" not in str(ann.room)


async def test_a_bot_that_has_left_a_playlist_holds_no_colour(fair):
    [ann] = await gather(fair, "Ann")
    await ann.do("set_playlist", acts=[RACE, RACE])
    await ann.do("add_bot")
    await begin(ann)
    await ann.do("command", command={"kind": "finish"})
    bot = ann.room["members"][-1]
    await ann.do("kick", player=bot["player"])
    await ann.do("set_look", **bot["look"])
    assert ann.member(ann)["look"] == bot["look"]
