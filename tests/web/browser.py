"""Real Chromium, and a guest who uses it as a person would: by role and name, with a finger, a mouse or keys."""

import asyncio
import os
import re
import shutil
import time
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import msgpack
from playwright.async_api import async_playwright, expect

from tests.support.waiting import PATIENCE_SECONDS

HOST, OTHER_HOST = "fair.test", "other.test"
"""Names for the loopback. Under its own name it is a secure context, which a server on a LAN never is."""

PHONE, SMALL_PHONE, SIDEWAYS, LAPTOP, PROJECTOR = (390, 844), (360, 640), (640, 360), (1024, 640), (1920, 1080)
TOUCH, MOUSE, KEYS = "touch", "mouse", "keys"

_MOST_TABS = 80
_RESOLVER = f"MAP {HOST} 127.0.0.1, MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_FEATURES_OFF = (
    # Each window would draw its address bar's popup in a process of its own, which costs as much as the page.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    # This list replaces Playwright's own, so it repeats what matters of that.
    "MediaRouter,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,"
    "LensOverlay,AimEnabled"
)
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`${event.violatedDirective} forbids ${event.blockedURI}`)))"""
_SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    Object.defineProperty(document, "visibilityState", {value: hidden ? "hidden" : "visible", configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTE_WHAT_SHOWS = """window.shown = new Map();
new MutationObserver(() => {
    const main = document.querySelector("main");
    if (main) shown.set(main.innerText, main.textContent);
}).observe(document, {childList: true, characterData: true, subtree: true});"""
"""The `script` of a guest whose `has_seen` is used."""
_SHOWN_WITH = "(text) => [...shown].filter(([visible]) => visible.includes(text)).map(([, all]) => all)"

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("KERMIS_TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is not on the PATH. Install it, or name it in KERMIS_TEST_CHROMIUM."
    return path


@asynccontextmanager
async def chromium():
    """It can reach nothing but this machine."""
    flags = [f"--host-resolver-rules={_RESOLVER}", "--no-proxy-server", "--disable-quic", "--disable-gpu"]
    flags.append(f"--disable-features={_FEATURES_OFF}")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        try:
            yield browser
        finally:
            await browser.close()


async def eventually(ask, describe=lambda: ""):
    """Like `until`, for a condition that has to be awaited."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := await ask()):
        assert time.monotonic() < deadline, f"still not true after {PATIENCE_SECONDS} s\n{describe()}"
        await asyncio.sleep(0.02)
    return value


class Guest:
    """One tab. `faults` gathers its uncaught errors, its breaches of the policy and its requests to other origins."""

    def __init__(self, page, origin, hands, faults):
        self.page, self.origin, self.hands, self.faults = page, origin, hands, faults
        self.name = self.code = ""
        self.step = None
        """That of the last view to reach the page."""
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: self._vet(request.url))
        page.on("websocket", self._overhear)

    @classmethod
    async def with_device(cls, browser, origin, *, hands=TOUCH, size=None, scale=1, script="", **options):
        """A device of their own, with nothing open yet. `script` runs before each page's own."""
        width, height = size or (PHONE if hands == TOUCH else LAPTOP)
        context = await browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=scale,
            has_touch=hands == TOUCH,
            is_mobile=hands == TOUCH,
            **{"locale": "en-GB"} | options,
        )
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        await context.add_init_script(f"{_REPORT_VIOLATIONS};\n{script}")
        return cls(await context.new_page(), origin, hands, [])

    async def another_tab(self):
        return Guest(await self.page.context.new_page(), self.origin, self.hands, self.faults)

    async def close(self):
        await self.page.context.close()

    async def open(self, code=""):
        await self.page.goto(f"{self.origin}/#{code}" if code else f"{self.origin}/")
        if self.origin.startswith(f"http://{HOST}"):
            assert await self.page.evaluate("isSecureContext") is False

    async def give_name(self, name):
        self.name = name
        await self.type("Your name", name)

    async def join(self, code, name, *, watch=False):
        await self.open(code)
        await self.give_name(name)
        await self.press("Just watch" if watch else "Join")
        await self.is_in(code)

    async def open_room(self, name, game_title):
        await self.open()
        await self.give_name(name)
        await self.press("Open a room")
        await self.choose(re.compile(f"^{game_title}"))
        await expect(self.page).to_have_url(re.compile("#."))
        await self.is_in(urlsplit(self.page.url).fragment)

    async def is_in(self, code):
        await expect(self.page.get_by_role("heading", level=1)).to_contain_text(f"Room {code}")
        self.code = code

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    @property
    def notices(self):
        return self.page.get_by_role("log", name="Notices")

    @property
    def link_banner(self):
        return self.page.get_by_role("status").filter(has_text="Reconnecting")

    def button(self, name):
        """By its whole name, or a pattern. Of several, the one in the topmost dialog."""
        return self.page.get_by_role("button", name=name, exact=True).last

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input, select, button")).last

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def has_seen(self, text):
        """For what shows only for a moment. Gives all the page's text, hidden or not, at each time that it showed."""
        return await eventually(lambda: self.page.evaluate(_SHOWN_WITH, text), lambda: text)

    async def press(self, *names):
        for name in names:
            await self.use(self.button(name))

    async def choose(self, *names):
        """Like `press`, for buttons in dialogs, which may have namesakes behind them."""
        for name in names:
            await self.use(self.dialog.get_by_role("button", name=name, exact=True))

    async def use(self, control):
        if self.hands == KEYS:
            await self.tab_to(control)
            await self.page.keyboard.press("Enter")
        else:
            await (control.tap() if self.hands == TOUCH else control.click())

    async def type(self, label, text):
        if self.hands == KEYS:
            await self.tab_to(self.field(label))
            await self.page.keyboard.press("ControlOrMeta+a")
            await self.page.keyboard.type(text)
        else:
            await self.field(label).fill(text)

    async def answer(self, question, text):
        """In the dialog with that title."""
        await expect(self.page.get_by_role("dialog", name=question)).to_be_visible()
        await self.type(question, text)
        await self.choose("OK")

    async def tab_to(self, control):
        await expect(control).to_be_enabled()
        for _ in range(_MOST_TABS):
            if await control.evaluate("(element) => element === document.activeElement"):
                return
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    async def resize(self, size):
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})
        await eventually(lambda: self.page.evaluate("(most) => document.body.clientWidth <= most", size[0]))
        await self.next_frames()

    async def next_frames(self, count=2):
        for _ in range(count):
            await self.page.evaluate("() => new Promise(requestAnimationFrame)")

    async def set_hidden(self, hidden):
        """As when the screen goes off or comes on. A headless page is never hidden by itself."""
        await self.page.evaluate(_SET_HIDDEN, hidden)

    def _overhear(self, socket):
        def note(frame):
            if (update := msgpack.unpackb(frame))["type"] == "view":
                self.step = update["view"]["step"]

        self._vet(socket.url)
        socket.on("framereceived", note)

    def _vet(self, url):
        if urlsplit(url.removeprefix("blob:")).netloc != urlsplit(self.origin).netloc:
            self.faults.append(f"a request to another origin: {url}")


class Finger:
    """One that can stay down and slide, which Playwright's own touchscreen cannot."""

    def __init__(self, session):
        self._session = session

    @classmethod
    async def of(cls, guest):
        return cls(await guest.page.context.new_cdp_session(guest.page))

    async def down(self, x, y):
        await self._send("touchStart", {"x": x, "y": y})

    async def slide(self, x, y):
        await self._send("touchMove", {"x": x, "y": y})

    async def up(self):
        await self._send("touchEnd")

    async def cancel(self):
        await self._send("touchCancel")

    async def _send(self, kind, *points):
        await self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})


async def middle_of(locator):
    await expect(locator).to_be_visible()
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
