import gzip
from contextlib import suppress
from random import Random

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kermis_protocol import replay
from kermis_protocol.codec import Unreadable, encode
from kermis_protocol.replay import Recorder, ReplayHeader, read_replay, with_only_seats
from kermis_protocol.updates import Match, Result

HEADER = ReplayHeader(
    title="Ann's room",
    finished_at=0,
    duration_ms=10_000,
    match=Match(match="m1", game="pig", settings={}, seats=[], dice_hash="0" * 64),
    result=Result(match="m1", standings=[]),
)


def recorded(frames):
    recorder = Recorder()
    for at in range(frames):
        recorder.add(at, None if at % 2 == 0 else "ann", msgpack.packb({"step": at, "padding": "x" * 50}))
    return recorder.finish(HEADER)


def test_a_long_recording_comes_back_whole_for_each_audience():
    read = read_replay(recorded(5000))
    assert read.header == HEADER
    assert [(frame.at, frame.view["step"]) for frame in read.tracks[None]] == [(i, i) for i in range(0, 5000, 2)]
    assert [frame.view["step"] for frame in read.tracks["ann"]] == list(range(1, 5000, 2))


def test_a_match_that_no_reader_would_accept_gets_no_replay(monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 10)
    assert len(read_replay(recorded(10)).tracks[None]) == 5
    assert recorded(11) is None


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a Kermis replay"),
        (b"name,score\n", "not a Kermis replay"),
        (gzip.compress(b"some other archive"), "not a Kermis replay"),
        (recorded(100)[:-20], "cut short"),
        (gzip.compress(encode(HEADER)), "holds no views"),
        (gzip.compress(encode(HEADER.model_copy(update={"version": 2}))), "newer Kermis"),
        (gzip.compress(encode(HEADER) + msgpack.packb([10**6, None, {}])), "out of order"),
        (gzip.compress(encode(HEADER) + b"\x93\x00\xc0\x85"), "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_reason(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_replay(data)


def test_a_file_that_unpacks_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(replay, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(Unreadable, match="more than 1 MiB"):
        read_replay(gzip.compress(bytes(2**21)))


@given(st.data())
def test_damage_anywhere_is_harmless_or_unreadable(data):
    unpacked = bytearray(gzip.decompress(recorded(4)))
    unpacked[data.draw(st.integers(0, len(unpacked) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Unreadable):
        assert [frame.view for frame in read_replay(gzip.compress(unpacked)).tracks[None]]


@pytest.mark.parametrize("seats", [[], ["a"], ["a", "b"]])
def test_a_long_replay_keeps_every_view_of_the_public_and_the_wanted_seats_and_no_other(seats):
    recorder, random = Recorder(), Random(0)
    for at in range(900):
        view = {"step": at, "filler": "x" * (70_000 if at == 500 else random.randrange(2000))}
        recorder.add(at, (None, "a", "b")[at % 3], msgpack.packb(view))
    file = recorder.finish(HEADER.model_copy(update={"duration_ms": 900}))
    whole, pieces = read_replay(file), list(with_only_seats(file, seats))
    part = read_replay(b"".join(pieces))
    assert (part.header, part.tracks) == (whole.header, {seat: whole.tracks[seat] for seat in (None, *seats)})
    assert len(pieces) > 20
