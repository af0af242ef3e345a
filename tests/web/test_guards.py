"""The checks that the other tests lean on do notice what they are for."""

from tests.support.waiting import until
from tests.web.browser import OTHER_HOST, SMALL_PHONE
from tests.web.inspection import barriers, misfits


async def test_an_uncaught_error_a_breach_of_the_policy_and_another_origin_are_faults(venue):
    bea = await venue.device()
    await bea.open("KQ7M")
    await bea.page.evaluate("setTimeout(() => { throw new Error('Oops') })")
    await bea.page.evaluate("document.body.setAttribute('style', 'color: red')")
    await until(lambda: len(bea.faults) == 2, lambda: bea.faults)
    await bea.page.goto(f"http://{OTHER_HOST}:{venue.port}/")
    for words in ("Oops", "style-src-attr forbids", "another origin"):
        assert await until(lambda words=words: any(words in fault for fault in bea.faults), lambda: bea.faults)
    await bea.close()
    bea.faults.clear()


async def test_an_inspection_finds_a_button_without_a_name_and_one_that_juts_out(venue):
    bea = await venue.device()
    await bea.open("KQ7M")
    await bea.button("Just watch").evaluate("(button) => button.after(document.createElement('button'))")
    await bea.button("Join").evaluate("(button) => { button.style.translate = '200px' }")
    assert [barrier.partition(":")[0] for barrier in await barriers(bea)] == ["button-name"]
    found = await misfits(bea, SMALL_PHONE, ["Join"])
    assert "at 360x640, out of view: Join" in found
    assert any("overflows: <button" in each for each in found)
