"""No client can hurt another."""

import asyncio
import socket
import ssl
from contextlib import suppress

import msgpack
import pytest
import trustme
from websockets.exceptions import InvalidStatus
from websockets.frames import BINARY, PING, Frame

from kermis_client.connection import Connection
from kermis_protocol.errors import Refusal
from tests.support.fair import play_out, whose_turn
from tests.support.waiting import until
from tests.support.wire import http_get


@pytest.mark.parametrize(
    "frame",
    [
        b"",
        b"\xc1",
        msgpack.packb([1, 2]),
        msgpack.packb({1: 2}),
        msgpack.packb({"type": "move", "move": "roll"}),
        msgpack.packb({"type": "hello", "protocol": 1, "name": "Again"}),
        b"\x91" * 2000 + b"\x00",
    ],
    ids=range(7),
)
async def test_a_malformed_message_gets_an_error_and_changes_nothing(fair, frame):
    ann, bob = await fair.match()
    mover = await whose_turn(ann, bob)
    await mover.websocket.send(frame)
    await mover.sees("error", code="bad_message")
    await mover.move("hold")
    assert len(mover.all("view")) == 2


@pytest.mark.parametrize(
    ("frame", "close_code"), [("text", 1003), (bytes(4097), 1009), (bytes(10**6), 1009)], ids=range(3)
)
async def test_a_text_or_oversized_frame_gets_a_clean_close_and_keeps_the_seat(fair, frame, close_code):
    _, bob = await fair.match()
    bob.websocket.protocol.send_text(b"text") if frame == "text" else bob.websocket.protocol.send_binary(frame)
    bob.websocket.send_data()
    assert await bob.closed() == close_code
    assert bob.websocket.close_reason
    assert (await fair.resume(bob)).view["step"] == 0


async def test_a_message_in_fragments_is_put_together(fair):
    ann, frame = await fair.host(), msgpack.packb({"type": "chat", "text": "in pieces"})
    await ann.websocket.send([frame[:5], frame[5:9], frame[9:]])
    await ann.sees("chat", text="in pieces")


async def test_hello_comes_first_and_in_time(fair):
    idler, polite = await fair.dial(), await fair.guest("Ann")
    reader, writer = await asyncio.open_connection("127.0.0.1", fair.port)
    assert await idler.refusal("list_rooms") == "hello_first"
    await until(lambda: len(fair.server.connections.links) == 3)
    fair.clock.skip(10)
    await idler.closed()
    assert "within 10 seconds" in idler.last("error")["message"]
    assert await reader.read() == b""
    writer.close()
    await polite.do("list_rooms")


async def test_another_protocol_version_is_told_and_closed(fair):
    wire = await fair.dial()
    await wire.send("hello", protocol=99, name="Ann")
    await wire.closed()
    assert wire.last("error")["code"] == "wrong_protocol"


@pytest.mark.parametrize(
    "garbage", [b"\x16\x03\x01\x02\x00\r\n", b"GET / HTTP/1.1\r\n" + b"X: y\r\n" * 5000, b"A" * 99_000], ids=range(3)
)
async def test_what_is_not_even_http_is_just_closed(fair, garbage):
    reader, writer = await asyncio.open_connection("127.0.0.1", fair.port)
    writer.write(garbage)
    with suppress(ConnectionError):
        assert not (await reader.read()).startswith(b"HTTP/1.1 2")
    writer.close()
    assert await http_get(fair.port, "/healthz") == (200, b"ok\n")


async def test_names_titles_and_chat_have_lengths_and_must_be_visible(fair):
    wire = await fair.dial()
    for name in ("", "\u200d\u3164 ", "\x1b", "x" * 25):
        assert await wire.refusal("hello", protocol=1, name=name) == "bad_name"
    await wire.hello("x" * 24)
    assert await wire.refusal("create_room", game="pig", title="x" * 49) == "bad_text"
    await wire.do("create_room", game="pig")
    assert "300 characters" in (await wire.ask("chat", text="x" * 301))["message"]
    await wire.do("chat", text="猫" * 300)


async def test_chat_and_queries_have_their_own_pace(open_fair):
    fair = await open_fair(max_chats_per_minute=3, max_queries_per_second=1)
    ann = await fair.host()
    await ann.do("chat", text="one")
    assert await ann.refusal("chat", text="two") == "too_fast"
    answers = await asyncio.gather(*(ann.ask("list_matches") for _ in range(20)))
    assert answers[0]["type"] == "done"
    assert answers[-1]["code"] == "too_fast"
    fair.clock.skip(20)
    await ann.do("chat", text="three")


async def test_a_quick_script_is_slowed_but_loses_nothing(open_fair):
    fair = await open_fair(max_messages_per_second=100)
    ann = await fair.guest("Ann")
    await asyncio.gather(*(ann.do("sync", sent=number) for number in range(250)))
    assert [message["sent"] for message in ann.all("sync")] == list(range(250))


@pytest.mark.parametrize(
    "frame", [Frame(BINARY, msgpack.packb({"type": "list_rooms"})), Frame(PING, b"")], ids=["message", "ping"]
)
async def test_a_flooder_is_cut_off_after_a_bounded_amount_of_work(open_fair, frame):
    fair = await open_fair(max_messages_per_second=50)
    players, flooder = await fair.match(goal=10), await fair.guest("Flood")
    flooder.websocket.transport.write(frame.serialize(mask=True) * 50_000)
    assert await play_out(*players)
    await flooder.sees("error", code="too_fast")
    assert len(flooder.all("rooms")) < 200


async def test_a_reader_that_stalls_is_dropped_and_its_room_plays_on(open_fair):
    fair = await open_fair(max_chats_per_minute=10**6, max_unsent_bytes=50_000)
    ann, bob = await fair.match(goal=10)
    sleeper = await fair.join(ann, "Sleeper", role="spectator")
    sleeper.websocket.transport.pause_reading()
    link, most = fair.server.connections.sessions[sleeper.player].link, 0
    link._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    while sleeper.player in fair.server.connections.sessions:
        most = max(most, link.unsent_bytes)
        await asyncio.gather(*(ann.do("chat", text="猫" * 300) for _ in range(10)))
        fair.clock.skip(0.05)
    assert 0 < most < 100_000
    assert await play_out(ann, bob)


async def test_a_link_that_has_gone_silent_is_noticed(open_fair):
    fair = await open_fair(silence_seconds=20)
    ann = await fair.host()
    ann.websocket.transport.pause_reading()
    fair.clock.skip(31)  # the next ping is due in ten
    await until(lambda: not fair.server.connections.sessions)
    assert (await fair.resume(ann)).room["code"] == ann.room["code"]


@pytest.mark.parametrize("limit", ["max_rooms", "max_rooms_per_address"])
async def test_rooms_are_limited(open_fair, limit):
    fair = await open_fair(**{limit: 1})
    ann, bob = await fair.host(), await fair.guest("Bob")
    assert await bob.refusal("create_room", game="pig") == "server_full"
    await ann.do("leave")
    await bob.do("create_room", game="pig")


async def test_members_are_limited_but_an_absent_spectator_makes_way(open_fair):
    fair = await open_fair(max_members=2)
    ann = await fair.host()
    bob, cat = await fair.join(ann, "Bob", role="spectator"), await fair.guest("Cat")
    assert await cat.refusal("join_room", code=ann.room["code"]) == "server_full"
    await fair.drop(bob)
    await cat.do("join_room", code=ann.room["code"])


@pytest.mark.parametrize("limit", ["max_connections", "max_connections_per_address"])
async def test_a_connection_too_many_is_told_why(open_fair, limit):
    fair = await open_fair(**{limit: 2})
    ann, _, extra = await fair.guest("Ann"), await fair.guest("Bob"), await fair.dial()
    assert await extra.refusal("hello", protocol=1, name="Cat") == "server_full"
    await fair.drop(ann)
    await until(lambda: len(fair.server.connections.links) == 1)
    await fair.guest("Cat")


async def test_200_pupils_behind_one_address_are_ordinary_use_with_their_typing_errors(fair):
    began = fair.clock.now_ms()
    teacher = await fair.host(role="spectator", password="sesame")

    async def arrive(number):
        pupil = await fair.guest(f"Pupil {number}")
        assert await pupil.refusal("join_room", code="OOPS") == "no_such_room"
        assert await pupil.refusal("join_room", code=teacher.room["code"], password="sesam") == "room_password"
        await pupil.do("join_room", code=teacher.room["code"], password="sesame", role="spectator")

    await asyncio.gather(*map(arrive, range(200)))
    await teacher.sees("room", spectators=201)
    assert len(teacher.all("room")) <= 2 + (fair.clock.now_ms() - began) / 100  # not one for each arrival


async def test_guessing_is_braked_even_for_the_right_answer_and_over_new_connections(open_fair):
    fair = await open_fair(max_wrong_attempts=2, max_wrong_attempts_per_address=3)
    secret, public = await fair.host(password="sesame"), await fair.host("Bob")
    guesser, code = await fair.guest("Eve"), secret.room["code"]
    assert await guesser.refusal("join_room", code="AAAA") == "no_such_room"
    assert await guesser.refusal("join_room", code=code, password="guess") == "room_password"
    assert await guesser.refusal("join_room", code=code, password="sesame") == "too_many_attempts"
    assert await (await fair.guest("Eve")).refusal("join_room", code="AAAA") == "no_such_room"
    assert await (await fair.guest("Eve")).refusal("join_room", code="AAAA") == "too_many_attempts"
    await fair.join(public, "Classmate")
    fair.clock.skip(60)
    await guesser.do("join_room", code=code, password="sesame")


async def test_a_web_page_is_refused_unless_its_origin_is_allowed(open_fair):
    fair = await open_fair(allow_origin=["https://school.example"])
    with pytest.raises(InvalidStatus, match="403"):
        await fair.dial(origin="https://other.example")
    assert (await http_get(fair.port, "/metrics", Origin="null"))[0] == 403
    await (await fair.dial(origin="https://school.example")).hello("Ann")


async def test_a_server_password_guards_playing_and_replays(open_fair):
    fair = await open_fair(password="sésame", max_wrong_attempts_per_address=2)
    ann = await fair.guest("Ann", password="sésame")
    for attempt in ({}, {"password": "a"}, {"token": ann.token}, {"password": "b"}):
        assert await (await fair.dial()).refusal("hello", protocol=1, name="Eve", **attempt) == "server_password"
    assert await (await fair.dial()).refusal("hello", protocol=1, name="Eve", password="sésame") == "too_many_attempts"
    assert (await fair.guest("Ann", token=ann.token, password="sésame")).player == ann.player
    assert (await http_get(fair.port, "/replays/x"))[0] == 401


async def test_no_token_or_password_is_logged_or_stored(open_fair, caplog):
    caplog.set_level("INFO", "kermis_server")
    fair = await open_fair(password="front-door")
    ann = await fair.guest("Ann", password="front-door", device="my-laptop")
    await ann.do("create_room", game="pig", password="room-door")
    await ann.refusal("edit_room", password=["room-door"])
    await fair.guest("Ann", token=ann.token, password="front-door")
    kept = caplog.text.encode() + b"".join(path.read_bytes() for path in fair.data.iterdir())
    assert kept.count(b"Ann") > 2
    assert not [secret for secret in (ann.token, "front-door", "room-door", "my-laptop") if secret.encode() in kept]


async def test_tls_works_for_a_client_that_trusts_the_certificate(open_fair, tmp_path):
    certificate = trustme.CA().issue_cert("some-other-name.example")
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "public.pem")
    fair = await open_fair(tls_cert=tmp_path / "server.pem")
    async with Connection(f"wss://127.0.0.1:{fair.port}", "Ann", trust=tmp_path / "public.pem") as connection:
        with pytest.raises(Refusal, match="no such replay"):
            await connection.fetch_replay("m1")
    with pytest.raises(Refusal, match="--trust") as untrusted:
        await Connection(f"wss://127.0.0.1:{fair.port}", "Ann").open()
    assert isinstance(untrusted.value.__cause__, ssl.SSLCertVerificationError)
    with pytest.raises(Refusal, match="wss://"):
        await Connection(f"127.0.0.1:{fair.port}", "Ann").open()


async def test_metrics_count_connections_rooms_moves_refusals_and_lag(fair):
    ann, bob = await fair.match()
    await (await whose_turn(ann, bob)).move("roll")
    await bob.refusal("stop")
    fair.clock.skip(1)
    lines = (await http_get(fair.port, "/metrics"))[1].decode().splitlines()
    values = {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}
    names = ["kermis_connections", "kermis_rooms", "kermis_moves_total", 'kermis_refusals_total{code="not_host"}']
    assert [values[name] for name in names] == [3, 1, 1, 1]
    assert values["kermis_loop_lag_seconds_count"] >= 1
    assert (await http_get(fair.port, "/replays/../kermis.db"))[0] == 404


async def test_a_burst_of_costly_requests_makes_way_for_others_and_piles_up_no_answers(open_fair):
    fair = await open_fair(max_unsent_bytes=2000)
    for number in range(10):
        await fair.host(f"Host {number}")
    greedy, piles = await fair.guest("Greedy"), []
    link = fair.server.connections.sessions[greedy.player].link
    flush = link.flush
    link.flush = lambda: (piles.append(link.unsent_bytes), flush())
    greedy.websocket.transport.write(Frame(BINARY, msgpack.packb({"type": "list_rooms"})).serialize(mask=True) * 50)
    await greedy.until(lambda: len(greedy.all("rooms")) == 50)
    assert max(piles) < 4000


async def test_deserted_rooms_do_not_crowd_others_off_the_list(fair, monkeypatch):
    monkeypatch.setattr("kermis_server.rooms.listing._MOST_LISTED", 2)
    await fair.drop(await fair.host("Gone"), await fair.host("Gone"))
    ann = await fair.host()
    assert (await ann.fetch("list_rooms", "rooms"))["rooms"][0]["code"] == ann.room["code"]


async def test_a_match_without_end_is_voided(open_fair):
    fair = await open_fair(max_match_events=3)
    ann, bob = await fair.match()
    for _ in range(4):
        await (await whose_turn(ann, bob)).move("hold")
    assert "more than 3 moves" in (await ann.sees("room", phase="lobby"))["note"]


async def test_downloads_that_wait_for_their_readers_are_limited(open_fair):
    fair = await open_fair(max_downloads=2)
    match = (await play_out(*await fair.match(goal=1)))["match"]
    fair.server.registry.services.store.database.write("UPDATE replays SET data = zeroblob(16000000)")
    links = [await asyncio.open_connection("127.0.0.1", fair.port) for _ in range(5)]
    for _, writer in links:
        writer.write(f"GET /replays/{match} HTTP/1.1\r\nHost: kermis\r\n\r\n".encode())
    assert sorted([(await reader.readline()).split()[1] for reader, _ in links]) == [b"200"] * 2 + [b"503"] * 3
    for _, writer in links:
        writer.close()
