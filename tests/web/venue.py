"""A server process, with the people who come to it: guests in browsers, and others over a bare connection."""

import asyncio
from contextlib import AsyncExitStack
from html import escape

from playwright.async_api import expect

from kermis_client.connection import Connection
from kermis_client.connection.clock import local_ms
from kermis_protocol import REVISION, requests
from tests.support.packs import write_pack, write_sounds
from tests.support.processes import ServerProcess
from tests.support.proxy import Proxy
from tests.support.waiting import until
from tests.web.browser import HOST, OTHER_HOST, Guest
from tests.web.lesson_packs import write_lesson_packs

FUNNEL_LEVEL, CRADLE_LEVEL = 11, 13
_FUNNEL = """name Funnel
ball 80 19
portal 80 62
platform 80 24 16
wall 40 2 40 36
wall 40 36 80 72
wall 80 72 120 36
wall 120 36 120 2
wall 120 2 40 2
"""
"""The ball lies still until the platform turns. However far that goes, it ends in the portal."""
_CRADLE = """name Cradle
ball 40 40
portal 120 40
platform 80 66 16
wall 25 45 55 45
"""
"""The ball lies on a wall, and only dragging moves it."""


SOUNDS = ("question.mp3", "good.mp3", "bad.mp3")
_LISTENING = """<question>
<text sound="question.mp3" caption="A low moo" delay="0">Who says this?</text>
<answer right="yes" sound="good.mp3" caption="Good cow"/>
<answer sound="bad.mp3" caption="Bad goat"/>
</question>"""
LONG_QUESTION = "Which of these two statements about the government of the Dutch Republic in its golden age is true?"
LONG_ANSWERS = (
    "Good: each of the seven provinces sent its delegates to the States General, which met in The Hague every day",
    "Bad: an internationally acknowledged hereditary king in Amsterdam appointed all the representatives himself",
)
MARKUP = "<img src=x><b>&lt;</b>"
"""Short enough for a name."""


def _question(text, right, wrong):
    answers = f'<answer right="yes">{escape(right)}</answer><answer>{escape(wrong)}</answer>'
    return f"<question><text>{escape(text)}</text>{answers}</question>"


def write_content(folder):
    write_pack(folder)
    write_pack(folder, "listening", body=_LISTENING)
    write_sounds(folder, *SOUNDS)
    write_pack(folder, "long", body=_question(LONG_QUESTION, *LONG_ANSWERS))
    write_pack(folder, "markup", body=_question(f"Ask {MARKUP}", f"Good {MARKUP}", f"Bad {MARKUP}"))
    write_lesson_packs(folder)
    (folder / "cemetery").mkdir()
    for number, level in enumerate((_FUNNEL, _FUNNEL, _CRADLE), FUNNEL_LEVEL):
        (folder / "cemetery" / f"{number}.level").write_text(level, encoding="utf-8")
    return folder


class Player(Connection):
    """Someone without a screen, who also tells a test what the server holds true."""

    @property
    def room(self):
        return self.state.room

    @property
    def code(self):
        return self.room.code

    @property
    def view(self):
        return self.state.view

    @property
    def names(self):
        return [member.name for member in self.room.seated]

    def member(self, name):
        return next((member for member in self.room.members if member.name == name), None)

    def seat_of(self, guest):
        return self.member(guest.name).player

    async def until(self, condition):
        return await until(condition, lambda: f"{self.room!r}\n{self.view!r}")

    async def reaches(self, phase):
        await self.until(lambda: self.status == "connected")
        await self.request(requests.Sync(sent=local_ms()))  # after a reconnect, the room comes before this answer
        await self.until(lambda: self.room.phase == phase)

    async def start(self):
        await self.request(requests.Start())
        await self.until(lambda: self.room.phase == "playing" and self.view)


class Venue:
    """Use it with `async with`. Its server is started by `open`, or is another's whose `port` is set here.

    With `lag_ms`, all that a browser sends or gets takes that long, which shows up tests that count on a quick page.
    """

    def __init__(self, browser, folder, lag_ms=0):
        self.port = 0
        self._lag_ms = lag_ms
        self.packs = write_content(folder / "packs")
        self.guests = []
        self._browser, self._data = browser, folder / "data"
        self._servers = []
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        await self._stack.aclose()

    @property
    def faults(self):
        """The pages' and the server's, which are known in full once it is closed."""
        logs = [server.log for server in self._servers if "Traceback" in server.log]
        return [fault for guest in self.guests for fault in guest.faults] + logs

    async def open(self, *flags):
        self._flags = flags
        usual = ("--no-discovery", "--allow-host", HOST, "--allow-host", OTHER_HOST, "--packs", self.packs)
        brisk = ("--countdown-seconds", 0, "--restart-seconds", 0.5)
        server = await asyncio.to_thread(ServerProcess, self._data, *usual, *brisk, *flags, port=self.port)
        self._servers.append(server)
        self._log_reader = asyncio.create_task(asyncio.to_thread(server.wait))  # a full pipe would stop the server
        self._stack.push_async_callback(self.kill)
        self.port = server.port
        return self

    async def kill(self):
        self._servers[-1].process.kill()
        await self._log_reader

    async def reopen(self):
        await self.open(*self._flags)

    async def device(self, *, origin=None, port=None, **options):
        """A guest who has opened nothing yet. `port` is that of a proxy."""
        if self._lag_ms and not (origin or port):
            port = (await self._stack.enter_async_context(Proxy(self.port, delay_ms=self._lag_ms))).port
        guest = await Guest.with_device(self._browser, origin or f"http://{HOST}:{port or self.port}", **options)
        self.guests.append(guest)
        self._stack.push_async_callback(guest.close)
        return guest

    async def guest(self, host, name="Bea", *, watch=False, **options):
        guest = await self.device(**options)
        await guest.join(host.code, name, watch=watch)
        await host.until(lambda: host.room.spectators if watch else host.member(name))
        return guest

    async def connect(self, name, *, scheme="ws", **options):
        player = Player(f"{scheme}://127.0.0.1:{self.port}", name, revision=REVISION, **options)
        return await self._stack.enter_async_context(player)

    async def host(self, game="pig", settings=None, *, name="Ann", **fields):
        host = await self.connect(name)
        await host.request(requests.CreateRoom(game=game, settings=settings, **fields))
        return host

    async def join(self, code, name, **fields):
        player = await self.connect(name)
        await player.request(requests.JoinRoom(code=code, **fields))
        return player

    async def hosting_guest(self, game="pig", settings=None, *, name="Ann", **options):
        """A guest who is the host and owner of a room, whose code is their `code`."""
        founder = await self.host(game, settings, name="Founder")
        guest = await self.guest(founder, name, **options)
        await founder.request(requests.HandOver(player=founder.seat_of(guest)))
        await founder.request(requests.Leave())
        await expect(guest.page.get_by_role("listitem").filter(has_text="Founder")).to_have_count(0)
        return guest
