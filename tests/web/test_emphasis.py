"""Bold, italic, underlined, struck and highlighted text in Bridges."""

from playwright.async_api import expect

from kermis_protocol.games.bridges import Emphasis, Sign
from tests.support.emphasis import always_ask, sign
from tests.web.playing import SETTINGS, cross_bridge
from tests.web.venue import MARKUP

ONE_QUESTION = SETTINGS["bridges"] | {"questions": 1, "rivers": 1}
_WEIGHT = "(element) => Number(getComputedStyle(element).fontWeight)"


async def race(venue):
    ann = await venue.hosting_guest("bridges", ONE_QUESTION)
    await ann.press("Start")
    return ann


async def test_the_signs_the_mistakes_and_the_report_show_emphasis(fair, closed_venue, monkeypatch):
    question = sign("😀𠮷 <b>She <u>ran</b> off</u> <i>very</i> fast")
    always_ask(monkeypatch, question, sign("Good <mark>ad</mark>verb"), sign("Bad <s>noun</s>"))
    ann = await race(closed_venue)
    card = ann.page.get_by_role("heading", name=question.text)
    await expect(card).to_be_visible()
    assert await card.inner_html() == "😀𠮷 <strong>She <u>ran</u></strong><u> off</u> <em>very</em> fast"
    await expect(ann.button("Good adverb").locator("mark")).to_have_text("ad")
    await expect(ann.button("Bad noun").locator("s")).to_have_text("noun")
    for plain in (card, ann.button("Bad noun")):
        assert await plain.evaluate(_WEIGHT) <= 400 < 700 <= await card.locator("strong").evaluate(_WEIGHT)
    await cross_bridge(ann, "Bad")
    await ann.press("Review")
    await expect(ann.dialog.locator(".who :is(em, s, mark)")).to_have_text(["very", "noun", "ad", "very"])


async def test_offsets_beyond_the_text_are_ignored_and_markup_stays_text(fair, closed_venue, monkeypatch):
    emphasis = [
        Emphasis(start=4, end=2**31, style="underline"),
        Emphasis(start=3, end=1, style="bold"),
        Emphasis(start=500, end=600, style="italic"),
    ]
    always_ask(monkeypatch, Sign(text=f"Ask {MARKUP}", emphasis=emphasis), sign("Good"), sign("Bad"))
    ann = await race(closed_venue)
    await expect(ann.page.get_by_role("heading", name=f"Ask {MARKUP}").locator("*")).to_have_text([MARKUP])


async def test_right_to_left_text_begins_on_the_right(fair, closed_venue, monkeypatch):
    always_ask(monkeypatch, sign("<u>היא</u> רצה <b>מהר</b>?"), sign("Good"), sign("Bad"))
    card = (await race(closed_venue)).page.get_by_role("heading", name="היא רצה מהר?")
    await expect(card).to_be_visible()
    assert await card.evaluate("(card) => card.querySelector('u').offsetLeft > card.querySelector('strong').offsetLeft")
