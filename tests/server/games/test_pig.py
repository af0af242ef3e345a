from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kermis_content.library import Library
from kermis_protocol.errors import Refusal
from kermis_protocol.games.pig import PIG, PigMove, PigSettings, PigView
from kermis_server.games.contract import DESERTED_MS, NEVER, Audience, Notice, When
from kermis_server.games.pig.bots import PigBot, break_even
from kermis_server.games.pig.commentator import draw_commentary
from kermis_server.games.pig.rules import RETURN_MS, SKIP_MS, Pig


class LoadedDice:
    def __init__(self, faces):
        self.faces, self.draws = iter(faces), 0

    def roll(self):
        self.draws += 1
        return next(self.faces)


def table(faces=(), seats="AB", content=None, **settings):
    return Pig(PigSettings(**settings), list(seats), LoadedDice(faces), content or {})


def play(game, moves, now=0):
    """Such as "rrh": roll, roll, hold, each by whoever has the turn."""
    for letter in moves:
        game.play(game.turn, PigMove(kind={"r": "roll", "h": "hold"}[letter], step=game.step), When(now, now))
    return game


def test_five_two_one_scores_nothing():
    game = play(table([5, 2, 1]), "rrr")
    assert (game.scores, game.turn_total, game.turn) == ({"A": 0, "B": 0}, 0, "B")


def test_four_five_three_five_five_and_hold_scores_22():
    game = play(table([4, 5, 3, 5, 5]), "rrrrrh")
    assert (game.scores, game.turn_total, game.turn) == ({"A": 22, "B": 0}, 0, "B")


def test_another_pig_number_makes_the_one_harmless():
    game = play(table([1, 4], pig_number=4), "r")
    assert game.turn_total == 1
    assert play(game, "r").turn == "B"


def test_the_goal_must_be_banked_to_win():
    game = play(table([6, 6], goal=10), "rr")
    assert game.due is not None
    assert play(game, "h").due is None
    assert [p[:3] for p in game.result(Audience()).placings] == [("A", 1, 12), ("B", 2, 0)]


@pytest.mark.parametrize(
    ("variant", "throw", "banked", "turn_total", "turn"),
    [
        ("classic", [3, 4], 11, 12, "A"),
        ("classic", [4, 4], 11, 13, "A"),
        ("classic", [1, 4], 11, 0, "B"),
        ("classic", [1, 1], 0, 0, "B"),
        ("big_pig", [3, 4], 11, 12, "A"),
        ("big_pig", [4, 4], 11, 21, "A"),
        ("big_pig", [4, 1], 11, 0, "B"),
        ("big_pig", [1, 1], 11, 30, "A"),
    ],
)
def test_two_dice_with_11_banked_and_5_at_stake(variant, throw, banked, turn_total, turn):
    game = play(table([5, 6, 2, 3, *throw], dice=2, variant=variant), "rhhrr")
    assert (game.scores["A"], game.turn_total, game.turn) == (banked, turn_total, turn)


def test_big_pig_brings_a_second_die_and_refuses_to_do_without():
    assert PIG.parse_settings({"variant": "big_pig"}).dice == 2
    with pytest.raises(Refusal, match="two dice"):
        PIG.parse_settings({"variant": "big_pig", "dice": 1})


def test_an_unknown_setting_is_refused_by_name():
    with pytest.raises(Refusal, match=r"no setting called 'gaol'\. Pig has: goal, dice"):
        PIG.parse_settings({"gaol": 50})


def test_the_clock_restarts_with_each_roll_and_holds_when_it_runs_out():
    game = play(table([6], turn_seconds=10), "r", now=4000)
    assert game.due == game.view(None)["deadline"] == 14_000
    game.wake(14_000)
    assert (game.scores["A"], game.turn, game.due) == (6, "B", 24_000)


def test_an_untimed_turn_has_no_deadline():
    game = table(turn_seconds=0)
    assert (game.due, game.view(None)["deadline"]) == (NEVER, None)


def test_an_absent_player_is_waited_for_once_and_then_skipped_even_when_untimed():
    game = table(turn_seconds=0)
    game.notice(Notice("dropped", "A"), 1000)
    assert game.due == 1000 + RETURN_MS
    game.wake(game.due)
    assert play(game, "h", now=20_000).due == 20_000 + SKIP_MS


def test_a_player_who_returns_in_time_finds_the_same_view():
    game = play(table([5]), "r")
    before = game.view("A")
    game.notice(Notice("dropped", "A"), 1000)
    game.notice(Notice("returned", "A"), 2000)
    assert game.view("A") == before


def test_a_deserted_match_ends_and_sets_no_high_score():
    game = table(turn_seconds=0)
    for seat in "AB":
        game.notice(Notice("dropped", seat), 0)
    while (due := game.due) is not None:
        assert due <= DESERTED_MS + SKIP_MS
        game.wake(due)
    assert game.result(Audience()).records == []


def test_whoever_leaves_is_skipped_and_comes_last_whatever_their_score():
    game = play(table([6, 5], seats="ABC"), "rhhhr")
    game.notice(Notice("left", "A"), 0)
    assert (game.turn, game.turn_total, play(game, "hh").turn) == ("B", 0, "B")
    game.notice(Notice("left", "C"), 0)
    assert [(p.seat, p.place) for p in game.result(Audience()).placings] == [("B", 1), ("A", 2), ("C", 3)]


def test_winners_are_ranked_by_turns_and_not_by_how_far_they_overshot():
    record = play(table([6, 6, 6], goal=13), "rhhrrh").result(Audience()).records[0]
    assert tuple(record) == ("Goal 13, 1 die, pig on 1", "A", 13, 2, "18 in 2 turns")


def test_the_commentator_does_not_repeat_a_line_while_it_has_others():
    content = draw_commentary(PigSettings(), Library(), Random(1))
    game = table([1] * 99, content=content)
    remarks = [play(game, "r").view(None)["events"][-1]["remark"] for _ in content["early_pig"]]
    assert sorted(remarks) == sorted(content["early_pig"])


SETTINGS = st.fixed_dictionaries({"goal": st.integers(1, 60), "pig_number": st.integers(1, 6)}).flatmap(
    lambda common: st.sampled_from([common, common | {"dice": 2}, common | {"variant": "big_pig"}])
)


@given(SETTINGS, st.integers(2, 16), st.text("rrrh", max_size=80), st.randoms(use_true_random=True))
def test_a_move_touches_only_its_players_points_and_its_event_accounts_for_them(settings, seats, moves, random):
    players = [f"p{number}" for number in range(seats)]
    game = table(iter(lambda: random.randint(1, 6), None), players, **settings)
    for letter in moves:
        before = PigView(**game.view(None))
        after = PigView(**play(game, letter).view(None))
        mover, event = before.turn, after.events[-1]
        assert after.step == before.step + 1
        assert after.scores | {mover: 0} == before.scores | {mover: 0}
        assert (event.player, event.stake, event.banked) == (mover, before.turn_total, before.scores[mover])
        gain = after.scores[mover] + after.turn_total - before.scores[mover] - before.turn_total
        assert gain == (event.points if letter == "r" else 0)
        assert after.over == (after.scores[mover] >= settings["goal"])
        if after.over:
            break
        assert after.turn == (mover if after.turn_total else players[(players.index(mover) + 1) % seats])


@cache
def turn_odds(hold_at):
    """The exact chance of each score from one turn, found by playing every face through the real rules."""
    reached, banked = Counter({0: Fraction(1)}), Counter()
    for total in range(hold_at):
        for face in range(1, 7):
            game = table([face])
            game.turn_total = total
            play(game, "r")
            if game.turn == "A" and game.turn_total < hold_at:
                reached[game.turn_total] += reached[total] / 6
            else:
                banked[play(game, "h").scores["A"]] += reached[total] / 6
    return {points: float(chance) for points, chance in banked.items()}


def normal_bots_target(banked):
    bot = PigBot("normal", Random())
    return next(total for total in range(200) if bot.holds(PigSettings(), banked, 0, total))


def test_a_normal_bots_turn_scores_nothing_with_probability_0_6245_and_8_142_on_average():
    odds = turn_odds(normal_bots_target(0))
    assert round(odds[0], 4) == 0.6245
    assert round(sum(points * chance for points, chance in odds.items()), 3) == 8.142


def test_of_two_normal_bots_the_first_wins_53_47_percent():
    odds = {banked: turn_odds(normal_bots_target(banked)) for banked in range(100)}
    playing, first_wins = Counter({0: 1.0}), 0.0
    while (unfinished := sum(playing.values())) > 1e-9:
        after = Counter()
        for banked, chance in playing.items():
            for points, share in odds[banked].items():
                after[banked + points] += chance * share
        playing = Counter({banked: chance for banked, chance in after.items() if banked < 100})
        first_wins += (unfinished - sum(playing.values())) * unfinished
    assert round(100 * first_wins, 2) == 53.47


@pytest.mark.parametrize("pig_number", range(1, 7))
def test_with_one_die_break_even_is_21_minus_the_pig_number(pig_number):
    assert break_even(PigSettings(pig_number=pig_number), 50) == 21 - pig_number


def test_with_two_dice_break_even_allows_for_what_a_wipeout_would_cost():
    assert break_even(PigSettings(dice=2), 0) == pytest.approx(200 / 11)
    assert break_even(PigSettings(dice=2), 90) == 10
    assert break_even(PigSettings(variant="big_pig"), 90) == 26.5


def test_a_hard_bot_weighs_the_scores():
    holds = PigBot("hard", Random()).holds
    assert holds(PigSettings(), banked=60, rival=0, turn_total=16)
    assert not holds(PigSettings(), banked=0, rival=60, turn_total=25)
    assert not holds(PigSettings(), banked=20, rival=95, turn_total=60)


@pytest.mark.parametrize("settings", [{}, {"dice": 2}, {"variant": "big_pig"}], ids=str)
@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(better, worse, settings):
    random, wins, matches = Random(1), 0, 1500
    for number in range(matches):
        game = table(iter(lambda: random.randint(1, 6), None), "AB" if number % 2 else "BA", **settings)
        bots = {"A": PigBot(better, random), "B": PigBot(worse, random)}
        while game.due is not None:
            game.play(game.turn, bots[game.turn].plan(game, game.turn, 0).move, When(0, 0))
        wins += game.turn == "A"
    assert wins / matches > 0.5


@pytest.mark.parametrize(("turn_seconds", "longest_ms"), [(0, 2000), (1, 999)])
def test_a_bot_is_slow_enough_to_follow_and_quick_enough_for_the_clock(turn_seconds, longest_ms):
    bot, game = PigBot("easy", Random(1)), table(turn_seconds=turn_seconds)
    assert 700 <= bot.plan(game, "A", 0).delay_ms <= longest_ms
    assert bot.plan(game, "B", 0) is None


def test_the_most_that_each_lost_to_one_pig_is_their_claim_to_be_the_greediest():
    game = play(table([6, 5, 1, 1, 4, 1]), "rrrrrr")
    assert game.result(Audience()).feats == [("Greediest pig", "A", 11, "Lost 11 points to one pig.")]
