"""`give_seat`: the newcomer gets all of the seat, and nothing else of whoever had it."""

import msgpack
import pytest

from tests.support.fair import begin, play_out
from tests.support.wire import http_get

QUICK = {"goal": 10, "turn_seconds": 0}


async def lend(fair, host, seat, newcomer, **hello):
    """Returns the newcomer's next connection."""
    await host.do("give_seat", seat=seat.player, player=newcomer.player)
    assert (await newcomer.closed(), newcomer.all("error"), newcomer.all("left")) == (1000, [], [])
    return await fair.guest("New", token=newcomer.token, **hello)


@pytest.fixture
async def three(fair):
    """Ann hosts, Bob is away from his seat, and New watches."""
    ann = await fair.host(settings=QUICK)
    bob = await fair.join(ann, "Bob")
    new = await fair.guest("New", device="new's phone")
    await new.do("join_room", code=ann.room["code"], role="spectator")
    await fair.drop(bob)
    return ann, bob, new


async def test_a_newcomer_plays_on_in_a_running_match_also_after_a_crash(fair):
    ann, bob = await fair.match(goal=30)
    queued = await fair.join(ann, "New")
    await fair.drop(bob)
    new = await lend(fair, ann, bob, queued)
    assert (new.player, new.token, new.last("welcome")["name"]) == (bob.player, queued.token, "Guest 1")
    assert (new.names, new.room["waiting"], new.room["spectators"]) == (["Ann", "Guest 1"], [], 0)
    await fair.restart()
    ann, new = await fair.resume(ann), await fair.resume(new)
    await new.sees("room", phase="playing")
    assert {standing["player"] for standing in (await play_out(ann, new))["standings"]} == {ann.player, bob.player}


async def test_the_seat_comes_with_its_points_and_its_guests(fair):
    ann = await fair.host()
    bob = await fair.join(ann, "Bob")
    await ann.do("set_playlist", acts=2 * [{"game": "pig", "settings": QUICK}])
    await begin(ann, bob)
    await play_out(ann, bob)
    await bob.do("add_guest", name="Gus")
    table, watcher = bob.room["playlist"]["table"], await fair.join(ann, "New", role="spectator")
    await fair.drop(bob)
    new = await lend(fair, ann, bob, watcher)
    assert new.room["playlist"]["table"] == table
    await new.do("remove_guest", player=new.room["members"][-1]["player"])


async def test_it_is_listed_for_the_host_while_a_seat_other_than_the_owners_is_away(fair):
    ann = await fair.host()
    bob, cat = await fair.join(ann, "Bob"), await fair.join(ann, "Cat")
    new = await fair.join(ann, "New", role="spectator")
    await fair.drop(ann)
    fair.clock.skip(22)
    await bob.sees("room", host=bob.player)
    assert "give_seat" not in bob.room["allowed"]
    await fair.drop(cat)
    await bob.until(lambda: "give_seat" in bob.room["allowed"])
    assert "owns the room" in (await bob.ask("give_seat", seat=ann.player, player=new.player))["message"]
    assert await new.refusal("give_seat", seat=cat.player, player=new.player) == "not_host"


async def test_only_an_absent_persons_seat_goes_and_only_to_a_person_who_is_here_without_one(fair, three):
    ann, bob, new = three
    cat, screen = await fair.join(ann, "Cat"), await fair.join(ann, "Screen", projector=True)
    await fair.drop(gone := await fair.join(ann, "Gone", role="spectator"))
    await ann.do("add_bot")
    bot = ann.room["members"][-1]["player"]
    await ann.do("set_role", role="spectator")
    for seat in (cat.player, bot, gone.player, "nobody"):
        assert (await ann.ask("give_seat", seat=seat, player=new.player))["field"] == "seat"
    for player in (ann.player, bob.player, cat.player, bot, screen.player, gone.player, "nobody"):
        assert (await ann.ask("give_seat", seat=bob.player, player=player))["field"] == "player"


async def test_the_borrower_gets_no_profile_private_match_or_guarded_view_of_the_seats(fair):
    bob = await fair.host("Bob", "bridges", unlisted=True)
    await bob.do("edit_room", chat_off=True)
    matches = []
    for unlisted in (True, False):
        await bob.do("edit_room", unlisted=unlisted)
        await begin(bob)
        await bob.do("command", command={"kind": "finish"})
        matches.append(bob.last("match")["match"])
    await bob.do("leave")
    ann = await fair.host()
    await bob.do("join_room", code=ann.room["code"])
    watcher = await fair.join(ann, "New", role="spectator")
    await fair.drop(bob)
    new = await lend(fair, ann, bob, watcher)
    assert (await new.fetch("profile", "profile"))["games"] == []
    assert [match["match"] for match in (await new.fetch("list_matches", "matches"))["matches"]] == matches[1:]
    private, guarded = [
        await http_get(fair.port, f"/replays/{m}", Authorization=f"Bearer {new.token}") for m in matches
    ]
    public = await http_get(fair.port, f"/replays/{matches[1]}")
    assert (private[0], guarded) == (404, public)


async def test_a_typed_name_and_an_heirs_report_do_not_come_with_the_seat(fair):
    ann = await fair.host(game="bridges", role="spectator")
    await ann.do("edit_room", generated_names=True)
    bob, cat = await fair.join(ann, "Robert"), await fair.join(ann, "Cat")
    watcher = await fair.join(ann, "New", role="spectator")
    await ann.do("leave")
    await begin(bob, cat)
    await bob.do("command", command={"kind": "finish"})
    await fair.drop(bob)
    fair.clock.skip(22)
    await cat.sees("room", host=cat.player)
    new = await lend(fair, cat, bob, watcher)
    assert "Robert" not in str(new.heard)
    assert bob.last("result")["details"] != new.last("result")["details"]


async def test_whoever_played_a_private_match_in_a_lent_seat_may_see_it_and_no_later_one(fair, three):
    ann, bob, watcher = three
    await ann.do("edit_room", unlisted=True)
    new = await lend(fair, ann, bob, watcher)
    await begin(ann, new)
    bob = await fair.resume(bob)
    played = (await play_out(ann, bob))["match"]
    await begin(ann, bob)
    await play_out(ann, bob)
    listed = await (await fair.resume(new)).fetch("list_matches", "matches")
    assert [match["match"] for match in listed["matches"]] == [played]


async def test_the_first_token_takes_its_seat_back_and_the_borrower_is_themselves_again(fair, three):
    ann, bob, watcher = three
    new = await lend(fair, ann, bob, watcher)
    back = await fair.resume(bob)
    assert (back.player, back.member(bob)["connected"]) == (bob.player, True)
    assert (await new.closed(), new.all("error"), "Bob is back" in new.last("left")["message"]) == (1000, [], True)
    await fair.restart()
    again = await fair.resume(new)
    assert (again.player, again.last("welcome")["room"]) == (watcher.player, None)


@pytest.mark.parametrize("ending", ["leave", "kick", "the room closes"])
async def test_a_loan_ends_with_the_borrower_going_and_costs_the_lender_nothing(fair, three, ending):
    ann, bob, watcher = three
    new = await lend(fair, ann, bob, watcher)
    if ending == "the room closes":
        await fair.drop(ann, new)
        fair.clock.skip(302)
    else:
        await (new.do("leave") if ending == "leave" else ann.do("kick", player=bob.player))
        assert (await new.closed(), new.all("error"), len(new.all("left"))) == (1000, [], 1)
        await ann.until(lambda: "give_seat" in ann.room["allowed"])
        await fair.restart()
    for wire, room in ((watcher, None), (bob, None if ending == "the room closes" else ann.room["code"])):
        again = await fair.resume(wire)
        assert (again.player, again.last("welcome")["room"]) == (wire.player, room)


async def test_a_seat_given_to_the_wrong_person_in_a_match_can_be_given_again(fair):
    ann, bob = await fair.match(goal=30)
    wrong, right = [await fair.join(ann, name, role="spectator") for name in ("Wrong", "Right")]
    await fair.drop(bob)
    await lend(fair, ann, bob, wrong)
    await ann.do("kick", player=bob.player)
    new = await lend(fair, ann, bob, right)
    await new.until(lambda: new.view)
    assert new.view["gone"] == []
    assert len((await play_out(ann, new))["standings"]) == 2


@pytest.mark.parametrize("borrower_leaves", [False, True])
async def test_what_a_borrower_had_as_heir_does_not_go_back_with_the_seat(fair, borrower_leaves):
    ann = await fair.host(game="bridges", role="spectator")
    bob, watcher = await fair.join(ann, "Bob"), await fair.join(ann, "New", role="spectator")
    await fair.drop(bob)
    new = await lend(fair, ann, bob, watcher)
    await ann.do("leave")
    await begin(new)
    await new.do("command", command={"kind": "finish"})
    assert new.last("result")["details"]["report"]
    if borrower_leaves:
        await new.do("leave")
    back = await fair.resume(bob)
    assert (await back.sees("result"))["details"]["report"] is None


async def test_a_request_right_behind_the_leave_is_not_made_in_the_seats_name(fair, three):
    new = await lend(fair, *three)
    for message in ({"type": "leave"}, {"type": "create_room", "game": "pig"}):
        new.websocket.protocol.send_binary(msgpack.packb(message))
    new.websocket.transport.write(b"".join(new.websocket.protocol.data_to_send()))
    await new.closed()
    assert len(fair.rooms) == 1


async def test_a_seat_can_be_lent_again_and_a_second_tab_replaces_the_first_as_ever(fair, three):
    ann, bob, watcher = three
    first_tab = await lend(fair, ann, bob, watcher)
    second_tab = await fair.resume(first_tab)
    await first_tab.sees("error", code="replaced")
    await fair.drop(second_tab)
    third = await lend(fair, ann, bob, await fair.join(ann, "Third", role="spectator"))
    assert (third.player, (await fair.resume(watcher)).player) == (bob.player, watcher.player)


async def test_a_ban_covers_the_borrower(fair, three):
    ann, bob, watcher = three
    await lend(fair, ann, bob, watcher)
    await ann.do("kick", player=bob.player, ban=True)
    for name, hello in (("Other", {"token": watcher.token}), ("Other", {"device": "new's phone"}), ("New", {})):
        assert await (await fair.guest(name, **hello)).refusal("join_room", code=ann.room["code"]) == "banned"


async def test_a_lent_seat_cannot_be_handed_the_room(fair, three):
    new = await lend(fair, *three)
    assert "only lent" in (await three[0].ask("hand_over", player=new.player))["message"]


async def test_someone_who_lost_their_token_is_told_how_to_get_their_seat(fair, three):
    code = three[0].room["code"]
    away, here = [await (await fair.guest(name)).ask("join_room", code=code) for name in ("bob", "Ann")]
    assert (away["code"], here["code"]) == ("name_taken", "name_taken")
    assert (away["seat_is_away"], here["seat_is_away"]) == (True, False)
    assert ("ask the host" in away["message"], "ask the host" in here["message"]) == (True, False)


async def test_a_phone_that_dozes_for_two_minutes_keeps_its_seat_and_its_room(fair, three):
    ann = three[0]
    await fair.drop(alone := await fair.host("Alone"))
    fair.clock.skip(150)
    assert [member.name for member in fair.rooms[ann.room["code"]].state.roster.seated] == ["Ann", "Bob"]
    assert (await fair.resume(alone)).room["code"] == alone.room["code"]
