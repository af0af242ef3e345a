"""The live list of the servers on the LAN."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from kermis_client.discovery import browser
from kermis_client.discovery.asking import Answer, best_answer
from kermis_client.discovery.browser import Announcement
from kermis_protocol.errors import Refusal

_POLL_SECONDS = 2.0
_NETWORK_CHECK_SECONDS = 5
_CHECKS_PER_ROUND = 6
_MISSES_TO_VANISH = 2
_MISSES_TO_GIVE_UP = 20
_MOST_SERVERS = 32


@dataclass(frozen=True)
class Sighting:
    announcement: Announcement
    answer: Answer | None
    """None for a server that is heard but cannot be reached, as behind a firewall."""


@dataclass
class _Watch:
    changed: Callable[[], None]
    followers: dict[str, tuple[Announcement, asyncio.Task[None]]] = field(default_factory=dict)


class Lookout:
    """It uses the network only during `watch`. What it saw stays, so that the next screen has it at once."""

    def __init__(self, recent: Callable[[], Collection[str]] = tuple) -> None:
        self.trouble = "Looking for servers is turned off by KERMIS_DISCOVERY." if browser.is_turned_off() else ""
        """Why no server can be found, if none can."""
        self._recent = recent
        self._sightings: dict[str, Sighting] = {}

    @property
    def sightings(self) -> list[Sighting]:
        """In the order of finding, so that a key keeps its meaning."""
        return list(self._sightings.values())

    async def watch(self, changed: Callable[[], None]) -> None:
        """Runs until it is cancelled, unless discovery is turned off."""
        if browser.is_turned_off():
            return
        watch = _Watch(changed)
        for service, sighting in list(self._sightings.items()):
            if sighting.answer:
                self._follow(watch, service, sighting.announcement)
            else:
                self._forget(watch, service)
        try:
            while True:
                await self._listen_for_a_round(watch)
        finally:
            for _, task in watch.followers.values():
                task.cancel()

    async def _listen_for_a_round(self, watch: _Watch) -> None:
        """Each round asks anew, since Wi-Fi loses announcements and the machine may change networks."""
        hosts = browser.own_hosts()
        try:
            async with browser.browsing(
                hosts,
                lambda service, announcement: self._follow(watch, service, announcement),
                lambda service: self._forget(watch, service),
            ):
                self.trouble = ""
                watch.changed()
                for _ in range(_CHECKS_PER_ROUND):
                    await asyncio.sleep(_NETWORK_CHECK_SECONDS)
                    if browser.own_hosts() != hosts:
                        return
        except Refusal as refusal:
            self.trouble = refusal.message
            watch.changed()
            await asyncio.sleep(_NETWORK_CHECK_SECONDS)

    def _follow(self, watch: _Watch, service: str, announcement: Announcement) -> None:
        if service in watch.followers:
            before, task = watch.followers[service]
            if before == announcement:
                return
            task.cancel()
        elif len(watch.followers) >= _MOST_SERVERS:
            return
        watch.followers[service] = announcement, asyncio.create_task(self._poll(watch, service, announcement))

    def _forget(self, watch: _Watch, service: str) -> None:
        if follower := watch.followers.pop(service, None):
            follower[1].cancel()
        if self._sightings.pop(service, None):
            watch.changed()

    async def _poll(self, watch: _Watch, service: str, announcement: Announcement) -> None:
        """A server that crashed never withdraws, so one that stops answering leaves the list as well."""
        known = self._sightings.get(service)
        answer, misses = known.answer if known else None, 0
        while misses < _MISSES_TO_GIVE_UP:
            if answer and not misses:
                addresses = [answer.address]
            else:
                addresses = sorted(announcement.addresses, key=lambda address: str(address) not in self._recent())
            latest = await best_answer(addresses, announcement.run)
            answer, misses = latest or answer, 0 if latest else misses + 1
            if not answer or misses < _MISSES_TO_VANISH:
                self._sightings[service] = Sighting(announcement, answer)
            else:
                self._sightings.pop(service, None)
            watch.changed()
            await asyncio.sleep(_POLL_SECONDS)
        self._forget(watch, service)
