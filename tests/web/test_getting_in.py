"""From the address to a room."""

import re

import pytest
import trustme
from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.browser import HOST, KEYS, MOUSE


async def test_an_invitation_has_one_text_box_and_join(venue):
    ann, bea = await venue.host(), await venue.device(hands=KEYS)
    await bea.open(ann.code.lower())
    await expect(bea.page.get_by_role("textbox")).to_have_count(1)
    await expect(bea.page.get_by_role("textbox", name="Your name")).to_be_focused()
    await expect(bea.button("Join")).to_be_in_viewport(ratio=1)
    await bea.page.keyboard.type("Bea\n")
    await bea.is_in(ann.code)
    await ann.until(lambda: ann.names == ["Ann", "Bea"])


async def test_without_a_code_the_listed_rooms_are_offered(closed_venue):
    venue = await closed_venue.open()
    await venue.host(name="Cat", title="Secret den", unlisted=True)
    ann, bea = await venue.host("lights", title="Kitchen"), await venue.device()
    await bea.open()
    await expect(bea.page.get_by_role("listitem")).to_have_text([re.compile("Kitchen.*Lights · 1 player")])
    await bea.give_name("Bea")
    await bea.press(re.compile("^Kitchen"))
    await bea.is_in(ann.code)
    await expect(bea.page).to_have_url(f"{bea.origin}/#{ann.code}")


async def test_a_typed_code_may_have_small_letters_and_spaces(venue):
    ann, bea = await venue.host(unlisted=True), await venue.device()
    await bea.open()
    await bea.give_name("Bea")
    await bea.type("Room code", " ".join(ann.code.lower()))
    await bea.press("Join")
    await ann.until(lambda: ann.names == ["Ann", "Bea"])


async def _autofill(guest, name):
    await guest.field("Your name").evaluate("(input, name) => { input.value = name }", name)


async def _paste(guest, name):
    await guest.type("Room code", name)
    for keys in ("ControlOrMeta+a", "ControlOrMeta+x", "Shift+Tab", "ControlOrMeta+v"):
        await guest.page.keyboard.press(keys)


async def _compose(guest, name):
    """The composition is left open, as a phone's keyboard leaves its last word."""
    await guest.field("Your name").focus()
    session = await guest.page.context.new_cdp_session(guest.page)
    for text in ("さくら", name):
        await session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})


async def _type(guest, name):
    await guest.field("Your name").press_sequentially(name)


@pytest.mark.parametrize(
    ("enter", "name"),
    [(_autofill, "Bea"), (_paste, "Bea de Vries"), (_compose, "桜"), (_type, "O'Neil"), (_type, "O’Neil")],
    ids=["autofill", "paste", "input method", "apostrophe", "curly apostrophe"],
)
async def test_a_name_counts_however_it_arrives(venue, enter, name):
    ann, bea = await venue.host(), await venue.device(hands=MOUSE)
    await bea.open()
    if enter is not _paste:
        await bea.type("Room code", ann.code)
    await enter(bea, name)
    if enter is _paste:
        await bea.type("Room code", ann.code)
    await bea.press("Join")
    await ann.until(lambda: ann.names == ["Ann", name])


async def test_the_passwords_of_server_and_room_are_asked_until_right_and_not_again_after_a_reload(closed_venue):
    venue = await closed_venue.open("--password", "front door")
    ann, bea = await venue.connect("Ann", password="front door"), await venue.device()
    await ann.request(requests.CreateRoom(game="pig", password="back room"))
    await bea.open(ann.code)
    await bea.give_name("Bea")
    await bea.press("Join")
    for question, password in (("Server password", "front door"), ("Room password", "back room")):
        await expect(bea.field(question)).to_have_attribute("type", "password")
        await bea.answer(question, "a guess")
        await expect(bea.field(question)).to_have_value("")
        assert ann.names == ["Ann"]
        await bea.answer(question, password)
    await bea.is_in(ann.code)
    await bea.page.reload()
    await bea.is_in(ann.code)


async def test_a_guest_gets_in_over_tls(closed_venue, tmp_path):
    certificate = trustme.CA().issue_cert(HOST)
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "public.pem")
    venue = await closed_venue.open("--tls-cert", tmp_path / "server.pem")
    ann = await venue.connect("Ann", scheme="wss", trust=tmp_path / "public.pem")
    await ann.request(requests.CreateRoom(game="pig"))
    bea = await venue.guest(ann, origin=f"https://{HOST}:{venue.port}", ignore_https_errors=True)
    await bea.press("Ready")
    await ann.until(lambda: ann.member("Bea").ready)


async def test_a_full_room_can_be_watched_and_a_freed_seat_taken(venue):
    ann, bea = await venue.host("pig", {"seats": 2}), await venue.device()
    cat = await venue.join(ann.code, "Cat")
    await bea.open(ann.code)
    await bea.give_name("Bea")
    await bea.press("Join")
    await expect(bea.dialog).to_contain_text("is full")
    await bea.choose("Watch")
    await bea.sees("You are watching.")
    await cat.request(requests.Leave())
    await bea.press("Take a seat")
    await ann.until(lambda: ann.names == ["Ann", "Bea"])


async def test_someone_elses_name_is_exchanged_for_another(venue):
    ann, bea = await venue.host(), await venue.device()
    await bea.open(ann.code)
    await bea.give_name("ann")
    await bea.press("Join")
    await bea.sees("is taken in room")
    await bea.answer("Your name", "Bea")
    await ann.until(lambda: ann.names == ["Ann", "Bea"])


async def test_each_refusal_at_the_door_is_a_sentence(venue):
    ann, bea = await venue.host(), await venue.device()
    await ann.request(requests.EditRoom(locked=True))
    await bea.open()
    for name, code, words in (
        ("", "", "Type your name first"),
        ("Bea", "", "Type the code"),
        ("Bea", "0000", "no room"),
        ("Bea", ann.code, "locked"),
    ):
        await bea.give_name(name)
        await bea.type("Room code", code)
        await bea.press("Join")
        await expect(bea.notices.get_by_text(words)).to_have_text(re.compile(r"^[A-Z][^_{}]+ [^_{}]+[.?]$"))
    await bea.give_name("B" * 40)
    await bea.press("Join")
    await expect(bea.dialog).to_contain_text("24 characters")


async def test_a_server_that_has_gone_is_told_of_in_a_sentence(closed_venue):
    venue = await closed_venue.open()
    bea = await venue.device()
    await bea.open("KQ7M")
    await bea.give_name("Bea")
    await venue.kill()
    await bea.press("Join")
    await expect(bea.notices).to_contain_text("The server does not answer. Check that you are on the host's Wi-Fi.")


@pytest.mark.parametrize("script", ["app.js", "chunk.js"])
async def test_a_page_whose_script_does_not_load_says_what_to_do(venue, script):
    bea = await venue.device()
    await bea.page.route(f"**/{script}", lambda route: route.abort())
    await bea.open()
    await bea.sees(re.compile("check that you are on the host's Wi-Fi, and reload the page"))


async def test_a_guest_joins_and_plays_without_the_extras(venue):
    ann = await venue.host()
    bea = await venue.guest(ann)
    await ann.start()
    await expect(bea.page.locator(".game")).to_be_visible()
    fetched = await bea.page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert {name.rpartition("/")[2] for name in fetched if name.endswith((".js", ".css"))} == {
        "app.js",
        "chunk.js",
        "app.css",
    }


@pytest.mark.parametrize("file", ["extras.js", "extras.css"])
async def test_a_big_screen_whose_extras_do_not_load_says_so_and_can_try_again(venue, file):
    ann, screen = await venue.host(), await venue.device()
    await screen.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    await screen.open(f"{ann.code}/screen")
    await screen.sees("Part of Kermis did not load")
    await screen.press("Try again")
    await screen.is_in(ann.code)


async def test_who_has_left_is_at_the_door_also_after_a_reload(venue):
    ann = await venue.host()
    bea = await venue.guest(ann)
    await bea.press("Menu", "Leave the room")
    await ann.until(lambda: ann.names == ["Ann"])
    await expect(bea.field("Room code")).to_be_visible()
    await bea.page.reload()
    await expect(bea.field("Your name")).to_have_value("Bea")
