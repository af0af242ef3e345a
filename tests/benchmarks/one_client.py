"""What one client can cost: it sends each type of request as fast as it may, in a room of 64 seats and 300 members."""

import asyncio
import time
from itertools import cycle
from statistics import median

from tests.benchmarks.contenders import Kermis, cpu_seconds

_MEMBERS = 300
_AT_ONCE = 10
_BURST_SECONDS = 3
_WATCH_SECONDS = 20
"""The longest that a room holds its news back."""
_RACE = {"questions": 40, "rivers": 40, "seconds_per_question": 60}
_SETTINGS = {"bridges": _RACE, "cubes": {"seconds": 120, "size": "small"}, "cemetery": {"first_level": 10}}
_SEATS = {"bridges": 64, "cubes": 16, "cemetery": 8, "pig": 16, "lights": 32}
_ACTS = [{"game": "bridges", "settings": _RACE | {"rivers": 20 + number}} for number in range(12)]
_WIDE_ACT = {f"x{number}": {} for number in range(60)}


class Hall:
    """A full room, whose members count their bytes and decode nothing."""

    @classmethod
    async def open(cls, server, game="bridges", *, has_playlist=False, is_playing=False, free_seats=0):
        self = cls()
        self.server = server
        self.players = await server.table(_SEATS[game] - free_seats, game, _SETTINGS.get(game, {"seats": _SEATS[game]}))
        self.host, self.pupil = self.players[0], self.players[1]
        self.code = self.host.latest["room"]["code"]
        if has_playlist:
            await self.host.do("set_playlist", acts=_ACTS, teams=4)
        for player in self.players[2:]:
            _deafen(player)
        for _ in range(_MEMBERS - len(self.players) - 1):
            _deafen(await self._enter(has_playlist))
        self.watcher = await self._enter(has_playlist)
        if is_playing:
            await server.start(self.players[:2])
        return self

    async def _enter(self, wants_to_play):
        member = await self.server.guest()
        await member.do("join_room", code=self.code, role="player" if wants_to_play else "spectator")
        return member

    @property
    def received_bytes(self):
        return sum(member.socket.received_bytes for member in self.server.members)

    async def watch(self, seconds):
        """Percent of a core, and kB a second to all members together."""
        began, cpu, received = time.perf_counter(), cpu_seconds(self.server.pid), self.received_bytes
        await asyncio.sleep(seconds)
        elapsed = time.perf_counter() - began
        return 100 * (cpu_seconds(self.server.pid) - cpu) / elapsed, (self.received_bytes - received) / elapsed / 1000


def _deafen(member):
    member.socket.on_message = lambda message: None


def _r(kind, **fields):
    return {"kind": kind, **fields}


def _either(kind, field, *values, **fields):
    return [_r(kind, **{field: value}, **fields) for value in values]


def _clicks(hall):
    return (_r("move", move={"kind": "click", "step": 0, "at": 0, "x": x, "y": 0}) for x in cycle([0, 1]))


def _nudges(hall):
    for step in range(1, 10**6):
        yield _r("move", move={"kind": "nudge", "step": step, "direction": step % 2 * 2 - 1})


_PLAYLIST, _PLAYING = {"has_playlist": True}, {"is_playing": True}
FLOODS = {
    # What it is called: the room, who sends, and the requests that they go round.
    "ready": ({}, "pupil", lambda hall: _either("ready", "ready", True, False)),
    "ready, playlist": (_PLAYLIST, "pupil", lambda hall: _either("ready", "ready", True, False)),
    "audio": ({}, "pupil", lambda hall: _either("audio", "audible", True, False)),
    "set_role": ({}, "pupil", lambda hall: _either("set_role", "role", "spectator", "player")),
    "chat, cheer": ({}, "pupil", lambda hall: [_r("chat", text="🎉" * 300), _r("cheer")]),
    "join_room": (_PLAYING, "pupil", lambda hall: [_r("join_room", code=hall.code)]),
    "leave, join_room": (_PLAYLIST, "watcher", lambda hall: [_r("leave"), _r("join_room", code=hall.code)]),
    "create_room": ({}, "watcher", lambda hall: [_r("leave"), _r("create_room", game="bridges", password="x")]),
    "guests": (
        {"game": "pig", "free_seats": 1},
        "pupil",
        lambda hall: [
            _r("add_guest", name="Guest"),
            _r("remove_guest", player="x"),
            _r("set_role", role="spectator"),
            _r("set_role", role="player"),
        ],
    ),
    "lists": (
        _PLAYLIST,
        "host",
        lambda hall: [
            *(_r(kind) for kind in ("list_spectators", "list_matches", "list_rooms", "profile", "status")),
            *(_r(kind, game="bridges") for kind in ("list_scores", "list_choices")),
        ],
    ),
    "sync, hello": ({}, "pupil", lambda hall: [_r("sync", sent=0), _r("hello", protocol=1, name="Again")]),
    "edit_room": ({}, "host", lambda hall: _either("edit_room", "generated_names", True, False, password="x")),
    "edit_room, in a race": (_PLAYING, "host", lambda hall: _either("edit_room", "standings_hidden", True, False)),
    "configure": ({}, "host", lambda hall: _either("configure", "settings", _RACE, {})),
    "set_playlist": (_PLAYLIST, "host", lambda hall: _either("set_playlist", "teams", 2, 4, acts=_ACTS)),
    "set_team": (_PLAYLIST, "host", lambda hall: _either("set_team", "team", 0, 1, player=hall.pupil.player)),
    "rename": (_PLAYING, "host", lambda hall: _either("rename", "name", "Tom", "Tim", player=hall.pupil.player)),
    "start, stop": ({}, "host", lambda hall: [_r("start"), _r("stop"), _r("next_game")]),
    "start, stop, playlist": (_PLAYLIST, "host", lambda hall: [_r("start"), _r("stop")]),
    "pause, resume": (_PLAYING, "host", lambda hall: [_r("pause"), _r("resume")]),
    "add_time": (_PLAYING, "host", lambda hall: [_r("command", command={"kind": "add_time", "seconds": 5})]),
    "add_bot, kick": ({"free_seats": 1}, "host", lambda hall: _bots(hall)),
    "upload": ({}, "host", lambda hall: _uploads(hall)),
    "refused": (
        {},
        "host",
        lambda hall: [
            _r("seat_board", board=1, name="Board"),
            _r("set_display"),
            _r("hand_over", player="nobody"),
            _r("give_seat", seat="nobody", player=hall.watcher.player),
        ],
    ),
    "big, refused": ({}, "pupil", lambda hall: [_r("set_playlist", acts=[_WIDE_ACT] * 12)]),
    "move, big": (_PLAYING, "pupil", lambda hall: [_r("move", move={"x": [[{}] * 60] * 60})]),
    "move, bridges": (_PLAYING, "pupil", lambda hall: [_r("move", move={"kind": "answer", "step": 0, "side": "left"})]),
    "move, cubes": (_PLAYING | {"game": "cubes"}, "pupil", _clicks),
    "move, cemetery": (_PLAYING | {"game": "cemetery"}, "pupil", _nudges),
    "cursor": (_PLAYING | {"game": "cubes"}, "pupil", lambda hall: _either("cursor", "x", 1, 2, y=1)),
}


def _bots(hall):
    while True:
        bots = [member["player"] for member in hall.host.latest["room"]["members"] if member["bot"]]
        yield _r("kick", player=bots[0]) if bots else _r("add_bot")


def _uploads(hall):
    for number in range(10**6):
        data = f"Question,Right,Wrong\nWhat is {number}?,A number,A colour\n".encode()
        yield _r("upload", name="quiz.csv", size=len(data), offset=0, data=data)
        yield _r("list_choices", game="bridges")


async def _send(member, messages, answers):
    """As fast as they are answered, with several on their way."""
    for message in messages:
        answers.append((await member.ask(**message))["type"])


async def flood(name):
    """What the flood adds to the room's own needs, once its first burst is spent."""
    room, who, script = FLOODS[name]
    with Kermis() as server:
        hall = await Hall.open(server, **room)
        quiet_core, quiet_kb = map(median, zip(*[await hall.watch(0.5) for _ in range(5)], strict=True))
        messages = script(hall)
        messages = cycle(messages) if isinstance(messages, list) else messages
        answers = []
        senders = [asyncio.create_task(_send(getattr(hall, who), messages, answers)) for _ in range(_AT_ONCE)]
        await asyncio.sleep(_BURST_SECONDS)
        answers.clear()
        core, kb = await hall.watch(_WATCH_SECONDS)
        assert answers, "the flood has stalled"
        for sender in senders:
            assert sender.cancel(), "the flood has ended"
        assert not getattr(hall, who).socket.transport.is_closing()
    return {"core_percent": core - quiet_core, "kb_a_second": kb - quiet_kb, "requests": len(answers)}
