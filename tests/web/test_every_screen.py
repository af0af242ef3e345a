"""Each screen and dialog has no serious barrier, and fits a small phone either way up and a projector."""

import re

import pytest
from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.browser import SMALL_PHONE
from tests.web.inspection import Inspection
from tests.web.playing import SETTINGS, play_pig_for_two

LONGEST_NAME = "Wolfeschlegelsteinhausen"
CONTROLS = {
    "pig": ["Roll", "Hold"],
    "lights": [],
    "cubes": ["Hide"],
    "bridges": [re.compile("^Good"), re.compile("^Bad")],
    "cemetery": ["Tilt left", "Tilt right", "Restart"],
    "stampede": ["Bank", "Stay"],
}


async def test_the_ways_in_are_accessible_and_fit(closed_venue):
    venue = await closed_venue.open()
    ann = await venue.host("pig", {"seats": 2}, name=LONGEST_NAME, password="secret")
    bea = await venue.device(size=SMALL_PHONE)
    inspection = Inspection(bea)
    await bea.open()
    await bea.sees(LONGEST_NAME)
    await inspection.look("the door", "Join")
    await bea.give_name(LONGEST_NAME)
    await inspection.look_into("Open a room", shows="Dark Cemetery")
    await bea.open(ann.code)
    await inspection.look("an invitation", "Join")
    await bea.press("Join")
    await inspection.look("a password", "OK", "Close")
    await bea.answer("Room password", "secret")
    await inspection.look("a name that is taken", "OK", "Close")
    await bea.answer("Your name", "Bea")
    await inspection.look("a guest's lobby", "Ready", "Menu", "Chat and cheers")
    await (await bea.another_tab()).open()
    await bea.page.bring_to_front()
    await inspection.look("another tab plays", "Play here")
    assert not inspection.findings, inspection.report()


async def test_the_dialogs_of_a_room_are_accessible_and_fit(venue):
    ann = await venue.hosting_guest("lights", size=SMALL_PHONE)
    other = await venue.join(ann.code, LONGEST_NAME)
    await other.request(requests.Say(text="w" * 200))
    inspection = Inspection(ann)
    await inspection.look_into("Chat and cheers")
    await inspection.look_into("Menu")
    for entry, shows in (
        ("How to play", None),
        ("Invite", None),
        ("People", LONGEST_NAME),
        ("LED board", "no free LED board"),
        ("Room settings", None),
        ("Sound", None),
        ("Leave the room", None),
    ):
        await inspection.look_into("Menu", entry, shows=shows)
    await inspection.look_into(re.compile(f"^{LONGEST_NAME}"))
    await inspection.look_into("Add a bot")
    assert not inspection.findings, inspection.report()


async def test_a_playlists_screens_are_accessible_and_fit(venue):
    ann = await venue.hosting_guest(name=LONGEST_NAME, size=SMALL_PHONE)
    inspection = Inspection(ann)
    await inspection.look_into("Playlist")
    await ann.press("Playlist", "Line up your own games", "Add a game")
    await ann.choose(re.compile("^Dark Cemetery"))
    await ann.field("Teams").select_option("2")
    await inspection.look("the editor", "Close")
    await ann.choose(re.compile("^Dark Cemetery"))
    await inspection.look("a game's options", "Close")
    await ann.choose("Close")
    await expect(ann.page.get_by_role("dialog")).to_have_count(1)
    await ann.choose("Use this playlist")
    await expect(ann.field(f"{LONGEST_NAME}'s team")).to_be_visible()
    await inspection.look("a playlist's lobby", "Start")
    await ann.press("Start")
    await ann.button("Restart").wait_for()
    await inspection.look_into("Levels")
    await ann.press("Levels", "Give up")
    await inspection.look("results in a playlist", "Go on")
    await ann.press("Go on")
    await inspection.look("the final table", "Once more")
    assert not inspection.findings, inspection.report()


@pytest.mark.parametrize("game", SETTINGS)
async def test_a_games_lobby_and_match_are_accessible_and_fit_for_host_and_spectator(venue, game):
    settings = SETTINGS[game] | ({"seconds": 120} if game == "cubes" else {})
    ann = await venue.hosting_guest(game, settings, size=SMALL_PHONE)
    other = await venue.join(ann.code, LONGEST_NAME)
    inspection = Inspection(ann)
    await inspection.look("the host's lobby", "Start", "Menu")
    if game == "bridges":
        await inspection.look_into("Sound check", shows="four rising notes")
        await inspection.look_into("Pack", shows="Your own question file")
    await ann.press("Start")
    await ann.page.locator(".game").wait_for()
    if game == "bridges":
        await expect(ann.button(CONTROLS[game][0])).to_be_enabled()
    await inspection.look("playing", "Menu", *CONTROLS[game])
    await ann.page.goto("about:blank")
    inspection.guest = await venue.guest(other, "Bea", watch=True, size=SMALL_PHONE)
    await inspection.look("watching", "Menu", "Bravo!")
    assert not inspection.findings, inspection.report()


@pytest.mark.parametrize("fair", [{"countdown_seconds": 600}], indirect=True, ids=["a long countdown"])
async def test_the_countdown_and_the_pause_are_accessible_and_fit(closed_venue, fair):
    ann = await closed_venue.hosting_guest("lights", SETTINGS["lights"], size=SMALL_PHONE)
    inspection = Inspection(ann)
    await ann.press("Start")
    await ann.sees("Get ready!")
    await inspection.look("the countdown", "Menu")
    fair.clock.skip(600)
    await ann.sees("Round 1 of 2")
    await ann.press("Menu", "Pause")
    await inspection.look("the pause", "Resume")
    assert not inspection.findings, inspection.report()


async def test_what_follows_a_match_is_accessible_and_fits(venue):
    referee = await venue.host("pig", SETTINGS["pig"] | {"goal": 1}, role="spectator")
    bea = await venue.guest(referee, LONGEST_NAME, size=SMALL_PHONE)
    await bea.press("Share this device")
    await bea.answer("Who joins you?", "Dan")
    await referee.until(lambda: len(referee.names) == 2)
    await referee.start()
    await play_pig_for_two(bea, referee)
    inspection = Inspection(bea)
    await inspection.look("the results", "Rematch?", "Lobby")
    await inspection.look_into("Review", shows="Luck or skill?")
    await inspection.look_into("Replay", shows="Save")
    await inspection.look_into("Menu", "High scores", shows="match")
    await inspection.look_into("Menu", "Replays", shows="Pig ·")
    await inspection.look_into("Menu", "Profile", shows="on this server")
    assert not inspection.findings, inspection.report()


async def test_the_end_of_a_race_and_its_report_are_accessible_and_fit(venue):
    ann = await venue.hosting_guest("bridges", SETTINGS["bridges"] | {"pack": "long", "questions": 1}, size=SMALL_PHONE)
    await ann.press("Start")
    await expect(ann.page.get_by_role("heading", name="Which of these")).to_be_visible()
    await ann.press("Menu", "End the race now, with its results", "Yes")
    inspection = Inspection(ann)
    await inspection.look("the host's results", "Rematch")
    await inspection.look_into("Review", shows="Each question")
    assert not inspection.findings, inspection.report()
