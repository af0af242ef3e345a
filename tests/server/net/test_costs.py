"""No client can make a full room expensive. The clock stands still here, so only traffic is charged."""

from itertools import cycle

import pytest

from kermis_server.config import Config
from kermis_server.store.folder import DataFolder
from tests.support.socketless import Person, boot


class Hall:
    """A host, 63 more players and 100 spectators, who count their bytes."""

    def __init__(self, connections):
        self.connections, self.clock, self.received = connections, connections.clock, 0
        self.host = Person("Host").connect(connections)
        self.host.do("create_room", game="bridges")
        self.players = [self._enter(f"Player {number}", "player") for number in range(63)]
        self.spectators = [self._enter(f"Fan {number}", "spectator") for number in range(100)]
        self.clock.skip(60)

    def _enter(self, name, role):
        person = Person(name).connect(self.connections)
        person.do("join_room", code=self.host.latest["room"]["code"], role=role)
        return person

    def bytes_a_second(self, sender, requests):
        """While they send ten a second for 20 seconds."""
        everybody = [self.host, *self.players, *self.spectators]
        for person in everybody:
            person.frames.clear()
        for request, _ in zip(cycle(requests), range(200), strict=False):
            sender.say(**request)
            self.clock.skip(0.1)
        return sum(len(frame) for person in everybody for frame in person.frames) / 20


@pytest.fixture
async def hall(tmp_path):
    with DataFolder(tmp_path).serve() as database:
        registry, connections = boot(Config(data=tmp_path, countdown_seconds=0), database)
        hall = Hall(connections)
        database.commit()
        yield hall
        registry.suspend()


def is_ready(player, reader):
    return next(member["ready"] for member in reader.latest["room"]["members"] if member["player"] == player.player)


async def test_a_pupil_who_toggles_ready_sends_the_room_little_and_everybody_ends_up_with_the_truth(hall):
    pupil = hall.players[0]
    assert hall.bytes_a_second(pupil, [{"kind": "ready", "ready": ready} for ready in (False, True)]) < 800_000
    assert is_ready(pupil, pupil)
    assert is_ready(pupil, hall.host)
    hall.clock.skip(20)
    assert all(is_ready(pupil, reader) for reader in (*hall.players, *hall.spectators))


async def test_a_host_who_flips_what_everybody_must_hear_at_once_is_slowed_down(hall):
    flips = [{"kind": "edit_room", "standings_hidden": hidden} for hidden in (True, False)]
    assert hall.bytes_a_second(hall.host, flips) < 800_000


async def test_requests_that_wait_for_credit_are_all_answered_in_their_order(hall):
    hall.host.frames.clear()
    for ref in range(6):
        hall.host.say("edit_room", standings_hidden=ref % 2 == 0, ref=ref)
    assert hall.host.latest["done"]["ref"] < 5
    hall.clock.skip(30)
    assert [message["ref"] for message in hall.host.messages if message["type"] == "done"] == [*range(6)]


async def test_a_debt_holds_up_neither_the_debtor_s_moves_and_clock_nor_anybody_else(hall):
    hall.host.do("start")
    hall.clock.skip(8)
    for ref in range(6):
        hall.host.say("edit_room", standings_hidden=ref % 2 == 0, ref=ref)
    hall.host.say("sync", sent=1, ref=10)
    assert hall.host.latest["done"]["ref"] == 10
    hall.host.say(
        "move", move={"kind": "answer", "step": hall.host.latest["view"]["view"]["step"], "side": "left"}, ref=11
    )
    assert hall.host.latest["done"]["ref"] == 11
    hall.players[0].say("chat", text="Hello", ref=12)
    assert hall.players[0].latest["done"]["ref"] == 12
    assert 5 not in [message["ref"] for message in hall.host.messages if message["type"] == "done"]


async def test_dialling_again_settles_no_debt(hall):
    for hidden in (True, False, True):
        hall.host.say("edit_room", standings_hidden=hidden)
    hall.host.drop()
    with pytest.raises(KeyError, match="welcome"):
        hall.host.connect(hall.connections)
    hall.clock.skip(6)
    assert hall.host.latest["welcome"]["room"]


async def test_a_new_identity_settles_no_debt(hall):
    for hidden in (True, False, True):
        hall.host.say("edit_room", standings_hidden=hidden)
    hall.host.drop()
    with pytest.raises(KeyError, match="welcome"):
        (newcomer := Person("Host again")).connect(hall.connections)
    hall.clock.skip(4)
    assert newcomer.latest["welcome"]


async def test_someone_in_debt_who_leaves_and_hangs_up_has_left(hall):
    for hidden in (True, False, True):
        hall.host.say("edit_room", standings_hidden=hidden)
    hall.host.say("leave")
    hall.host.drop()
    hall.clock.skip(20)
    assert hall.host.player not in [member["player"] for member in hall.players[0].latest["room"]["members"]]


@pytest.mark.parametrize(
    ("kind", "fields", "charged"),
    [
        ("move", {"move": {"x": [[{}] * 60] * 60}}, 9),
        ("set_playlist", {"acts": [{}] * 2900}, 7),
        ("upload", {"name": "quiz.csv", "size": 9000, "offset": 0, "data": b"x" * 3000}, 0),
        ("ready", {}, 0),
    ],
)
async def test_a_frame_that_is_slow_to_check_counts_as_several_also_when_it_is_refused(hall, kind, fields, charged):
    hall.host.say(kind, **fields)
    assert hall.host.charged == charged


async def test_too_many_waiting_requests_are_refused_at_once(hall):
    refusals = [hall.host.refusal("edit_room", standings_hidden=number % 2 == 0) for number in range(210)]
    assert (refusals[0], refusals[150], refusals[-1]) == (None, None, "too_fast")
