"""What others wrote is shown as they wrote it."""

import re

from playwright.async_api import expect

from kermis_protocol import requests
from tests.web.playing import SETTINGS
from tests.web.venue import MARKUP

_LEFT_EDGES = """(element) => {
    const text = element.firstChild, range = document.createRange();
    return [0, text.length - 1].map((at) => {
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
    });
}"""
"""Of its first and last character."""


async def shows_as_text(guest, place):
    await expect(place).to_contain_text(MARKUP)
    await expect(guest.page.locator("img")).to_have_count(0)


async def test_markup_in_names_titles_chat_and_questions_stays_text(closed_venue):
    venue = await closed_venue.open()
    settings = SETTINGS["bridges"] | {"pack": "markup", "questions": 1}
    host = await venue.host("bridges", settings, name=MARKUP, title=MARKUP, role="spectator")
    bea = await venue.device()
    await bea.open()
    await bea.give_name("<i>Bea</i>")
    await shows_as_text(bea, row := bea.button(re.compile("^<img")))
    await bea.use(row)
    await bea.is_in(host.code)
    await shows_as_text(bea, bea.page.get_by_role("heading", level=1))
    await shows_as_text(bea, bea.page.get_by_role("listitem").filter(has_text="host"))
    await host.request(requests.Say(text=f"Look: {MARKUP}"))
    await shows_as_text(bea, bea.notices.get_by_text("Look:"))
    await bea.press("Chat and cheers")
    await shows_as_text(bea, bea.dialog.get_by_text("Look:").first)
    await host.start()
    await shows_as_text(bea, bea.page.get_by_role("heading", name="Ask"))
    await shows_as_text(bea, bea.button(re.compile("^Bad")))
    await host.request(requests.Command(command={"kind": "finish"}))
    await expect(bea.button("Replay")).to_be_visible()
    await expect(bea.page.get_by_role("list", name="Standings")).to_contain_text("<i>Bea</i>")


async def test_right_to_left_and_cjk_text_runs_its_own_way(venue):
    host = await venue.host(name="שרה!")
    bea = await venue.guest(host, "山田さくら")
    await host.request(requests.Say(text="مرحبا بكم!"))
    await bea.press("Chat and cheers")
    for text, is_right_to_left in (("שרה!", True), ("مرحبا بكم!", True), ("山田さくら", False)):
        first, last = await bea.page.get_by_text(text, exact=True).first.evaluate(_LEFT_EDGES)
        assert (first > last) == is_right_to_left, text
