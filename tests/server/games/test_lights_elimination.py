from random import Random

import pytest

from kermis_content.library import Library
from kermis_protocol.codec import encode
from kermis_protocol.games.lights import MOST_SUDDEN_DEATHS, LightsSettings
from kermis_server.games import GAMES
from kermis_server.games.contract import Audience, Notice
from tests.server.games.test_contract import BotMatch, rebuild
from tests.server.games.test_lights import next_round, press, table

LIVELY = {"rounds": 16, "speed_up_percent": 10, "random_patterns": True, "knock_out": True, "sudden_death": True}


def play(game, caught="", missed=""):
    """One round, and its view once it has ended."""
    view = game.view(None)
    for seat in caught:
        press(game, seat, view.middles()[0] - view.starts_at)
    for seat in missed:
        press(game, seat, 0)
    if game.view(None).revealed_at is None:
        game.wake(game.due)
    ended = game.view(None)
    next_round(game)
    return ended


def placings(game):
    return [(p.seat, p.place, p.score, p.note.split(",")[0]) for p in game.result(Audience()).placings]


def test_a_miss_or_no_press_costs_a_life_and_the_last_one_in_wins_at_once():
    game = table("ABC", knock_out=True, lives=2, rounds=10)
    assert play(game, "AB", "C").lives == {"A": 2, "B": 2, "C": 1}
    assert play(game, "A", "B").fallen == ["C"]
    assert play(game, "A", "B").fallen == ["B"]
    assert game.due is None
    assert placings(game) == [
        ("A", 1, 3, "last one standing"),
        ("B", 2, 1, "out in round 3"),
        ("C", 3, 0, "out in round 2"),
    ]


def test_a_round_that_would_put_everyone_out_spares_them_unless_one_plays_alone():
    game, alone = table(knock_out=True), table("A", knock_out=True)
    assert play(game, missed="AB").lives == {"A": 1, "B": 1}
    play(alone, "A")
    assert (play(alone, missed="A").fallen, alone.due) == (["A"], None)


def test_whoever_is_out_presses_on_for_the_fastest_finger_but_scores_nothing():
    game = table("ABC", knock_out=True, speed_up_percent=50, rounds=2)
    play(game, "AB", "C")
    ended = play(game, "C", "AB")
    assert (ended.out, ended.presses["C"].verdict, ended.scores["C"]) == (["C"], "win", 0)
    best = max(game.result(Audience()).feats, key=lambda feat: feat.merit)
    assert (best.title, best.seat, best.reason) == ("Fastest finger", "C", "Caught a light of 250 ms, dead on.")


def test_of_two_who_caught_the_same_light_the_nearer_has_the_faster_finger():
    game = table("ABC", rounds=1, target=1)
    for seat, after_ms in (("A", 3520), ("B", 3490), ("C", 0)):
        press(game, seat, after_ms)
    feats = sorted(game.result(Audience()).feats, key=lambda feat: -feat.merit)
    assert [feat.seat for feat in feats] == ["B", "A"]
    assert feats[0].reason == "Caught a light of 1000 ms, 10 ms from its middle."


def test_a_round_waits_only_a_second_for_those_who_are_out():
    game = table("ABC", knock_out=True)
    play(game, "AB", "C")
    press(game, "A", 1200)
    press(game, "B", 1300)
    assert game.due == game.view(None).starts_at + 2300
    game.wake(game.due)
    assert list(game.view(None).presses) == ["A", "B"]


def test_a_failed_link_is_excused_once_so_staying_away_never_wins_a_knock_out():
    game = table(knock_out=True)
    game.notice(Notice("dropped", "B"), 100)
    assert play(game, "A").fallen == []
    assert play(game, missed="A").fallen == []
    assert play(game, "A").fallen == ["B"]
    assert placings(game)[0][:3] == ("A", 1, 2)


def test_those_who_tie_for_first_play_on_faster_until_one_is_left():
    game = table("ABCD", sudden_death=True, rounds=1)
    play(game, "ABC", "D")
    rounds = [play(game, "ABD", "C"), play(game, missed="AB"), play(game, "B", "A")]
    assert [(view.delay_ms, view.out, view.fallen) for view in rounds] == [
        (350, ["D"], ["C"]),
        (245, ["D", "C"], []),
        (245, ["D", "C"], ["A"]),
    ]
    assert game.due is None
    assert placings(game) == [
        ("B", 1, 3, "won in sudden death"),
        ("A", 2, 2, "fell in sudden death"),
        ("C", 3, 1, "fell in sudden death"),
        ("D", 4, 0, "caught 0 of 1"),
    ]


@pytest.mark.parametrize("caught", ["AB", ""], ids=["both catch all", "neither presses"])
def test_sudden_death_always_ends(caught):
    game = table(sudden_death=True, rounds=1)
    play(game, "AB")
    for _ in range(MOST_SUDDEN_DEATHS):
        assert game.due is not None
        play(game, caught)
    assert game.due is None


@pytest.mark.parametrize("caught", ["A", ""], ids=["a winner", "nobody caught any"])
def test_there_is_no_sudden_death_without_a_tie_worth_settling(caught):
    game = table(sudden_death=True, rounds=1)
    play(game, caught)
    assert game.due is None


def test_a_pause_starts_a_sudden_death_again_as_it_was():
    game = table("ABC", sudden_death=True, rounds=1)
    play(game, "AB", "C")
    game.notice(Notice("paused"), game.view(None).starts_at)
    assert (game.view(None).round, game.view(None).delay_ms, game.view(None).out) == (2, 350, ["C"])


def test_sudden_death_adds_nothing_to_a_high_score_and_knock_outs_have_tables_of_their_own():
    game, knock_out = table(sudden_death=True, rounds=1), table(knock_out=True)
    play(game, "AB")
    play(game, "A", "B")
    play(knock_out, "A", "B")
    assert [record[:3] for each in (game, knock_out) for record in each.result(Audience()).records] == [
        ("500 43567011 5, 1 round", "A", 1),
        ("500 43567011 5, 1 round", "B", 1),
        ("Knock-out, 1 life, 5 rounds: catch 5 in 43567011 at 500 ms", "A", 1),
    ]


def test_hidden_standings_tell_nobody_who_else_is_out():
    game = table("ABC", knock_out=True)
    play(game, "AB", "C")
    seen = [game.view_without_standings(seat) for seat in ("A", "C")]
    assert [(view.out, view.lives["C"]) for view in seen] == [([], 1), (["C"], 0)]


def test_only_knock_out_and_sudden_death_need_a_newer_client_or_add_to_a_view():
    needed = GAMES["lights"].revision_needed
    assert [
        needed(LightsSettings(**{name: True}), Library()) for name in ("random_patterns", "knock_out", "sudden_death")
    ] == [1, 2, 2]
    assert not any(name in encode(play(table(), "A", "B")) for name in (b"lives", b"out", b"fallen"))


@pytest.mark.parametrize("seed", range(5))
def test_a_lively_match_of_bots_ends_whoever_drops_or_leaves_and_is_rebuilt(seed):
    match, random = BotMatch(GAMES["lights"], seed, seats=6, settings=LIVELY | {"lives": 2}), Random(seed)
    for _ in match.steps():
        if random.random() < 0.1:
            event = Notice(random.choice(["dropped", "returned", "paused", "left"]), random.choice(list(match.bots)))
            match.runner.notice(event, match.now)
    assert len(match.runner.game.result(Audience()).placings) == 6
    assert rebuild(GAMES["lights"], match.header, match.journal).views == match.runner.views


@pytest.mark.parametrize("setting", ["knock_out", "sudden_death"])
def test_whoever_leaves_while_ahead_does_not_win(setting):
    game = table("ABC", rounds=2, lives=3, **{setting: True})
    play(game, "A", "BC")
    game.notice(Notice("left", "A"), game.view(None).starts_at)
    play(game, "B", "C")
    assert [placing[:2] for placing in placings(game)] == [("B", 1), ("C", 2), ("A", 3)]


def test_a_round_in_which_only_those_who_are_out_could_press_is_played_again():
    game = table("ABC", knock_out=True)
    play(game, "AB", "C")
    for seat in "AB":
        game.notice(Notice("dropped", seat), game.view(None).starts_at)
    play(game, "C")
    assert game.view(None).round == 2
