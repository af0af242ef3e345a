"""All the parties together, and what the test waits for them to do."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from tests.crashes.party import Party
from tests.crashes.patience import Fault, until_none_left

_RETRY_SECONDS = (0.3,)
"""A real client waits longer after each attempt, which would take up a third of the test's time."""


class Crowd:
    def __init__(self, server, parties):
        self.parties = parties
        self._server = server
        self._tasks = []

    @property
    def faults(self):
        return [fault for party in self.parties for client in party.clients for fault in client.witness.faults]

    @asynccontextmanager
    async def attending(self):
        self._tasks = [asyncio.create_task(party.attend(client)) for party in self.parties for client in party.clients]
        try:
            with patch("kermis_client.connection.connection._RETRY_SECONDS", _RETRY_SECONDS):
                yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def begin(self):
        await self._call_roll("everyone to enter their room")
        for party in self.parties:
            party.wants_matches = True
        await self._wait("the first matches to begin", Party.unstarted)

    async def come_back(self):
        await self._call_roll("everyone to come back, and play to go on")

    async def play_out(self):
        for party in self.parties:
            party.wants_matches = False
        await self._call_roll("the hosts' last requests to be answered")
        await self._wait("the last matches to end", Party.unfinished)

    async def _call_roll(self, purpose):
        for party in self.parties:
            party.call_roll()
        await self._wait(purpose, Party.absentees)

    async def _wait(self, purpose, laggards_of):
        def laggards():
            self._server.require_alive()
            for task in filter(asyncio.Task.done, self._tasks):
                task.result()  # raises what went wrong in a script
            if self.faults:
                raise Fault(f"A client noticed a fault while the test waited for {purpose}.")
            return [client.describe() for party in self.parties for client in laggards_of(party)]

        await until_none_left(purpose, laggards)
