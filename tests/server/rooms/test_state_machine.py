"""Random evenings: real sessions, rooms and SQLite, with only the sockets and the clock replaced."""

import secrets
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgpack
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from kermis_protocol.text import name_key
from kermis_server.config import Config
from kermis_server.store.folder import DataFolder
from tests.support.socketless import Person, boot

NAMES = ["Ann", "Bob", "Cat", "Dee", "ANN"]
people = st.sampled_from(NAMES)
roles = st.sampled_from(["player", "player", "spectator"])


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = DataFolder(Path(self.stack.enter_context(tempfile.TemporaryDirectory())))
        self.database = self.stack.enter_context(self.folder.serve())
        dice = Random(0)
        self.stack.enter_context(patch.multiple(secrets, token_bytes=dice.randbytes, randbelow=dice.randrange))
        self.stack.enter_context(patch("kermis_server.matches.live_match.Random", lambda: Random(0)))
        self.faults = self.stack.enter_context(patch("logging.Logger.exception"))
        self.people = {name: Person(name) for name in NAMES}
        self.results = set()
        self.boot()

    def teardown(self):
        self.stack.close()

    def boot(self):
        config = Config(data=self.folder.path, countdown_seconds=0.1, restart_seconds=0.1, max_members=4)
        self.registry, self.connections = boot(config, self.database)
        self.clock = self.connections.clock

    @property
    def rooms(self):
        return list(self.registry.rooms.values())

    def hosts_say(self, kind, **fields):
        for person in self.people.values():
            if (room := self.registry.room_of(person.player)) and room.state.record.host == person.player:
                person.say(kind, **fields)

    @initialize(starts=st.booleans())
    def arrive(self, starts):
        for person in self.people.values():
            person.connect(self.connections)
        self.create("Ann", "player")
        self.join("Bob", "player", 0)
        self.join("Cat", "player", 0)
        if starts:
            self.hosts_say("start")

    @rule(name=people, role=roles)
    def create(self, name, role):
        self.people[name].say("create_room", game="pig", role=role, settings={"goal": 8, "seats": 3})

    @rule(name=people, role=roles, which=st.integers(0, 1))
    def join(self, name, role, which):
        for room in self.rooms[which : which + 1]:
            self.people[name].say("join_room", code=room.code, role=role)

    @rule(name=people)
    def project(self, name):
        for room in self.rooms[:1]:
            self.people[name].say("join_room", code=room.code, projector=True)

    @rule(name=people, guest=st.sampled_from(["Gus", "Cat"]))
    def share_keyboard(self, name, guest):
        self.people[name].say("add_guest", name=guest)

    @rule(seats=st.lists(st.integers(2, 3), max_size=2), teams=st.sampled_from([0, 2]))
    def line_up(self, seats, teams):
        acts = [{"game": "pig", "settings": {"goal": 4, "seats": each}} for each in seats]
        self.hosts_say("set_playlist", acts=acts, teams=teams)

    @rule(switch=st.sampled_from(["generated_names", "standings_hidden"]), is_on=st.booleans())
    def teach(self, switch, is_on):
        self.hosts_say("edit_room", **{switch: is_on})

    @rule(name=people)
    def leave(self, name):
        self.people[name].say("leave")

    @rule(name=people, role=roles)
    def change_role(self, name, role):
        self.people[name].say("set_role", role=role)

    @rule(name=people, knows_its_seat=st.booleans())
    def drop(self, name, knows_its_seat):
        if self.people[name].session:
            self.people[name].drop(knows_its_seat=knows_its_seat)

    @rule()
    def resume(self):
        for person in self.people.values():
            if not person.session:
                person.connect(self.connections)

    @rule(kinds=st.lists(st.sampled_from(["roll", "roll", "hold"]), min_size=1, max_size=6))
    def move(self, kinds):
        for kind in kinds:
            for person in self.people.values():
                if view := person.latest.get("view"):
                    person.say("move", move={"kind": kind, "step": view["view"]["step"]})

    @rule(kind=st.sampled_from(["start", "start", "pause", "resume", "stop", "add_bot", "next_game"]))
    def command(self, kind):
        self.hosts_say(kind)

    @rule(kind=st.sampled_from(["kick", "ban", "hand_over", "rename"]), which=st.integers(0, 3), name=people)
    def deal_with_member(self, kind, which, name):
        extra = {"ban": {"ban": True}, "rename": {"name": name}}.get(kind, {})
        for room in self.rooms:
            for member in list(room.state.roster)[which : which + 1]:
                self.hosts_say("kick" if kind == "ban" else kind, player=member.player, **extra)

    @rule(name=people)
    def lose_a_token_and_get_the_seat_back(self, name):
        """The token may still turn up, since `resume` has it."""
        if (loser := self.people[name]).session:
            loser.drop()
        self.join("Dee", "spectator", 0)
        for room in self.rooms:
            for member in list(room.state.roster):
                self.hosts_say("give_seat", seat=loser.player, player=member.player)
        for person in self.people.values():
            if not person.session and person is not loser:
                person.connect(self.connections)

    @rule(seconds=st.sampled_from([3, 25, 310, 650]))
    def wait(self, seconds):
        for _ in range(5):
            self.clock.skip(seconds / 5)
            self.registry.sweep()

    @rule()
    def restart(self):
        before = self.lasting_facts()
        for person in self.people.values():
            person.session = None
        self.boot()
        for room in self.rooms:
            room.expect_arrival()
        assert self.lasting_facts() == before

    def lasting_facts(self):
        return [
            (
                room.state.record.model_dump(exclude={"phase", "note", "interrupted"}),
                sorted(room.state.roster, key=lambda member: member.player),
                [member.player for member in room.state.roster.seated],
                room.phases.match and room.phases.match.runner.views,
                room.phases.ending,
            )
            for room in self.rooms
        ]

    @invariant()
    def all_is_well(self):
        self.clock.skip(0.2)
        self.database.commit()
        self.faults.assert_not_called()
        self.check_rooms()
        self.check_what_people_see()
        self.check_store()

    def check_rooms(self):
        memberships = [member.player for room in self.rooms for member in room.state.roster if member.is_person]
        assert sorted(memberships) == sorted(self.registry.whereabouts)
        loans = {m.loan.player: m.player for room in self.rooms for m in room.state.roster if m.loan}
        assert loans.keys().isdisjoint(memberships)
        for session in self.connections.sessions.values():
            assert session.player == loans.get(session.identity, session.identity)
        for room in self.rooms:
            assert room.state.roster[room.state.record.host].is_person
            assert not room.state.roster[room.state.record.host].projector
            assert all(
                room.state.roster[member.keyboard].role == "player" for member in room.state.roster if member.keyboard
            )
            assert len(room.state.roster.seated) <= room.state.settings.seats
            assert len({name_key(member.name) for member in room.state.roster}) == len(room.state.roster)
            here = {p.player for p in self.people.values() if p.session and room.state.roster.get(p.player)}
            assert set(room.presence.peers) == here
            if room.state.record.owner in here and not room.state.roster[room.state.record.owner].projector:
                assert room.state.record.host == room.state.record.owner
            if room.state.record.phase == "playing":
                runner = room.phases.match.runner
                assert set(runner.seats) - runner.gone == {member.player for member in room.state.roster.seated}
                assert runner.away - runner.gone == {
                    m.player for m in room.state.roster.seated if room.state.is_away(m)
                }

    def check_what_people_see(self):
        for person in self.people.values():
            if person.session and (room := self.registry.room_of(person.player)):
                told, truth = person.latest["room"], room.describe(person.player).model_dump()
                in_flight = (
                    room.phases.match and room.phases.match.now - room.phases.match.runner.journalled_until < 200
                )
                if not in_flight or person.player in room.presence.direct:
                    assert told | {"countdown_ms": 0} == truth | {"countdown_ms": 0}
                    if room.phases.match:
                        assert person.latest["view"]["view"] == msgpack.unpackb(room.phases.match.runner.views[None])
                    if room.phases.ending:
                        assert person.latest["view"]["view"] == msgpack.unpackb(room.phases.ending.public_view)
            if result := person.latest.get("result"):
                self.results.add(result["match"])

    def check_store(self):
        def column(sql):
            return [value for (value,) in self.database.read(sql)]

        assert column("SELECT code FROM rooms ORDER BY rowid") == [room.code for room in self.rooms]
        assert set(column("SELECT room FROM journal_entries")) <= set(column("SELECT room FROM journals"))
        assert set(column("SELECT room FROM journals")) == {room.code for room in self.rooms if room.phases.match}
        assert set(column("SELECT room FROM endings")) == {room.code for room in self.rooms if room.phases.ending}
        assert self.results <= set(column("SELECT id FROM matches"))


TestEvening = Evening.TestCase
TestEvening.settings = settings(stateful_step_count=40)
