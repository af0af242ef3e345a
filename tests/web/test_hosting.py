"""Running a room from a browser."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from tests.support.proxy import Proxy
from tests.web.browser import KEYS, MOUSE
from tests.web.playing import SETTINGS, score_in_lights

HOSTS_BUTTONS = ["Start", "Practice", "Add a bot", "Another game", "Playlist"]
HOSTS_ENTRIES = ["Another game", "Playlist", "Room settings", "Pause", "Stop the match"]


async def hosted(venue, *room, **options):
    """The host in a browser, and a spectator who knows what the server holds true."""
    ann = await venue.hosting_guest(*room, **options)
    return ann, await venue.join(ann.code, "Referee", role="spectator")


async def test_a_room_is_opened_and_its_game_changed_in_the_picker_by_keys_alone(venue):
    ann = await venue.device(hands=KEYS)
    await ann.open_room("Ann", "Lights")
    referee = await venue.join(ann.code, "Referee", role="spectator")
    assert (referee.room.game, referee.room.host) == ("lights", referee.seat_of(ann))
    await ann.press("Another game")
    pictured = ann.dialog.get_by_role("button").filter(has=ann.page.locator("canvas"))
    await expect(pictured).to_have_count(len(SETTINGS))
    await ann.choose(re.compile("^Dark Cemetery"))
    await referee.until(lambda: referee.room.game == "cemetery")


async def test_cubes_is_set_up_with_real_dropdowns_sliders_and_switches(venue):
    ann, referee = await hosted(venue, "cubes", hands=MOUSE)

    def control(role, name):
        return ann.page.get_by_role(role, name=name, exact=True)

    await ann.press("Start")
    await ann.sees("Choose a time limit and a size first.")
    await control("combobox", "Seconds").select_option("15")
    await control("combobox", "Size").select_option(label="Large")
    await control("combobox", "Movement").select_option(label="Up/down")
    await control("slider", "Speed").press("End")
    await control("switch", "Reverse").click()
    chosen = {"seconds": 15, "size": "large", "movement": "up_down", "speed": 5, "reverse": True}
    await referee.until(lambda: chosen.items() <= referee.room.settings.items())
    await control("switch", "Alternate sizes").click()
    await expect(control("combobox", "Size")).to_be_hidden()
    await ann.press("Start")
    match = await referee.until(lambda: referee.state.match)
    assert match.settings["alternating_sizes"] is True


async def test_two_settings_changed_within_one_round_trip_both_count(venue):
    async with Proxy(venue.port) as proxy:
        ann, referee = await hosted(venue, "cubes", port=proxy.port)
        proxy.delay_ms = 300
        await ann.field("Seconds").select_option("15")
        await ann.field("Size").select_option(label="Large")
        await referee.until(lambda: referee.room.settings["size"] == "large")
        assert referee.room.settings["seconds"] == 15


async def test_a_refused_setting_is_explained_and_put_back(venue):
    ann, referee = await hosted(venue, "lights")
    await ann.press("Rounds: more")
    await expect(ann.field("Rounds")).to_have_value("6")
    await ann.type("Pattern", "0123")
    await ann.field("Pattern").blur()
    await expect(ann.notices).to_contain_text("nobody could win")
    await expect(ann.field("Pattern")).to_have_value("43567011")
    assert (referee.room.settings["rounds"], referee.room.settings["pattern"]) == (6, "43567011")


async def test_a_bot_is_added_and_removed(venue):
    ann, referee = await hosted(venue)
    await ann.press("Add a bot")
    await ann.choose("Hard")
    await referee.until(lambda: [member.bot for member in referee.room.seated] == [None, "hard"])
    await ann.press(re.compile("hard bot"), "Remove")
    await referee.until(lambda: referee.names == ["Ann"])


async def upload(host, name, text):
    await host.use(host.field("Pack"))
    async with host.page.expect_file_chooser() as asked:
        await host.choose(re.compile("^Your own question file"))
    await (await asked.value).set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


async def test_an_uploaded_pack_of_many_pieces_is_played(venue):
    ann, referee = await hosted(venue, "bridges", SETTINGS["bridges"])
    rows = "".join(f"Capital number {number}?,Paris {number},Lyon {number}\n" for number in range(400))
    await upload(ann, "capitals.csv", f"question,right,wrong\n{rows}")
    await referee.until(lambda: referee.room.settings["pack"] == "upload-capitals")
    await ann.press("Start")
    await expect(ann.page.get_by_role("heading", name="Capital number")).to_be_visible()


async def test_an_ambiguous_file_asks_for_its_columns(venue):
    ann, referee = await hosted(venue, "bridges", SETTINGS["bridges"] | {"questions": 1}, hands=MOUSE)
    await upload(ann, "week.csv", "Who?,Anna,Bert,Carl\n")
    await expect(ann.dialog).to_contain_text("it has no headings that say what its columns hold")
    await ann.answer("The file's columns", "question,wrong,right,wrong")
    await referee.until(lambda: referee.room.settings["pack"] == "upload-week")
    await ann.press("Start")
    await expect(ann.button("Bert")).to_be_visible()


async def test_a_playlist_is_lined_up_and_played_to_its_final_table(venue):
    ann, referee = await hosted(venue, hands=MOUSE)
    await ann.press("Playlist", "Line up your own games")
    for _ in range(2):
        await ann.choose("Add a game", re.compile("^Lights"))
        await expect(ann.page.get_by_role("dialog")).to_have_count(1)
        await ann.press(re.compile("^Lights"))
        for label, value in (("Rounds", "1"), ("Pattern", "5555"), ("Delay", "5000")):
            await ann.type(label, value)
            await ann.field(label).press("Tab")
        await ann.choose("Close")
    await ann.choose("Use this playlist")
    for number in (1, 2):
        await expect(ann.page.get_by_role("list", name=f"Game {number} of 2")).to_be_visible()
        await ann.press("Start")
        await referee.until(lambda: referee.room.phase == "playing" and referee.view)
        await score_in_lights(ann, referee)
        await ann.sees("+10 points")
        await ann.press("Go on")
    await expect(ann.page.get_by_role("heading", name=re.compile("Ann.* wins the evening!"))).to_be_visible()
    await expect(ann.page.locator(".ranking li").filter(has_text="Ann")).to_have_text(re.compile("20$"))


async def test_the_host_pauses_resumes_and_stops_a_match(venue):
    ann, referee = await hosted(venue, "bridges", SETTINGS["bridges"])
    question = ann.page.get_by_role("heading", name="Ask")
    await ann.press("Start")
    await expect(question).to_be_visible()
    await ann.press("Menu", "Pause")
    await referee.reaches("paused")
    await ann.sees("Paused")
    await expect(question).to_be_hidden()
    await ann.press("Resume")
    await expect(question).to_be_visible()
    await ann.press("Menu", "Stop the match", "Stop it")
    await referee.reaches("lobby")
    await expect(ann.button("Start")).to_be_visible()


async def test_a_banned_guest_is_told_and_stays_out(venue):
    ann, referee = await hosted(venue)
    bea = await venue.guest(referee)
    await ann.press(re.compile("^Bea"), "Remove and ban")
    await expect(bea.notices).to_contain_text("The host has banned you")
    await bea.page.reload()
    await bea.give_name("Not Bea")
    await bea.type("Room code", ann.code)
    await bea.press("Join")
    await expect(bea.notices.get_by_text(re.compile("banned|cannot come back|may not"))).to_be_visible()
    assert referee.names == ["Ann"]


async def test_the_switches_for_a_class_reach_the_pupils(venue):
    ann, referee = await hosted(venue)
    bea = await venue.guest(referee)
    await ann.press("Menu", "Room settings")
    for name in ("Locked", "Unlisted", "Generated names", "Chat off", "Standings hidden"):
        await ann.use(switch := ann.page.get_by_role("switch", name=name))
        await expect(switch).to_be_checked()
    flags = ("locked", "unlisted", "generated_names", "chat_off", "standings_hidden")
    await referee.until(lambda: all(getattr(referee.room, flag) for flag in flags))
    await ann.choose("Close")
    await ann.sees(re.compile(r"\(.?Bea.?\)"))
    await expect(bea.page.get_by_role("listitem").filter(has_text=re.compile(r"Ann(?![a-z])"))).to_have_count(0)
    await bea.press("Chat and cheers")
    await bea.sees("The host has turned the chat off.")
    await expect(bea.page.get_by_role("textbox")).to_have_count(0)


async def test_a_guest_has_none_of_the_hosts_controls_until_they_are_handed_over(venue):
    ann = await venue.host("pig", SETTINGS["pig"])
    bea = await venue.guest(ann)

    async def lacks(names):
        for name in names:
            await expect(bea.button(name)).to_have_count(0)

    await lacks([*HOSTS_BUTTONS, re.compile("^Ann")])
    await expect(bea.field("Goal")).to_have_count(0)
    await bea.press("Menu")
    await expect(bea.button("Leave the room")).to_be_visible()
    await lacks(HOSTS_ENTRIES)
    await bea.choose("Close")
    await ann.start()
    await expect(bea.button("Roll")).to_be_visible()
    await bea.press("Menu")
    await expect(bea.button("Leave the room")).to_be_visible()
    await lacks(HOSTS_ENTRIES)
    await bea.choose("Close")
    await ann.request(requests.Stop())
    await ann.request(requests.HandOver(player=ann.seat_of(bea)))
    for name in HOSTS_BUTTONS:
        await expect(bea.button(name)).to_be_visible()
