import asyncio
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from kermis_client.connection import Connection
from kermis_client.connection.clock import MatchClock, local_ms
from kermis_protocol import requests
from kermis_protocol.errors import Refusal
from tests.support.fair import begin, play_out
from tests.support.impostor import WELCOME, impostor
from tests.support.proxy import Proxy
from tests.support.waiting import until


def to(port, name="Me", **options):
    return Connection(f"127.0.0.1:{port}", name, **options)


async def seated(fair, connection):
    ann = await fair.host(settings={"turn_seconds": 0})
    await connection.request(requests.JoinRoom(code=ann.room["code"]))
    await begin(ann)
    await until(lambda: connection.state.view)
    return ann


async def test_a_cut_link_is_reported_and_mended_with_the_same_seat_and_view(fair):
    async with Proxy(fair.port) as proxy, to(proxy.port) as connection:
        await seated(fair, connection)
        before = (connection.state.player, connection.state.view)
        proxy.is_down = True
        proxy.cut()
        await until(lambda: connection.status == "reconnecting")
        with pytest.raises(Refusal, match="no connection"):
            await connection.request(requests.Ready())
        proxy.is_down = False
        await until(lambda: connection.status == "connected")
        await connection.request(requests.Ready())
        assert (connection.state.player, connection.state.view) == before


async def test_match_time_stands_still_while_the_link_is_down_and_goes_on_after(fair):
    async with Proxy(fair.port) as proxy, to(proxy.port) as connection:
        await seated(fair, connection)
        await until(lambda: connection.state.room.phase == "playing")
        proxy.is_down = True
        proxy.cut()
        await until(lambda: connection.status == "reconnecting")
        stopped_at, later = connection.state.now, local_ms() + 5
        await until(lambda: local_ms() > later)
        assert connection.state.now == stopped_at
        proxy.is_down = False
        await until(lambda: connection.state.now > stopped_at)


async def test_a_link_that_dies_without_a_word_is_noticed(fair, monkeypatch):
    async with Proxy(fair.port) as proxy:
        monkeypatch.setattr("kermis_client.connection.direct_socket._PING_SECONDS", 0.05)
        monkeypatch.setattr("kermis_client.connection.direct_socket._PONG_SECONDS", 0.5)
        async with to(proxy.port) as connection:
            proxy.is_frozen = True
            await until(lambda: connection.status == "reconnecting")


async def test_it_comes_back_unaided_after_a_restart(fair):
    async with to(fair.port) as connection:
        await seated(fair, connection)
        await fair.crash()
        await until(lambda: connection.status == "reconnecting")
        assert "was stopped" in connection.problem.message
        await fair.start()
        await until(lambda: connection.status == "connected" and connection.state.room.phase == "playing")
        assert connection.state.is_seated


async def test_it_leaves_a_room_that_is_gone_when_it_is_back(fair):
    async with Proxy(fair.port) as proxy, to(proxy.port) as connection:
        ann, heard = await seated(fair, connection), []
        connection.listeners.append(heard.append)
        proxy.is_down = True
        proxy.cut()
        await until(lambda: connection.state.player not in fair.server.connections.sessions)
        await ann.do("kick", player=connection.state.player)
        proxy.is_down = False
        await until(lambda: connection.state.room is None)
        assert any("While you were away" in getattr(update, "message", "") for update in heard)


async def test_a_replaced_connection_says_so_and_does_not_fight_back(fair):
    async with to(fair.port) as old, to(fair.port, token=old.token) as new:
        await until(lambda: old.status == "closed")
        assert old.problem.code == "replaced"
        assert (await new.request(requests.AskStatus())).people == 1


async def test_a_spectator_checks_the_dice(fair):
    ann, bob = await fair.match(goal=20)
    async with to(fair.port) as connection:
        await connection.request(requests.JoinRoom(code=ann.room["code"], role="spectator"))
        await play_out(ann, bob)
        await until(lambda: connection.state.result)
        assert connection.state.result.dice.rolls
        assert connection.state.dice_fault is None


async def test_each_way_of_not_reaching_a_server_has_its_sentence():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Refusal, match="No server is running at"):
            await to(unused.getsockname()[1]).open()
    async with impostor(process_request=lambda link, request: link.respond(200, "Hello")) as fake:
        with pytest.raises(Refusal, match="not a Kermis server"):
            await to(fake.port).open()
    async with impostor(WELCOME | {"protocol": 2}) as fake:
        with pytest.raises(Refusal, match="update Kermis on the client"):
            await to(fake.port).open()


async def test_a_redirect_is_not_followed_with_our_token():
    async with impostor() as elsewhere:

        def redirect(link, request):
            response = link.respond(302, "")
            response.headers["Location"] = f"ws://127.0.0.1:{elsewhere.port}"
            return response

        async with impostor(process_request=redirect) as fake:
            with pytest.raises(Refusal):
                await to(fake.port, token="secret").open()
        assert elsewhere.visits == 0


@pytest.mark.parametrize(
    "frame",
    [
        b"\xc1",
        "text",
        bytes(2**21),
        {"type": "room"},
        {"type": "chat", "player": "../../x", "text": ""},
        b"\x91" * 500 + b"\x00",
    ],
    ids=["not msgpack", "text", "huge", "incomplete", "a path for an id", "deep"],
)
async def test_a_bad_frame_closes_the_connection_with_a_message(frame):
    async with impostor() as fake, to(fake.port) as connection:
        sending = asyncio.create_task(fake.say(frame))
        await until(lambda: connection.status == "closed")
        assert (connection.problem.code, fake.visits) == ("bad_server", 1)
        await asyncio.gather(sending, return_exceptions=True)


def test_the_clock_is_set_by_the_least_delayed_exchanges_and_stands_still_in_a_pause():
    clock, five_minutes_off = MatchClock(), 300_000
    clock.set_running(True, five_minutes_off)
    for sent, now, received in [(0, 350, 400), (1000, 1010, 1020), (2000, 2010, 2300)]:
        clock.synced(five_minutes_off + sent, now, five_minutes_off + received)
    assert clock.at(five_minutes_off + 5000) == 5000
    clock.set_running(False, five_minutes_off + 6000)
    assert clock.at(five_minutes_off + 9000) == 6000
    clock.set_running(True, five_minutes_off + 9000)
    assert clock.at(five_minutes_off + 9500) == 6500


async def test_the_example_bot_plays_a_match(fair):
    teacher = await fair.host(role="spectator", settings={"goal": 30, "turn_seconds": 0})
    ann = await fair.join(teacher, "Bob")
    script = Path(__file__).parents[2] / "examples" / "bot.py"
    bot = await asyncio.create_subprocess_exec(
        sys.executable, script, f"127.0.0.1:{fair.port}", ann.room["code"], stdout=subprocess.PIPE
    )
    await ann.until(lambda: any(member["ready"] for member in ann.room["members"]))
    await teacher.do("start")
    while not (await ann.until(lambda: ann.view and (ann.view["over"] or ann.view["turn"] == ann.player) and ann.view))[
        "over"
    ]:
        await ann.move("hold")
    assert (await bot.communicate())[0].decode().startswith("1. Twenty")
    assert bot.returncode == 0
