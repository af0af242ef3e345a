from hypothesis import given
from hypothesis import strategies as st

from kermis_server.board.lines import LineReader, checksum, sealed

THREE = b"".join(sealed(line) for line in ("ok 7", "result 7 win 5 2 38", "beat 7 running"))
WORDS = [["ok", "7"], ["result", "7", "win", "5", "2", "38"], ["beat", "7", "running"]]


def test_the_checksum_is_crc_8():
    assert checksum(b"123456789") == b"F4"


def test_three_lines_are_read_whole_wherever_they_are_split():
    for offset in range(len(THREE) + 1):
        reader = LineReader()
        assert reader.feed(THREE[:offset]) + reader.feed(THREE[offset:]) == WORDS


@given(st.binary(max_size=200).filter(lambda noise: b"*" not in noise))
def test_boot_noise_glued_to_a_line_is_dropped(noise):
    assert LineReader().feed(noise + b"ok " + sealed("hello uno 1").lstrip()) == [["hello", "uno", "1"]]


def test_100_kb_without_a_newline_costs_no_memory_and_no_line():
    reader = LineReader()
    assert [reader.feed(b"x" * 1000) for _ in range(100)] == [[]] * 100
    assert len(reader.unfinished) <= 256
    assert reader.feed(THREE.lstrip()) == WORDS


def test_a_line_with_any_bit_flipped_is_not_believed():
    line = sealed("result 7 win 5 2 38").strip()
    for place in range(len(line)):
        for bit in range(8):
            damaged = line[:place] + bytes([line[place] ^ 1 << bit]) + line[place + 1 :]
            assert LineReader().feed(damaged + b"\n") == []
