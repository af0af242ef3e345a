"""A class's room in the browser: picking a name, and having it corrected."""

from playwright.async_api import expect

from kermis_protocol import desk_requests, requests
from tests.support.school import key_of
from tests.web.inspection import barriers

NAMES = ["Zoë Berg", "Ben <b>Okri</b>", *(f"Pupil {number}" for number in range(10))]


async def test_a_pupil_finds_and_picks_their_name_and_picks_again_when_it_is_freed(fair, closed_venue):
    venue = closed_venue
    teacher = await venue.connect("Teacher", owner_key=key_of(fair))
    class_id = (await teacher.request(desk_requests.SaveClass(name="3B"))).class_id
    await teacher.request(desk_requests.AddPupils(class_id=class_id, names=NAMES))
    await teacher.request(requests.CreateRoom(game="bridges", role="spectator", class_id=class_id))
    pupil = await venue.device()
    await pupil.join(teacher.code, "Me")
    await pupil.sees("Who are you in 3B?")
    assert await barriers(pupil) == []
    await pupil.type("Find your name", "zoe")
    await expect(pupil.page.locator(".names button")).to_have_text(["Zoë Berg"])
    await pupil.press("Zoë Berg", "That's me")
    await teacher.until(lambda: teacher.names == ["Zoë Berg"])
    await teacher.request(requests.SetPupil(player=teacher.member("Zoë Berg").player))
    await pupil.press("Ben <b>Okri</b>", "That's me")
    await teacher.until(lambda: teacher.names == ["Ben <b>Okri</b>"])


async def test_a_teacher_on_a_laptop_sees_the_code_and_who_is_missing_without_scrolling(school):
    await school.add_class("3B", *NAMES)
    teacher = await school.teacher(size=(1366, 768))
    await teacher.press("Start a lesson", "Open the room")
    await teacher.sees("0 of 12 are in.")
    footer = await teacher.page.locator("footer").bounding_box()
    for part in (teacher.button("Stop letting people in"), teacher.page.get_by_role("img", name="QR code")):
        box = await part.bounding_box()
        assert box["y"] + box["height"] <= footer["y"]
