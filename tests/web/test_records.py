"""After a match: its review and report, its replay, the high scores and the profile."""

import csv
import re

from playwright.async_api import expect

from tests.web.browser import MOUSE
from tests.web.playing import SETTINGS, cross_bridge, score_in_lights


async def watch_to_the_end(guest):
    await guest.field("Position").press("End")
    await expect(guest.dialog.get_by_role("button", name="Play", exact=True)).to_be_visible()
    await expect(guest.field("Position")).to_have_value(await guest.field("Position").get_attribute("max"))


async def test_a_won_match_is_in_the_replays_the_high_scores_and_the_profile(closed_venue, tmp_path):
    venue = await closed_venue.open()
    referee = await venue.host("lights", SETTINGS["lights"] | {"rounds": 1}, role="spectator")
    bea = await venue.guest(referee, hands=MOUSE)
    await referee.start()
    await score_in_lights(bea, referee)

    await bea.press("Replay")
    await expect(bea.page.get_by_role("dialog", name="Lights: Ann's room")).to_be_visible()
    await bea.field("Speed").select_option("4")
    await expect(bea.dialog.get_by_role("status")).to_contain_text("Hit!")
    async with bea.page.expect_download() as saving:
        await bea.choose("Save")
    await (await saving.value).save_as(saved := tmp_path / "saved.kermis")
    assert saved.read_bytes() == await referee.fetch_replay(referee.state.result.match)
    await bea.choose("Close")

    await bea.press("Menu", "High scores")
    await expect(bea.dialog.get_by_role("listitem")).to_have_text([re.compile("Bea.*1 won")])
    await bea.choose("Pig")
    await bea.sees("No high scores yet.")
    await bea.choose("Close")
    await bea.press("Menu", "Profile")
    await expect(bea.dialog).to_contain_text("Bea: 1 match")
    await bea.choose("Close")

    await bea.press("Menu", "Leave the room", "Replays", re.compile("^Lights · .?Bea.? 1"))
    await watch_to_the_end(bea)
    await expect(bea.dialog.get_by_role("list", name="Standings")).to_have_text(re.compile("Bea.*1$"))
    await bea.choose("Close")
    (damaged := tmp_path / "damaged.kermis").write_bytes(saved.read_bytes()[:40])
    for file, outcome in (
        (damaged, bea.notices.get_by_text("replay")),
        (saved, bea.field("Speed")),
    ):
        async with bea.page.expect_file_chooser() as asked:
            await bea.choose("Open a replay file…")
        await (await asked.value).set_files(file)
        await expect(outcome).to_be_visible()


async def test_the_review_has_ones_mistakes_and_the_report_saves_as_csv(venue, tmp_path):
    ann = await venue.hosting_guest("bridges", SETTINGS["bridges"] | {"rivers": 1}, hands=MOUSE)
    await ann.press("Start")
    missed = await ann.page.get_by_role("heading", name="Ask").inner_text()
    await cross_bridge(ann, "Bad")
    await ann.sees("Q 2/2")
    await cross_bridge(ann, "Good")
    await ann.press("Review")
    number = re.search(r"\d+", missed)[0]
    await expect(ann.dialog).to_contain_text(f"{missed}✗ You chose Bad {number}✓ It is Good {number}")
    async with ann.page.expect_download() as saving:
        await ann.choose("Save for a spreadsheet")
    await (await saving.value).save_as(report := tmp_path / "report.csv")
    assert report.read_bytes().startswith(b"\xef\xbb\xbf")
    own, *totals = csv.DictReader(report.read_text(encoding="utf-8-sig").splitlines())
    assert (own["Player"], own["Right"], own["Wrong"]) == ("Ann", "1", "1")
    assert [mark for heading, mark in own.items() if heading.endswith(missed)] == ["wrong"]
    assert [row["Player"] for row in totals] == ["Total right", "Total wrong", "Total unanswered"]
