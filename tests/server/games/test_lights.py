from random import Random
from statistics import pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kermis_client.connection.clock import MatchClock
from kermis_protocol.dice import Dice
from kermis_protocol.errors import Refusal
from kermis_protocol.games.lights import LIGHTS, LightsMove, LightsSettings
from kermis_server.games.contract import Audience, Notice, When
from kermis_server.games.lights.bots import SPREAD_MS, LightsBot
from kermis_server.games.lights.rules import Lights
from kermis_server.matches.live_match import believed_time


def table(seats="AB", **settings):
    return Lights(LightsSettings(**settings), list(seats), Dice(bytes(32)), {})


def press(game, seat, after_ms, delay_ms=0):
    view = game.view(None)
    at = view.starts_at + after_ms
    game.play(seat, LightsMove(kind="press", step=view.step, at=at), When(at + delay_ms, at))
    return game.view(seat).mine


def next_round(game):
    step = game.view(None).step
    while game.due is not None and game.view(None).step == step:
        game.wake(now := game.due)
    return now


@pytest.mark.parametrize(
    ("after_ms", "verdict", "light", "late_ms"),
    [
        (999, "lose", 3, -251),
        (1000, "win", 5, -250),
        (1288, "win", 5, 38),
        (1499, "win", 5, 249),
        (1500, "lose", 6, 250),
        (5250, "win", 5, 0),
    ],
)
def test_a_press_wins_exactly_while_the_target_is_on(after_ms, verdict, light, late_ms):
    mine = press(table(), "A", after_ms)
    assert (mine.verdict, mine.light, mine.late_ms) == (verdict, light, late_ms)


@given(st.text("01234567", min_size=1, max_size=32), st.integers(20, 5000), st.data())
def test_the_light_is_what_the_protocol_page_says(pattern, delay_ms, data):
    target = int(data.draw(st.sampled_from(pattern)))
    after_ms = data.draw(st.integers(0, 3 * len(pattern) * delay_ms - 1))
    mine = press(table(pattern=pattern, delay_ms=delay_ms, target=target), "A", after_ms)
    assert mine.light == int(pattern[after_ms // delay_ms % len(pattern)])
    assert (mine.verdict == "win") == (mine.light == target)
    assert abs(mine.late_ms) <= len(pattern) * delay_ms


def test_a_target_that_stays_on_for_two_steps_has_one_middle():
    assert press(table(target=1), "A", 3500).late_ms == 0


def test_a_target_that_the_pattern_lacks_is_refused():
    with pytest.raises(Refusal, match="target 2 is not in the pattern 43567011"):
        LIGHTS.parse_settings({"target": 2})


def test_there_is_one_press_a_round_and_one_before_the_start_does_not_use_it_up():
    game = table()
    with pytest.raises(Refusal, match="not started"):
        press(game, "A", -1)
    press(game, "A", 0)
    with pytest.raises(Refusal, match="had your press"):
        press(game, "A", 1200)


def test_the_others_presses_and_scores_show_only_when_the_round_is_over():
    game = table()
    press(game, "A", 1200)
    assert (game.view("B").pressed, game.view("B").presses, game.view("B").mine, game.view("B").scores["A"]) == (
        ["A"],
        {},
        None,
        0,
    )
    press(game, "B", 100)
    assert {seat: p.verdict for seat, p in game.view(None).presses.items()} == {"A": "win", "B": "lose"}


def test_a_round_ends_after_its_laps_but_waits_for_a_press_that_is_on_its_way():
    game = table(laps=2, target=1)
    view = game.view(None)
    assert view.ends_at - view.starts_at == 8000
    assert game.due >= view.ends_at + 300
    assert press(game, "A", 7999, delay_ms=300).verdict == "win"
    with pytest.raises(Refusal, match="round is over"):
        press(game, "B", 8000)
    game.wake(game.due)
    assert game.view(None).presses["B"].verdict == "none"


def test_every_round_is_announced_a_second_ahead_also_after_a_pause():
    game = table()
    assert game.view(None).starts_at >= 1000
    announced_at = next_round(game)
    assert game.view(None).starts_at >= announced_at + 1000
    press(game, "A", 1200)
    game.notice(Notice("paused"), paused_at := game.view(None).starts_at + 1300)
    view = game.view("A")
    assert (view.starts_at >= paused_at + 1000, view.step, view.round, view.mine.verdict) == (True, 2, 2, "win")


def test_rounds_can_speed_up_and_shuffle():
    game, seen = table(speed_up_percent=50, random_patterns=True, rounds=7), []
    while game.due is not None:
        seen.append(game.view(None))
        next_round(game)
    assert [view.delay_ms for view in seen] == [500, 250, 125, 62, 31, 20, 20]
    assert {"".join(sorted(view.pattern)) for view in seen} == {"01134567"}
    assert len({view.pattern for view in seen}) == 7


def test_ties_go_to_whoever_was_nearer_the_middle_and_holding_back_never_pays():
    game = table("ABCD", rounds=1)
    for seat, after_ms in (("A", 1400), ("B", 1200), ("C", 3200)):
        press(game, seat, after_ms)
    next_round(game)
    assert [p[:3] for p in game.result(Audience()).placings] == [("B", 1, 1), ("A", 2, 1), ("C", 3, 0), ("D", 4, 0)]


def test_a_failed_link_voids_a_round_instead_of_losing_it():
    game = table(rounds=2)
    game.notice(Notice("dropped", "B"), 2100)
    game.notice(Notice("returned", "B"), 2200)
    press(game, "A", 100)
    assert game.view(None).presses["B"].verdict == "void"
    next_round(game)
    press(game, "A", 1250)
    press(game, "B", 1260)
    next_round(game)
    assert [tuple(p) for p in game.result(Audience()).placings] == [
        ("B", 1, 1, "caught 1 of 1, 10 ms off"),
        ("A", 2, 1, "caught 1 of 2, 575 ms off"),
    ]


def test_a_round_that_was_void_for_everyone_is_played_again():
    game = table("A", rounds=1)
    game.notice(Notice("dropped", "A"), 2100)
    next_round(game)
    assert (game.view(None).round, game.view(None).step) == (1, 1)


@pytest.mark.parametrize("level", SPREAD_MS)
def test_a_bots_presses_spread_by_its_level(level):
    game, bot = table(), LightsBot(level, Random(1))
    misses = [game.view(None).judge(bot.plan(game, "A", 0).move.at).late_ms for _ in range(1000)]
    assert pstdev(misses) == pytest.approx(SPREAD_MS[level], rel=0.1)


@pytest.mark.parametrize("claimed", [5000 - 1000, 5000 + 250], ids=["a second ago", "the future"])
def test_a_time_from_long_ago_or_from_the_future_gains_nothing(claimed):
    view = table(delay_ms=250, pattern="0000500005000", target=5).view(None).model_copy(update={"starts_at": 3000})
    assert view.judge(claimed).verdict == "win"
    assert view.judge(believed_time(claimed, 5000, 200)).verdict == "lose"


def test_in_simulation_a_link_of_200_ms_gives_the_verdicts_of_one_of_0():
    """The real clock and rules, with made-up delays. `make fairness-test` does the same on real sockets."""
    random, view, same = Random(1), table(delay_ms=100, pattern="0505", laps=20).view(None), []
    for _ in range(200):
        clock, skew = MatchClock(), random.uniform(0, 10**6)
        clock.set_running(True, skew)
        for sent in range(0, 1200, 100):
            there = sent + random.uniform(90, 110)
            clock.synced(skew + sent, int(there), skew + there + random.uniform(90, 110))
        for true_time in random.sample(range(view.starts_at, view.ends_at), 10):
            if 10 < true_time % 100 < 90:
                judged = believed_time(clock.at(skew + true_time), true_time + random.randint(90, 110), 200)
                same.append(view.judge(judged).verdict == view.judge(true_time).verdict)
    assert sum(same) / len(same) >= 0.99
