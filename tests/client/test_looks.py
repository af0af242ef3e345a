"""A player's character and colour."""

from kermis_client.art.palette import LOOK_COLOURS
from kermis_protocol.looks import Look
from tests.support.camera import cells_of_app
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


def inks_of(me, word):
    """Wherever the screen shows it."""
    rows = [("".join(cell[0] for cell in row), row) for row in cells_of_app(me.app)]
    return [row[text.index(word)][1] for text, row in rows if word in text]


async def test_a_player_picks_a_look_past_a_taken_colour_and_has_it_in_the_list_and_the_chat(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann), "Zed") as me:
        await me.click("K Your character")
        await me.shows("Zed, the pink frog", "✗", "Ann")
        await me.press("right", "up")
        await me.shows("Zed, the steel bear")
        await me.click("Ann")
        await me.shows("Ann is sky already")
        await me.press("enter")
        await until(lambda: me.state.room.member(me.state.player).look == Look(character="bear", colour="steel"))
        await me.shows("Pig options")
        me.app.flash("")  # or the refusal would cover the chat for some seconds
        await me.press("t")
        await me.type("hi")
        await until(lambda: inks_of(me, "Zed (you)") + inks_of(me, "Zed: hi") == [LOOK_COLOURS["steel"]] * 2)


async def test_someone_at_the_same_keyboard_picks_next(fair):
    async with client(joining(fair.port, await fair.host())) as me:
        await me.click("G  Share keyboard")
        await me.shows("Who joins you?")
        await me.type("Dee")
        await me.shows("shares")
        await me.press("k", "g")
        await me.shows("Dee, the mint bear")
        await me.press("left", "enter")
        await until(lambda: me.state.room.members[-1].look == Look(character="frog", colour="mint"))


async def test_the_picker_makes_way_for_a_match(fair):
    ann = await fair.host(game="lights")
    async with client(joining(fair.port, ann)) as me:
        await me.click("K Your character")
        await me.shows("Who are you tonight?")
        await begin(ann)
        await me.shows("Round 1")


async def test_a_small_lobby_with_a_preview_lists_all_six(fair):
    ann = await fair.host(game="cubes")
    names = [f"Guest {number}" for number in range(4)]
    for name in names:
        await fair.join(ann, name)
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Cubes options", "Ann", *names, "Me (you)")


async def test_where_the_chat_has_one_line_a_long_message_keeps_its_sender(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann), "Zed") as me:
        await me.shows("Pig options")
        await ann.do("call_vote")
        await ann.do("chat", text="a very long story " * 6)
        await me.shows("Stampede", "Ann: a very long story")
