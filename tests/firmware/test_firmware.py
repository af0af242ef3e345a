"""The committed images, seen only through the serial port and the pins. All times are emulated."""

import contextlib
import os
from itertools import pairwise

import pytest

from tests.firmware.emulators import F3Board, UnoBoard

GAME_SCREENS = [F3Board, UnoBoard] if os.environ.get("KERMIS_TEST_UNO") == "1" else [F3Board]
ALL, DARK = set(range(8)), set()
REPLY_MS = 25  # enough for the longest line and its reply to cross the wire


def signed(text):
    remainder = int.from_bytes(text.encode()) << 8
    while remainder > 0xFF:
        remainder ^= 0x107 << (remainder.bit_length() - 9)
    return f"{text}*{remainder:02X}"


class Monitor:
    """The computer's end of the cable. It checks the framing and the checksum of every line that it reads."""

    def __init__(self, board, port):
        self.board, self.port = board, port
        self.unread = b""

    def write(self, data):
        for start in range(0, len(data), 1024):  # a pty holds only a few kB
            os.write(self.port, data[start : start + 1024])
            self.board.run(0)

    def listen(self, ms):
        self.board.run(ms)
        with contextlib.suppress(BlockingIOError):
            while True:
                self.unread += os.read(self.port, 4096)
        *lines, self.unread = self.unread.split(b"\r\n")
        texts = [line.decode("ascii")[:-3] for line in lines]
        assert lines == [signed(text).encode() if text else b"" for text in texts]
        return texts

    def ask(self, line, ms=REPLY_MS):
        self.write(line.encode() + b"\n")
        return self.listen(ms)

    def press_at(self, ms):
        """Presses this long after the lights last changed, and returns what the board then says."""
        self.board.run(round(self.board.history[-1][0]) + ms - self.board.now_ms)
        self.board.press()
        return self.listen(REPLY_MS)


@pytest.fixture(scope="module", params=GAME_SCREENS, ids=lambda board: board.kind)
def emulator(request):
    with request.param() as board:
        yield board


@pytest.fixture
def board(emulator):
    emulator.thaw()
    emulator.set_button(False)
    emulator.reset()
    emulator.run(50)
    emulator.history.clear()
    return emulator


@pytest.fixture
def monitor(board):
    port = os.open(board.port, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    os.read(port, 4096)  # the greeting
    yield Monitor(board, port)
    os.close(port)


def shown(board):
    return [lights for _, lights in board.history]


def gaps_ms(board):
    return [later - earlier for (earlier, _), (later, _) in pairwise(board.history)]


def near(ms):
    return pytest.approx(ms, abs=1.5)


def result(lines):
    """Splits the only line into its words and its last number, the milliseconds."""
    (line,) = lines
    words, ms = line.rsplit(" ", 1)
    return words, int(ms)


def bounce(board, ending_down):
    for down in (ending_down, not ending_down) * 3 + (ending_down,):
        board.set_button(down)
        board.run(1)


def test_the_checksum_of_these_tests_is_the_standard_crc_8():
    assert signed("123456789") == "123456789*F4"


def test_a_reset_forgets_everything_greets_on_a_fresh_line_and_keeps_quiet(board, monitor):
    monitor.ask("probe 1")
    monitor.ask("jsGame")
    board.reset()
    assert monitor.listen(2100) == ["", f"hello {board.kind} 1 type help"]
    assert board.lights == DARK


def test_help_explains_how_to_start(monitor):
    lines = monitor.ask("help", ms=100)
    assert len(lines) == 4
    assert all(line.startswith("help ") for line in lines)
    assert "xxGame DELAY PATTERN TARGET" in lines[1]


def test_a_bare_game_laps_the_default_pattern_every_500_ms(board, monitor):
    assert monitor.ask("jsGame", ms=4600) == ["ok 0"]
    assert shown(board) == [{4}, {3}, {5}, {6}, {7}, {0}, {1}, {4}, {3}]
    assert gaps_ms(board) == near([500] * 6 + [1000, 500])


@pytest.mark.parametrize(("line", "step"), [("abGame 100", 2), ("zzGame 100 0125", 3), ("jsGame 100 05 5", 1)])
def test_missing_arguments_take_their_defaults(monitor, line, step):
    monitor.ask(line)
    assert result(monitor.press_at(100 * step + 50)) == (f"result 0 win 5 {step}", near(50))


def test_every_light_has_its_own_pin_and_steps_do_not_drift(board, monitor):
    monitor.ask("jsGame 20 01234567 0", ms=4015)
    assert shown(board) == [{step % 8} for step in range(201)]
    assert sum(gaps_ms(board)) == near(4000)


def test_a_typed_game_always_restarts(board, monitor):
    monitor.ask("jsGame 100 012 2", ms=150)
    assert monitor.ask("jsGame 100 012 2") == ["ok 0"]
    assert shown(board) == [{0}, {1}, {0}]


def test_a_win_blinks_all_lights_twice(board, monitor):
    monitor.ask("round 7 0 100 35 5 10")
    assert result(monitor.press_at(338)) == ("result 7 win 5 3", near(38))
    assert monitor.listen(1500) == []
    assert shown(board)[4:] == [ALL, DARK, ALL, DARK]
    assert gaps_ms(board)[4:] == near([200] * 3)


def test_a_loss_leaves_only_the_target_lit(board, monitor):
    monitor.ask("round 7 0 100 35 5 10")
    assert result(monitor.press_at(60)) == ("result 7 lose 3 0", near(60))
    assert monitor.listen(1500) == []
    assert shown(board) == [{3}, {5}]


@pytest.mark.parametrize(("ms", "verdict"), [(98, "lose 3 0"), (102, "win 5 1"), (198, "win 5 1"), (202, "lose 6 2")])
def test_a_press_2_ms_from_an_edge_falls_on_the_right_side(monitor, ms, verdict):
    monitor.ask("round 1 0 100 356 5 10")
    assert result(monitor.press_at(ms))[0] == f"result 1 {verdict}"


@pytest.mark.parametrize("step", [1, 3])
def test_a_target_that_occurs_twice_wins_both_times(monitor, step):
    monitor.ask("round 1 0 100 0515 5 10")
    assert result(monitor.press_at(100 * step + 50))[0] == f"result 1 win 5 {step}"


def test_a_round_waits_in_the_dark_and_ignores_early_presses(board, monitor):
    monitor.ask("jsGame")
    monitor.write(b"round 9 300 100 12 2 10")
    board.run(10)
    line_end_ms = board.now_ms
    assert monitor.ask("") == ["ok 9"]
    assert monitor.press_at(100) == []
    assert monitor.listen(200) == []
    assert shown(board) == [{4}, DARK, {1}]
    assert board.history[-1][0] - line_end_ms == near(300.5)


def test_a_round_with_no_press_ends_on_the_target(board, monitor):
    assert monitor.ask("round 9 0 50 123 3 5", ms=500) == ["ok 9", "result 9 none"]
    assert shown(board) == [{1}, {2}, {3}, {1}, {2}, {3}]
    assert monitor.press_at(400) == []


def test_a_resent_round_changes_nothing_while_it_runs_or_afterwards(board, monitor):
    line = "round 9 0 100 123 3 10"
    monitor.ask(line, ms=120)
    assert monitor.ask(line) == ["ok 9"]
    assert result(monitor.press_at(70)) == ("result 9 lose 2 1", near(70))
    assert monitor.ask(line, ms=300) == ["ok 9"]
    assert shown(board) == [{1}, {2}, {3}]


def test_a_new_round_cuts_a_light_show_short(board, monitor):
    monitor.ask("reveal win")
    monitor.ask("round 2 0 1000 6 6 1", ms=800)
    assert shown(board) == [ALL, {6}]


def test_the_largest_values_are_accepted(monitor):
    assert monitor.ask(f"round 999999999 60000 5000 {'01234567' * 4} 7 65535") == ["ok 999999999"]


def test_a_display_ignores_the_button_and_reports_nothing(board, monitor):
    assert monitor.ask("show 4 0 100 123 1 3") == ["ok 4"]
    assert monitor.press_at(50) + monitor.listen(500) == []
    assert shown(board) == [{1}, {2}, {3}, {1}]


@pytest.mark.parametrize(
    ("line", "lights"), [("reveal win", [ALL, DARK, ALL, DARK]), ("reveal lose", [{3}]), ("stop", [DARK])]
)
def test_reveal_and_stop_end_a_round_without_a_result(board, monitor, line, lights):
    monitor.ask("round 4 0 100 123 3 5")
    assert monitor.ask(line) == ["ok 0"]
    assert monitor.press_at(50) + monitor.listen(1000) == []
    assert shown(board) == [{1}, *lights]


def test_a_probe_is_answered_with_its_token_and_leaves_the_round_alone(board, monitor):
    monitor.ask("jsGame 100 12 2")
    assert monitor.ask("probe 987654321") == [f"board {board.kind} 1 987654321"]
    assert result(monitor.press_at(150)) == ("result 0 win 2 1", near(50))


def test_after_a_probe_a_heartbeat_tells_the_state_every_second(monitor):
    monitor.ask("probe 1")
    assert monitor.listen(2000) == ["beat 0 idle"] * 2
    assert monitor.ask("round 5 1500 500 12 2 2", ms=1000) == ["ok 5", "beat 5 waiting"]
    assert monitor.listen(2000) == ["beat 5 running", "result 5 none", "beat 5 none"]
    assert monitor.ask("stop", ms=1000) == ["ok 0", "beat 5 idle"]


@pytest.mark.parametrize("ms", [50, 150])
def test_the_heartbeat_repeats_the_result_even_after_a_reveal(monitor, ms):
    monitor.ask("probe 1")
    monitor.ask("round 5 0 100 12 2 9")
    (line,) = monitor.press_at(ms)
    assert monitor.ask("reveal lose", ms=1000) == ["ok 0", line.replace("result", "beat")]


def test_a_bouncing_press_counts_once_at_its_first_edge(board, monitor):
    monitor.ask("round 1 0 100 56 5 10")
    board.run(round(board.history[-1][0]) + 97 - board.now_ms)
    bounce(board, ending_down=True)
    assert result(monitor.listen(200)) == ("result 1 win 5 0", near(97))


def test_a_button_held_at_the_start_must_be_released_and_its_bounce_is_no_press(board, monitor):
    board.set_button(True)
    board.run(5)
    assert monitor.ask("round 1 0 1000 5 5 1", ms=100) == ["ok 1"]
    bounce(board, ending_down=False)
    assert monitor.listen(100) == []
    assert result(monitor.press_at(300)) == ("result 1 win 5 0", near(300))


def test_a_button_held_through_a_reset_is_no_press_when_released(board, monitor):
    board.set_button(True)
    board.reset()
    monitor.listen(50)
    assert monitor.ask("jsGame") == ["ok 0"]
    bounce(board, ending_down=False)
    assert monitor.listen(100) == []


@pytest.mark.parametrize(("released_ms", "results"), [(28, 0), (32, 1)])
def test_the_button_counts_again_after_30_ms_released(board, monitor, released_ms, results):
    board.set_button(True)
    board.run(5)
    monitor.ask("jsGame")
    board.set_button(False)
    board.run(released_ms)
    board.press()
    assert len(monitor.listen(100)) == results


@pytest.mark.parametrize(
    "typed",
    [
        "jsGame 100 07 7\r",
        "jsGame 100 07 7\r\n",
        "\n\r\n  \n  JSGAME   100  07 7  \n",
        "\bjsGamx\be 100 08\x7f7 7\n",
        "jsGame 100 07 7".ljust(96) + "\n",
        signed("jsGame 100 07 7") + "\r\n",
        signed("jsgame 100 07 7").lower() + " \n",
    ],
)
def test_a_line_may_be_typed_in_many_ways_and_is_not_echoed(board, monitor, typed):
    monitor.write(typed.encode())
    assert monitor.listen(150) == ["ok 0"]
    assert shown(board) == [{0}, {7}]


REFUSALS = {
    "unknown command": ["AT", "AT+GCAP", "ATE0 V1", "game", "jGame", "12Game", "jsGames", "ok 0"],
    "delay must": ["jsGame 19", "jsGame 5001", "jsGame -50", "jsGame 0x50", "jsGame 4294967796", "round 1 0 19 5 5 1"],
    "pattern must": ["jsGame 100 58", "jsGame 100 5a", "jsGame 100 " + "5" * 33],
    "target must be": ["jsGame 100 5 8", "jsGame 100 5 five"],
    "target must occur": ["jsGame 100 012", "round 1 0 100 012 3 1"],
    "id must": ["round 0 0 100 5 5 1", "show 1000000000 0 100 5 5 1", "round 4294967297 0 100 5 5 1"],
    "wait must": ["round 1 60001 100 5 5 1"],
    "steps must": ["round 1 0 100 5 5 0", "round 1 0 100 5 5 65536"],
    "token must": ["probe", "probe 0", "probe 1000000000", "probe 1 2"],
    "expected": ["jsGame 100 5 5 5", "round 1", "show 1 0 100 5 5 1 1 1 1", "reveal", "reveal draw", "stop it"],
    "wrong checksum": ["stop*00", "stop*", signed("stop")[:-1], signed("stop") + "0", signed("stop").upper()],
    "line is longer": ["stop".ljust(97), " " * 97 + "stop"],
    "line is garbled": ["stop\0", "stöp", "\x1b[Astop"],
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_bad_line_is_refused_with_a_reason_and_leaves_the_round_alone(board, monitor, reason):
    monitor.ask("round 77 0 2000 12 1 9")
    for line in REFUSALS[reason]:
        (reply,) = monitor.ask(line)
        assert reply.startswith(f"error {reason}"), line
    assert shown(board) == [{1}]
    assert result(monitor.press_at(1500)) == ("result 77 win 1 0", near(1500))


def test_a_line_may_be_split_at_any_offset(monitor):
    line = signed("round 12 0 5000 5 5 9").encode() + b"\r\n"
    for offset in range(len(line)):
        monitor.write(line[:offset])
        replies = monitor.listen(10)
        monitor.write(line[offset:])
        assert replies + monitor.listen(10) == ["ok 12"]


def test_glued_lines_are_answered_in_order(board, monitor):
    replies = monitor.ask("probe 1\rround 2 0 100 5 5 9\r\nstop")
    assert replies == [f"board {board.kind} 1 1", "ok 2", "ok 0"]


def test_100_kb_with_no_newline_is_one_refusal_and_the_lights_keep_time(board, monitor):
    monitor.ask("jsGame 1000 01 1")
    monitor.write(b"x" * 100_000)
    assert monitor.ask("", ms=10_500) == ["error line is longer than 96 characters"]
    assert gaps_ms(board) == near([1000] * 10)
    assert monitor.ask("stop") == ["ok 0"]


def test_a_flood_of_lines_gets_whole_replies_and_cannot_hide_a_press(board, monitor):
    monitor.ask("round 3 0 1000 5 5 9")
    monitor.write(b"AT\r" * 1000)
    replies = monitor.press_at(100) + monitor.listen(1000)
    assert result([line for line in replies if not line.startswith("error ")]) == ("result 3 win 5 0", near(100))
    monitor.ask("")
    assert monitor.ask("stop") == ["ok 0"]


def test_an_overrun_spoils_only_its_own_line(board, monitor):
    monitor.write(b"jsGame 10")
    board.run(5)
    board.overrun()
    (reply,) = monitor.ask("0 5 5")
    assert reply.startswith("error line is garbled")
    assert board.lights == DARK
    assert monitor.ask("jsGame") == ["ok 0"]


@pytest.mark.parametrize("line", ["stop", "jsGame 20"])
def test_the_core_sleeps_and_only_the_timer_wakes_it(board, monitor, line):
    monitor.ask(line)
    before = board.sleeps
    board.run(500)
    assert board.sleeps - before == pytest.approx(500, abs=1)


def test_a_frozen_board_is_deaf_and_silent_until_it_thaws(board, monitor):
    monitor.ask("probe 1")
    board.freeze()
    assert monitor.ask("jsGame", ms=3000) == []
    board.thaw()
    assert monitor.listen(1000) == ["beat 0 idle"]


def test_an_armed_press_comes_10_ms_into_its_light(board, monitor):
    board.press_when(5)
    assert result(monitor.ask("jsGame 100", ms=400)[1:]) == ("result 0 win 5 2", near(10))
