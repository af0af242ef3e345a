"""Chat, cheers, watching, and several people at one device."""

import re

import msgpack
import pytest
from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.playing import SETTINGS, play_pig_for_two


async def test_chat_and_cheers_go_both_ways(venue):
    ann = await venue.host()
    bea = await venue.guest(ann)
    await ann.request(requests.Say(text="Welcome!"))
    await expect(bea.notices).to_contain_text("Welcome!")
    await bea.press("Chat and cheers")
    await bea.type("Say something", "Thank you")
    await bea.choose("Send")
    await expect(bea.page.get_by_role("log", name="What was said")).to_have_text("Ann Welcome!Bea Thank you")
    await expect(bea.field("Say something")).to_have_value("")
    await ann.until(lambda: [line.text for line in ann.state.chat] == ["Welcome!", "Thank you"])
    await bea.choose("Wow!")
    await ann.until(lambda: [cheers.cheers for _, cheers in ann.state.cheers] == [{"wow": 1}])
    await ann.request(requests.Cheer(cheer="ouch"))
    await expect(bea.notices.get_by_text("Ouch!")).to_contain_text("Ann")


@pytest.mark.parametrize("game", SETTINGS)
async def test_a_spectator_who_comes_late_sees_the_match_and_can_only_cheer(venue, game):
    ann = await venue.host(game, SETTINGS[game] | ({"seconds": 120} if game == "cubes" else {}))
    await venue.join(ann.code, "Cat")
    await ann.start()
    bea = await venue.guest(ann, watch=True)
    for name in ("Ann", "Cat"):
        await expect(bea.page.locator(".stage").get_by_role("listitem").filter(has_text=name).last).to_be_visible()
    await expect(
        bea.page.get_by_role("button", name=re.compile("^(Roll|Hold|Tilt|Restart|Good|Bank|Stay)"))
    ).to_have_count(0)
    await bea.press("Bravo!")
    await ann.until(lambda: ann.state.cheers)
    assert ann.names == ["Ann", "Cat"]


async def test_a_spectator_follows_one_car_and_goes_back_to_the_field(venue):
    ann = await venue.host("bridges", SETTINGS["bridges"])
    await venue.join(ann.code, "Cat")
    bea = await venue.guest(ann, watch=True)
    await ann.start()
    await bea.press(re.compile("Cat"))
    await bea.sees("River 1 of 2")
    await bea.press("The whole field")
    await bea.sees("2 still on the road")


async def test_two_people_play_pig_on_one_phone_and_the_dice_check_out(venue):
    referee = await venue.host("pig", SETTINGS["pig"] | {"goal": 7}, role="spectator")
    bea = await venue.guest(referee)
    await bea.press("Share this device")
    await bea.answer("Who joins you?", "Dan")
    await referee.until(lambda: referee.names == ["Bea", "Dan"])
    await referee.start()
    await play_pig_for_two(bea, referee)
    result = await referee.until(lambda: referee.state.result)
    await bea.sees(f"Dice checked: {len(result.dice.rolls)} rolls")
    assert max(standing.score for standing in result.standings) >= 7


async def test_dice_from_another_seed_than_the_promised_one_are_called_out(venue):
    referee = await venue.host("pig", SETTINGS["pig"] | {"goal": 1}, role="spectator")
    bea = await venue.device()

    def break_the_promise(socket):
        def pass_on(frame):
            update = msgpack.unpackb(frame)
            socket.send(msgpack.packb(update | {"dice_hash": "0" * 64}) if update["type"] == "match" else frame)

        socket.connect_to_server().on_message(pass_on)

    await bea.page.route_web_socket(re.compile(""), break_the_promise)
    await bea.join(referee.code, "Bea")
    await bea.press("Share this device")
    await bea.answer("Who joins you?", "Dan")
    await referee.until(lambda: len(referee.names) == 2)
    await referee.start()
    await play_pig_for_two(bea, referee)
    await bea.sees("The dice do not check out")
