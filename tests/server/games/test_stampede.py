from collections import Counter
from random import Random

import pytest

from kermis_content.library import Library
from kermis_protocol.codec import encode
from kermis_protocol.dice import Dice, face, find_fault, seed_hash
from kermis_protocol.errors import Refusal
from kermis_protocol.games.stampede import LANDING_MS, STAMPEDE, StampedeMove, StampedeSettings
from kermis_server.games import GAMES
from kermis_server.games.contract import Audience, Notice, When
from kermis_server.games.stampede.bots import StampedeBot
from kermis_server.games.stampede.hands import CROWD_GAP_MS
from kermis_server.games.stampede.remarks import READING_MS, Remarks
from kermis_server.games.stampede.rules import GLANCE_MS, RETURN_MS, Stampede
from tests.server.games.test_contract import BotMatch
from tests.server.games.test_pig import LoadedDice

KINDS = {"b": "bank", "s": "stay", "o": "call_pig", "n": "call_safe"}
TOPICS = {topic: [topic + " {points} {count}"] for topic in Library().commentary("stampede")}


def herd(faces, seats="AB", content=None, **settings):
    return Stampede(StampedeSettings(**settings), list(seats), LoadedDice(faces), content or {})


def move(game, seat, letter, now=None):
    now = game.since if now is None else now
    game.play(seat, StampedeMove(kind=KINDS[letter], step=game.step), When(now, now))


def play(game, steps):
    """Such as "sb b.": a word for each roll with a letter for each seat, after which time runs on to the next roll."""
    for word in steps.split():
        step = game.step
        for seat, letter in sorted(zip(game.scores, word, strict=True), key=lambda pair: pair[1] in "bs"):
            if letter != ".":
                move(game, seat, letter)
        while game.due and (game.step == step or game.phase == "safe"):
            game.wake(game.due)
    return game


def refusal(game, seat, letter):
    with pytest.raises(Refusal) as refused:
        move(game, seat, letter)
    return refused.value.code


def test_everyone_stands_and_each_face_adds_to_the_pot():
    view = play(herd([4, 5]), "ss").view(None)
    assert (view.step, view.round, view.pot, view.dice, view.standing) == (2, 1, 9, [5], ["A", "B"])


def test_each_who_banks_takes_the_whole_pot_and_sits_down():
    game = play(herd([4, 5, 2], "ABC"), "sss bbs")
    assert (game.scores, game.standing, game.pot) == ({"A": 9, "B": 9, "C": 0}, ["C"], 11)


@pytest.mark.parametrize("pig_number", [1, 6])
def test_the_pig_leaves_those_who_stand_with_nothing_and_the_next_round_starts_afresh(pig_number):
    game = play(herd([4, pig_number, 3], pig_number=pig_number), "bs")
    view = game.view(None)
    assert (view.scores, view.standing, view.pot, view.trampled) == ({"A": 4, "B": 0}, [], 0, [1])
    game.wake(game.due)
    assert (game.round, game.standing, game.pot) == (2, ["A", "B"], 3)


def test_in_the_last_round_each_face_adds_double_and_then_the_match_is_over():
    game = play(herd([3, 4, 5, 2], rounds=2), "bb bs .s .b")
    assert (game.due, game.view(None).over) == (None, True)
    assert [placing[:3] for placing in game.result(Audience()).placings] == [("B", 1, 25), ("A", 2, 11)]


def test_silence_banks_when_the_seconds_are_over():
    game = herd([4])
    move(game, "A", "s")
    assert game.due == LANDING_MS + 4000
    game.wake(game.due)
    assert (game.scores, game.standing) == ({"A": 0, "B": 4}, ["A"])


def test_the_choices_are_revealed_as_soon_as_all_have_chosen_even_while_the_die_is_in_the_air():
    game = herd([4])
    move(game, "A", "b", now=1)
    assert game.scores["A"] == 0
    move(game, "B", "s", now=2)
    assert (game.phase, game.scores["A"]) == ("reveal", 4)


def test_before_the_reveal_a_bank_and_a_stay_look_the_same_to_everybody():
    banks, stays = herd([4], "ABC", TOPICS), herd([4], "ABC", TOPICS)
    move(banks, "A", "b")
    move(stays, "A", "s")
    assert len({encode(game.view(seat)) for game in (banks, stays) for seat in (None, "A", "B")}) == 1
    assert (banks.view(None).chosen, banks.due) == ([0], stays.due)
    assert refusal(banks, "A", "o") == refusal(stays, "A", "o")


def test_a_choice_is_final_and_those_who_sit_have_none():
    game = play(herd([4, 5], "ABC"), "bss")
    move(game, "B", "s")
    assert [refusal(game, "B", "b"), refusal(game, "A", "s")] == ["stale_step", "not_your_turn"]


def test_a_round_never_opens_with_the_pig_and_the_dice_check_covers_the_rerolls():
    seed = next(seed for n in range(999) if face(seed := n.to_bytes(32), 0) == face(seed, 1) == 1 != face(seed, 2))
    view = Stampede(StampedeSettings(), ["A"], dice := Dice(seed), {}).view(None)
    assert view.dice_shown() == {0: 1, 1: 1, 2: view.pot}
    assert find_fault(seed_hash(seed), dice.proof(), view.dice_shown()) is None


def test_a_server_that_rerolls_another_face_fails_the_dice_check():
    seed = next(seed for n in range(99) if face(seed := n.to_bytes(32), 0) != 1)
    view = Stampede(StampedeSettings(), ["A"], dice := Dice(seed), {}).view(None)
    forged = view.model_copy(update={"dice": [dice.roll()], "draw": 1, "rerolls": 1})
    assert "roll 1 was shown differently" in find_fault(seed_hash(seed), dice.proof(), forged.dice_shown())


def test_calls_earn_an_award_and_never_points():
    game = play(herd([4, 5, 2, 1], "ABCD"), "bbbs nons oons")
    view = game.view(None)
    assert (view.right_calls, view.wrong_calls, view.noses) == ([0, 1], [2], [6, 5, 1, 0])
    assert game.scores == {"A": 4, "B": 4, "C": 4, "D": 0}
    assert game.result(Audience()).feats == [
        ("Greediest pig", "D", 11, "Lost 11 points to one pig."),
        ("Pig whisperer", "A", 6, "Called 1 pig and 1 safe roll."),
        ("Pig whisperer", "B", 5, "Called 1 pig."),
    ]


def test_someone_who_has_just_banked_can_call_the_very_next_roll_once():
    game = herd([4, 1])
    move(game, "A", "b")
    move(game, "B", "s")
    move(game, "A", "o")
    assert [refusal(game, "A", "n"), refusal(game, "B", "o")] == ["stale_step", "not_your_turn"]
    game.wake(game.due)
    assert (game.view(None).right_calls, refusal(game, "A", "o")) == ([0], "stale_step")


def test_a_call_lapses_if_everyone_banks():
    assert play(herd([4, 5, 3]), "bs nb").view(None).noses == [0, 0]


def test_a_seat_that_drops_is_waited_for_briefly_and_then_not_at_all():
    game = herd([4, 5])
    game.notice(Notice("dropped", "B"), 100)
    move(game, "A", "b", now=600)
    assert game.due == 100 + RETURN_MS
    while game.round == 1:
        game.wake(game.due)
    assert game.due == game.view(None).until
    move(game, "A", "s")
    assert (game.phase, game.scores) == ("reveal", {"A": 4, "B": 9})


def test_a_seat_that_comes_back_has_its_time_again():
    game = herd([4])
    game.notice(Notice("dropped", "B"), 100)
    move(game, "A", "b", now=600)
    game.notice(Notice("returned", "B"), 900)
    assert game.due == game.view(None).until


def test_a_roll_that_only_the_absent_stand_for_is_shown_for_a_moment():
    game = play(herd([4, 5], choice_seconds=60), "bs")
    game.notice(Notice("dropped", "B"), game.since - RETURN_MS)
    assert game.due == game.since + LANDING_MS + GLANCE_MS


def test_when_everybody_is_away_as_after_a_restart_nobody_is_hurried():
    game = herd([4], choice_seconds=60)
    for seat in "AB":
        game.notice(Notice("dropped", seat), 100)
    assert game.due == game.view(None).until


def test_whoever_leaves_holds_nobody_up_is_placed_last_and_sets_no_record():
    game = play(herd([6, 2], rounds=2), "bb")
    move(game, "B", "s")
    game.notice(Notice("left", "A"), game.since)
    assert (game.phase, game.standing) == ("reveal", ["B"])
    outcome = game.result(Audience())
    assert [placing[:2] for placing in outcome.placings] == [("B", 1), ("A", 2)]
    assert outcome.records == [("2 rounds, pig on 1", "B", 6, 0, "6 points")]


def test_no_die_is_rolled_for_a_last_stayer_who_leaves():
    game = herd([4])
    move(game, "A", "b")
    move(game, "B", "s")
    game.notice(Notice("left", "B"), 5)
    assert game.phase == "safe"


def test_a_latecomer_calls_from_the_stand_until_the_next_round():
    game = herd([4, 5, 3], "A")
    game.notice(Notice("joined", "B", {"name": "Bob"}), 0)
    assert play(game, "sn").view(None).noses == [0, 1]
    assert play(game, "b.").standing == ["A", "B"]


def test_in_a_crowd_the_hands_that_go_up_together_make_one_view():
    seats = [f"{number:012x}" for number in range(64)]
    game, views = herd([4], seats), set()
    for number, seat in enumerate(seats[:-1]):
        if game.due <= (now := 500 + 20 * number):
            game.wake(game.due)
        move(game, seat, "s", now)
        views.add(encode(game.view(None)))
    assert len(views) <= 2 + 20 * 63 // CROWD_GAP_MS
    assert max(map(len, views)) < 2300
    game.wake(game.due)
    assert (game.phase, len(game.view(None).chosen)) == ("choosing", 63)


@pytest.mark.parametrize(
    ("faces", "steps", "remark", "about"),
    [
        ([4], "", "welcome 4 4", 0),
        ([4, 1], "ssss", "pig_in_a_crowd 4 4", 0),
        ([4, 1], "bbbs", "pig 4 1", 3),
        ([6, 6, 6, 6, 1], "bbss ..ss ..ss ..ss", "costly_pig 24 2", 2),
        ([4, 2], "s.ss", "silence 4 1", 1),
        ([4, 2], "..s.", "alone 4 1", 2),
        ([4, 2, 3], "bsbb .b..", "last_round 6 4", 1),
    ],
)
def test_the_commentator_picks_the_line_and_the_player_for_the_moment(faces, steps, remark, about):
    view = play(herd(faces, "ABCD", TOPICS, rounds=2), steps).view(None)
    assert (view.remark, view.remark_about) == (remark, about)


def test_a_remark_can_be_read_before_a_lesser_one_replaces_it():
    game = herd([4], content=TOPICS)
    for seat in "AB":
        move(game, seat, "s", now=LANDING_MS + READING_MS - 1)
    assert game.view(None).remark.startswith("welcome")


def test_a_host_can_replace_the_commentary(tmp_path):
    (tmp_path / "stampede-commentary.toml").write_text('welcome = ["Rennen, {player}! {points}"]')
    content = GAMES["stampede"].draw(StampedeSettings(), Library(tmp_path), Random(1))
    assert herd([4], content=content).view(None).remark == "Rennen, {player}! 4"


@pytest.mark.parametrize(
    ("banked", "stayed", "pot", "topic"),
    [
        ("", "AB", 5, "nobody_banks"),
        ("AB", "", 5, "all_safe"),
        ("ABC", "DE", 5, "rush"),
        ("A", "BC", 9, "timid_bank"),
        ("A", "BC", 10, "bank"),
    ],
)
def test_each_kind_of_reveal_has_its_lines(banked, stayed, pot, topic):
    remarks = Remarks(TOPICS, "A")
    remarks.on_reveal(banked, "", stayed, pot, READING_MS)
    assert remarks.latest.text.split()[0] == topic


def test_in_whole_matches_the_pot_is_the_sum_of_the_faces_and_no_line_has_a_gap_but_for_a_name():
    for seed in range(3):
        match, faces = BotMatch(GAMES["stampede"], seed, 8, {"rounds": 12}), {}
        for _ in match.steps():
            view = match.runner.game.view(None)
            faces[view.round, view.draw] = view.dice[0]
            rolled = sum(each for (number, _), each in faces.items() if number == view.round)
            assert view.phase == "pig" or view.pot == rolled * (2 if view.round == 12 else 1)
            assert "{" not in view.remark.replace("{player}", "")


def test_a_hard_bot_that_is_behind_in_the_last_round_stays_until_it_would_win():
    game, bot = play(herd([6, 6, 6, 2, 6, 6], rounds=2), "bs .s .b sb"), StampedeBot("hard", Random(1))
    assert (game.scores, game.pot, bot.banks(game, "A")) == ({"A": 6, "B": 22}, 16, True)
    game.scores["B"] = 23
    assert not bot.banks(game, "A")
    assert bot.banks(play(game, "s."), "A")


def test_better_bots_win_more():
    wins = Counter()
    for seed in range(400):
        game = Stampede(StampedeSettings(), STAMPEDE.bot_levels, Dice(seed.to_bytes(32)), {})
        bots = {level: StampedeBot(level, Random(f"{level}{seed}")) for level in STAMPEDE.bot_levels}
        while game.due:
            for level in list(game.standing) if game.phase == "choosing" else ():
                move(game, level, "b" if bots[level].banks(game, level) else "s")
            game.wake(game.due)
        wins.update(placing.seat for placing in game.result(Audience()).placings if placing.place == 1)
    assert wins["easy"] < wins["normal"] < wins["hard"], wins
