"""The two servers as real processes, and how each is asked for a table of Pig."""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import msgpack

from tests.benchmarks.sockets import Socket
from tests.support.processes import ServerProcess

OUTPUT = Path(__file__).parents[2] / ".bench"
_VIEW = msgpack.packb({"type": "view", "now": 0, "view": 0})[:11]


def cpu_seconds(pid):
    """As the scheduler counted them, over all threads."""
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def resident_bytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


class Member:
    """It counts its updates, and keeps the last without decoding it."""

    def __init__(self):
        self.updates, self.last, self.heard_at = 0, None, 0.0
        self.on_update = lambda: None

    def _updated(self, message):
        self.updates, self.last, self.heard_at = self.updates + 1, message, time.perf_counter()
        self.on_update()


class KermisMember(Member):
    def __init__(self):
        super().__init__()
        self.latest, self._answers, self._refs = {}, {}, count(1)
        self.other_bytes = 0

    @property
    def view(self):
        return msgpack.unpackb(self.last)["view"]

    async def ask(self, kind, **fields):
        answer = self._answers[ref := next(self._refs)] = asyncio.Future()
        self.send(kind, ref=ref, **fields)
        return await answer

    async def do(self, kind, **fields):
        assert (outcome := await self.ask(kind, **fields))["type"] == "done", outcome

    def send(self, kind, **fields):
        self.socket.send(msgpack.packb({"type": kind, **fields}))

    def hear(self, message):
        if message.startswith(_VIEW):
            self._updated(message)
            return
        self.other_bytes += len(message)
        fields = msgpack.unpackb(message)
        self.latest[fields["type"]] = fields
        if (answer := self._answers.pop(fields.get("ref"), None)) and not answer.done():
            answer.set_result(fields)


class Kermis:
    name = "Kermis"

    def __init__(self, data=None):
        self._folder = None if data else tempfile.TemporaryDirectory()
        self._server = ServerProcess(data or self._folder.name, "--countdown-seconds", 0)
        self._drain = subprocess.Popen(["cat"], stdin=self._server.process.stdout, stdout=subprocess.DEVNULL)
        self.pid, self.port, self.members = self._server.process.pid, self._server.port, []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._server.__exit__()
        self._drain.wait()
        for member in self.members:
            member.socket.transport.abort()
        if self._folder:
            self._folder.cleanup()

    async def guest(self, **hello):
        member = KermisMember()
        member.socket = await Socket.open(self.port, on_message=member.hear)
        self.members.append(member)
        await member.do("hello", protocol=1, name=f"Player {len(self.members)}", **hello)
        member.player = member.latest["welcome"]["player"]
        return member

    async def table(self, seats, game="pig", settings=None):
        host = await self.guest()
        await host.do("create_room", game=game, settings=settings or {"goal": 10_000})
        return [host, *[await self.join(host, spectator=False) for _ in range(seats - 1)]]

    async def join(self, host, *, spectator):
        member = await self.guest()
        await member.do("join_room", code=host.latest["room"]["code"], role="spectator" if spectator else "player")
        return member

    async def start(self, players):
        await players[0].do("start")
        while not all(player.last for player in players):  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    def step_seen(self, member):
        return member.view["step"]

    def move(self, players, kind):
        view = players[0].view
        next(p for p in players if p.player == view["turn"]).send("move", move={"kind": kind, "step": view["step"]})


class ColyseusMember(Member):
    _JOINED, _STATE, _PATCH = 10, 14, 15

    def __init__(self):
        super().__init__()
        self.invited, self.has_state, self.step, self.turn = asyncio.Event(), asyncio.Event(), 0, 0

    def hear(self, message):
        if message[0] == self._PATCH and message[1] & 63 == 0:  # the step comes first, and then the turn if it changed
            self.step = int.from_bytes(message[2:6], "little")
            self.turn = message[7] if message[6] & 63 == 1 else self.turn
            self._updated(message)
        elif message[0] == self._JOINED:
            self.invited.set()
        elif message[0] == self._STATE:
            self.has_state.set()


class Colyseus:
    name = "Colyseus"

    @staticmethod
    def install():
        shutil.copytree(Path(__file__).with_name("colyseus"), OUTPUT / "colyseus", dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=OUTPUT / "colyseus", check=True)

    def __init__(self):
        environment = os.environ | {"NODE_ENV": "production"}
        self._process = subprocess.Popen(
            ["node", "server.mjs"], cwd=OUTPUT / "colyseus", env=environment, stdout=subprocess.PIPE
        )
        self.pid, self.port, self.members = self._process.pid, int(self._process.stdout.readline()), []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.kill()
        self._process.communicate()
        for member in self.members:
            member.socket.transport.abort()

    async def table(self, seats):
        host = await self._enter("create/pig", {})
        return [host, *[await self.join(host, spectator=False) for _ in range(seats - 1)]]

    async def join(self, host, *, spectator):
        return await self._enter(f"joinById/{host.room}", {"spectator": spectator})

    async def start(self, players):
        pass

    def step_seen(self, member):
        return member.step

    def move(self, players, kind):
        message = b"\x0d" + msgpack.packb("move") + msgpack.packb({"kind": kind, "step": players[0].step})
        players[players[0].turn].socket.send(message)

    async def _enter(self, route, options):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = json.dumps(options)
        head = f"Host: bench\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        writer.write(f"POST /matchmake/{route} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        seat = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()
        member = ColyseusMember()
        member.room = seat["roomId"]
        path = f"/{seat['processId']}/{member.room}?sessionId={seat['sessionId']}"
        member.socket = await Socket.open(self.port, path, member.hear)
        self.members.append(member)
        await member.invited.wait()
        member.socket.send(b"\x0a")
        await member.has_state.wait()
        return member
