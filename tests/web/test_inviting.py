"""What the host's screen tells those who are not in yet."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.async_api import expect

from kermis_protocol.address import Address
from tests.web.browser import HOST, MOUSE, OTHER_HOST, eventually


async def scans_as(guest, link):
    """With a real decoder, from a picture of the screen."""
    code, seen = guest.page.get_by_role("img", name="QR code").last, []

    async def scan():
        await code.scroll_into_view_if_needed()
        picture = Image.open(BytesIO(await guest.page.screenshot(caret="initial")))
        seen[:] = [each.text for each in zxingcpp.read_barcodes(picture, try_invert=False)]
        return seen == [link]

    return await eventually(scan, lambda: seen)


async def test_a_phones_qr_code_has_the_address_that_it_came_by(venue):
    ann = await venue.hosting_guest()
    assert await scans_as(ann, f"{ann.origin}/#{ann.code}")


async def test_at_localhost_the_qr_code_has_an_address_for_phones_and_another_can_be_picked(closed_venue, fair):
    fair.server.connections.addresses.current = [Address(host, fair.port) for host in (HOST, OTHER_HOST)]
    ann = await closed_venue.hosting_guest(hands=MOUSE, origin=f"http://127.0.0.1:{fair.port}")
    likeliest, other = (f"http://{host}:{fair.port}" for host in (HOST, OTHER_HOST))
    await scans_as(ann, f"{likeliest}/#{ann.code}")
    await expect(ann.field("Which address").get_by_role("option")).to_have_text([likeliest, other])
    await ann.field("Which address").select_option(other)
    await scans_as(ann, f"{other}/#{ann.code}")
    await (await closed_venue.device(origin=other)).join(ann.code, "Bea")
    await ann.sees("Bea")


async def test_an_address_that_no_phone_can_reach_is_called_so(venue):
    ann = await venue.hosting_guest(hands=MOUSE, origin=f"http://127.0.0.1:{venue.port}")
    await ann.sees("Only this computer can reach that address.")


async def test_when_nobody_has_come_for_a_minute_the_host_is_told_what_to_check(venue):
    ann = await venue.device(hands=MOUSE)
    await ann.page.clock.install()
    await ann.open_room("Ann", "Pig")
    advice = ann.page.get_by_text("Nobody yet?")
    await expect(ann.page.get_by_role("img", name="QR code")).to_be_visible()
    await ann.next_frames()
    await expect(advice).to_be_hidden()
    await ann.page.clock.fast_forward("01:00")
    for words in ("Wi-Fi", "hotspot", "firewall"):
        await expect(advice).to_contain_text(words)
    await venue.join(ann.code, "Bea")
    await expect(advice).to_be_hidden()
