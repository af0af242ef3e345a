"""The screens, by keyboard and by mouse, against a real server."""

import re

import pytest

from kermis_client.profile import Profile
from kermis_protocol.replay import read_replay
from tests.support.fair import begin, play_out
from tests.support.pilot import client, joining
from tests.support.proxy import Proxy
from tests.support.waiting import until

MARKUP = "a[/]b [@click=app.quit]x"


async def my_turn(me, rival):
    await rival.until(lambda: rival.view)
    if rival.view["turn"] == rival.player:
        await rival.move("hold")
    await me.shows("YOUR TURN")


async def own_room(me, fair):
    await me.shows("Open a new room")
    await me.press("n")
    await me.shows("Which game?")
    await me.click("▶ Pig")
    await me.click("O  Open the room")
    await me.shows("Pig options")
    guest = await fair.guest("Bob")
    await guest.do("join_room", code=me.state.room.code)
    await me.shows("Bob")
    return guest


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
async def test_every_menu_entry_opens_a_screen_with_help_and_a_way_back(fair, size):
    async with client(joining(fair.port), size=size) as me:
        await me.click("Esc Back")
        for entry, sign in [
            ("Play", "to play in"),
            ("Watch", "to watch"),
            ("High scores", "No high scores yet"),
            ("Hall of fame", "its winners will stand here"),
            ("Replays", "No match has been finished"),
            ("Options", "Your name"),
            ("Instructions", "Getting together"),
            ("Credits", "How it is put together"),
        ]:
            await me.click(entry)
            await me.shows(sign, "? Help", "Esc Back")
            await me.press("question_mark")
            await me.shows("Quit Kermis")
            await me.press("escape", "escape")
            await me.shows("Esc Quit")


async def test_a_small_window_gets_a_notice_until_it_is_larger():
    async with client(size=(79, 24)) as me:
        await me.shows("at least 80 by 24")
        await me.pilot.resize_terminal(100, 30)
        await me.shows("High scores")
        await me.press("question_mark")
        await me.pilot.resize_terminal(100, 3)
        await me.shows("at least 80 by 24")


async def test_a_typed_address_is_checked_and_then_remembered(fair):
    async with client() as me:
        await me.press("enter", "a")
        await me.type("a b")
        await me.shows("is not a server's address")
        await me.type(f"127.0.0.1:{fair.port}")
        await me.shows("Open a new room")
        await fair.host(title="Just opened")
        await me.shows("Just opened", "1 of 16")
    assert Profile().preferences.recent == [f"127.0.0.1:{fair.port}"]


async def test_the_way_in_asks_for_passwords_another_name_and_whether_to_watch(open_fair):
    fair = await open_fair(password="one")
    ann = await fair.guest("Me", password="one")
    await ann.do("create_room", game="pig", password="two", settings={"seats": 2})
    async with client(joining(fair.port, ann)) as me:
        for question, answer in [("server has a password", "one"), ("Room password", "two")]:
            await me.shows(question)
            await me.type(answer)
        await me.shows("is taken")
        await ann.do("add_bot")
        await me.type("You")
        await me.shows("is full (2 of 2). Watch it instead?")
        await me.press("enter")
        await me.shows("You are watching")
        assert me.state.name == "You"


async def test_a_host_sets_options_adds_and_removes_a_bot_by_keys_and_by_mouse(fair):
    async with client(joining(fair.port)) as me:
        bob = await own_room(me, fair)
        await me.press("left", "down", "down", "down", "right")
        await me.shows("Big Pig")
        await me.click("▸")
        await me.click("◂")
        await me.click("30")
        await me.shows("From 0 to 600")
        await me.type("601")
        await me.shows("not one of the numbers that fit")
        await me.press("escape")
        expected = {"goal": 90, "dice": 2, "pig_number": 1, "variant": "big_pig", "turn_seconds": 30, "seats": 15}
        await bob.sees("room", settings=expected)
        await me.hides("not one of the numbers that fit")
        assert not re.search(r"\b601\b(?! ms)", me.text)  # The port and a ping may hold those digits.
        await me.click("B  Add bot")
        await me.click("Hard")
        await me.shows("hard bot")
        await me.press("x")
        await me.hides("hard bot")


async def test_a_host_locks_renames_pauses_stops_and_bans_from_the_menu(fair):
    async with client(joining(fair.port)) as me:
        bob = await own_room(me, fair)
        await me.click("M Host menu")
        await me.click("Lock the room")
        await me.press("m")
        await me.click("Rename the room")
        await me.shows("The room's title")
        await me.type("Sty")
        await bob.sees("room", locked=True, title="Sty")
        await me.press("s")
        await me.shows("first to 100")
        await me.press("p")
        await me.shows("has paused", "P Resume")
        await me.press("m")
        await me.click("Stop the match")
        await me.click("Stop it")
        await me.shows("does not count")
        await me.click("not ready    ")
        await me.click("Remove, and ban")
        await bob.sees("left", reason="banned")


async def test_chat_takes_keys_only_while_it_is_open(fair):
    ann = await fair.host(settings={"turn_seconds": 0})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await me.press("t")
        await begin(ann)
        await my_turn(me, ann)
        await ann.do("chat", text="good luck")
        await me.shows("Ann: good luck", "R Roll")
        step = me.state.view.step
        await me.press("t")
        await me.type("rh r")
        await ann.sees("chat", text="rh r")
        assert ann.view["step"] == step
        await me.click("H  Hold")
        await ann.until(lambda: ann.view["step"] == step + 1)


async def test_a_match_is_played_checked_replayed_saved_and_played_again(fair, tmp_path):
    async with client(joining(fair.port)) as me:
        bob = await own_room(me, fair)
        await me.press("enter")
        await me.shows("From 1 to")
        await me.type("1")
        await bob.until(lambda: bob.room["settings"]["goal"] == 1)
        await me.press("s")
        await bob.sees("view")
        fair.clock.skip(1000)  # so that the replay is long enough to be paused in
        while not bob.view["over"]:
            await bob.do("sync", sent=0)
            await my_turn(me, bob)
            await until(lambda: me.state.view.step == bob.view["step"])
            step = bob.view["step"]
            await me.press("H" if bob.view["turn_total"] else "space")
            await bob.until(lambda step=step: bob.view["step"] > step)
        await me.shows("✓ Dice checked", "N  Rematch", "You win!")
        await me.press("r", "h", "space", "enter")
        await bob.do("ready")
        await me.shows("wants a rematch")
        await me.press("v")
        await me.shows("Replay:")
        await me.press("end", "plus")
        await me.shows("Me wins!", "✓ Dice checked", "2x")
        await me.press("space", "space", "home")
        await me.shows("‖ 0:00", "has the dice")
        await me.press("s")
        await me.shows("Save the replay")
        await me.press("enter")
        await me.shows("Saved as")
        [saved] = Profile().replay_folder.iterdir()
        assert read_replay(saved.read_bytes()).header.result.standings[0].name == "Me"
        await me.press("escape", "n")
        await bob.until(lambda: len(bob.all("match")) == 2)
        await me.shows("first to 1")


async def test_markup_in_names_titles_and_chat_stays_text_on_every_screen(fair):
    ann = await fair.host(MARKUP, title=MARKUP, settings={"goal": 5, "turn_seconds": 0})
    bob = await fair.join(ann, "李小龍")
    async with client(joining(fair.port, role="spectator"), size=(160, 48)) as me:
        await me.shows(MARKUP, "2 of 16")
        await me.press("enter")
        await me.shows(f"Waiting for {MARKUP} to start")
        await ann.do("chat", text="\x1b[31m" + MARKUP)
        await me.shows(f"{MARKUP}: [31m{MARKUP}", "李小龍")
        await begin(ann, bob)
        await me.shows("has the dice")
        await play_out(ann, bob)
        await me.shows("Dice checked")
        await me.press("m")
        await me.shows(f"{MARKUP}  (host, playing)")
        await me.press("escape", "escape")
        await me.shows("to watch")
        for entry, sign in [("High scores", "Goal 5"), ("Replays", "Standings")]:
            await me.press("escape")
            await me.click(entry)
            await me.shows(sign, MARKUP)


async def test_a_lost_link_is_shown_and_a_restarted_client_gets_its_seat_back(fair):
    ann = await fair.host(settings={"turn_seconds": 0})
    async with Proxy(fair.port) as proxy:
        async with client(joining(proxy.port, ann)) as me:
            await me.shows("Pig options")
            await begin(ann)
            await my_turn(me, ann)
            proxy.is_down = True
            proxy.cut()
            await me.shows("Reconnecting…")
            proxy.is_down = False
            await me.hides("Reconnecting…")
            player = me.state.player
        async with client(joining(proxy.port)) as me:
            await me.shows("Me (you)", "first to 100")
            assert me.state.player == player


async def test_leaving_a_match_asks_first_and_being_removed_says_so(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await begin(ann)
        await me.shows("first to 100")
        await me.press("escape")
        await me.click("Stay")
        await me.press("question_mark")
        await me.shows("as often as you dare")
        await ann.do("kick", player=me.state.player)
        await me.shows("The host has removed you", "Esc Quit")


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (156, 38)], ids=str)
async def test_names_can_be_read_in_the_lobby_and_the_standings_at_every_width(fair, size):
    ann = await fair.host("Annemarie", "bridges")
    async with client(joining(fair.port, ann, "spectator"), size=size) as me:
        await me.shows("★ Annemarie  ", "Audio")
        await begin(ann)
        await ann.do("command", command={"kind": "finish"})
        await me.shows("1 Annemarie")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=str)
async def test_all_sixteen_players_are_on_the_screen(fair, size):
    wires = await fair.match(16, dice=2)
    async with client(joining(fair.port, wires[0], "spectator"), size=size) as me:
        await me.shows("Ann", *(f"Guest {number} " for number in range(1, 16)), "? Help")


async def test_a_renamed_player_can_come_back_under_the_new_name(fair):
    ann = await fair.host()
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Pig options")
        await ann.do("rename", player=(player := me.state.player), name="Better")
        await me.shows("Better (you)")
    async with client(joining(fair.port), name="Better") as me:
        await me.shows("Better (you)")
        assert me.state.player == player


async def test_two_keys_at_once_open_one_dialog_and_a_host_is_asked_before_leaving(fair):
    async with client(joining(fair.port)) as me:
        await own_room(me, fair)
        for name in ("b", "enter"):
            me.app.simulate_key(name)
        await me.shows("Esc Back")
        await me.press("escape")
        await me.shows("Esc Leave")
        await me.press("escape")
        await me.shows("Leave your room?")
