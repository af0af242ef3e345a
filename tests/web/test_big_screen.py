"""The big screen, and what a party does around it: characters, votes and the finale."""

import re

import pytest
from playwright.async_api import expect

from kermis_protocol import requests
from kermis_protocol.finale import AWARD_MS, DRUM_ROLL_MS, OPENING_MS, REVEAL_MS
from kermis_protocol.games import SPECS
from tests.support.evening import RACE, gather, race
from tests.support.fair import begin
from tests.support.packs import side_of
from tests.web.browser import MOUSE, NOTE_WHAT_SHOWS, PROJECTOR, Guest, eventually
from tests.web.inspection import Inspection, barriers
from tests.web.playing import SETTINGS
from tests.web.venue import MARKUP

COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };"""
NOTE_SPLASHES = """window.splashed = new Set();
new MutationObserver(() => document.querySelectorAll(".splashing").forEach((car) => splashed.add(car)))
    .observe(document, {attributes: true, subtree: true});"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll("main :is(bdi, h2, b, .qr-code)")]
    .filter((each) => each.checkVisibility() && !each.closest(".unseen, .crowd"))
    .filter((each) => {
        const {left, right, top, bottom} = each.getBoundingClientRect();
        return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    })
    .map((each) => each.textContent)"""


async def big_screen(venue, code, **options):
    screen = await venue.device(hands=MOUSE, size=PROJECTOR, **{"reduced_motion": "reduce"} | options)
    await screen.open(f"{code}/screen")
    await screen.is_in(code)
    return screen


async def test_one_click_opens_a_big_screen_that_is_not_the_host_and_outlives_a_reload(venue):
    ann = await venue.hosting_guest(hands=MOUSE)
    async with ann.page.context.expect_page() as opened:
        await ann.press("Big screen")
    screen = Guest(await opened.value, ann.origin, MOUSE, ann.faults)
    await expect(screen.page.get_by_role("img", name=f"QR code of {ann.origin}/#{ann.code}")).to_be_visible()
    bob = await venue.join(ann.code, MARKUP)
    for guest in (screen, ann):
        await guest.page.reload()
        await guest.sees(MARKUP)
    await expect(ann.button("Start")).to_be_enabled()
    await bob.until(lambda: bob.room.has_big_screen and bob.room.spectators == 1)
    assert bob.names == ["Ann", MARKUP]


async def test_a_big_screen_says_why_it_has_no_room(venue):
    screen = await venue.device(hands=MOUSE)
    await screen.open("XXXXX/screen")
    await screen.sees("There is no room XXXXX")


@pytest.mark.parametrize("game", SETTINGS)
async def test_in_play_the_code_is_in_a_corner_and_a_full_room_fits(fair, closed_venue, game):
    seats = SPECS[game].most_seats
    [ann] = await gather(fair, "Ann", game=game, settings=SETTINGS[game] | {"seats": seats})
    for _ in range(seats - 1):
        await ann.do("add_bot")
    screen = await big_screen(closed_venue, ann.room["code"])
    await expect(screen.page.get_by_role("list", name=f"{seats} players")).to_be_visible()
    assert await screen.page.evaluate(OUT_OF_SIGHT) == []
    await ann.do("start")
    await expect(screen.page.locator(".game").first).to_be_visible()
    corner = await screen.page.get_by_role("complementary", name="How to join").bounding_box()
    assert corner["width"] * corner["height"] < PROJECTOR[0] * PROJECTOR[1] / 30
    await expect(screen.page.get_by_role("button")).to_have_count(0)
    assert await screen.page.evaluate(OUT_OF_SIGHT) + await barriers(screen) == []


async def test_cheers_and_chat_cross_it_as_text(venue):
    ann = await venue.host()
    screen = await big_screen(venue, ann.code)
    crowd = screen.page.get_by_role("log", name="Cheers and chat")
    await ann.request(requests.Cheer(cheer="wow"))
    await expect(crowd).to_contain_text(re.compile("Wow! ?Ann"))
    await ann.request(requests.Say(text=MARKUP))
    await expect(crowd).to_contain_text(f"Ann {MARKUP}")


async def test_the_lobbys_music_moves_to_the_big_screen(venue):
    ann = await venue.host()
    bea = await venue.guest(ann, script=COUNT_TONES + "AudioNode.prototype.disconnect = () => (window.hushed = true);")
    await eventually(lambda: bea.page.evaluate("tones > 0 && !window.hushed"))
    screen = await big_screen(venue, ann.code, script=COUNT_TONES)
    await screen.press(re.compile("^Click for"))
    await eventually(lambda: screen.page.evaluate("tones > 0"))
    await eventually(lambda: bea.page.evaluate("window.hushed"))


async def test_a_guest_picks_a_character_and_votes_and_the_host_chooses(venue):
    ann = await venue.hosting_guest(hands=MOUSE)
    cat = await venue.join(ann.code, "Cat")
    bea = await venue.guest(cat)
    inspection = Inspection(bea)
    await bea.press("Character")
    await bea.choose("Dragon")
    await expect(bea.button("Dragon")).to_have_attribute("aria-pressed", "true")
    await bea.choose("Jade")
    await cat.until(lambda: cat.member("Bea").look.model_dump() == {"character": "dragon", "colour": "jade"})
    await inspection.look("the characters", "Close")
    await ann.press("Call a vote")
    await bea.press(re.compile("^Lights"))
    await bea.sees("You voted for Lights.")
    await inspection.look("the vote")
    await ann.press(re.compile("^Lights.*1 vote"))
    await cat.until(lambda: cat.room.game == "lights" and not cat.room.voting)
    assert inspection.report() == ""


async def test_the_finale_gives_nothing_away_before_its_time_and_ends_in_the_hall_of_fame(fair, closed_venue):
    ann, *_ = wires = await gather(fair, "Ann", "Bob", "Cat")
    screen = await big_screen(closed_venue, ann.room["code"], script=NOTE_WHAT_SHOWS)
    await ann.do("set_playlist", acts=[RACE], last_counts_double=True)
    await screen.sees("Double points!")
    await race(fair, wires, (0, 1, 4))
    await ann.do("next_game")

    async def tell_age():
        await ann.do("ready", ready=not ann.member(ann)["ready"])  # any news of the room has the finale's age
        return ann.room["finale_ms"]

    async def wind_to(age_ms):
        fair.clock.skip(max(0, age_ms - await tell_age()) / 1000)
        await tell_age()

    await screen.has_seen("Know-it-all")
    await wind_to(OPENING_MS + AWARD_MS)
    assert not re.search("Bob|Cat", "".join(await screen.has_seen("In 3rd place…")))
    await wind_to(OPENING_MS + AWARD_MS + 3 * (DRUM_ROLL_MS + REVEAL_MS))
    await expect(screen.page.get_by_role("list", name="Standings")).to_contain_text(re.compile("Cat20.*Bob14.*Ann6"))
    bea = await closed_venue.device()
    await bea.open()
    await bea.give_name("Bea")
    await bea.press("Hall of fame")
    await expect(bea.dialog).to_contain_text(re.compile("Ann's room.*3 players.*Cat20.*Know-it-all Cat"))


async def test_the_question_whether_to_leave_goes_with_its_match(venue):
    ann = await venue.host("bridges", SETTINGS["bridges"])
    bea = await venue.guest(ann)
    await ann.start()
    await expect(bea.button(re.compile("Good"))).to_be_visible()
    await bea.press("Menu")
    await bea.choose("Leave the room")
    await bea.sees("Leave the match?")
    await ann.request(requests.Command(command={"kind": "finish"}))
    await expect(bea.page.get_by_role("dialog")).to_have_count(0)
    assert ann.names == ["Ann", "Bea"]


@pytest.mark.parametrize(("mode", "splashes"), [("race", 1), ("test", 0)])
async def test_a_wrong_answer_splashes_in_a_race_but_never_in_a_test(fair, closed_venue, mode, splashes):
    ann, bob = wires = await gather(fair, "Ann", "Bob", settings=RACE["settings"] | {"mode": mode, "ask_again": True})
    screen = await big_screen(closed_venue, ann.room["code"], script=NOTE_SPLASHES)
    await begin(*wires)
    await expect(screen.page.locator(".game")).to_be_attached()
    fair.clock.skip(6)
    await bob.move("answer", side=side_of(bob.view, "Bad"))
    await bob.until(lambda: bob.view["step"] == 1)
    await screen.page.wait_for_function("(least) => splashed.size >= least", arg=splashes)
    assert await screen.page.evaluate("splashed.size") == splashes


async def test_five_who_tie_all_share_the_road_and_the_evening(fair, closed_venue):
    ann, *_ = wires = await gather(fair, "Ann", "Bob", "Cat", "Dan", "Eve")
    screen = await big_screen(closed_venue, ann.room["code"], script=NOTE_WHAT_SHOWS)
    await ann.do("set_playlist", acts=[RACE])
    await begin(*wires)
    await expect(screen.page.get_by_text("1st")).to_have_count(3)
    await ann.do("command", command={"kind": "finish"})
    await ann.do("next_game")
    await screen.has_seen("Sharing 1st place…")
    fair.clock.skip(60)
    await ann.do("ready", ready=True)
    await screen.sees("The evening is shared by 5 players!")


async def test_a_results_notes_leave_the_names_whole(fair, closed_venue):
    ann, *_ = wires = await gather(fair, "Confetti", "Wilhelmina", "Maximiliaan de Vries", game="cemetery")
    screen = await big_screen(closed_venue, ann.room["code"])
    await ann.do("set_playlist", acts=[{"game": "cemetery"}] * 2)
    await begin(*wires)
    await ann.do("command", command={"kind": "finish"})
    await screen.sees("never steered")
    names = screen.page.get_by_role("list", name="Standings").locator("bdi")
    assert await names.evaluate_all("(all) => all.map((name) => name.scrollWidth - name.clientWidth)") == [0, 0, 0]
