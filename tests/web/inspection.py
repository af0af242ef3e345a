"""What is wrong with the screen that a guest has now: for assistive technology, and at the extremes of size."""

from functools import cache
from pathlib import Path

from playwright.async_api import expect

from tests.web.browser import PROJECTOR, SIDEWAYS, SMALL_PHONE

_AXE = Path(__file__).parents[2] / "client/web/node_modules/axe-core/axe.min.js"
_VIOLATIONS = """async () => {
    const {violations} = await axe.run(document, {preload: false, resultTypes: ["violations"]});
    return violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => nodes.map(({html, any}) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ""}`));
}"""
_FINISH_ANIMATIONS = """() => document.getAnimations()
    .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
    .forEach((animation) => animation.finish())"""
_OVERFLOWS = """(width) => {
    const named = (element) => element.cloneNode().outerHTML.slice(0, 80);
    const all = [...document.querySelectorAll("html, body, body *")].filter((each) => each.checkVisibility());
    const scrolls = (each) => /auto|scroll/.test(getComputedStyle(each).overflowX) || each === document.documentElement;
    const juts = ({left, right}) => left < -1 || right > width + 1;
    const isControl = (each) =>
        each.matches("button, input, select") && each.checkVisibility({visibilityProperty: true});
    return [
        ...all.filter((each) => scrolls(each) && each.scrollWidth > Math.min(width, each.clientWidth) + 1),
        ...all.filter((each) => isControl(each) && juts(each.getBoundingClientRect())),
    ].map(named);
}"""
_IS_WITHIN_REACH = """(control, [width, height]) => {
    const {left, right, top, bottom} = control.getBoundingClientRect();
    return left >= -1 && top >= -1 && right <= width + 1 && bottom <= height + 1 && right > left;
}"""
_SCROLL_HOME = "() => document.querySelectorAll('*').forEach((each) => each.scrollTop && each.scrollTo(0, 0))"


@cache
def _axe_source():
    return _AXE.read_text(encoding="utf-8")


async def barriers(guest):
    """What axe-core finds serious or critical. It is evaluated, not loaded, so the page's policy stays on."""
    if not await guest.page.evaluate("'axe' in window"):
        await guest.page.evaluate(f"() => {{ {_axe_source()} }}")
    await guest.page.evaluate(_FINISH_ANIMATIONS)
    return await guest.page.evaluate(_VIOLATIONS)


async def misfits(guest, size, controls):
    """What overflows sideways, and which of the named buttons cannot be seen without scrolling."""
    await guest.resize(size)
    await guest.page.evaluate(_FINISH_ANIMATIONS)
    await guest.page.evaluate(_SCROLL_HOME)
    found = [f"overflows: {element}" for element in await guest.page.evaluate(_OVERFLOWS, size[0])]
    for name in controls:
        if not await guest.button(name).evaluate(_IS_WITHIN_REACH, size):
            found.append(f"out of view: {name}")
    return [f"at {size[0]}x{size[1]}, {each}" for each in found]


class Inspection:
    """Gathers the findings of a walk through several screens, so that one run tells them all."""

    def __init__(self, guest):
        self.guest = guest
        self.findings = []

    async def look(self, screen, *controls):
        """`controls` are its main buttons. It ends at the size of a small phone."""
        for name in controls:
            await self.guest.button(name).wait_for()
        found = []
        for size in (PROJECTOR, SIDEWAYS, SMALL_PHONE):
            found += await misfits(self.guest, size, controls)
        self.findings += [f"{screen}: {each}" for each in found + await barriers(self.guest)]

    async def look_into(self, *path, shows=None):
        """Presses those buttons, looks at the dialog that comes of it once it has that text, and closes it."""
        await self.guest.press(*path)
        if shows:
            await self.guest.dialog.get_by_text(shows).first.wait_for()
        await self.look(" > ".join(map(str, path)), "Close")
        await self.guest.choose("Close")
        await expect(self.guest.page.get_by_role("dialog")).to_have_count(0)

    def report(self):
        return "\n".join(self.findings)
