"""Where the owner key comes from, and the only places that it goes."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from kermis_client import cli
from kermis_client.child_server import ChildServer
from kermis_client.connection import Connection
from kermis_client.launch import Host
from kermis_protocol.address import Address
from kermis_protocol.desk_requests import SaveClass
from tests.support.impostor import impostor
from tests.support.pilot import client, joining
from tests.support.processes import run
from tests.support.waiting import until

KEY = "a key for tests"


@pytest.fixture
def launch_of(monkeypatch):
    def launch(*arguments):
        launches = []
        monkeypatch.setattr(cli, "_run", launches.append)
        monkeypatch.setattr(cli, "_require_terminal", lambda: None)
        monkeypatch.setattr(cli, "_search", lambda word, command: (Address("127.0.0.1"), word))
        monkeypatch.setattr(cli, "ChildServer", list)
        assert CliRunner().invoke(cli.main, arguments, env={"KERMIS_OWNER_KEY": f"{KEY}\n"}).exit_code == 0
        return launches[0]

    return launch


@pytest.fixture
def child(tmp_path):
    server = ChildServer(["--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path / "data"), "--classroom"])
    yield server
    server.stop()


def test_a_lesson_is_bridges_with_the_teacher_watching_unless_they_say_otherwise(launch_of):
    assert launch_of("host") == Host([], "pig", calls_vote=True)
    assert launch_of("host", "--set", "goal=9") == Host([], "pig", {"goal": 9})
    assert launch_of("host", "--playlist", "quiz") == Host([], "pig", playlist="quiz")
    assert launch_of("host", "--classroom") == Host(["--classroom"], "bridges", role="spectator")
    assert launch_of("host", "--class", "3B") == Host([], "bridges", role="spectator", class_name="3B")
    assert launch_of("host", "--classroom", "--game", "pig", "--play") == Host(["--classroom"], "pig")


def test_the_key_in_the_environment_is_for_a_named_address_and_never_for_a_projector(launch_of):
    assert (launch := launch_of("join", "127.0.0.1")).owner_key == KEY
    assert KEY not in repr(launch)
    for arguments in (["join"], ["join", "KQ7M"], ["watch", "--projector", "127.0.0.1"]):
        assert launch_of(*arguments).owner_key is None


async def test_another_server_that_is_picked_later_is_not_sent_the_key():
    async with impostor() as named, impostor() as other, client(replace(joining(named.port), owner_key=KEY)) as me:
        await me.shows("Choose a room")
        await me.app.visit.connect(Address("127.0.0.1", other.port))
    assert (named.heard[0]["owner_key"], "owner_key" in other.heard[0]) == (KEY, False)


async def test_a_server_of_the_first_revision_is_greeted_again_without_the_key():
    async with (
        impostor(knows_revision=False) as fake,
        Connection(Address("127.0.0.1", fake.port), "Me", revision=2, owner_key=KEY),
    ):
        assert "owner_key" not in fake.heard[1]


async def test_a_wrong_key_says_where_the_right_one_is(fair):
    async with client(replace(joining(fair.port), owner_key=KEY)) as me:
        await until(lambda: me.app.return_code)
    assert "owner.key" in me.app.return_value


async def test_a_host_is_the_owner_also_after_the_key_is_replaced_and_the_link_is_lost(child):
    async with client(Host(child, "bridges", role="spectator")) as me:
        await me.shows("Bridges options")
        first, connection, welcomes = child.owner_key(), me.app.visit.connection, []
        connection.listeners.append(lambda update: update and update.type == "welcome" and welcomes.append(update))
        assert me.state.is_owner
        assert run("kermis-server", "desk", "--new-key", "--data", child.data).returncode == 0
        connection._websocket.transport.abort()
        await until(lambda: welcomes and me.app.visit.is_connected)
        assert me.state.is_owner
        assert child.owner_key() != first
    child.stop()
    assert child.owner_key() is None


async def test_a_class_is_found_by_its_name_and_an_unknown_name_lists_the_classes(child):
    child.wait_until_ready()
    async with Connection(child.address, "Desk", revision=2, owner_key=child.owner_key()) as desk:
        for name in ("3B", "4A"):
            await desk.request(SaveClass(name=name))
    async with client(Host(child, "bridges", class_name="5C")) as me:
        await until(lambda: me.app.return_code)
    assert all(words in me.app.return_value for words in ("'5C'", "3B, 4A", "kermis-server desk"))
    async with client(Host(child, "bridges", role="spectator", class_name="3b")) as me:
        await me.shows("★ 3B", "Bridges options")
