"""Real sessions, rooms and SQLite, with only the sockets and the clock replaced: quick, and the same in every run."""

import msgpack
from websockets.client import ClientProtocol
from websockets.protocol import State
from websockets.uri import parse_uri

from kermis_content.library import Library
from kermis_server.games import GAMES
from kermis_server.jobs import Jobs
from kermis_server.metrics import Metrics
from kermis_server.net.connections import Connections
from kermis_server.net.heartbeat import Heartbeat
from kermis_server.rooms.games import Games
from kermis_server.rooms.registry import Registry
from kermis_server.rooms.services import Services
from kermis_server.rooms.uploads import Uploads
from kermis_server.store import Store
from tests.support.clocks import ManualClock


def boot(config, database, boards=()):
    """A server's registry and connections, with whatever the database holds."""
    uploads = Uploads(config, Library(config.packs))
    store = Store(database, 10**6)
    registry = Registry(Services(config, ManualClock(), store, Games(GAMES), Metrics(), uploads, Jobs(), boards))
    registry.restore()
    return registry, Connections(registry, outbox=None)


class Person:
    """A client and its link in one."""

    address = "127.0.0.1"

    def __init__(self, name):
        self.name = name
        self.token = self.player = self.session = None
        self.latest = {}
        self.frames = []
        self.charged = 0

    @property
    def messages(self):
        return [msgpack.unpackb(frame) for frame in self.frames]

    def connect(self, connections):
        self.heartbeat = Heartbeat(connections.clock)
        self.challenge = connections.identities.challenge("")
        self.parser = ClientProtocol(parse_uri("ws://kermis"), state=State.OPEN)
        self.session, self.latest = connections.open_session(self), {}
        self.say("hello", protocol=1, revision=2, name=self.name, token=self.token)
        self.player, self.token = self.latest["welcome"]["player"], self.latest["welcome"]["token"]
        return self

    def drop(self, *, knows_its_seat=True):
        if knows_its_seat:
            self.heartbeat.heard()
        session, self.session = self.session, None
        session.end()

    def say(self, kind, **fields):
        if self.session:
            self.heartbeat.heard()
            self.session.receive(msgpack.packb({"type": kind, **fields}))

    def refusal(self, kind, **fields):
        """Its code, or None if the request was carried out."""
        self.latest.pop("error", None)
        self.say(kind, **fields)
        return self.latest.get("error", {}).get("code")

    def do(self, kind, **fields):
        assert self.refusal(kind, **fields) is None, self.latest["error"]

    def send(self, data):
        self.parser.receive_data(data)
        for frame in self.parser.events_received():
            message = msgpack.unpackb(frame.data)
            assert message.get("code") != "server_fault"
            assert "fault" not in message.get("note", "")
            assert "voided" not in message.get("note", "")
            self.latest[message["type"]] = message
            self.frames.append(bytes(frame.data))

    send_at_once = send

    def close_plainly(self):
        if self.session:
            self.drop()

    def ping(self):
        pass

    def charge(self, messages):
        self.charged += messages

    def greeted(self):
        pass
