"""A player is known to their server at any address, and to no other server."""

import asyncio
import secrets
from contextlib import asynccontextmanager, suppress

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from kermis_client.connection import Connection
from kermis_client.connection.keyring import Key, Keyring
from kermis_client.profile import Profile
from kermis_protocol.address import Address
from kermis_protocol.challenge import HEADER, MOST_PROOFS, Challenge, endpoint_of
from kermis_protocol.errors import Refusal
from tests.support.fair import begin, play_out
from tests.support.impostor import WELCOME
from tests.support.pilot import client, joining
from tests.support.proxy import Proxy
from tests.support.waiting import until


@pytest.fixture
async def old(fair, monkeypatch):
    """A player whose token is as the first release made them."""
    with monkeypatch.context() as patch:
        patch.setattr("kermis_server.store.identities.new_token", lambda: secrets.token_urlsafe(24))
        return await fair.guest("Me")


async def move_house(fair):
    old_port = fair.port
    await fair.crash()
    fair.port = 0
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", old_port):  # so that the new port is another
        await fair.start()
    return old_port


async def visit(port, host=None):
    """The connection of a terminal that came and went."""
    async with client(joining(port, host)) as me:
        await until(lambda: me.app.visit.is_open and (host is None or me.state.room))
        await me.app.visit.ask_for_addresses()
        return me.app.visit.connection


@asynccontextmanager
async def poser(server_id, port=0):
    """Claims to be that server, or with None one of the first release. Yields its port and the hellos that it got."""
    hellos = []

    def claim(websocket, request, response):
        if server_id:
            response.headers[HEADER] = str(Challenge(server_id, "0" * 32, endpoint_of(websocket.local_address)))

    async def talk(websocket):
        with suppress(ConnectionClosed):
            async for frame in websocket:
                if (request := msgpack.unpackb(frame))["type"] == "hello":
                    hellos.append(frame)
                    await websocket.send(msgpack.packb(WELCOME | {"token": f"bait{len(hellos)}"}))
                elif request["ref"]:
                    await websocket.send(msgpack.packb({"type": "done", "ref": request["ref"]}))

    async with serve(talk, "127.0.0.1", port, process_response=claim, close_timeout=0.1) as server:
        yield server.sockets[0].getsockname()[1], hellos


async def test_at_a_new_port_a_terminal_has_its_seat_in_the_match_again(fair):
    ann = await fair.host(settings={"turn_seconds": 0})
    before = await visit(fair.port, ann)
    await begin(ann)
    await move_house(fair)
    async with client(joining(fair.port, ann)) as me:
        await until(lambda: me.state.view)
        assert (me.state.player, me.state.is_seated) == (before.state.player, True)


async def test_a_token_that_the_first_release_kept_by_address_is_recognised_at_a_new_one(fair, old):
    Profile().keep_token(Address("192.0.2.1"), "Me", old.token)
    Profile().remember_server(Address("192.0.2.1"))
    assert (await visit(fair.port)).state.player == old.player
    assert [key.token for key in Profile().keys("Me")] == [old.token]


async def test_a_token_of_the_first_release_outlives_another_server_at_its_address(fair, old):
    await fair.stop()
    Profile().keep_token(Address("127.0.0.1", fair.port), "Me", old.token)
    async with poser(None, fair.port) as (port, _):
        await visit(port)
        await visit(port)
    await fair.start()
    assert (await visit(fair.port)).state.player == old.player


async def test_a_token_of_the_first_release_goes_through_a_forwarder_only_when_the_player_says_so(fair, old):
    Profile().keep_token(Address("192.0.2.1"), "Me", old.token)
    Profile().remember_server(Address("192.0.2.1"))
    async with Proxy(fair.port) as proxy, client(joining(proxy.port)) as me:
        await me.shows("Is this your server?")
        await me.click("my host gave me")
        await until(lambda: me.state.player == old.player if me.app.visit.is_open else False)


async def test_a_script_s_first_hello_hands_no_token_to_a_server_that_takes_no_proofs(fair):
    token = (await fair.guest("Bot")).token
    async with poser(None) as (port, hellos), Connection(Address("127.0.0.1", port), "Bot", token=token):
        assert token.encode() not in hellos[0]


async def test_an_identity_that_an_impostor_hands_out_does_not_replace_the_player_s_own(fair):
    real, planted = await visit(fair.port), await fair.guest("Eve")
    Profile().keep_key("Me", Key(token=planted.token, server=fair.server.connections.identities.server_id))
    Profile().keep_token(Address("127.0.0.1", fair.port), "Me", planted.token)
    assert (await visit(fair.port)).state.player == real.state.player


@pytest.mark.parametrize("claims_the_id", [True, False])
@pytest.mark.parametrize("takes_the_address", [True, False])
async def test_a_poser_gets_nothing_that_opens_the_real_server_and_costs_the_player_nothing(
    fair, claims_the_id, takes_the_address
):
    real = await visit(fair.port)
    old_port = await move_house(fair)
    server_id = fair.server.connections.identities.server_id if claims_the_id else None
    async with poser(server_id, old_port if takes_the_address else 0) as (port, hellos):
        await visit(port)
    assert real.token.encode() not in hellos[0]
    proofs = msgpack.unpackb(hellos[0]).get("proofs", [])
    assert len(proofs) == claims_the_id
    assert (await fair.guest("Eve", proofs=proofs)).player != real.state.player
    assert (await visit(fair.port)).state.player == real.state.player


@pytest.mark.parametrize("claims_the_id", [True, False])
async def test_a_script_that_dials_again_does_not_hand_its_token_to_whoever_has_the_address_now(fair, claims_the_id):
    async with Connection(Address("127.0.0.1", fair.port), "Bot") as bot:
        player, token, server_id = bot.state.player, bot.token, fair.server.connections.identities.server_id
        await fair.stop()
        async with poser(server_id if claims_the_id else None, fair.port) as (_, hellos):
            await until(lambda: bot.token != token)
        assert not any(token.encode() in hello for hello in hellos)
        await fair.start()
        await until(lambda: bot.state.player == player)
        assert bot.token == token


@pytest.mark.parametrize(("choice", "is_the_same"), [("my host gave me", True), ("somebody new", False)])
async def test_a_new_address_that_passes_the_connection_on_is_asked_about_once(fair, choice, is_the_same):
    direct = await visit(fair.port)
    async with Proxy(fair.port) as proxy:
        async with client(joining(proxy.port)) as me:
            await me.shows("Is this your server?")
            assert not fair.server.connections.sessions
            await me.click(choice)
            await until(lambda: me.app.visit.is_open)
            forwarded = me.state.player
        assert (forwarded == direct.state.player) == is_the_same
        assert (await visit(proxy.port)).state.player == forwarded
    assert (await visit(fair.port)).state.player == direct.state.player


async def test_a_relay_that_lies_about_the_servers_address_spoils_the_proof(fair):
    real = await visit(fair.port)
    async with connect(f"ws://127.0.0.1:{fair.port}", proxy=None) as relay:
        forged = Challenge.parse(relay.response.headers[HEADER])._replace(endpoint="192.0.2.66/7373")
        hello = {"type": "hello", "protocol": 1, "name": "Me", "proofs": [forged.proof_of(real.token)]}
        await relay.send(msgpack.packb(hello))
        assert msgpack.unpackb(await relay.recv())["player"] != real.state.player


async def test_a_proof_earns_a_ticket_that_downloads_until_a_restart_and_is_no_token(fair):
    ann = await fair.host(settings={"turn_seconds": 0, "goal": 5}, unlisted=True)
    bob = await fair.join(ann, "Bob")
    await begin(ann, bob)
    match = (await play_out(ann, bob))["match"]
    async with Connection(Address("127.0.0.1", fair.port), "Bob", token=bob.token) as again:
        assert (again.state.player, again.token) == (bob.player, bob.token)
        assert await again.fetch_replay(match)
        assert again._ticket != bob.token
        assert (await fair.guest("Eve", token=again._ticket)).player != bob.player
    await until(lambda: bob.player not in fair.server.connections.sessions)
    assert await again.fetch_replay(match)
    await fair.restart()
    with pytest.raises(Refusal):
        await again.fetch_replay(match)


async def test_a_ticket_that_is_changed_anywhere_downloads_nothing(fair):
    async with Connection(Address("127.0.0.1", fair.port), "Bob") as bob:
        ticket, downloader = bob._ticket, fair.server.connections.identities.downloader
        assert downloader(ticket) == bob.state.player
        for place, letter in enumerate(ticket):
            assert downloader(ticket[:place] + ("B" if letter == "A" else "A") + ticket[place + 1 :]) is None
        assert downloader(ticket[:-1]) is None


def test_a_flood_of_keys_crowds_out_neither_the_first_nor_the_latest():
    challenge = Challenge("a" * 32, "b" * 32, "")
    keyring = Keyring(Address("here"), [Key(token=f"t{number}", server=challenge.server) for number in range(50)])
    tokens = keyring.tokens_to_prove(None, challenge, is_direct=True)
    assert (tokens[0], tokens[-1], len(tokens)) == ("t0", "t49", MOST_PROOFS)


def test_both_ends_write_an_address_alike_whatever_the_socket_s_family():
    assert endpoint_of(("::ffff:192.0.2.1", 7373, 0, 0)) == endpoint_of(("192.0.2.1", 7373))
    assert endpoint_of(("fe80::1%eth0", 7373, 0, 2)) == endpoint_of(("fe80::1", 7373, 0, 5))
