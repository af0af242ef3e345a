"""The client's screens, driven in this process by Textual's pilot."""

from contextlib import asynccontextmanager

from kermis_client.app import KermisApp
from kermis_client.connection.clock import local_ms
from kermis_client.launch import Join
from kermis_client.profile import Profile
from kermis_protocol.address import Address
from kermis_protocol.requests import Sync
from tests.support import quick_textual
from tests.support.camera import cells_of_app, links_in, strips_of
from tests.support.waiting import until

quick_textual.install()


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in strips_of(self.app))

    @property
    def state(self):
        return self.app.visit.state

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def type(self, text):
        await self.press(*text, "enter")

    async def shows(self, *texts):
        def are_shown():
            screen = self.text
            return all(text in screen for text in texts)

        await until(are_shown, lambda: self.text)

    async def hides(self, text):
        await until(lambda: text not in self.text, lambda: self.text)

    async def skip(self, fair, seconds=0, *, to_match_ms=0):
        """Winds the server's clock, once it has heard all that was sent. The client learns of it as it always does."""
        await self._sync()
        fair.clock.skip(max(seconds, (to_match_ms - self.state.now) / 1000))
        await self._sync()

    async def _sync(self):
        await self.app.visit.request(Sync(sent=local_ms()))

    async def scans_as(self, link):
        await until(lambda: links_in(cells_of_app(self.app)) == [link], lambda: self.text)

    async def click(self, text):
        await self.pilot.click(offset=await self._find(text))

    async def hover(self, text):
        await self.pilot.hover(offset=await self._find(text))

    async def _find(self, text):
        """The last place where the screen shows `text`."""
        await self.shows(text)
        await self.pilot.pause()
        await self.shows(text)
        row, line = [(row, line) for row, line in enumerate(self.text.split("\n")) if text in line][-1]
        return line.rindex(text), row


@asynccontextmanager
async def client(launch=None, name="Me", size=(80, 24), mixer=None):
    app = KermisApp(Profile(), name=name, launch=launch, mixer=mixer)
    async with app.run_test(size=size) as pilot:
        yield Player(pilot)


def joining(port, host=None, role="player"):
    return Join(Address("127.0.0.1", port), host and host.room["code"], role)
