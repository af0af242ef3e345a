from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


async def test_the_host_gives_an_absent_seat_from_the_menu(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Waiting for Ann")
        bob = await fair.join(ann, "Bob")
        await ann.do("leave")
        await fair.drop(bob)
        await me.shows("away", "M Host menu")
        for is_anyone_watching in (False, True):
            new = is_anyone_watching and await fair.join(bob, "Newcomer", role="spectator")
            await me.press("m")
            for choice in ("People:", "Bob  (", "Give this seat to"):
                await me.click(choice)
            await me.shows("Who gets Bob's seat?" if new else "Nobody is here without a seat")
        await me.click("Newcomer")
        await new.closed()
        assert (await fair.resume(new)).player == bob.player


async def test_a_terminal_that_is_given_a_seat_plays_in_it_and_is_itself_again_after_leaving(fair):
    ann = await fair.host(settings={"turn_seconds": 0})
    bob = await fair.join(ann, "Bob")
    await begin(ann, bob)
    if ann.view["turn"] == ann.player:
        await ann.move("hold")
    await fair.drop(bob)
    async with client(joining(fair.port, ann, "spectator")) as me:
        await until(lambda: me.state.view)
        own = me.state.player
        await ann.do("give_seat", seat=bob.player, player=own)
        await me.shows("given you Bob's seat", "YOUR TURN")
        await me.press("h")
        await ann.until(lambda: ann.view["turn"] == ann.player)
        await me.press("escape")
        await me.click("Leave")
        await until(lambda: me.state.player == own and me.app.visit.is_connected)
        assert me.state.room is None


async def test_a_terminal_goes_straight_from_a_lent_seat_to_another_room(fair):
    ann, cat = await fair.host(), await fair.host("Cat")
    await fair.drop(bob := await fair.join(ann, "Bob"))
    async with client(joining(fair.port, ann, "spectator")) as me:
        await me.shows("Waiting for Ann")
        await ann.do("give_seat", seat=bob.player, player=me.state.player)
        await me.shows("Bob (you)")
    async with client(joining(fair.port, cat)) as me:
        await me.shows("Waiting for Cat", "Me (you)")
