"""The clients of one room, who open it, play match after match, and reconnect by themselves."""

import asyncio
from random import Random

from kermis_client.connection import Connection
from kermis_client.connection.clock import local_ms
from kermis_client.connection.dial import UNREACHABLE
from kermis_protocol import requests
from kermis_protocol.errors import ErrorCode, Refusal
from tests.crashes.scripts import SCRIPTS
from tests.crashes.witness import Witness

_LOOK_SECONDS = 0.04
_LINGER_CHANCE = 0.85
"""At each look. A host who started again at once would leave no finished match for a crash to hit."""
_OVERTAKEN = (
    UNREACHABLE,
    ErrorCode.WRONG_PHASE,
    ErrorCode.STALE_STEP,
    ErrorCode.NOT_YOUR_TURN,
    ErrorCode.TOO_EARLY,
    ErrorCode.NOT_HOST,
    ErrorCode.IN_A_ROOM,
)
"""What a fair request can be refused with, when the link or the room changes while it is under way."""


class Client:
    def __init__(self, port, name, role, revision):
        self.role = role
        self.connection = Connection(f"127.0.0.1:{port}", name, revision=revision)
        self.state = self.connection.state
        self.witness = Witness(name, self.connection, role)
        self.is_moving = False
        self.last_refusal = None

    @property
    def is_present(self):
        return self.connection.status == "connected" and self.witness.is_caught_up

    def describe(self):
        room, view = self.state.room, self.state.view
        place = f"{room.game}, {room.phase}, {len(room.members)} members" if room else "no room"
        step = view.step if view else "none"
        return f"{self.witness.name}: {self.connection.status}, {place}, step {step}, last refusal {self.last_refusal}"

    async def move(self, random):
        """False if the script has no move to make now."""
        state = self.state
        if not (self.role == "player" and self.is_present and state.room.phase == "playing" and state.view):
            return False
        script, testimony = SCRIPTS[state.match.game], self.witness.matches[state.match.match]
        if (move := script.choose(state, random)) is None:
            return False
        self.is_moving = True
        try:
            await self.connection.request(requests.Play(move=move))
        finally:
            self.is_moving = False
        testimony.marks[state.player, *(move[name] for name in script.marked_by)] += 1
        await asyncio.sleep(random.uniform(0, 2 * script.pause_seconds))
        return True


class Party:
    """Each client asks for whatever its state lacks, so a request that a crash swallowed is simply made again."""

    def __init__(self, port, number, lineup, seed):
        self.title = f"Room {number}"
        self.lineup = lineup
        self.wants_matches = False
        roles = ["player"] * lineup.players + ["spectator"]
        self.clients = [
            Client(
                port,
                f"{self.title} {role} {place}",
                role,
                revision=max(lineup.oldest_revision, 1 + (number + place) % 2),
            )
            for place, role in enumerate(roles, 1)
        ]
        self.owner = self.clients[0]
        self._random = Random(seed)
        self._called_at_ms = 0

    async def attend(self, client):
        """Until it is cancelled."""
        try:
            while True:
                try:
                    has_acted = await self._act(client)
                except Refusal as refusal:
                    has_acted, client.last_refusal = False, refusal.code
                    if refusal.code not in _OVERTAKEN:
                        client.witness.faults.append(f"{client.witness.name} was refused: {refusal.message}")
                if not has_acted:
                    await asyncio.sleep(self._random.uniform(0, 2 * _LOOK_SECONDS))
        finally:
            await client.connection.close()

    def call_roll(self):
        """Makes every client one of the `absentees`, until the server has answered it and play can go on."""
        self._called_at_ms = local_ms()

    def absentees(self):
        return [client for client in self.clients if client.witness.served_at_ms <= self._called_at_ms]

    def unstarted(self):
        return [client for client in self.clients if not client.witness.matches]

    def unfinished(self):
        """Those who have yet to see the end of the room's latest match, or the answer to their last move in it."""
        latest = self.owner.state.match
        return [
            client
            for client in self.clients
            if not client.is_present
            or client.is_moving
            or client.state.room.phase not in ("lobby", "finished")
            or (latest and not client.witness.matches[latest.match].result)
        ]

    async def _act(self, client):
        if client.witness.player is None or client.connection.status == "closed":
            await client.connection.open()
        elif request := self._next_request(client):
            await client.connection.request(request)
        else:
            return await client.move(self._random)
        return False

    def _next_request(self, client):
        if client.state.room is None:
            return self._entry(client)
        if client in self.absentees():
            return requests.Sync(sent=local_ms())
        if client.state.is_host and self.wants_matches and not self.unfinished():
            return self._hosts_request(client.state.room)
        return None

    def _entry(self, client):
        if client is self.owner:
            act = self.lineup.acts[0]
            return requests.CreateRoom(game=act.game, settings=act.settings, title=self.title)
        room = self.owner.state.room
        return room and requests.JoinRoom(code=room.code, role=client.role)

    def _hosts_request(self, room):
        if sum(bool(member.bot) for member in room.members) < self.lineup.bots:
            return requests.AddBot(level="hard")
        if room.phase == "finished" and self._random.random() < _LINGER_CHANCE:
            return None
        if self.lineup.is_playlist and (room.playlist is None or room.playlist.is_over):
            return requests.SetPlaylist(acts=self.lineup.acts)
        return requests.NextGame() if room.playlist and room.phase == "finished" else requests.Start()
