import tracemalloc
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kermis_protocol import requests, updates
from kermis_protocol.codec import Unreadable, decode_request, decode_update, encode, encode_view
from kermis_protocol.errors import Refusal

FIELDS = st.sampled_from(["name", "code", "move", "settings", "ref", "text", "sent", "game", "view", "now", "role"])
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary()
TREES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(FIELDS | st.integers(0, 9), inner))
TYPES = st.sampled_from(["hello", "sync", "move", "chat", "create_room", "join_room", "view", "room", "error"])
NEARLY_MESSAGES = st.builds(lambda t, f: msgpack.packb({"type": t, **f}), TYPES | TREES, st.dictionaries(FIELDS, TREES))
FRAMES = st.binary() | TREES.map(msgpack.packb) | NEARLY_MESSAGES


def refusal(fields):
    with pytest.raises(Refusal) as caught:
        decode_request(fields if isinstance(fields, bytes) else msgpack.packb(fields))
    return caught.value


@given(FRAMES)
def test_any_bytes_are_a_request_that_survives_a_round_trip_or_a_printable_refusal(frame):
    try:
        request = decode_request(frame)
    except Refusal as refused:
        assert refused.message.endswith(".") or len(refused.message) > 300
        assert "\x1b" not in refused.message
    else:
        assert encode(decode_request(encode(request))) == encode(request)


@given(FRAMES)
def test_any_bytes_are_an_update_or_ignored_or_unreadable(frame):
    with suppress(Unreadable):
        update = decode_update(frame)
        assert update is None or update.type == msgpack.unpackb(frame)["type"].strip()


@given(st.data())
def test_a_request_that_is_cut_short_is_refused(data):
    frame = encode(requests.CreateRoom(game="pig", settings={"goal": 50}))
    assert refusal(frame[: data.draw(st.integers(0, len(frame) - 1))]).code == "bad_message"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"type": "chat"}, "The field 'text' is missing."),
        ({"type": "chat", "text": 7}, "The field 'text' should be a valid string."),
        ({"type": "leave", "now": True}, "There is no field called 'now'."),
        ({"type": "dance"}, "The field 'type' cannot be 'dance'."),
        ({}, "The field 'type' is missing."),
        ({"type": "join_room", "code": "A", "role": "x"}, "The field 'role' should be 'player' or 'spectator'."),
    ],
)
def test_a_refusal_names_the_field(fields, message):
    assert refusal(fields).message == message


def test_infinity_is_no_time():
    assert refusal({"type": "sync", "sent": float("inf")}).code == "bad_message"


def test_another_version_is_told_so_whatever_else_its_hello_has():
    refused = refusal({"type": "hello", "protocol": 2, "nickname": "Ann"})
    assert (refused.code, "update Kermis on the server" in refused.message) == ("wrong_protocol", True)


def test_deep_nesting_is_refused():
    assert "nested" in refusal(b"\x82\xa4type\xa4move\xa4move" + b"\x81\xa1a" * 900 + b"\x00").message


def test_a_small_frame_cannot_claim_much_memory():
    refusal({})
    tracemalloc.start()
    refusal(b"\xdc\x0f\xff" * 1000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


def test_a_client_ignores_fields_and_types_that_it_does_not_know():
    chat = {"type": "chat", "player": "p1", "text": "hi", "mood": "jolly"}
    assert decode_update(msgpack.packb(chat)) == updates.Chat(player="p1", text="hi")
    assert decode_update(msgpack.packb({"type": "fireworks"})) is None


def test_a_client_cleans_every_text_however_deep():
    frame = encode_view(5, msgpack.packb({"events": [{"remark": "\x1b]0;title\x07"}]}))
    assert decode_update(frame) == updates.View(now=5, view={"events": [{"remark": "]0;title"}]})


def test_secrets_stay_out_of_reprs():
    hello = requests.Hello(protocol=1, name="Ann", token="hush1", password="hush2")
    assert "hush" not in repr(hello) + repr(updates.Welcome(protocol=1, player="p", name="Ann", token="hush3"))
